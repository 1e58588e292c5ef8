//! Applying and removing one unit's buffs.

use super::Actor;
use crate::lanes::greater;
use crate::rules::def::{Control, RemoveOn, Stacking};
use crate::rules::tables::{Buff, Dispel};
use crate::rules::{BuffId, Compact, Definition, Immunity, Time};
use crate::state::events::{BuffChange, BuffEvent, EventKinds, Removal};
use crate::state::{ActiveBuff, Delivery, flag};
use std::cmp::Reverse;

/// Returns whether the buff was added or refreshed.
#[inline(always)]
pub(crate) fn apply(
    unit: &mut Actor<'_, '_>,
    id: BuffId,
    duration: Time,
    from_aura: bool,
    delivery: &Delivery,
) -> bool {
    let def = &unit.tables.buffs[id.index()];
    if unit.is_dead() {
        return false;
    }
    if is_immune(unit, Immunity::Buff(id))
        || def.control.is_some_and(|control| is_immune(unit, Immunity::Control(control)))
    {
        report(unit, id, BuffChange::Immune, 0);
        return false;
    }
    let stacking = if from_aura { Stacking::Refresh } else { def.stacking };
    // How far a throw goes is its buff's to say, and that follows from its duration.
    let duration = if def.control == Some(Control::Knockback) { def.duration } else { duration };
    let ends = unit.now() + if stacking == Stacking::AddDuration { duration.min(def.max_duration) } else { duration };
    if !def.removes.is_empty() || stacking == Stacking::Replace {
        let replaced = |held: Compact<BuffId>| {
            if held == id { stacking == Stacking::Replace } else { def.removes.iter().any(|&removed| held == removed) }
        };
        remove(unit, Removal::Replaced, |buff, _| replaced(buff.id));
    }
    let buffs = unit.buffs();
    let held = match stacking {
        // At its cap, the instance nearest its end makes way.
        Stacking::Independent => {
            let places =
                buffs.partition_point(|buff| buff.id < id.into())..buffs.partition_point(|buff| buff.id <= id.into());
            (places.len() >= def.max_stacks.into()).then(|| places.min_by_key(|&at| buffs[at].ends())).flatten()
        }
        _ => buffs.iter().position(|buff| buff.id == id),
    };
    match held {
        Some(_) if stacking == Stacking::Unique => return false,
        Some(place) => renew(unit, place, def, stacking, ends, from_aura, delivery),
        None => add(unit, id, def, ends, from_aura, delivery),
    }
    unit.out.tally.buff_applications += 1;
    true
}

/// A buff protects from the moment that it lands, before the stat block has caught up.
#[inline(always)]
pub(crate) fn is_immune(unit: &Actor<'_, '_>, immunity: Immunity) -> bool {
    let grants = |buff: &ActiveBuff| unit.tables.buffs[buff.id.index()].source.immunities.contains(&immunity);
    unit.stat_block.immunities.has(immunity)
        || unit.tables.buffs_grant_immunity && unit.has(flag::STALE) && unit.buffs().iter().any(grants)
}

#[inline(never)]
pub(crate) fn add(unit: &mut Actor<'_, '_>, id: BuffId, def: &Buff, ends: Time, from_aura: bool, delivery: &Delivery) {
    let next_pulse = def.pulse.map_or(Time::NEVER, |pulse| unit.now() + pulse.every);
    let mut buff =
        ActiveBuff::new(id.into(), u16::from(!from_aura), ends, next_pulse, delivery.dealer, delivery.provenance);
    buff.charge = first_charge(unit, def, 1, delivery);
    let place = unit.buffs().partition_point(|held| held.id <= buff.id);
    unit.me.buffs.insert(unit.at, place, buff);
    unit.wake_by(ends.min(next_pulse).next_tick());
    if def.alters_stats {
        unit.go_stale();
    }
    report(unit, id, BuffChange::Added, 1);
}

