//! Compiles the `[tuning]` table.

use super::check::{
    AMOUNT, CHANCE, Checker, DISTANCE, FACTOR, PERIOD, SECONDS, SIGNED, VALUE_LIMIT, between, fraction,
};
use crate::lanes::maths;
use crate::limits::{MAX_TICK_RATE, MAX_VALUE};
use crate::rules::def::{ArmorDef, ArmorModel, Stage, ThreatTuningDef, TuningDef};
use crate::rules::tables::{Armor, ThreatTuning, Tuning};
use crate::rules::{At, Time};

const STAGES: [Stage; 3] = [Stage::Matrix, Stage::Armor, Stage::Absorb];

pub(super) fn compile(check: &mut Checker, at: At<'_>, def: &TuningDef) -> Tuning {
    let tick_rate = check.whole(at.key("tick_rate"), def.tick_rate.unwrap_or(30.0), between(1.0, MAX_TICK_RATE.into()));
    let mut time = |key, seconds: Option<f64>, default, bounds| {
        Time::from_seconds(check.number(at.key(key), seconds.unwrap_or(default), bounds), tick_rate)
    };
    let scan_ticks = time("scan_interval", def.scan_interval, 0.25, between(0.0, 4.0)).next_tick().max(1);
    let combat_ticks = time("out_of_combat_after", def.out_of_combat_after, 5.0, SECONDS).next_tick();
    let least_attack_interval = time("least_attack_interval", def.least_attack_interval, 0.05, PERIOD);
    let global_cooldown = time("global_cooldown", def.global_cooldown, 1.0, SECONDS);

    let mut order = def.stage_order.as_deref().unwrap_or(&STAGES);
    if order.len() != STAGES.len() || !STAGES.iter().all(|stage| order.contains(stage)) {
        check.refuse(at.key("stage_order"), "list \"matrix\", \"armor\" and \"absorb\", once each");
        order = &STAGES;
    }

    let caps = at.key("caps");
    let mut cap = |key, cap, default| check.ratio(caps.key(key), cap, default, CHANCE);
    Tuning {
        tick_rate,
        tick_seconds: 1.0 / tick_rate as f32,
        scan_ticks,
        combat_ticks,
        least_attack_interval,
        stages: order.to_vec(),
        resistance_cap: cap("resistance", def.caps.resistance, 0.75),
        evade_cap: cap("evade", def.caps.evade, 0.75),
        crit_cap: cap("crit", def.caps.crit, 1.0),
        cooldown_reduction_cap: cap("cooldown_reduction", def.caps.cooldown_reduction, 0.8),
        range_padding: check.real(at.key("range_padding"), def.range_padding.unwrap_or(0.1), DISTANCE),
        global_cooldown,
        fog: def.fog,
        threat: threat(check, at.key("threat"), &def.threat, f64::from(scan_ticks) / f64::from(tick_rate)),
        armor: armor(check, at.key("armor"), &def.armor),
        rounding: def.rounding.unwrap_or_default(),
        minimum_damage: check.real(at.key("minimum_damage"), def.minimum_damage.unwrap_or(1.0), AMOUNT),
        crit_multiplier: check.ratio(at.key("crit_multiplier"), def.crit_multiplier, 2.0, FACTOR),
    }
}

fn armor(check: &mut Checker, at: At<'_>, def: &ArmorDef) -> Armor {
    let model = def.model.unwrap_or_default();
    for (key, given, owner, name) in
        [("k", def.k, ArmorModel::Ratio, "ratio"), ("base", def.base, ArmorModel::Exponential, "exponential")]
    {
        if given.is_some() && model != owner {
            check.refuse(at.key(key), format!("this key needs `model = \"{name}\"`"));
        }
    }
    let base = fraction(0.001, 1.0);
    Armor {
        model,
        k: check.real(at.key("k"), def.k.unwrap_or(100.0), between(0.001, 1e9)),
        base: check.real(at.key("base"), def.base.unwrap_or(0.9), base),
        negative_base: def.negative_base.map(|value| check.real(at.key("negative_base"), value, base)),
        floor: def.floor.map_or(-MAX_VALUE, |floor| check.real(at.key("floor"), floor, SIGNED)),
    }
}

fn threat(check: &mut Checker, at: At<'_>, def: &ThreatTuningDef, scan_seconds: f64) -> ThreatTuning {
    let decay = check.ratio(at.key("decay"), def.decay, 0.05, CHANCE);
    ThreatTuning {
        healing: check.ratio(at.key("healing"), def.healing, 0.5, FACTOR),
        healing_radius: check.real(at.key("healing_radius"), def.healing_radius.unwrap_or(20.0), DISTANCE),
        help: check.ratio(at.key("help"), def.help, 0.25, FACTOR),
        kept_per_scan: crate::lanes::snap(maths::power(1.0 - f64::from(decay), scan_seconds) as f32),
        least: check.real(at.key("least"), def.least.unwrap_or(0.1), between(1e-6, VALUE_LIMIT)),
        switch_at: check.ratio(at.key("switch_at"), def.switch_at, 1.1, between(1.0, 1e6)),
    }
}
