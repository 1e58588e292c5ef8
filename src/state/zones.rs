//! Lasting areas on the ground.

use super::Cause;
use crate::rules::Time;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveZone {
    pub id: u64,
    /// A place in the table of zones.
    pub zone: u32,
    /// Has no target, since rows move.
    pub cause: Cause,
    pub next_pulse: Time,
    pub ends: Time,
}
