//! Equipment and upgrades.

use super::{FilterDef, WeaponDef};

source! {
    /// A piece of equipment.
    pub struct ItemDef {
        /// The slots that it fills, all at once: a two-handed weapon lists `main_hand` and `off_hand`.
        pub slots: Vec<String>,
        /// The level that a unit needs to equip it. Default: 1.
        pub required_level: Option<f64>,
        /// Weapons that it gives, in place of the unit's own.
        pub weapons: Vec<WeaponDef>,
        /// Puts its weapons after the unit's own, and not in their place.
        pub keeps_own_weapons: bool,
    }
}

source! {
    /// A change to every unit of a faction, now and later. Its modifiers count once for each level.
    pub struct UpgradeDef {
        /// Only units that pass this filter, judged without their buffs and upgrades.
        pub targets: FilterDef,
    }
}
