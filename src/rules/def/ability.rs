//! Abilities, rotations and procs.

use super::{Affects, Channel, EffectDef, FilterDef, Level, Ratio};
use crate::rules::DamageSource;
use std::collections::BTreeMap;

definition! {
    /// Something that a unit casts.
    pub struct AbilityDef {
        /// What it is aimed at. Default: a unit.
        pub target: Option<Targeting>,
        /// From the caster's edge to a unit's edge or a point. For a direction, how far out the aim point lies. Default: 0.
        pub range: Option<f64>,
        /// Which units it can be aimed at. Default: enemies.
        pub affects: Option<Affects>,
        /// Narrows that down by layer and tag.
        pub targets: FilterDef,
        /// It is aimed at corpses, and not at the living.
        pub corpses: bool,
        /// What it takes from each pool, at the start. An interrupted cast gets it back.
        pub cost: BTreeMap<String, Level>,
        /// Seconds from the start until it takes effect. Default: 0.
        pub cast_time: Option<f64>,
        /// Runs the effects at a period after the cast time, and not just once.
        pub channel: Option<ChannelDef>,
        /// Seconds from taking effect until it can be cast again. Default: 0.
        pub cooldown: Option<f64>,
        /// How many casts it can hold. Default: no limit.
        pub charges: Option<f64>,
        /// Seconds until a spent charge returns, each on its own. Required with `charges`.
        pub charge_time: Option<f64>,
        /// Which stat shortens its cooldown and charge time. Default: skill.
        pub cooldown_class: Option<CooldownClass>,
        /// Whether it starts the global cooldown and waits for it. Default: true.
        pub global_cooldown: Option<bool>,
        /// What taking damage does to a cast in progress. Default: ignore.
        pub on_damage: Option<OnDamage>,
        /// The seconds that a pushback adds to a cast, or takes from a channel. Default: 0.5.
        pub pushback: Option<f64>,
        /// What happens.
        pub effects: Vec<EffectDef>,
    }
}

entries!(AbilityDef { costing => cost: Level, });

table! {
    /// The part of a cast during which its effects repeat. The first run comes one period in.
    pub struct ChannelDef {
        /// Seconds that it lasts. Required.
        pub duration: Option<f64>,
        /// Seconds between runs. Default: 1.
        pub every: Option<f64>,
    }
}

table! {
    /// One entry of a rotation. The first that can be cast, is.
    pub struct RotationDef {
        /// The ability, which the unit then also has. Required.
        pub ability: Option<String>,
        /// Who it is cast at. Default: the unit's current target.
        pub target: Option<TargetRule>,
        /// Only while the caster's share of health is at most this. Default: 100%.
        pub health_below: Option<Ratio>,
        /// Only while the caster's share of health is at least this. Default: 0.
        pub health_above: Option<Ratio>,
        /// Only at a unit whose share of health is at most this. Default: 100%.
        pub target_health_below: Option<Ratio>,
        /// The least seconds between uses of this entry. Default: 0.
        pub every: Option<f64>,
    }
}

table! {
    /// Effects that an event sets off. They are aimed at the other unit in the event or the point of a cast, or else
    /// at the owner.
    pub struct ProcDef {
        /// The event. Required.
        pub on: Option<Trigger>,
        /// Default: 100%.
        pub chance: Option<Ratio>,
        /// Seconds until it can trigger again. Default: 0.
        pub cooldown: Option<f64>,
        /// Only hits whose first part has one of these damage types.
        pub types: Vec<String>,
        /// Only hits from one of these sources.
        pub sources: Vec<DamageSource>,
        /// Only hits on one of these channels.
        pub channels: Vec<Channel>,
        /// Only hits that a projectile carried, or only those that none did.
        pub projectile: Option<bool>,
        /// Only casts of these abilities, and hits that they caused.
        pub abilities: Vec<String>,
        /// Only when the other unit passes this filter.
        pub targets: FilterDef,
        /// How many procs may stand between the event and its first cause. Default: 0.
        pub chain_depth: Option<f64>,
        /// What happens.
        pub effects: Vec<EffectDef>,
    }
}

choice! {
    /// What an ability is aimed at.
    pub enum Targeting {
        /// The caster.
        #[serde(rename = "self")]
        Caster,
        /// A unit in range.
        Unit,
        /// A point in range.
        Point,
        /// A direction.
        Direction,
    }
}

choice! {
    /// Which stat shortens a cooldown.
    pub enum CooldownClass {
        /// `attack_speed`.
        Attack,
        /// `cooldown_reduction`.
        Skill,
        /// `potion_cooldown_reduction`.
        Potion,
    }
}

choice! {
    /// What taking damage does to a cast in progress.
    pub enum OnDamage {
        /// Nothing.
        Ignore,
        /// Ends it.
        Interrupt,
        /// Delays a cast, or shortens a channel.
        Pushback,
    }
}

choice! {
    /// Who a rotation casts at. A point or a direction is taken from where that unit stands.
    pub enum TargetRule {
        /// The unit's current target. An ability on the caster waits for there to be one.
        Current,
        /// The caster, whether or not it is fighting.
        #[serde(rename = "self")]
        Caster,
        /// The nearest unit in range that the ability can be aimed at.
        Nearest,
        /// Of the wounded in range that it can be aimed at, the one with the least share of health.
        Weakest,
        /// As far as its range allows, straight away from the current target.
        Away,
    }
}

choice! {
    /// An event that can set off a proc.
    pub enum Trigger {
        /// A hit of the owner's lands.
        DealDamage,
        /// A hit lands on the owner.
        TakeDamage,
        /// A hit of the owner's kills.
        Kill,
        /// An ability of the owner's takes effect.
        Cast,
        /// The owner starts a dodge roll.
        Dodge,
        /// The owner evades a hit.
        Evade,
        /// The owner dies.
        Death,
    }
}
