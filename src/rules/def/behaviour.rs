//! What a unit does unbidden, and what it yields.

use super::{Amount, Ratio};

table! {
    /// Makes a unit fight whoever has angered it most.
    pub struct ThreatDef {
        /// How far from its edge its faction-mates hear of the damage that it takes. Default: its aggro range.
        pub help_radius: Option<f64>,
    }
}

table! {
    /// The `[tuning.threat]` table.
    pub struct ThreatTuningDef {
        /// The share of a heal that angers the healed unit's enemies. Default: 50%.
        pub healing: Option<Ratio>,
        /// How far from the healed unit those enemies may be. Default: 20.
        pub healing_radius: Option<f64>,
        /// The share of damage that angers the victim's faction-mates. Default: 25%.
        pub help: Option<Ratio>,
        /// The share of its threat that an entry loses each second. Default: 5%.
        pub decay: Option<Ratio>,
        /// Entries that fall below this are forgotten. Default: 0.1.
        pub least: Option<f64>,
        /// How many times the current target's threat another needs to take its place. Default: 110%.
        pub switch_at: Option<Ratio>,
    }
}

table! {
    /// Wandering around the place of spawning, while idle.
    pub struct RoamDef {
        /// How far. Required.
        pub radius: Option<f64>,
        /// Seconds of rest between walks. Default: `[2, 5]`.
        pub pause: Option<Amount>,
        /// Its share of the unit's speed. Default: 50%.
        pub speed: Option<Ratio>,
    }
}

table! {
    /// Gives up a chase that leads an idle unit too far from its place of spawning. It runs back, invulnerable.
    pub struct LeashDef {
        /// How far. Default: 25.
        pub radius: Option<f64>,
        /// Its share of the unit's speed on the way back. Default: 250%.
        pub speed: Option<Ratio>,
        /// Whether it arrives with full health. Default: true.
        pub heals: Option<bool>,
    }
}

table! {
    /// Makes a unit a resource node, which can be attacked on command and yields for each hit.
    pub struct YieldDef {
        /// The resource. Required.
        pub resource: Option<String>,
        /// How much a hit yields. Default: 1.
        pub amount: Option<Amount>,
        /// Only hits of these damage types yield. Default: all.
        pub types: Vec<String>,
    }
}

definition! {
    /// How much experience each level takes.
    pub struct CurveDef {
        /// The experience from level 1 to 2, from 2 to 3, and so on. The last level is the highest.
        pub experience: Vec<f64>,
    }
}

definition! {
    /// What a unit drops when it dies.
    pub struct LootTableDef {
        /// Each of these is rolled on its own.
        pub drops: Vec<DropDef>,
        /// One of these is picked, by weight, and then rolled.
        pub one_of: Vec<DropDef>,
    }
}

table! {
    /// One line of a loot table. Give `item` or `resource`.
    pub struct DropDef {
        /// An item.
        pub item: Option<String>,
        /// A resource.
        pub resource: Option<String>,
        /// How many. Default: 1.
        pub amount: Option<Amount>,
        /// Default: 100%.
        pub chance: Option<Ratio>,
        /// Its weight in `one_of`. Default: 1.
        pub weight: Option<f64>,
    }
}
