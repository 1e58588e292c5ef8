//! Summoned units, and those that are about to be.

use super::fields::prelude::*;
use super::{Cause, UnitId};
use crate::rules::FactionId;

#[derive(Clone, Copy)]
pub(crate) struct Summons {
    pub id: u64,
    /// A place in the table of summons.
    pub summon: u32,
    pub cause: Cause,
    pub faction: FactionId,
}

record! {
    pub(crate) struct Summoned {
        pub owner: UnitId = state(ANY).seen_by(Anyone),
        /// The tick on which it is despawned.
        pub vanishes_at: Option<u32> = state(TICK).seen_by(Allies),
    }
}
