//! Effects: what weapons, pulses and the host make happen.

use super::{Amount, AreaDef, Control, Level, Ratio};
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

/// One thing that happens to a target. In a file it is a table with one key, such as `{ apply_buff = "poison" }`.
#[derive(Clone, Debug, PartialEq, Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EffectDef {
    /// A hit.
    Damage(DamageDef),
    /// Restores health.
    Heal(HealDef),
    /// Adds to a pool.
    Restore(PoolChangeDef),
    /// Takes from a pool, past all mitigation.
    Drain(PoolChangeDef),
    /// Applies a buff.
    #[cfg_attr(feature = "schema", schemars(with = "crate::rules::schema::BuffOrTable"))]
    ApplyBuff(#[serde(deserialize_with = "name_or_table")] ApplyBuffDef),
    /// Removes buffs.
    Dispel(DispelDef),
    /// Brings a dead target back where it lies, with this health.
    Revive(Level),
    /// Runs effects on each unit in an area.
    Area(Box<AreaDef>),
    /// Runs effects on the unit that causes them, in place of the target.
    OnSelf(Vec<EffectDef>),
    /// Leaves an area on the ground.
    Zone(Box<super::ZoneDef>),
    /// Launches projectiles.
    Volley(super::VolleyDef),
    /// Runs effects on the target and on those that they bounce to.
    Chain(super::ChainDef),
    /// Moves the unit that causes it to the aim point. With an area after it, this is a slam.
    Blink(super::BlinkDef),
    /// The unit that causes it rolls toward the aim point, invulnerable meanwhile.
    Dodge(super::DashDef),
    /// Throws the target away from the cause.
    Knockback(super::DashDef),
    /// Makes new units.
    Summon(super::SummonDef),
    /// Shortens the target's cooldowns.
    RefreshCooldowns(super::RefreshDef),
    /// For this many seconds the target must attack the causer, who also goes to the top of its threat table.
    Taunt(f64),
    /// Adds to the causer's entry in the target's threat table.
    AddThreat(f64),
    /// Takes this share off the causer's entry in the target's threat table.
    ShedThreat(Ratio),
    /// Gives the target experience.
    Experience(f64),
    /// Reaches the host as an event. The name must be among the rules' `custom_effects`.
    Custom(String),
}

table! {
    /// A hit that is not a weapon's.
    pub struct DamageDef {
        /// What it deals. Required.
        pub amount: Option<Amount>,
        /// The damage type. Default: `physical`.
        #[serde(rename = "type")]
        pub damage_type: Option<String>,
        /// Its row of the matrix. Default: `normal`.
        pub attack_type: Option<String>,
        /// Which power stat scales it. Default: magic.
        pub channel: Option<Channel>,
        /// Further typed parts of the same hit.
        pub parts: Vec<PartDef>,
        /// Changes against victims with a tag.
        pub bonuses: Vec<BonusDef>,
        /// Skips the armor stage.
        pub ignore_armor: bool,
        /// Whether it can be critical. Default: unless it is a pulse.
        pub can_crit: Option<bool>,
        /// Effects on a victim that it reaches.
        pub on_hit: Vec<EffectDef>,
    }
}

table! {
    /// A further part of a hit. It is mitigated on its own and stops at 0.
    pub struct PartDef {
        /// What it deals. Required.
        pub amount: Option<Amount>,
        /// The damage type. Default: `physical`.
        #[serde(rename = "type")]
        pub damage_type: Option<String>,
        /// It counts only against victims with this tag.
        pub against: Option<String>,
    }
}

table! {
    /// A change to a hit, before mitigation, against victims with a tag.
    pub struct BonusDef {
        /// The tag. Required.
        pub against: Option<String>,
        /// Added to the hit's first part.
        #[setters(rename = "adding")]
        pub add: Option<f64>,
        /// Multiplies every part.
        pub multiply: Option<Ratio>,
    }
}

table! {
    /// A heal.
    pub struct HealDef {
        /// The health restored. Required.
        pub amount: Option<Amount>,
        /// Whether the healer's crit chance applies. Default: unless it is a pulse.
        pub can_crit: Option<bool>,
    }
}

table! {
    /// A change to a pool.
    pub struct PoolChangeDef {
        /// The pool. Required.
        pub pool: Option<String>,
        /// A value, or a percentage of the maximum. Required.
        pub amount: Option<Level>,
    }
}

table! {
    /// The application of a buff. In a file, the buff's name alone will do.
    pub struct ApplyBuffDef {
        /// The buff. Required.
        pub buff: Option<String>,
        /// Seconds, in place of the buff's own duration.
        pub duration: Option<f64>,
    }
}

impl From<&str> for ApplyBuffDef {
    fn from(buff: &str) -> Self {
        Self::default().buff(buff)
    }
}

fn name_or_table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ApplyBuffDef, D::Error> {
    UntaggedEnumVisitor::new()
        .expecting("a buff's name, or a table")
        .string(|name| Ok(name.into()))
        .map(|table| table.deserialize())
        .deserialize(deserializer)
}

table! {
    /// Removes the dispellable buffs that match every key given.
    pub struct DispelDef {
        /// Only debuffs, or only buffs that help.
        pub harmful: Option<bool>,
        /// Only these categories of crowd control.
        pub controls: Vec<Control>,
        /// Only these buffs, even if they are not dispellable.
        pub buffs: Vec<String>,
        /// At most this many, those with the most time left first. Default: all.
        pub count: Option<f64>,
    }
}

choice! {
    /// How a hit is delivered, which decides the power stat that scales it.
    pub enum Channel {
        /// Scaled by `physical_power`.
        Melee,
        /// Scaled by `physical_power`.
        Ranged,
        /// Scaled by `spell_power`.
        Magic,
    }
}

choice! {
    /// How a hit came about.
    pub enum DamageSource {
        /// A weapon without a projectile, on its target.
        Melee,
        /// A weapon's projectile, on its target.
        Ranged,
        /// A weapon's splash, on anyone but its target.
        Splash,
        /// An ability, or an effect that the host ran for a unit.
        Ability,
        /// A buff's pulse.
        Pulse,
        /// Thorns.
        Reflection,
        /// The effects of a proc.
        Proc,
        /// Something that no unit caused, such as lava or hunger.
        Environment,
    }
}
