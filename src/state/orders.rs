//! A unit's orders.

use super::UnitId;
use super::fields::prelude::*;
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

choices!(OrderKind { 0: Idle, 1: Move, 2: AttackMove, 3: Hunt, 4: Hold, 5: Attack, 6: AttackGround, 7: Patrol });

record! {
    struct OrderFields {
        kind: OrderKind = PART,
        goal: Vec2 = state(POSITION).seen_by(Anyone),
        target: UnitId = PART,
    }
}

record_as!(Order => OrderFields:
    |order: Order| OrderFields { kind: order.split().0, goal: order.split().1.unwrap_or_default(), target: order.ordered_target() },
    |fields: OrderFields| Order::join(fields.kind, fields.goal, fields.target)
);

record! {
    /// What an attack or a patrol has besides a goal.
    #[derive(Default)]
    pub(crate) struct OrderDetail {
        pub target: UnitId = PART,
        /// The other end of a patrol.
        pub patrol_from: Vec2 = state(POSITION).seen_by(Anyone),
    }
}
