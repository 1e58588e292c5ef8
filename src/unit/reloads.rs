//! Where each of a unit's weapons is in its cycle.

use super::{Actor, targets};
use crate::rules::Time;
use crate::state::{Reload, StatBlock};

#[inline(always)]
pub(crate) fn of_weapon<'u>(unit: &'u mut Actor<'_, '_>, slot: usize) -> &'u mut Reload {
    match slot.checked_sub(1) {
        None => &mut unit.me.reload[unit.at],
        Some(other) => &mut unit.me.other_reloads[unit.at][other],
    }
}

#[inline(always)]
pub(crate) fn update_ready(unit: &mut Actor<'_, '_>) {
    let mut soonest = of_weapon(unit, 0).at();
    if unit.stat_block.weapons.len() > 1 {
        soonest = unit.me.other_reloads[unit.at][..unit.stat_block.weapons.len() - 1]
            .iter()
            .fold(soonest, |soonest, reload| soonest.min(reload.at()));
    }
    unit.me.ready[unit.at] = soonest.tick();
}

/// Keeps the fraction of each reload that is done. A weapon that is put away goes on reloading.
pub fn fit_weapons(unit: &mut Actor<'_, '_>, old: &StatBlock) {
    let (weapons, next_tick) = (&unit.stat_block.weapons, unit.now() + Time::TICK);
    make_room(unit);
    for (slot, new) in weapons.iter().enumerate() {
        let (reload, old) = (of_weapon(unit, slot), old.weapons.get(slot).unwrap_or(new));
        let mut at = reload.at();
        if at > next_tick && new.interval != old.interval {
            at = next_tick + (at - next_tick).scaled(new.interval.0 as f64 / old.interval.0 as f64);
        }
        *reload = Reload::new(at, if new.weapon == old.weapon { reload.stage().min(new.burst) } else { 0 });
    }
    update_ready(unit);
    targets::recheck(unit);
}

pub(super) fn make_room(unit: &mut Actor<'_, '_>) {
    for _ in unit.me.other_reloads[unit.at].len() + 1..unit.stat_block.weapons.len() {
        unit.me.other_reloads.push(unit.at, Reload::default());
    }
}
