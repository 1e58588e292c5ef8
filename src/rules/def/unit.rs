//! A kind of unit.

use super::{Level, Movement, PoolDef, Ratio, WeaponDef};
use std::collections::BTreeMap;

source! {
    /// A kind of unit. With `extends`, `pools`, `stats`, `growth` and `extra` merge key by key, and any other key
    /// replaces the parent's.
    pub struct UnitDef {
        /// The kind that this one starts as a copy of.
        pub extends: Option<String>,
        /// What it takes to field one, for matchups at equal cost. It has no bearing on a battle.
        pub cost: Option<f64>,
        /// The radius of its disc. Default: 0.5.
        pub radius: Option<f64>,
        /// Of two overlapping bodies, the lighter gives way more. Default: 1.
        pub mass: Option<f64>,
        /// Distance a second. Default: 0, which never moves and is never pushed.
        pub move_speed: Option<f64>,
        /// How far from its edge it notices enemies. Default: 0, which starts no fight unless ordered to.
        pub aggro_range: Option<f64>,
        /// How it moves, which decides its layer. Default: walk.
        pub movement: Option<Movement>,
        /// Its column of the matrix. Default: `unarmored`.
        pub armor_type: Option<String>,
        /// Its pools. Without `health` it cannot be hurt or targeted.
        pub pools: BTreeMap<String, PoolDef>,
        /// The base values of stats and attributes.
        pub stats: BTreeMap<String, Ratio>,
        /// The level that it starts at. Default: 1.
        pub level: Option<f64>,
        /// What each level past the first adds to stats and attributes.
        pub growth: BTreeMap<String, Ratio>,
        /// It closes to the first of these that can hit its target.
        pub weapons: Option<Vec<WeaponDef>>,
        /// The items that it starts with.
        pub equipment: Option<Vec<String>>,
        /// What it takes from its parent, once it has one.
        pub links: Option<Vec<LinkDef>>,
        /// Brings it back after death.
        pub respawn: Option<RespawnDef>,
        /// Seconds until a corpse that will not respawn is despawned. Default: never.
        pub corpse_time: Option<f64>,
        /// How far from its edge it sees, when there is fog. Default: its aggro range.
        pub vision_radius: Option<f64>,
        /// Degrees a second. Default: it turns at once.
        pub turn_rate: Option<f64>,
        /// What it casts on its own, the most urgent first.
        pub rotation: Option<Vec<super::RotationDef>>,
        /// Gives it a threat table.
        pub threat: Option<super::ThreatDef>,
        /// Makes it wander.
        pub roam: Option<super::RoamDef>,
        /// Makes it give up long chases.
        pub leash: Option<super::LeashDef>,
        /// Whether units that are not its enemies can be ordered to attack it. Default: if it `yields`.
        pub attackable_on_command: Option<bool>,
        /// Makes it a resource node.
        pub yields: Option<super::YieldDef>,
        /// The experience curve that it gains levels by. Default: it gains none.
        pub curve: Option<String>,
        /// The experience that its killer gets. Default: 0.
        pub experience_award: Option<f64>,
        /// The loot table that is rolled when it dies.
        pub loot: Option<String>,
    }
}

entries!(UnitDef {
    pool => pools: PoolDef,
    stat => stats: Ratio,
    grow => growth: Ratio,
});

table! {
    /// How a unit comes back after death.
    pub struct RespawnDef {
        /// Seconds after its death. Required.
        pub after: Option<f64>,
        /// The health that it returns with. Default: as when spawned.
        pub health: Option<Level>,
        /// It returns where it fell, and not where it was spawned.
        pub in_place: bool,
        /// A buff that it returns with, such as a moment of protection.
        pub buff: Option<String>,
        /// The share of its experience toward the next level that it loses. Default: 0.
        pub experience_loss: Option<Ratio>,
    }
}

table! {
    /// A number that follows the same number on a unit's parent. Give `stat` or `pool`.
    pub struct LinkDef {
        /// A stat, which may be a pool's `max_<pool>` or `<pool>_multiplier`.
        pub stat: Option<String>,
        /// A pool whose value follows.
        pub pool: Option<String>,
        /// How the two numbers combine. Default: add.
        pub mode: Option<LinkMode>,
    }
}

choice! {
    /// How a linked number combines with the parent's.
    pub enum LinkMode {
        /// Own plus parent's.
        Add,
        /// The parent's.
        Override,
        /// Own times parent's.
        Multiply,
    }
}
