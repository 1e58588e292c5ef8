//! Rules as authored: the types that a TOML file is read into, and that code can fill in directly.
//!
//! Every type starts from `default()` and has a setter for each field. Times are in seconds and
//! distances in world units. Nothing is checked until [`Rules::new`](crate::Rules::new).
//!
//! ```
//! use maniple::{Rules, def::*};
//!
//! let sword = WeaponDef::default().damage([14, 20]).interval(1.0).range(0.5);
//! let swordsman = UnitDef::default()
//!     .move_speed(3)
//!     .aggro_range(9)
//!     .pool("health", PoolDef::default().max(300))
//!     .stat("crit_chance", 0.1)
//!     .weapons([sword]);
//! let rules = RulesDef::default().faction("red", FactionDef::default()).unit("swordsman", swordsman);
//! assert!(Rules::new(&rules)?.unit("swordsman").is_ok());
//! # Ok::<(), maniple::RulesError>(())
//! ```

/// Declares an authored table: optional keys, no unknown ones, and a setter for each.
macro_rules! table {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize, derive_setters::Setters)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        #[setters(strip_option, into)]
        #[non_exhaustive]
        $(#[$meta])*
        pub struct $name { $($fields)* }
    };
}

/// A table with a name of its own, which also carries what a user interface shows.
macro_rules! definition {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        table! {
            $(#[$meta])*
            pub struct $name {
                /// The name to show. Default: the definition's key.
                pub display_name: Option<String>,
                /// Text for a tooltip.
                pub description: Option<String>,
                /// Anything that the host wants to keep here: icons, cues, prefabs.
                #[cfg_attr(feature = "schema", schemars(with = "Option<crate::rules::schema::AnyTable>"))]
                pub extra: Option<crate::Extra>,
                $($fields)*
            }
        }

        impl $name {
            pub(crate) fn info(&self, key: &str, inherited: Option<&crate::Info>) -> crate::Info {
                let mut extra = inherited.map(|info| info.extra.clone()).unwrap_or_default();
                extra.extend(self.extra.clone().unwrap_or_default());
                let description = self.description.clone().or_else(|| inherited.map(|info| info.description.clone()));
                crate::Info {
                    name: key.into(),
                    display_name: self.display_name.clone().unwrap_or_else(|| key.into()),
                    description: description.unwrap_or_default(),
                    extra,
                }
            }
        }
    };
}

/// A definition that changes the unit that has it.
macro_rules! source {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        definition! {
            $(#[$meta])*
            pub struct $name {
                /// Changes to stats and attributes.
                pub modifiers: Option<Vec<super::ModifierDef>>,
                /// Trait overrides.
                pub traits: Option<Vec<super::TraitsDef>>,
                /// Tags that the unit has.
                pub tags: Option<Vec<String>>,
                /// What the unit is immune to.
                pub immune_to: Option<super::ImmunitiesDef>,
                /// Auras that the unit emits.
                pub auras: Option<Vec<super::AuraDef>>,
                /// Procs that the unit has.
                pub procs: Option<Vec<super::ProcDef>>,
                /// Abilities that the unit can cast.
                pub abilities: Option<Vec<String>>,
                $($fields)*
            }
        }

        impl $name {
            pub(crate) fn source(&self) -> super::SourceDef<'_> {
                super::SourceDef {
                    modifiers: self.modifiers.as_deref(),
                    traits: self.traits.as_deref(),
                    tags: self.tags.as_deref(),
                    immune_to: self.immune_to.as_ref(),
                    auras: self.auras.as_deref(),
                    procs: self.procs.as_deref(),
                    abilities: self.abilities.as_deref(),
                }
            }
        }
    };
}

/// Setters that add one entry to a table keyed by name.
macro_rules! entries {
    ($owner:ident { $($setter:ident => $field:ident: $value:ty,)* }) => {
        impl $owner {$(
            #[doc = concat!("Adds one entry to `", stringify!($field), "`.")]
            #[must_use]
            pub fn $setter(mut self, name: impl Into<String>, value: impl Into<$value>) -> Self {
                self.$field.insert(name.into(), value.into());
                self
            }
        )*}
    };
}

/// Declares an enum that files spell in snake case.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        $(#[$meta])*
        pub enum $name { $($variants)* }
    };
}

mod ability;
mod action;
mod area;
mod behaviour;
mod buff;
pub(super) mod effect;
mod item;
mod number;
mod pool;
mod rules;
mod source;
mod tuning;
mod unit;
mod weapon;

pub use ability::{
    AbilityDef, ChannelDef, CooldownClass, OnDamage, ProcDef, RotationDef, TargetRule, Targeting, Trigger,
};
pub use action::{BlinkDef, BounceDef, ChainDef, DashDef, RefreshDef, SummonDef, VolleyDef, ZoneDef};
pub use area::{Affects, Anchor, AreaDef, Falloff, FilterDef, Layer};
pub use behaviour::{CurveDef, DropDef, LeashDef, LootTableDef, RoamDef, ThreatDef, ThreatTuningDef, YieldDef};
pub use buff::{AbsorbDef, BuffDef, Control, PulseDef, RemoveOn, Stacking};
pub use effect::{ApplyBuffDef, BonusDef, Channel, DamageDef, DispelDef, EffectDef, HealDef, PartDef, PoolChangeDef};
pub use item::{ItemDef, UpgradeDef};
pub use number::{Amount, Level, Ratio};
pub use pool::{PoolDef, RegenMode, ResetTo};
pub use rules::{AttributeDef, DamageTypeDef, FactionDef, LabelDef, Labels, NamedEffectDef, RulesDef, StatDef};
pub(crate) use source::SourceDef;
pub use source::{AuraDef, ImmunitiesDef, ModifierDef, Movement, TraitsDef};
pub use tuning::{ArmorDef, ArmorModel, CapsDef, Rounding, Stage, TuningDef};
pub use unit::{LinkDef, LinkMode, RespawnDef, UnitDef};
pub use weapon::{BurstDef, OnLost, ProjectileDef, WeaponDef};
