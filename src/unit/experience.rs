//! A unit's experience and levels.

use super::Actor;
use crate::rules::{Definition, StatId};
use crate::state::Delivery;
use crate::state::events::{EventKinds, LevelUp};

pub(crate) fn gain(unit: &mut Actor<'_, '_>, amount: f64) {
    let Some(curve) = unit.kind().curve.map(|curve| &unit.tables.curves[curve.index()]) else { return };
    let gain =
        amount * f64::from(crate::lanes::greater(unit.stat_block.applied(StatId::XP_GAIN_MULTIPLIER).to(1.0), 0.0));
    let from = unit.extras().and_then(|extras| extras.level).unwrap_or(unit.stat_block.key.level());
    let (mut level, mut experience) = (from, unit.extras_mut().experience + gain);
    while let Some(step) = curve.get(level as usize - 1).filter(|&&step| step <= experience) {
        (level, experience) = (level + 1, experience - step);
    }
    unit.extras_mut().experience = if level as usize > curve.len() { 0.0 } else { experience };
    if level > from {
        unit.extras_mut().level = Some(level);
        unit.go_stale();
        if unit.reports(EventKinds::LEVEL_UPS) {
            unit.out.events.level_ups.push(LevelUp { unit: unit.unit_ref(), from, to: level });
        }
    }
}

/// A summons with no curve of its own hands the experience to its owner.
pub(crate) fn receive(unit: &mut Actor<'_, '_>, amount: f32, message: &Delivery) {
    let owner = unit.extras().and_then(|extras| unit.facts.ids.row(extras.owner));
    match owner.filter(|_| unit.kind().curve.is_none()) {
        Some(owner) => unit.out.mail.deliveries.post(Delivery { target: owner as u32, ..*message }),
        None => gain(unit, f64::from(amount) * f64::from(message.scale)),
    }
}
