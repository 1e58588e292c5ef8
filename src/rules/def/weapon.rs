//! Weapons and their projectiles.

use super::{Amount, AreaDef, BonusDef, Channel, EffectDef, FilterDef, PartDef};

table! {
    /// A weapon.
    pub struct WeaponDef {
        /// What one hit deals. Required.
        pub damage: Option<Amount>,
        /// The damage type. Default: `physical`.
        #[serde(rename = "type")]
        pub damage_type: Option<String>,
        /// Its row of the matrix. Default: `normal`.
        pub attack_type: Option<String>,
        /// Which power stat scales it. Default: ranged with a projectile, otherwise melee.
        pub channel: Option<Channel>,
        /// Further typed parts of the same hit.
        pub parts: Vec<PartDef>,
        /// Changes against victims with a tag.
        pub bonuses: Vec<BonusDef>,
        /// Skips the armor stage.
        pub ignore_armor: bool,
        /// Effects on each victim that a hit reaches.
        pub on_hit: Vec<EffectDef>,
        /// Hits in one swing, each rolled and mitigated on its own. Default: 1.
        pub hits: Option<f64>,
        /// Seconds between swings. Default: 1.
        pub interval: Option<f64>,
        /// From the unit's edge to its target's. Default: 0.
        pub range: Option<f64>,
        /// It cannot hit anything nearer than this. Default: 0.
        pub min_range: Option<f64>,
        /// What it can hit. Default: any enemy.
        pub targets: FilterDef,
        /// Makes the hit travel. Without one it lands on the tick of the swing.
        pub projectile: Option<ProjectileDef>,
        /// Hits every body in an area.
        pub splash: Option<AreaDef>,
    }
}

table! {
    /// How a shot travels.
    pub struct ProjectileDef {
        /// Distance a second. Required.
        pub speed: Option<f64>,
        /// Follows its target. Otherwise it flies to where the target stood, and hits what is there.
        pub homing: bool,
    }
}
