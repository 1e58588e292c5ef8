//! Rules as passes read them: flat tables of numbers, with no names and nothing left to check.

mod effect;
mod names;
mod tuning;
mod unit;

pub(crate) use effect::{
    AreaEffect, Bonus, Damage, Dispel, Effect, Effects, Falloff, Form, Grant, Part, Roll, UnitFilter,
};
pub(crate) use names::Names;
pub(crate) use tuning::{Armor, Tuning};
pub(crate) use unit::{Aura, Buff, Item, Kind, Level, Pool, Projectile, Pulse, Respawn, Upgrade, Weapon};

use super::ids::LISTS;
use super::{FactionId, Modifier, PoolId, StatId, UpgradeId};

/// The `targeting_priority` of a unit that gives none.
pub(crate) const USUAL_PRIORITY: f32 = 50.0;

#[derive(Default)]
pub(crate) struct Tables {
    pub names: [Names; LISTS],
    pub tuning: Tuning,
    pub factions: Vec<Faction>,
    pub kinds: Vec<Kind>,
    pub buffs: Vec<Buff>,
    pub items: Vec<Item>,
    pub upgrades: Vec<Upgrade>,
    pub named_effects: Vec<Effects>,
    pub weapons: Vec<Weapon>,
    pub projectiles: Vec<Projectile>,
    pub auras: Vec<Aura>,
    pub effects: Vec<Effect>,
    /// The first is [`Damage::PLAIN`].
    pub damages: Vec<Damage>,
    pub grants: Vec<Grant>,
    pub areas: Vec<AreaEffect>,
    pub damage_types: Vec<DamageType>,
    /// [`MAX_TYPES`](crate::limits::MAX_TYPES) armor types for each attack type.
    pub matrix: Vec<f32>,
    pub pool_stats: Vec<PoolStats>,
    /// The pools besides health that some kind has. A unit stores one value for each.
    pub extra_pools: Vec<PoolId>,
    pub slot_capacities: Vec<u32>,
    /// The base of each stat, padded to whole vectors.
    pub stat_bases: Vec<f32>,
    /// Each attribute, with what one point of it gives.
    pub attributes: Vec<(StatId, Vec<Modifier>)>,
    pub masses_differ: bool,
    pub buffs_grant_immunity: bool,
}

pub(crate) struct Faction {
    pub neutral: bool,
    pub allies: Vec<FactionId>,
    pub upgrades: Vec<(UpgradeId, u32)>,
}

pub(crate) struct DamageType {
    pub resist: StatId,
    pub armor: Option<StatId>,
    pub reflected: bool,
}

/// The stats that govern a pool.
#[derive(Clone, Copy)]
pub(crate) struct PoolStats {
    pub max: StatId,
    pub regen: StatId,
    pub multiplier: StatId,
}

impl Tables {
    /// Whether running some effects could query an area.
    pub fn reaches_areas(&self, list: Effects) -> bool {
        self.effects(list).iter().any(|&effect| match effect {
            Effect::Area(_) => true,
            Effect::Grant(_) => false,
            Effect::Damage(damage) => self.reaches_areas(self.damages[damage as usize].on_hit),
            Effect::OnSelf(effects) => self.reaches_areas(effects),
        })
    }

    #[inline(always)]
    pub fn effects(&self, list: Effects) -> &[Effect] {
        &self.effects[list.start as usize..list.end as usize]
    }
}
