//! The effects that move, make or influence units.

use super::{AreaDef, CooldownClass, EffectDef, FilterDef, ProjectileDef, Ratio};

table! {
    /// An area that stays on the ground and runs its effects at a period, the first time one period in.
    pub struct ZoneDef {
        /// Seconds that it lasts. Required.
        pub duration: Option<f64>,
        /// Seconds between runs. Default: 1.
        pub every: Option<f64>,
        /// Where, on whom, and what. Its falloff defaults to none.
        pub area: AreaDef,
    }
}

table! {
    /// Projectiles that carry effects.
    pub struct VolleyDef {
        /// How they travel.
        pub projectile: ProjectileDef,
        /// How many. Default: 1.
        pub count: Option<f64>,
        /// The full angle that they fan out over, in degrees. Default: 0.
        pub spread: Option<f64>,
        /// How far from its aim point each may come down. Default: 0.
        pub scatter: Option<f64>,
        /// What each does where it lands, and to whom it lands on.
        pub effects: Vec<EffectDef>,
    }
}

table! {
    /// Jumps from a victim to the nearest enemy that has not been struck yet, all in one tick.
    pub struct BounceDef {
        /// How many jumps. Required.
        pub count: Option<f64>,
        /// From the last victim's centre to the next one's edge. Required.
        pub radius: Option<f64>,
        /// What each jump multiplies amounts by. Default: 1.
        pub multiplier: Option<Ratio>,
    }
}

table! {
    /// Effects on a target, and then on those that they bounce to.
    pub struct ChainDef {
        /// The jumps.
        pub bounce: BounceDef,
        /// Who it jumps to. Default: enemies.
        pub affects: Option<super::Affects>,
        /// Narrows that down by layer and tag.
        pub targets: FilterDef,
        /// What happens to each.
        pub effects: Vec<EffectDef>,
    }
}

table! {
    /// A jump to the aim point. At a unit, it ends beside that one.
    pub struct BlinkDef {
        /// The longest jump. Default: no limit.
        pub distance: Option<f64>,
    }
}

table! {
    /// A forced move.
    pub struct DashDef {
        /// How far. Negative goes the other way. Required.
        pub distance: Option<f64>,
        /// In how many seconds. Default: 0.3.
        pub duration: Option<f64>,
    }
}

table! {
    /// New units at the aim point, which fight for the summoner's faction.
    pub struct SummonDef {
        /// Their kind. Required.
        pub unit: Option<String>,
        /// How many. Default: 1.
        pub count: Option<f64>,
        /// Seconds until they are despawned. Default: never.
        pub duration: Option<f64>,
    }
}

table! {
    /// Shortens the cooldowns and charge times that match every key given.
    pub struct RefreshDef {
        /// Only these abilities. Default: all but the one that runs this effect.
        pub abilities: Vec<String>,
        /// Only this class.
        pub cooldown_class: Option<CooldownClass>,
        /// By how many seconds. Default: all that is left.
        pub seconds: Option<f64>,
    }
}
