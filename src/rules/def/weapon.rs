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
        /// Seconds from the start of a swing until it lands or launches, within the interval. Default: 0.
        pub windup: Option<f64>,
        /// The full angle around the unit's facing that it can fire into, in degrees. Default: 360.
        pub arc: Option<f64>,
        /// Makes each swing several shots.
        pub burst: Option<BurstDef>,
        /// How far from the target a shot may come down. Default: 0.
        pub scatter: Option<f64>,
        /// Makes a hit jump on to further enemies.
        pub bounce: Option<super::BounceDef>,
        /// Holds fire at a target that the shots of such weapons are already sure to kill.
        pub prevent_overkill: bool,
    }
}

table! {
    /// How a shot travels.
    pub struct ProjectileDef {
        /// Distance a second. Required.
        pub speed: Option<f64>,
        /// Follows its target. Otherwise it flies to where the target stood, and hits what is there.
        pub homing: bool,
        /// What a homing shot does when its target is gone. Default: fly on.
        pub on_lost: Option<OnLost>,
        /// How far it looks for a new target when it retargets. Default: 10.
        pub retarget_radius: Option<f64>,
        /// Seconds after which it fizzles. Default: never.
        pub lifetime: Option<f64>,
        /// The height of the top of its flight, for renderers. Default: 0.
        pub arc_height: Option<f64>,
    }
}

table! {
    /// Several shots in one swing.
    pub struct BurstDef {
        /// How many. Required.
        pub count: Option<f64>,
        /// Seconds between them. Default: 0.
        pub every: Option<f64>,
    }
}

choice! {
    /// What a homing shot does when its target is gone.
    pub enum OnLost {
        /// It flies to where the target last stood, and hits nobody there but with its splash.
        FlyOn,
        /// It takes the nearest enemy, or else flies on.
        Retarget,
        /// It vanishes.
        Fizzle,
    }
}
