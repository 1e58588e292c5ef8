//! Units that are about to be summoned.

use super::Cause;
use crate::rules::FactionId;

#[derive(Clone, Copy)]
pub(crate) struct Summons {
    pub id: u64,
    /// A place in the table of summons.
    pub summon: u32,
    pub cause: Cause,
    pub faction: FactionId,
}
