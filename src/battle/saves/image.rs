//! A battle's logical state as plain records, free of rows, caches and all that follows from the rules.
//!
//! These types, and those in them, are format version 1: the order of their fields and variants is what files
//! hold. A test opens a kept file of each version.

use crate::rules::{BuffId, FactionId, PoolId, Time, UpgradeId};
use crate::state::events::Events;
use crate::state::{
    ActiveZone, Condition, Dealer, Extras, Link, Loadout, Order, OrderKind, PoolState, Provenance, Relation, Reload,
    Shot, SightMask, Tally, UnitId,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::BTreeMap;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Image {
    pub whole: WholeRecord,
    /// By the numbers that the other records use. 0 is nobody's, and has no record.
    pub stat_blocks: BTreeMap<u32, StatBlockRecord>,
    /// In row order.
    pub units: Vec<UnitRecord>,
    /// In id order, like the zones.
    pub shots: Vec<ShotRecord>,
    pub zones: Vec<ActiveZone>,
    pub pending: Events,
    pub published: Events,
}

/// What belongs to no one unit. Relations and upgrades are only those that differ from the rules'.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct WholeRecord {
    pub tick: u32,
    pub seed: u64,
    pub commands: u32,
    pub tally: Tally,
    pub hosts_new_units: bool,
    pub slots: u32,
    pub vacancies: Vec<UnitId>,
    pub spawned: Vec<(FactionId, u32)>,
    pub relations: Vec<(FactionId, FactionId, Relation)>,
    pub upgrades: Vec<(FactionId, UpgradeId, u32)>,
    pub sight: Vec<(FactionId, SightMask)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StatBlockRecord {
    pub loadout: Loadout,
    pub condition: Condition,
    pub upgrades: Vec<(UpgradeId, u32)>,
}

/// What changes on most ticks comes first, where an update's mask of changed bytes is shortest.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct UnitRecord {
    pub position: Vec2,
    pub facing: Vec2,
    pub health: f64,
    pub step: Vec2,
    pub id: UnitId,
    pub user_data: u64,
    pub max_health: f32,
    pub home: Vec2,
    pub alive: bool,
    pub order_kind: OrderKind,
    pub goal: Vec2,
    pub reach: f32,
    pub speed: f32,
    pub ordinal: u32,
    /// Each besides health, with its value and its maximum.
    pub pools: Vec<(PoolId, f64, f32)>,
    pub flags: u32,
    pub stat_block: u32,
    pub target: UnitId,
    pub combat_ends: u32,
    pub died_at: u32,
    pub reloads: SmallVec<[Reload; 2]>,
    pub queued: Vec<Order>,
    pub pool_states: Vec<PoolState>,
    pub link: Option<Box<Link>>,
    pub buffs: Vec<BuffRecord>,
    pub extras: Option<Box<Extras>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct BuffRecord {
    pub id: BuffId,
    pub stacks: u16,
    pub ends: Time,
    pub next_pulse: Time,
    pub dealer: Dealer,
    pub charge: f32,
    pub provenance: Provenance,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ShotRecord {
    pub position: Vec2,
    pub aim: Vec2,
    pub step: f32,
    /// Whether it still follows its target.
    pub homing: bool,
    pub shot: Shot,
}
