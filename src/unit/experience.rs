//! A unit's experience and levels.

use super::Actor;
use crate::rules::{Definition, StatId};
use crate::state::events::{EventKinds, LevelUp};
use crate::state::{Delivery, Progress};

pub(crate) fn gain(unit: &mut Actor<'_, '_>, amount: f64) {
    let Some(curve) = unit.kind().curve.map(|curve| &unit.tables.curves[curve.index()]) else { return };
    let gain =
        amount * f64::from(crate::lanes::greater(unit.stat_block.applied(StatId::XP_GAIN_MULTIPLIER).to(1.0), 0.0));
    let held = unit.me.progress.one(unit.at).unwrap_or_default();
    let from = held.level.unwrap_or(unit.stat_block.key().level());
    let (mut level, mut experience) = (from, held.experience + gain);
    while let Some(step) = curve.get(level as usize - 1).filter(|&&step| step <= experience) {
        (level, experience) = (level + 1, experience - step);
    }
    let experience = if level as usize > curve.len() { 0.0 } else { experience };
    unit.me
        .progress
        .set_one(unit.at, Some(Progress { level: Some(level).filter(|_| level > from).or(held.level), experience }));
    if level > from {
        unit.go_stale();
        if unit.reports(EventKinds::LEVEL_UPS) {
            unit.out.events.level_ups.push(LevelUp { unit: unit.unit_ref(), from, to: level });
        }
    }
}

/// A summons with no curve of its own hands the experience to its owner.
pub(crate) fn receive(unit: &mut Actor<'_, '_>, amount: f32, message: &Delivery) {
    let owner = unit.me.summoned.one(unit.at).and_then(|it| unit.facts.ids.row(it.owner));
    match owner.filter(|_| unit.kind().curve.is_none()) {
        Some(owner) => unit.out.mail.deliveries.post(Delivery { target: owner as u32, ..*message }),
        None => gain(unit, f64::from(amount) * f64::from(message.scale)),
    }
}

/// Goes back to the level of its loadout.
pub(crate) fn reset(unit: &mut Actor<'_, '_>) {
    if unit.me.progress.set_one(unit.at, None).is_some() {
        unit.go_stale();
    }
}
