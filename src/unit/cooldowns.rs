//! When a unit's abilities are ready.

use super::Actor;
use crate::rules::def::CooldownClass;
use crate::rules::tables::{Ability, Rotation};
use crate::rules::{AbilityId, Definition, StatId, Time};
use crate::state::{Timer, TimerKey};

/// When it is free to start an ability, as far as other casts go. `None` while it is casting.
pub(crate) fn free_at(unit: &Actor<'_, '_>, ability: &Ability) -> Option<Time> {
    let global = ability.global_cooldown.then(|| unit.timers().first(TimerKey::GlobalCooldown)).flatten();
    (!unit.is_casting()).then(|| global.map_or(Time::ZERO, |timer| timer.until))
}

/// The timer that keeps an ability from being ready, if one does.
pub(crate) fn waiting_on(unit: &Actor<'_, '_>, id: AbilityId) -> Option<(TimerKey, Time)> {
    let running = unit.timers();
    let spent = unit.tables.abilities[id.index()]
        .charges
        .is_some_and(|(most, _)| running.all(TimerKey::Charge(id.into())).count() >= most as usize);
    let timers =
        [running.first(TimerKey::Cooldown(id.into())), running.first(TimerKey::Charge(id.into())).filter(|_| spent)];
    timers.into_iter().flatten().map(|timer| (timer.key, timer.until)).max_by_key(|timer| timer.1)
}

pub(crate) fn start_for(unit: &mut Actor<'_, '_>, id: AbilityId, ability: &Ability) {
    let reduction = |stat| 1.0 - unit.stat_block.stat(stat).clamp(0.0, unit.tables.tuning.cooldown_reduction_cap);
    let factor = match ability.class {
        CooldownClass::Attack => 1.0 / unit.stat_block.haste(),
        CooldownClass::Skill => reduction(StatId::COOLDOWN_REDUCTION),
        CooldownClass::Potion => reduction(StatId::POTION_COOLDOWN_REDUCTION),
    };
    let timers = [
        (TimerKey::Cooldown(id.into()), Some(ability.cooldown)),
        (TimerKey::Charge(id.into()), ability.charges.map(|it| it.1)),
    ];
    for (key, duration) in
        timers.into_iter().filter_map(|(key, duration)| Some((key, duration.filter(|&it| it > Time::ZERO)?)))
    {
        start(unit, key, duration.scaled_roughly(factor));
    }
    unit.me.payments.clear(unit.at);
    unit.out.tally.casts += 1;
}

/// `running` is the ability whose effect this is, which a refresh that names none leaves alone.
pub(crate) fn refresh(
    unit: &mut Actor<'_, '_>,
    abilities: &[AbilityId],
    class: Option<CooldownClass>,
    by: Time,
    running: Option<AbilityId>,
) {
    let tables = unit.tables;
    for timer in &mut unit.me.timers[unit.at] {
        let (TimerKey::Cooldown(id) | TimerKey::Charge(id)) = timer.key else { continue };
        let id = tables.id(id);
        let named = if abilities.is_empty() { Some(id) != running } else { abilities.contains(&id) };
        if named && class.is_none_or(|class| class == tables.abilities[id.index()].class) {
            timer.until = timer.until - by;
        }
    }
    unit.unsettle();
}

/// Tells apart the rolls of casts that one unit makes in one tick.
pub(crate) fn count_cast(unit: &mut Actor<'_, '_>) -> u32 {
    start(unit, TimerKey::Released, Time::TICK);
    unit.timers().all(TimerKey::Released).count() as u32
}

/// When an entry's own timers next allow it.
pub(crate) fn entry_ready_at(unit: &Actor<'_, '_>, number: u32, entry: &Rotation) -> Time {
    let pause = unit.timers().first(TimerKey::Rotation(number)).map(|timer| timer.until);
    let free = free_at(unit, &unit.tables.abilities[entry.ability.index()]).unwrap_or(Time::NEVER);
    free.max(pause.unwrap_or_default()).max(waiting_on(unit, entry.ability).map_or(Time::ZERO, |timer| timer.1))
}

pub(crate) fn start(unit: &mut Actor<'_, '_>, key: TimerKey, duration: Time) {
    let (now, timers) = (unit.now(), &mut unit.me.timers);
    timers.retain(unit.at, |timer| timer.until > now);
    timers.push(unit.at, Timer { key, from: now, until: now + duration });
}
