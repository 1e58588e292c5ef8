//! The top level of a rule set, and its small definitions.

use super::{BuffDef, EffectDef, ItemDef, ModifierDef, Ratio, TuningDef, UnitDef, UpgradeDef};
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;
use std::collections::BTreeMap;

table! {
    /// A whole rule set.
    pub struct RulesDef {
        /// The version of the file format. Default: 1.
        pub version: Option<f64>,
        /// Numbers that hold for the whole battle.
        pub tuning: TuningDef,
        /// The sides.
        pub factions: BTreeMap<String, FactionDef>,
        /// The kinds of unit.
        pub units: BTreeMap<String, UnitDef>,
        /// Buffs and debuffs.
        pub buffs: BTreeMap<String, BuffDef>,
        /// Equipment.
        pub items: BTreeMap<String, ItemDef>,
        /// Changes to a whole faction.
        pub upgrades: BTreeMap<String, UpgradeDef>,
        /// Effects that the host runs by name.
        pub effects: BTreeMap<String, NamedEffectDef>,
        /// What units cast.
        pub abilities: BTreeMap<String, super::AbilityDef>,
        /// Experience curves.
        pub curves: BTreeMap<String, super::CurveDef>,
        /// What units drop.
        pub loot_tables: BTreeMap<String, super::LootTableDef>,
        /// Things that units drop or yield, which the host keeps count of.
        pub resources: Labels,
        /// Effects that reach the host as events.
        pub custom_effects: Labels,
        /// Stats beyond the built-in ones.
        pub stats: BTreeMap<String, StatDef>,
        /// Attributes, each with what a point of it gives.
        pub attributes: BTreeMap<String, AttributeDef>,
        /// Damage types beyond the built-in ten, and changes to those.
        pub damage_types: BTreeMap<String, DamageTypeDef>,
        /// Pools beyond the built-in eleven.
        pub pools: Labels,
        /// Labels for units.
        pub tags: Labels,
        /// Attack types beyond `normal`.
        pub attack_types: Labels,
        /// Armor types beyond `unarmored`, `light`, `medium` and `heavy`.
        pub armor_types: Labels,
        /// Damage multipliers by attack type, then armor type. Missing cells are 1.
        pub matrix: BTreeMap<String, BTreeMap<String, Ratio>>,
        /// Equipment slots beyond `main_hand` and `off_hand`, each with how many items it holds.
        pub slots: BTreeMap<String, f64>,
    }
}

entries!(RulesDef {
    faction => factions: FactionDef,
    unit => units: UnitDef,
    buff => buffs: BuffDef,
    item => items: ItemDef,
    upgrade => upgrades: UpgradeDef,
    effect => effects: NamedEffectDef,
    ability => abilities: super::AbilityDef,
    curve => curves: super::CurveDef,
    loot_table => loot_tables: super::LootTableDef,
    stat => stats: StatDef,
    attribute => attributes: AttributeDef,
    damage_type => damage_types: DamageTypeDef,
    slot => slots: f64,
});

impl RulesDef {
    /// Sets one cell of `matrix`.
    #[must_use]
    pub fn matrix_cell(mut self, attack_type: &str, armor_type: &str, multiplier: impl Into<Ratio>) -> Self {
        self.matrix.entry(attack_type.into()).or_default().insert(armor_type.into(), multiplier.into());
        self
    }
}

definition! {
    /// A side. Different factions are hostile unless one is neutral or they are allies.
    pub struct FactionDef {
        /// Neither attacks nor is attacked on sight.
        pub neutral: bool,
        /// Its units never start a fight, and run from whoever hits them.
        pub wildlife: bool,
        /// Factions that this one is allied with, in both directions.
        pub allies: Vec<String>,
        /// The upgrades that it starts with, and their levels.
        pub upgrades: BTreeMap<String, f64>,
    }
}

entries!(FactionDef { upgrade => upgrades: f64, });

definition! {
    /// A stat of the game's own. The engine resolves it, and the host or a damage type reads it.
    pub struct StatDef {
        /// The base value on units that give none. Default: 0.
        pub base: Option<Ratio>,
    }
}

definition! {
    /// A stat that feeds other stats, such as strength.
    pub struct AttributeDef {
        /// What each point gives, by `add` or `increase`.
        pub per_point: Vec<ModifierDef>,
    }
}

definition! {
    /// A type of damage. Each has a stat `resist_<name>`.
    pub struct DamageTypeDef {
        /// The stat that acts as armor against it, or `"none"`. Default: `armor` for `physical`, otherwise none.
        pub armor_stat: Option<String>,
        /// Whether thorns reflect it. Default: only `physical`.
        pub reflected: Option<bool>,
    }
}

definition! {
    /// Effects that the host runs with [`Battle::run_effect`](crate::Battle::run_effect).
    pub struct NamedEffectDef {
        /// What happens.
        pub effects: Vec<EffectDef>,
    }
}

definition! {
    /// A name with no rules of its own.
    pub struct LabelDef {}
}

/// Declared names: a list of them, or a table that describes each.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Labels(pub BTreeMap<String, LabelDef>);

impl<Name: Into<String>, Names: IntoIterator<Item = Name>> From<Names> for Labels {
    fn from(names: Names) -> Self {
        Self(names.into_iter().map(|name| (name.into(), LabelDef::default())).collect())
    }
}

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("a list of names, or a table for each")
            .seq(|names| names.deserialize::<Vec<String>>().map(Self::from))
            .map(|tables| tables.deserialize().map(Self))
            .deserialize(deserializer)
    }
}
