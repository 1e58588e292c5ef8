//! Compiled unit kinds, and what they carry.

use super::{Bounce, Effects, Leash, Roam, Rotation, Threat, UnitFilter, Yield};
use crate::rules::def::{Control, LinkMode, Movement, OnLost, RegenMode, ResetTo, Stacking};
use crate::rules::{
    ArmorTypeId, BuffId, CurveId, Definition, ItemId, LootTableId, PoolId, SlotId, Source, StatId, Time,
};
use glam::Vec2;

#[derive(Clone, Default)]
pub(crate) struct Kind {
    pub cost: Option<f64>,
    pub radius: f32,
    pub mass: f32,
    pub movement: Movement,
    pub armor_type: ArmorTypeId,
    /// The base of each stat, padded to whole vectors.
    pub stats: Vec<f32>,
    pub level: u32,
    /// Counts once for each level past the first.
    pub growth: Source,
    pub innate: Source,
    /// In id order.
    pub pools: Vec<Pool>,
    pub weapons: Vec<u32>,
    pub equipment: Vec<ItemId>,
    pub stat_links: Vec<(StatId, LinkMode)>,
    pub pool_links: Vec<(PoolId, LinkMode)>,
    pub respawn: Option<Respawn>,
    pub corpse_ticks: Option<u32>,
    /// The most that it turns in a tick, as a direction from the x axis.
    pub turn: Option<Vec2>,
    pub rotation: Vec<Rotation>,
    pub threat: Option<Threat>,
    pub roam: Option<Roam>,
    pub leash: Option<Leash>,
    pub attackable: bool,
    pub yields: Option<Yield>,
    pub curve: Option<CurveId>,
    pub experience_award: f32,
    pub loot: Option<LootTableId>,
    /// Whether its vision was given, and does not follow its aggro range.
    pub own_vision: bool,
}

impl Kind {
    #[inline]
    pub fn pool(&self, id: PoolId) -> Option<&Pool> {
        self.pools.iter().find(|pool| pool.id.index() == id.index())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Respawn {
    pub ticks: u32,
    pub health: Option<Level>,
    pub in_place: bool,
    pub buff: Option<BuffId>,
    pub experience_kept: f64,
}

/// A point on a pool's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level {
    pub value: f64,
    pub share: f64,
}

impl Level {
    pub const FULL: Self = Self { value: 0.0, share: 1.0 };

    #[inline]
    pub fn of(self, max: f32) -> f64 {
        self.value + self.share * f64::from(max)
    }
}

#[derive(Clone)]
pub(crate) struct Pool {
    pub id: PoolId,
    /// Its place among a unit's extra pools. Health has columns of its own.
    pub extra: Option<usize>,
    pub min: f64,
    pub start: Level,
    pub regen_mode: RegenMode,
    pub regen_wait: u32,
    /// What it loses in a tick.
    pub degen: f32,
    pub degenerating: Option<bool>,
    pub degen_wait: u32,
    pub immune_ticks: u32,
    /// Ten to the power of its decimals.
    pub precision: Option<f64>,
    pub disable_when_empty: bool,
    pub reset_to: ResetTo,
    pub below: Option<Level>,
    pub above: Option<Level>,
    pub absorbs: bool,
    pub while_empty: Option<Pulse>,
}

impl Pool {
    #[inline(always)]
    pub fn is_health(&self) -> bool {
        self.extra.is_none()
    }

    /// A value in the pool's whole steps. The margin forgives the rounding in a sum of many small rates.
    pub fn shown(&self, value: f64) -> f64 {
        self.precision.map_or(value, |precision| (value * precision + 1e-5).floor() / precision)
    }

    /// Whether its rate can change with the time since it was last changed.
    pub fn is_timed(&self) -> bool {
        self.regen_wait > 0 || self.degen_wait > 0 || self.immune_ticks > 0
    }

    pub fn follows_combat(&self) -> bool {
        matches!(self.regen_mode, RegenMode::InCombat | RegenMode::OutOfCombat | RegenMode::OnAction)
    }

    /// Whether anything follows from the value that it has.
    pub fn has_marks(&self) -> bool {
        let thresholds = self.below.is_some() || self.above.is_some();
        thresholds || self.disable_when_empty || self.while_empty.is_some() || self.degen > 0.0
    }

    /// Whether it needs more than the regeneration pass gives.
    pub fn needs_tending(&self) -> bool {
        self.has_marks() || self.is_timed() || self.follows_combat() || self.degenerating.is_some()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pulse {
    pub every: Time,
    pub effects: Effects,
}

pub(crate) struct Weapon {
    pub damage: u32,
    pub hits: u32,
    pub interval: Time,
    pub range: f32,
    pub min_range: f32,
    pub targets: UnitFilter,
    pub projectile: Option<u32>,
    pub splash: Option<u32>,
    pub windup: Time,
    pub burst: u32,
    pub burst_every: Time,
    /// The cosine of half of its arc.
    pub arc: Option<f32>,
    pub scatter: f32,
    pub bounce: Option<Bounce>,
    pub prevent_overkill: bool,
}

pub(crate) struct Projectile {
    /// Distance a second.
    pub speed: f32,
    pub homing: bool,
    pub on_lost: OnLost,
    pub retarget_radius: f32,
    pub lifetime: Option<u32>,
    pub arc_height: f32,
}

impl Projectile {
    /// How far it flies in a tick, given what its owner's stats make of its speed.
    pub fn step(&self, boost: impl FnOnce(f32) -> f32, tables: &super::Tables) -> f32 {
        boost(self.speed).clamp(0.01 * self.speed, crate::limits::MAX_DISTANCE) / tables.tuning.tick_rate as f32
    }
}

pub(crate) struct Aura {
    pub every: Time,
    pub area: u32,
    pub buff: BuffId,
    pub group: Option<u32>,
    pub enabled: bool,
}

pub(crate) struct Buff {
    pub source: Source,
    pub duration: Time,
    pub stacking: Stacking,
    pub max_stacks: u16,
    pub max_duration: Time,
    pub harmful: bool,
    pub dispellable: bool,
    pub group: Option<u32>,
    pub pulse: Option<Pulse>,
    /// For each stack; 0 absorbs nothing.
    pub absorb: f32,
    pub absorbed_types: u64,
    pub control: Option<Control>,
    /// Whether it is a dodge roll, which moves its carrier as a knockback does.
    pub dodge: bool,
    /// How far either moves it in a tick.
    pub throw: f32,
    pub removes: Vec<BuffId>,
    /// One bit for each [`RemoveOn`](crate::def::RemoveOn).
    pub remove_on: u8,
    pub keep_on_death: bool,
    /// Whether carrying it makes any difference to a unit's stat block.
    pub alters_stats: bool,
}

impl Buff {
    /// Whether renewing it changes nothing but its end and its dealer.
    pub fn only_lasts(&self) -> bool {
        self.removes.is_empty()
            && self.absorb == 0.0
            && !self.dodge
            && matches!(self.control, None | Some(Control::Slow))
    }
}

pub(crate) struct Item {
    pub source: Source,
    pub slots: Vec<SlotId>,
    pub required_level: u32,
    pub weapons: Vec<u32>,
    pub keeps_own_weapons: bool,
}

pub(crate) struct Upgrade {
    pub source: Source,
    pub targets: UnitFilter,
}
