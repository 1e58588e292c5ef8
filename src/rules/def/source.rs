//! What a unit kind, a buff, an item or an upgrade can do to a unit.

use super::{Affects, AreaDef, Control, FilterDef, Layer, ProjectileDef, Ratio};

/// The keys that every source shares. `None` keeps what was inherited.
pub(crate) struct SourceDef<'a> {
    pub modifiers: Option<&'a [ModifierDef]>,
    pub traits: Option<&'a [TraitsDef]>,
    pub tags: Option<&'a [String]>,
    pub immune_to: Option<&'a ImmunitiesDef>,
    pub auras: Option<&'a [AuraDef]>,
    pub procs: Option<&'a [super::ProcDef]>,
    pub abilities: Option<&'a [String]>,
}

table! {
    /// A change to one stat or attribute: `(base + adds) x (1 + increases) x multiplies`, unless set.
    pub struct ModifierDef {
        /// The stat or attribute. Required.
        pub stat: Option<String>,
        /// Added to the base.
        #[setters(rename = "adding")]
        pub add: Option<Ratio>,
        /// Summed with other increases.
        pub increase: Option<Ratio>,
        /// Multiplies the whole.
        pub multiply: Option<Ratio>,
        /// Replaces the whole.
        pub set: Option<Ratio>,
        /// The highest `set` wins. Default: 0 on a unit, 50 on an upgrade, 100 on an item, 200 on a buff.
        pub priority: Option<f64>,
    }
}

table! {
    /// Overrides of a unit's traits. For each trait, the highest priority wins.
    pub struct TraitsDef {
        /// Default: 0 on a unit, 50 on an upgrade, 100 on an item, 200 on a buff.
        pub priority: Option<f64>,
        /// How it moves.
        pub movement: Option<Movement>,
        /// Its column of the matrix.
        pub armor_type: Option<String>,
        /// The attack type of its weapons.
        pub attack_type: Option<String>,
        /// The damage type of its weapons.
        pub damage_type: Option<String>,
        /// The projectile of its weapons.
        pub projectile: Option<ProjectileDef>,
        /// The splash of its weapons.
        pub splash: Option<AreaDef>,
        /// Whether it can move, attack or cast at all.
        pub can_act: Option<bool>,
        /// Whether it can move.
        pub can_move: Option<bool>,
        /// Whether it can use weapons.
        pub can_attack: Option<bool>,
        /// Whether it can cast and emit auras.
        pub can_cast: Option<bool>,
        /// Whether it takes no damage and cannot be targeted.
        pub invulnerable: Option<bool>,
        /// Whether enemies need `detection` to pick it as a target. Areas still reach it.
        pub stealth: Option<bool>,
        /// Whether it can pick targets that have `stealth`.
        pub detection: Option<bool>,
    }
}

table! {
    /// What a unit is immune to.
    pub struct ImmunitiesDef {
        /// Damage types.
        pub damage: Vec<String>,
        /// Categories of crowd control.
        pub controls: Vec<Control>,
        /// Particular buffs.
        pub buffs: Vec<String>,
    }
}

table! {
    /// A buff that is granted to the units around an emitter.
    pub struct AuraDef {
        /// The buff. Required.
        pub buff: Option<String>,
        /// From the emitter's centre to a body's edge. Required.
        pub radius: Option<f64>,
        /// Seconds between grants. Default: 0.5.
        pub every: Option<f64>,
        /// Who gets it. Default: allies, the emitter included.
        pub affects: Option<Affects>,
        /// Narrows that down by layer and tag.
        pub targets: FilterDef,
        /// Of a unit's auras in one group only one is on: the last switched on, or else the last listed.
        pub group: Option<String>,
        /// Whether it starts switched on. Default: true.
        pub enabled: Option<bool>,
    }
}

choice! {
    /// How a unit moves.
    #[derive(Default)]
    pub enum Movement {
        /// On the ground layer.
        #[default]
        Walk,
        /// On the air layer.
        Fly,
        /// On the water layer.
        Swim,
        /// On the ground layer; the host may let it cross water.
        Hover,
    }
}

impl Movement {
    /// The layer that a body with this movement is on.
    pub fn layer(self) -> Layer {
        match self {
            Self::Walk | Self::Hover => Layer::Ground,
            Self::Fly => Layer::Air,
            Self::Swim => Layer::Water,
        }
    }
}
