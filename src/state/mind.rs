//! A unit's orders, and the flags that tell vector passes what it does.

use super::UnitId;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a unit is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Attack one unit until it is dead or out of sight. It must be an enemy, or attackable on command.
    Attack(UnitId),
    /// Walk into range of a point, and keep firing at the ground there.
    AttackGround(Vec2),
    /// Attack-move back and forth between where it stands and a point.
    Patrol(Vec2),
}

/// An order without its point or unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Duty {
    #[default]
    Idle,
    Move,
    AttackMove,
    Hunt,
    Hold,
    Attack,
    AttackGround,
    Patrol,
}

impl Order {
    pub(crate) fn split(self) -> (Duty, Option<Vec2>) {
        match self {
            Self::Stop => (Duty::Idle, None),
            Self::Move(goal) => (Duty::Move, Some(goal)),
            Self::AttackMove(goal) => (Duty::AttackMove, Some(goal)),
            Self::Hunt => (Duty::Hunt, None),
            Self::Hold => (Duty::Hold, None),
            Self::Attack(_) => (Duty::Attack, None),
            Self::AttackGround(goal) => (Duty::AttackGround, Some(goal)),
            Self::Patrol(goal) => (Duty::Patrol, Some(goal)),
        }
    }

    pub(crate) fn quarry(self) -> UnitId {
        if let Self::Attack(unit) = self { unit } else { UnitId::NONE }
    }

    /// The same order, with its point changed if it has one.
    pub(crate) fn moved(self, change: impl FnOnce(Vec2) -> Vec2) -> Self {
        let (duty, goal) = self.split();
        Self::join(duty, goal.map(change).unwrap_or_default(), self.quarry())
    }

    pub(crate) fn join(duty: Duty, goal: Vec2, quarry: UnitId) -> Self {
        match duty {
            Duty::Idle => Self::Stop,
            Duty::Move => Self::Move(goal),
            Duty::AttackMove => Self::AttackMove(goal),
            Duty::Hunt => Self::Hunt,
            Duty::Hold => Self::Hold,
            Duty::Attack => Self::Attack(quarry),
            Duty::AttackGround => Self::AttackGround(goal),
            Duty::Patrol => Self::Patrol(goal),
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
    /// It is off the field.
    pub const AWAY: u32 = 1 << 16;
    /// The host moves and turns it.
    pub const HOSTED: u32 = 1 << 20;
    /// The host moves it, and yet the engine has put it somewhere since the last tick began.
    pub const JUMPED: u32 = 1 << 21;
    /// Saves hold these, so they keep their places.
    pub const REMEMBERED: u32 = HAS_GOAL | LOOK | PROVOKED | FRESH | HEMMED | AWAY | HOSTED | JUMPED;

    // Bookkeeping.
    pub const HAS_TARGET: u32 = 1 << 4;
    /// Its buffs have changed since its sheet was looked up.
    pub const STALE: u32 = 1 << 5;
    /// It has pool states.
    pub const TENDED: u32 = 1 << 6;
    pub const HAS_EXTRAS: u32 = 1 << 17;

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
    /// It has something to think about on each of its turns: fog, threat, a leash.
    pub const VIGILANT: u32 = 1 << 18;
    pub const BOMBARDS: u32 = 1 << 19;
    pub const DERIVED: u32 =
        SEEKS | CHASES | WALKS | FIRES | SIDEARMS | DRIVEN | PUSHED | TAUNTED | VIGILANT | BOMBARDS;

    /// The bits from here up say on which tick of the scan interval it looks for targets.
    pub const TURN_SHIFT: u32 = 22;

    pub fn turn(ordinal: u32, tables: &crate::rules::tables::Tables) -> u32 {
        (ordinal % tables.tuning.scan_ticks) << TURN_SHIFT
    }
}
