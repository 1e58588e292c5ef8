//! Orders, threat, and how factions stand.

use crate::battle::{Battle, read};
use crate::commands::command;
use crate::ids::{FactionId, id};
use crate::status::{Checked, Status};
use crate::values::{UnitId, Vec2, all};
use bytemuck::CheckedBitPattern;
use maniple::Command;
use std::mem::MaybeUninit;

/// What a unit can be told to do.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum OrderKind {
    /// Stand, and fight whatever comes within aggro range.
    Stop,
    /// Walk to the point, ignoring enemies.
    Move,
    /// Walk to the point, fighting the enemies that it notices on the way.
    AttackMove,
    /// Seek out enemies anywhere.
    Hunt,
    /// Stand fast: never chase, never be pushed, and fire at what is in range.
    Hold,
    /// Attack the unit until it is dead or out of sight.
    Attack,
    /// Walk into range of the point, and keep firing at the ground there.
    AttackGround,
    /// Attack-move back and forth between where it stands and the point.
    Patrol,
    /// Something that this list lacks, which cannot be given.
    Other = 255,
}

report!(maniple::Order => OrderKind: Stop Hunt Hold, else Other);

/// An order. Each kind reads only the field that it names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Order {
    /// What to do.
    pub kind: MaybeUninit<OrderKind>,
    /// The point.
    pub point: Vec2,
    /// The unit.
    pub unit: UnitId,
}

impl Order {
    pub(crate) unsafe fn checked(&self) -> Checked<maniple::Order> {
        Ok(match choice!(self.kind) {
            OrderKind::Stop => maniple::Order::Stop,
            OrderKind::Move => maniple::Order::Move(self.point.into()),
            OrderKind::AttackMove => maniple::Order::AttackMove(self.point.into()),
            OrderKind::Hunt => maniple::Order::Hunt,
            OrderKind::Hold => maniple::Order::Hold,
            OrderKind::Attack => maniple::Order::Attack(self.unit.into()),
            OrderKind::AttackGround => maniple::Order::AttackGround(self.point.into()),
            OrderKind::Patrol => maniple::Order::Patrol(self.point.into()),
            OrderKind::Other => return Err(crate::arguments::no_variant::<OrderKind>(OrderKind::Other as u32)),
        })
    }
}

impl From<maniple::Order> for Order {
    fn from(order: maniple::Order) -> Self {
        let to = |kind, point: maniple::Vec2| Self {
            kind: MaybeUninit::new(kind),
            point: point.into(),
            unit: UnitId::default(),
        };
        match order {
            maniple::Order::Move(point) => to(OrderKind::Move, point),
            maniple::Order::AttackMove(point) => to(OrderKind::AttackMove, point),
            maniple::Order::AttackGround(point) => to(OrderKind::AttackGround, point),
            maniple::Order::Patrol(point) => to(OrderKind::Patrol, point),
            maniple::Order::Attack(unit) => Self { unit: unit.into(), ..to(OrderKind::Attack, maniple::Vec2::ZERO) },
            other => to(other.into(), maniple::Vec2::ZERO),
        }
    }
}

/// An order for one unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct UnitOrder {
    /// Who gets it.
    pub unit: UnitId,
    /// The order.
    pub order: Order,
}

/// How two factions stand toward each other.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum Relation {
    /// They attack each other on sight.
    Hostile,
    /// They leave each other alone.
    Neutral,
    /// They share auras and other help, as a faction does with itself.
    Allied,
}

accept!(Relation => maniple::Relation: Hostile Neutral Allied);
report!(maniple::Relation => Relation: Hostile Neutral Allied);

/// Replaces the units' orders, and interrupts their casts. A group keeps its shape: its centre goes to the point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_order(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    order: *const Order,
) -> Status {
    command(battle, |_| Ok(Command::Order { units: all(list!(units, count)), order: given!(order).checked()? }))
}

/// Adds an order for after the moves that the units already have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_queue_order(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    order: *const Order,
) -> Status {
    command(battle, |_| Ok(Command::QueueOrder { units: all(list!(units, count)), order: given!(order).checked()? }))
}

/// Gives each unit an order of its own, to exactly its point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_order_each(
    battle: *mut Battle,
    orders: *const UnitOrder,
    count: usize,
) -> Status {
    command(battle, |_| {
        let orders = list!(orders, count).iter().map(|given| Ok((given.unit.into(), given.order.checked()?)));
        Ok(Command::OrderEach { orders: orders.collect::<Checked<_>>()? })
    })
}

/// Adds to a rival's entry in each unit's threat table, or with a negative amount takes from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_add_threat(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    rival: UnitId,
    amount: f32,
) -> Status {
    command(battle, |_| Ok(Command::AddThreat { units: all(list!(units, count)), rival: rival.into(), amount }))
}

/// Changes how two different factions stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_relation(
    battle: *mut Battle,
    a: FactionId,
    b: FactionId,
    relation: MaybeUninit<Relation>,
) -> Status {
    command(battle, |rules| {
        Ok(Command::SetRelation { a: id(rules, a)?, b: id(rules, b)?, relation: Relation::checked(relation)? })
    })
}

/// Gives how two factions stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_relation(
    battle: *const Battle,
    a: FactionId,
    b: FactionId,
    relation: *mut Relation,
) -> Status {
    read(battle, |battle| {
        let found = battle.relation(id(battle.rules(), a)?, id(battle.rules(), b)?);
        out!(relation).write(found.expect("both factions are known").into());
        Ok(())
    })
}
