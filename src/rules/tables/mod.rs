//! Rules as passes read them: flat tables that refer to each other by number, with nothing left to check.

mod ability;
mod behaviour;
mod effect;
mod names;
mod tuning;
mod unit;

pub(crate) use ability::{Ability, Proc, Rotation};
pub use behaviour::Goods;
pub(crate) use behaviour::{Drop, Leash, LootTable, Roam, Threat, ThreatTuning, Yield};
pub(crate) use effect::{
    AreaEffect, Bonus, Bounce, Chain, Damage, Dispel, Effect, Effects, Falloff, Form, Grant, Part, Roll, Summon,
    UnitFilter, Volley, Zone,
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
    /// What these were compiled from, and its hash once someone has asked.
    pub def: super::def::RulesDef,
    pub fingerprint: std::sync::OnceLock<u64>,
    pub vocabulary: std::sync::OnceLock<Vec<u8>>,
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
    pub zones: Vec<Zone>,
    pub volleys: Vec<Volley>,
    pub chains: Vec<Chain>,
    pub summons: Vec<Summon>,
    pub abilities: Vec<Ability>,
    pub procs: Vec<Proc>,
    /// The experience that each level takes.
    pub curves: Vec<Vec<f64>>,
    pub loot_tables: Vec<LootTable>,
    /// The grant that makes wildlife run.
    pub flee: Option<u32>,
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
    // What the rules use at all, so that a battle pays for nothing else.
    /// Whether there are abilities, summons, or kinds that roam.
    pub has_timers: bool,
    pub turns_slowly: bool,
    pub pools_follow_combat: bool,
    pub has_threat: bool,
    pub seeks_corpses: bool,
    /// The least room between any weapon's minimum range and its range.
    pub narrowest_range: Option<f32>,
    pub compares_health: bool,
    pub prevents_overkill: bool,
    pub shots_can_fizzle: bool,
    pub masses_differ: bool,
    pub buffs_grant_immunity: bool,
}

pub(crate) struct Faction {
    pub neutral: bool,
    pub wildlife: bool,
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
    /// Whether a hit, a heal or a death could set off something that queries an area.
    pub fn hits_query_space(&self) -> bool {
        self.has_threat || self.tuning.fog || !self.procs.is_empty()
    }

    /// Whether running some effects could query the spatial index.
    pub fn reaches_areas(&self, list: Effects) -> bool {
        self.any_effect(list, &|effect| matches!(effect, Effect::Area(_) | Effect::Chain(_)))
    }

    /// Whether a list, or one nested in it, has an effect of some sort.
    pub fn any_effect(&self, list: Effects, wanted: &impl Fn(Effect) -> bool) -> bool {
        let nested = |effect| match effect {
            Effect::Damage(damage) => self.damages[damage as usize].on_hit,
            Effect::OnSelf(effects) => effects,
            Effect::Area(area) => self.areas[area as usize].effects,
            Effect::Zone(zone) => self.areas[self.zones[zone as usize].area as usize].effects,
            Effect::Volley(volley) => self.volleys[volley as usize].effects,
            Effect::Chain(chain) => self.chains[chain as usize].effects,
            Effect::Grant(_) | Effect::Summon(_) | Effect::Custom(_) | Effect::Move(_) => Effects::default(),
        };
        self.effects(list).iter().any(|&effect| wanted(effect) || self.any_effect(nested(effect), wanted))
    }

    #[inline(always)]
    pub fn effects(&self, list: Effects) -> &[Effect] {
        &self.effects[list.start as usize..list.end as usize]
    }
}
