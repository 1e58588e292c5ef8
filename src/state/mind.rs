//! A unit's orders, and the flags that tell vector passes what it does.

use glam::Vec2;

/// What a unit is told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Stand, and fight whatever comes within aggro range.
    Stop,
    /// Walk to a point, ignoring enemies.
    Move(Vec2),
    /// Walk to a point, fighting the enemies that it notices on the way.
    AttackMove(Vec2),
    /// Seek out enemies anywhere.
    Hunt,
    /// Stand fast: never chase, never be pushed, and fire at what is in range.
    Hold,
}

/// An order without its point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Duty {
    #[default]
    Idle,
    Move,
    AttackMove,
    Hunt,
    Hold,
}

impl Order {
    pub(crate) fn split(self) -> (Duty, Option<Vec2>) {
        match self {
            Self::Stop => (Duty::Idle, None),
            Self::Move(goal) => (Duty::Move, Some(goal)),
            Self::AttackMove(goal) => (Duty::AttackMove, Some(goal)),
            Self::Hunt => (Duty::Hunt, None),
            Self::Hold => (Duty::Hold, None),
        }
    }

    pub(crate) fn join(duty: Duty, goal: Vec2) -> Self {
        match duty {
            Duty::Idle => Self::Stop,
            Duty::Move => Self::Move(goal),
            Duty::AttackMove => Self::AttackMove(goal),
            Duty::Hunt => Self::Hunt,
            Duty::Hold => Self::Hold,
        }
    }
}

/// The bits of the `flags` column.
pub(crate) mod flag {
    // Facts that nothing else records.
    pub const HAS_GOAL: u32 = 1 << 0;
    /// It looks for a target on the next tick, whatever its turn.
    pub const LOOK: u32 = 1 << 1;
    /// It answers a hit, so it keeps its target beyond its aggro range.
    pub const PROVOKED: u32 = 1 << 2;
    /// It has not run a tick since it came to life.
    pub const FRESH: u32 = 1 << 3;
    /// It could not get through to a better target, and fights what is in reach.
    pub const HEMMED: u32 = 1 << 15;
    pub const REMEMBERED: u32 = HAS_GOAL | LOOK | PROVOKED | FRESH | HEMMED;

    // Bookkeeping.
    pub const HAS_TARGET: u32 = 1 << 4;
    /// Its buffs have changed since its sheet was looked up.
    pub const STALE: u32 = 1 << 5;
    /// It has pool states.
    pub const TENDED: u32 = 1 << 6;

    // What follows from its order and its sheet.
    pub const SEEKS: u32 = 1 << 7;
    pub const CHASES: u32 = 1 << 8;
    pub const WALKS: u32 = 1 << 9;
    pub const FIRES: u32 = 1 << 10;
    /// It has weapons that may fire while its target is out of reach.
    pub const SIDEARMS: u32 = 1 << 11;
    /// A buff moves it.
    pub const DRIVEN: u32 = 1 << 12;
    pub const PUSHED: u32 = 1 << 13;
    pub const TAUNTED: u32 = 1 << 14;
    pub const DERIVED: u32 = SEEKS | CHASES | WALKS | FIRES | SIDEARMS | DRIVEN | PUSHED | TAUNTED;

    /// The bits from here up say on which tick of the scan interval it looks for targets.
    pub const TURN_SHIFT: u32 = 18;
}
