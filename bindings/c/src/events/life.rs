//! The events of a unit's life: entering, pools, levels, death and loot.

use crate::ids::{FactionId, ItemId, KindId, NO_ID, PoolId, ResourceId, number};
use crate::values::{UnitRef, Vec2};
use maniple::{Goods, events};

/// The end of a life.
#[repr(C)]
pub struct Death {
    /// Who died.
    pub unit: UnitRef,
    /// Who took its last health, or no unit.
    pub killer: UnitRef,
    /// Where it fell.
    pub position: Vec2,
    /// Its kind.
    pub kind: KindId,
    /// The faction that it fought for.
    pub faction: FactionId,
}

impl From<&events::Death> for Death {
    fn from(&events::Death { unit, killer, kind, faction, position, .. }: &events::Death) -> Self {
        let (kind, faction) = (number(kind), number(faction));
        Self { unit: unit.into(), killer: killer.into(), position: position.into(), kind, faction }
    }
}

/// A mark on a pool's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum PoolMark {
    /// It rose to its maximum.
    Full,
    /// It fell to its minimum.
    Empty,
    /// It fell to its `below` threshold.
    Below,
    /// It rose to its `above` threshold.
    Above,
    /// One that this list lacks.
    Other = 255,
}

report!(events::PoolMark => PoolMark: Full Empty Below Above, else Other);

/// A pool reaching one of its marks.
#[repr(C)]
pub struct PoolEvent {
    /// Whose pool.
    pub unit: UnitRef,
    /// The mark.
    pub mark: PoolMark,
    /// The pool.
    pub pool: PoolId,
}

impl From<&events::PoolEvent> for PoolEvent {
    fn from(event: &events::PoolEvent) -> Self {
        Self { unit: event.unit.into(), mark: event.mark.into(), pool: number(event.pool) }
    }
}

/// How a unit entered or left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum PresenceChange {
    /// It was spawned.
    Spawned,
    /// It came back by its respawn rule.
    Respawned,
    /// It was revived where it lay.
    Revived,
    /// It was despawned, and its id is now stale.
    Despawned,
    /// It was taken off the field.
    Withdrawn,
    /// It was put back.
    Deployed,
    /// In a way that this list lacks.
    Other = 255,
}

report!(events::PresenceChange => PresenceChange: Spawned Respawned Revived Despawned Withdrawn Deployed, else Other);

/// A unit entering or leaving the battle.
#[repr(C)]
pub struct Presence {
    /// The unit.
    pub unit: UnitRef,
    /// What happened.
    pub change: PresenceChange,
    /// Where.
    pub position: Vec2,
}

impl From<&events::Presence> for Presence {
    fn from(event: &events::Presence) -> Self {
        Self { unit: event.unit.into(), change: event.change.into(), position: event.position.into() }
    }
}

/// Something that a dying unit dropped, or that a resource node gave for a hit.
#[repr(C)]
pub struct Loot {
    /// The dead unit or the node.
    pub unit: UnitRef,
    /// Its killer or gatherer, or no unit.
    pub receiver: UnitRef,
    /// The item, or no id.
    pub item: ItemId,
    /// The resource, or no id.
    pub resource: ResourceId,
    /// How much.
    pub amount: f32,
    /// Where.
    pub position: Vec2,
}

impl From<&events::Loot> for Loot {
    fn from(&events::Loot { unit, receiver, goods, amount, position, .. }: &events::Loot) -> Self {
        let (item, resource) = match goods {
            Goods::Item(item) => (number(item), NO_ID),
            Goods::Resource(resource) => (NO_ID, number(resource)),
            _ => (NO_ID, NO_ID),
        };
        Self { unit: unit.into(), receiver: receiver.into(), item, resource, amount, position: position.into() }
    }
}

/// Levels gained by experience.
#[repr(C)]
pub struct LevelUp {
    /// The unit.
    pub unit: UnitRef,
    /// Its level before.
    pub from: u32,
    /// Its level now.
    pub to: u32,
}

impl From<&events::LevelUp> for LevelUp {
    fn from(event: &events::LevelUp) -> Self {
        Self { unit: event.unit.into(), from: event.from, to: event.to }
    }
}