#[inline(always)]
pub(crate) fn renew(
    unit: &mut Actor<'_, '_>,
    place: usize,
    def: &Buff,
    stacking: Stacking,
    ends: Time,
    from_aura: bool,
    delivery: &Delivery,
) {
    let (now, held) = (unit.now(), unit.buffs()[place]);
    let ends = match stacking {
        Stacking::AddDuration => (held.ends() + (ends - now)).min(now + def.max_duration),
        // An aura neither cuts a longer application short nor is cut short by one.
        _ if from_aura || held.is_from_aura() => greater(ends, held.ends()),
        _ => ends,
    };
    let stacks = match stacking {
        Stacking::Counted => held.count().saturating_add(1).min(def.max_stacks),
        _ => held.stacks,
    };
    let charge = first_charge(unit, def, stacks.max(1), delivery);
    let buff = &mut unit.me.buffs[unit.at][place];
    (buff.stacks, buff.charge) = (stacks, charge);
    buff.renew(ends, delivery);
    if ends < held.ends() {
        unit.wake_by(ends.next_tick());
    }
    if stacks != held.stacks || matches!(def.control, Some(Control::Charm | Control::Taunt)) {
        unit.go_stale();
    }
    report(unit, unit.tables.id(held.id), BuffChange::Refreshed, stacks.max(1));
}

#[inline(always)]
pub(crate) fn first_charge(unit: &Actor<'_, '_>, def: &Buff, stacks: u16, delivery: &Delivery) -> f32 {
    if !(def.dodge || matches!(def.control, Some(Control::Fear | Control::Knockback))) {
        return def.absorb * f32::from(stacks);
    }
    let facing = glam::Vec2::new(unit.me.facing_x[unit.at], unit.me.facing_y[unit.at]);
    let away = (unit.position() - delivery.origin).try_normalize().or(def.dodge.then_some(facing));
    crate::lanes::angle_of(away.unwrap_or_else(|| delivery.dice.against(unit.id()).direction()))
}

/// Returns how many instances it removed.
#[inline(always)]
pub(crate) fn remove(
    unit: &mut Actor<'_, '_>,
    why: Removal,
    mut doomed: impl FnMut(&ActiveBuff, &Buff) -> bool,
) -> usize {
    let (mut place, mut removed) = (0, 0);
    loop {
        let rest = &unit.me.buffs[unit.at][place..];
        let Some(kept) = rest.iter().position(|buff| doomed(buff, &unit.tables.buffs[buff.id.index()])) else {
            return removed;
        };
        (place, removed) = (place + kept, removed + 1);
        remove_at(unit, place, why);
    }
}

#[inline(never)]
pub(crate) fn remove_at(unit: &mut Actor<'_, '_>, place: usize, why: Removal) {
    let buff = unit.me.buffs.remove(unit.at, place);
    if unit.tables.buffs[buff.id.index()].alters_stats {
        unit.go_stale();
    }
    report(unit, unit.tables.id(buff.id), BuffChange::Removed(why), buff.count());
}

/// Ends the buffs that cannot survive what the unit just did or suffered.
#[inline(always)]
pub(crate) fn break_on(unit: &mut Actor<'_, '_>, event: RemoveOn) {
    if unit.stat_block.minds(event) {
        remove(unit, Removal::Broken, |_, def| def.remove_on >> event as u8 & 1 == 1);
    }
}

/// Returns how many instances it removed.
pub(crate) fn dispel(unit: &mut Actor<'_, '_>, dispel: &Dispel) -> usize {
    let matches = |buff: &ActiveBuff, def: &Buff| {
        let in_category =
            dispel.controls == 0 || def.control.is_some_and(|control| dispel.controls >> control as u8 & 1 == 1);
        let named =
            if dispel.buffs.is_empty() { def.dispellable } else { dispel.buffs.iter().any(|&named| buff.id == named) };
        named && in_category && dispel.harmful.is_none_or(|harmful| harmful == def.harmful)
    };
    let Some(count) = dispel.count else { return remove(unit, Removal::Dispelled, matches) };
    for removed in 0..count {
        let buffs = unit.buffs().iter().enumerate();
        let candidates = buffs.filter(|(_, buff)| matches(buff, &unit.tables.buffs[buff.id.index()]));
        let Some((longest, _)) = candidates.min_by_key(|(_, buff)| Reverse(buff.ends())) else { return removed };
        remove_at(unit, longest, Removal::Dispelled);
    }
    count
}

/// The last buff of some sort.
pub(crate) fn last_that<'a>(unit: &Actor<'a, '_>, wanted: impl Fn(&Buff) -> bool) -> Option<(ActiveBuff, &'a Buff)> {
    unit.buffs().iter().rev().map(|buff| (*buff, &unit.tables.buffs[buff.id.index()])).find(|(_, def)| wanted(def))
}

#[inline(always)]
pub(crate) fn report(unit: &mut Actor<'_, '_>, buff: BuffId, change: BuffChange, stacks: u16) {
    if unit.reports(EventKinds::BUFFS) {
        unit.out.events.buffs.push(BuffEvent { unit: unit.unit_ref(), buff, change, stacks });
    }
}
