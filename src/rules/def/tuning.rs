//! Numbers that hold for a whole battle.

use super::Ratio;

table! {
    /// The `[tuning]` table.
    pub struct TuningDef {
        /// Ticks in a second. Default: 30.
        pub tick_rate: Option<f64>,
        /// Added to every weapon's range. Default: 0.1.
        pub range_padding: Option<f64>,
        /// Seconds between a unit's looks for a better target. Default: 0.25.
        pub scan_interval: Option<f64>,
        /// How armor lowers damage.
        pub armor: ArmorDef,
        /// The order of the three stages that games disagree on. Default: matrix, armor, absorb.
        pub stage_order: Option<Vec<Stage>>,
        /// How damage is rounded, once, at the end. Default: nearest.
        pub rounding: Option<Rounding>,
        /// The least that a hit deals, unless it was less to begin with. Default: 1.
        pub minimum_damage: Option<f64>,
        /// Upper bounds on chances and resistances.
        pub caps: CapsDef,
        /// What a critical hit is multiplied by, before the `crit_multiplier` stat is added. Default: 2.
        pub crit_multiplier: Option<Ratio>,
        /// Seconds without dealing or taking a hit until a unit is out of combat. Default: 5.
        pub out_of_combat_after: Option<f64>,
        /// The shortest time between attacks that attack speed can bring about. Default: 0.05.
        pub least_attack_interval: Option<f64>,
        /// Seconds from the start of one cast until the next can start. Default: 1.
        pub global_cooldown: Option<f64>,
        /// Units target only what they or their allies see, by `vision_radius`.
        pub fog: bool,
        /// Seconds that wildlife runs for after a hit. Default: 3.
        pub flee_time: Option<f64>,
        /// How threat spreads and fades.
        pub threat: super::ThreatTuningDef,
    }
}

table! {
    /// How armor lowers damage.
    pub struct ArmorDef {
        /// The formula. Default: ratio.
        pub model: Option<ArmorModel>,
        /// In the ratio model, the armor that halves damage. Default: 100.
        pub k: Option<f64>,
        /// In the exponential model, what each point multiplies damage by. Default: 0.9.
        pub base: Option<f64>,
        /// Makes negative armor multiply damage by `2 - negative_base ^ -armor`, in any model.
        pub negative_base: Option<f64>,
        /// Armor below this counts as this.
        pub floor: Option<f64>,
    }
}

table! {
    /// Upper bounds on chances and resistances.
    pub struct CapsDef {
        /// Default: 75%.
        pub resistance: Option<Ratio>,
        /// Default: 75%.
        pub evade: Option<Ratio>,
        /// Default: 100%.
        pub crit: Option<Ratio>,
        /// Default: 80%.
        pub cooldown_reduction: Option<Ratio>,
    }
}

choice! {
    /// A formula for armor.
    #[derive(Default)]
    pub enum ArmorModel {
        /// Multiplies by `k / (k + armor)`, or below zero by `2 - k / (k - armor)`.
        #[default]
        Ratio,
        /// Subtracts the armor.
        Flat,
        /// Multiplies by `base ^ armor`.
        Exponential,
    }
}

choice! {
    /// A stage of the damage pipeline whose place can be chosen.
    pub enum Stage {
        /// The multiplier for the attack type against the armor type.
        Matrix,
        /// The armor model.
        Armor,
        /// Buffs that absorb, then shield pools.
        Absorb,
    }
}

choice! {
    /// How damage is rounded.
    #[derive(Default)]
    pub enum Rounding {
        /// To the nearest whole number, halves up.
        #[default]
        Nearest,
        /// Down to a whole number.
        Down,
        /// Not at all.
        None,
    }
}
