//! When a unit next needs a visit. All of its timers come to one tick, in the `due` column.

use super::{Actor, cooldowns};
use crate::lanes::{Marks, Mask, has_any, load};
use crate::rules::{Definition, Time};
use crate::state::{Internals, flag, soonest};
use wide::u32x8;

/// Sets the unit to be visited when the first of its timers needs it.
#[inline]
pub(crate) fn all(unit: &mut Actor<'_, '_>) {
    unit.me.due[unit.at] =
        soonest(unit.buffs(), |buff| buff.ends().min(buff.next_pulse())).map_or(0, |first| first.next_tick().max(1));
    if !unit.stat_block.auras.is_empty() && !unit.is_dead() {
        unit.wake_by(next_aura_tick(unit));
    }
    if unit.tables.has_timers {
        timers(unit);
    }
}

/// Has the unit visited when any of these next needs it.
#[inline(never)]
pub(crate) fn timers(unit: &mut Actor<'_, '_>) {
    let (now, kind) = (unit.facts.now, unit.kind());
    if let Some(tick) = unit.me.summoned.one(unit.at).and_then(|it| it.vanishes_at) {
        unit.wake_by(tick);
    }
    if unit.is_dead() {
        return;
    }
    let (cast, queued) = (unit.cast(), unit.me.queued_cast.one(unit.at));
    let ticks = [
        cast.map(|cast| cast.next_pulse.unwrap_or(Time::NEVER).min(cast.until).next_tick()),
        queued
            .and_then(|queued| cooldowns::free_at(unit, &unit.tables.abilities[queued.ability.index()]))
            .map(Time::next_tick),
        kind.roam.map(|_| unit.me.roams_at.one(unit.at).unwrap_or(0)),
        next_rotation_tick(unit),
    ];
    ticks.into_iter().flatten().for_each(|tick| unit.wake_by(tick.max(now + 1)));
}

/// The first tick after `tick` that holds a beat of this period.
#[inline(always)]
pub(crate) fn beat_after(unit: &Actor<'_, '_>, tick: u32, every: Time) -> u32 {
    // The golden ratio spreads emitters evenly, even when every twentieth unit is one.
    let phase = ((u128::from(unit.ordinal().wrapping_mul(0x9e37_79b9)) * u128::from(every.0)) >> 32) as u64;
    let from = Time::at(tick + 1).0;
    Time(from + (phase + every.0 - from % every.0) % every.0).tick()
}

pub(crate) fn next_aura_tick(unit: &Actor<'_, '_>) -> u32 {
    let beats = unit
        .stat_block
        .auras
        .iter()
        .map(|&aura| beat_after(unit, unit.facts.now, unit.tables.auras[aura as usize].every));
    beats.min().filter(|_| !unit.has(flag::AURAS_DUE)).unwrap_or(unit.facts.now + 1)
}

/// Its first turn on which some entry's timers allow it.
#[inline]
pub(crate) fn next_rotation_tick(unit: &Actor<'_, '_>) -> Option<u32> {
    let ready =
        (0..).zip(&unit.kind().rotation).map(|(number, entry)| cooldowns::entry_ready_at(unit, number, entry)).min();
    let soonest = ready.filter(|&ready| ready < Time::NEVER)?.next_tick().max(unit.facts.now + 1);
    let interval = unit.tables.tuning.scan_ticks;
    Some(soonest + (unit.turn() + interval - soonest % interval) % interval)
}

/// The rows that are due by this tick.
#[inline]
pub(crate) fn due<'m>(me: &Internals<'_>, now: u32, marks: &'m mut Marks) -> &'m [u32] {
    let (later, due) = (u32x8::splat(now.max(1) + 1), &*me.due);
    marks.select(due.len(), |at| {
        let due = load(due, at);
        has_any(due, u32::MAX) & Mask::below(due, later)
    })
}
