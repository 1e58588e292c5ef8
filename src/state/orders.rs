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
pub(crate) enum OrderKind {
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
    pub(crate) fn split(self) -> (OrderKind, Option<Vec2>) {
        match self {
            Self::Stop => (OrderKind::Idle, None),
            Self::Move(goal) => (OrderKind::Move, Some(goal)),
            Self::AttackMove(goal) => (OrderKind::AttackMove, Some(goal)),
            Self::Hunt => (OrderKind::Hunt, None),
            Self::Hold => (OrderKind::Hold, None),
            Self::Attack(_) => (OrderKind::Attack, None),
            Self::AttackGround(goal) => (OrderKind::AttackGround, Some(goal)),
            Self::Patrol(goal) => (OrderKind::Patrol, Some(goal)),
        }
    }

    pub(crate) fn ordered_target(self) -> UnitId {
        if let Self::Attack(unit) = self { unit } else { UnitId::NONE }
    }

    /// The same order, with its point changed if it has one.
    pub(crate) fn moved(self, change: impl FnOnce(Vec2) -> Vec2) -> Self {
        let (order_kind, goal) = self.split();
        Self::join(order_kind, goal.map(change).unwrap_or_default(), self.ordered_target())
    }

    pub(crate) fn join(order_kind: OrderKind, goal: Vec2, ordered_target: UnitId) -> Self {
        match order_kind {
            OrderKind::Idle => Self::Stop,
            OrderKind::Move => Self::Move(goal),
            OrderKind::AttackMove => Self::AttackMove(goal),
            OrderKind::Hunt => Self::Hunt,
            OrderKind::Hold => Self::Hold,
            OrderKind::Attack => Self::Attack(ordered_target),
            OrderKind::AttackGround => Self::AttackGround(goal),
            OrderKind::Patrol => Self::Patrol(goal),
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
    pub const AURAS_DUE: u32 = 1 << 3;
    /// It could not get through to a better target, and fights what is in reach.
    pub const BLOCKED: u32 = 1 << 15;
    /// It is off the field.
    pub const WITHDRAWN: u32 = 1 << 16;
    /// The host moves and turns it.
    pub const HOSTED: u32 = 1 << 20;
    /// The host moves it, and yet the engine has put it somewhere since the last tick began.
    pub const JUMPED: u32 = 1 << 21;
    /// Saves hold these, so they keep their places.
    pub const REMEMBERED: u32 = HAS_GOAL | LOOK | PROVOKED | AURAS_DUE | BLOCKED | WITHDRAWN | HOSTED | JUMPED;

    // Bookkeeping.
    pub const HAS_TARGET: u32 = 1 << 4;
    /// Its buffs have changed since its stat block was looked up.
    pub const STALE: u32 = 1 << 5;
    /// It has pool states.
    pub const HAS_POOL_STATES: u32 = 1 << 6;
    pub const HAS_EXTRAS: u32 = 1 << 17;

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
    pub const DERIVED: u32 =
        SEEKS | CHASES | WALKS | FIRES | SECONDARY_WEAPONS | FORCED_MOVE | PUSHED | TAUNTED | PERIODIC | ATTACKS_GROUND;

    /// The bits from here up say on which tick of the scan interval it looks for targets.
    pub const TURN_SHIFT: u32 = 22;

    pub fn turn(ordinal: u32, tables: &crate::rules::tables::Tables) -> u32 {
        (ordinal % tables.tuning.scan_ticks) << TURN_SHIFT
    }
}
