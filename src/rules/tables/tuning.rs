//! The compiled `[tuning]` table.

use crate::rules::Time;
use crate::rules::def::{ArmorModel, Rounding, Stage};

#[derive(Default)]
pub(crate) struct Tuning {
    pub tick_rate: u32,
    pub tick_seconds: f32,
    pub range_padding: f32,
    pub scan_ticks: u32,
    pub armor: Armor,
    /// The stages of mitigation, in their order.
    pub stages: Vec<Stage>,
    pub rounding: Rounding,
    pub minimum_damage: f32,
    pub resistance_cap: f32,
    pub evade_cap: f32,
    pub crit_cap: f32,
    pub cooldown_reduction_cap: f32,
    pub crit_multiplier: f32,
    pub combat_ticks: u32,
    pub least_attack_interval: Time,
    pub global_cooldown: Time,
    pub fog: bool,
    pub threat: super::ThreatTuning,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Armor {
    pub model: ArmorModel,
    pub k: f32,
    pub base: f32,
    pub negative_base: Option<f32>,
    pub floor: f32,
}
