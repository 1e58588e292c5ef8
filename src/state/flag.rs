//! The bits of the `flags` column, which tell vector passes what a unit does.

use super::fields::prelude::*;

// Facts that nothing else records.
pub const HAS_GOAL: u32 = 1 << 0;
/// It looks for a target on the next tick, whatever its turn.
pub const LOOK: u32 = 1 << 1;
/// It answers a hit, so it keeps its target beyond its aggro range.
pub const PROVOKED: u32 = 1 << 2;
/// Its auras pulse on the next tick, whatever their beat.
pub const AURAS_DUE: u32 = 1 << 3;
/// It could not get through to a better target, and fights what is in reach.
pub const BLOCKED: u32 = 1 << 15;

/// The host moves and turns it.
pub const HOSTED: u32 = 1 << 20;
/// The host moves it, and yet the engine has put it somewhere since the last tick began.
pub const JUMPED: u32 = 1 << 21;
/// Its leash is pulling it home.
pub const RETURNING: u32 = 1 << 17;
/// Saves hold these as bits, so they keep their places.
const MEMORY: u32 = HAS_GOAL | LOOK | PROVOKED | AURAS_DUE | BLOCKED | JUMPED;
pub const REMEMBERED: u32 = MEMORY | HOSTED | RETURNING;

// Bookkeeping.
pub const HAS_TARGET: u32 = 1 << 4;
/// Its buffs have changed since its stat block was looked up.
pub const STALE: u32 = 1 << 5;
/// It has pool states.
pub const HAS_POOL_STATES: u32 = 1 << 6;
/// It has a cast in progress.
pub const CASTING: u32 = 1 << 16;

// What follows from its order and its stat block.
pub const SEEKS: u32 = 1 << 7;
pub const CHASES: u32 = 1 << 8;
pub const WALKS: u32 = 1 << 9;
pub const FIRES: u32 = 1 << 10;
/// It has weapons that may fire while its target is out of reach.
pub const SECONDARY_WEAPONS: u32 = 1 << 11;
/// A buff moves it.
pub const FORCED_MOVE: u32 = 1 << 12;
pub const PUSHED: u32 = 1 << 13;
pub const TAUNTED: u32 = 1 << 14;
/// It has something to think about on each of its turns: fog, threat, a leash.
pub const PERIODIC: u32 = 1 << 18;
pub const ATTACKS_GROUND: u32 = 1 << 19;
pub const CONDUCT: u32 =
    SEEKS | CHASES | WALKS | FIRES | SECONDARY_WEAPONS | FORCED_MOVE | PUSHED | TAUNTED | PERIODIC | ATTACKS_GROUND;

/// The bits from here up say on which tick of the scan interval it looks for targets.
pub const TURN_SHIFT: u32 = 22;

pub fn turn(ordinal: u32, tables: &crate::rules::tables::Tables) -> u32 {
    (ordinal % tables.tuning.scan_ticks) << TURN_SHIFT
}

record! {
    pub(crate) struct FlagFields {
        pub memory: u32 = state(ANY),
        pub hosted: bool = state(ANY).seen_by(Allies),
        pub returning: bool = state(ANY).seen_by(Anyone),
        /// For the intents that a replica shows.
        pub conduct: u32 = DERIVED.seen_by(AlliesUnlessHunting),
    }
}

impl From<u32> for FlagFields {
    #[inline(always)]
    fn from(flags: u32) -> Self {
        let (hosted, returning) = (flags & HOSTED != 0, flags & RETURNING != 0);
        Self { memory: flags & MEMORY, hosted, returning, conduct: flags & (CONDUCT | HAS_TARGET) }
    }
}

impl From<FlagFields> for u32 {
    #[inline(always)]
    fn from(FlagFields { memory, hosted, returning, conduct }: FlagFields) -> Self {
        let switches = (u32::from(hosted) * HOSTED) | (u32::from(returning) * RETURNING);
        memory & MEMORY | switches | conduct & (CONDUCT | HAS_TARGET)
    }
}
