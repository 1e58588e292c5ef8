//! Commands as bytes.

use super::LoadError;
use super::envelope::{Format, open, seal};
use crate::battle::Command;

impl Command {
    /// Some commands as bytes, to send to peers.
    pub fn encode(commands: &[Self]) -> Vec<u8> {
        seal(Format::Commands, commands)
    }

    /// The inverse of [`Self::encode`]. Bytes that a peer made up give an error, here or when they are applied.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>, LoadError> {
        Ok(postcard::from_bytes(open(Format::Commands, bytes)?.body)?)
    }
}
