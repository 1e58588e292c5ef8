//! Changes to one unit's pools, and the rules that decide their rates.

use super::Actor;
use crate::lanes::{TINY, greater, lesser};
use crate::rules::def::RegenMode;
use crate::rules::tables::{Grant, Level, Pool};
use crate::rules::{Definition, PoolId, Time};
use crate::state::events::{Death, EventKinds, Heal, PoolEvent, PoolMark};
use crate::state::{Cause, DamageSource, Dealer, Delivery, Latch, PoolState, Purpose, UnitId, flag};

/// A pool's places in the columns.
pub(crate) struct Cells<'a> {
    pub value: &'a mut f64,
    pub max: &'a mut f32,
    pub rate: &'a mut f32,
}

/// The outcome of a change to a pool.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    /// After the pool's multiplier and rounding.
    pub asked: f64,
    /// After its bounds too.
    pub made: f64,
}

#[inline(always)]
pub(crate) fn cells<'u>(unit: &'u mut Actor<'_, '_>, pool: &Pool) -> Cells<'u> {
    let (me, at) = (&mut *unit.me, unit.at);
    let Some(extra) = pool.extra else {
        return Cells { value: &mut me.health[at], max: &mut me.max_health[at], rate: &mut me.health_rate[at] };
    };
    let at = at * unit.tables.extra_pools.len() + extra;
    Cells { value: &mut me.pool_value[at], max: &mut me.pool_max[at], rate: &mut me.pool_rate[at] }
}

/// Whether any of its pools needs more than the regeneration pass gives.
#[inline(always)]
pub(crate) fn is_tended(unit: &Actor<'_, '_>) -> bool {
    unit.stat_block.tended || unit.has(flag::HAS_POOL_STATES)
}

/// Whether something must be done when a pool passes certain values.
#[inline(always)]
pub(crate) fn watches(unit: &Actor<'_, '_>, pool: &Pool) -> bool {
    unit.stat_block.watched_pools >> pool.id.number() & 1 == 1
}

#[inline(always)]
pub(crate) fn state_of(unit: &Actor<'_, '_>, pool: PoolId) -> PoolState {
    PoolState::of(if unit.has(flag::HAS_POOL_STATES) { &unit.me.pool_states[unit.at] } else { &[] }, pool)
}

pub(crate) fn edit_state(unit: &mut Actor<'_, '_>, pool: PoolId, edit: impl FnOnce(&mut PoolState)) {
    let (states, at) = (&mut unit.me.pool_states, unit.at);
    let place = states[at].binary_search_by_key(&pool.index(), |state| state.pool.index()).unwrap_or_else(|place| {
        states.insert(at, place, PoolState::new(pool));
        place
    });
    edit(&mut states[at][place]);
    unit.set(flag::HAS_POOL_STATES, true);
    unit.unsettle();
}

/// Whether a pool ignores changes for now.
#[inline(always)]
pub(crate) fn is_sealed(unit: &Actor<'_, '_>, pool: &Pool) -> bool {
    let state = state_of(unit, pool.id);
    !state.enabled || state.is_immune(pool, unit.facts.now)
}

/// How much of a pool can be spent.
pub(crate) fn available(unit: &mut Actor<'_, '_>, pool: &Pool) -> f64 {
    // Rates are `f32`, so a second at 5 a second can come to a hair under 5.
    const ROUNDING: f64 = 1.0 + 4.0 * f32::EPSILON as f64;
    if is_sealed(unit, pool) { 0.0 } else { (pool.shown(*cells(unit, pool).value) - pool.min) * ROUNDING }
}

/// [`Self::set_pool`] for the host, which must not raise the dead that way.
pub(crate) fn put(unit: &mut Actor<'_, '_>, pool: &Pool, value: f64) -> Option<f64> {
    (!pool.is_health() || !unit.is_dead()).then(|| set(unit, pool, value, UnitId::NONE))
}

/// What a change comes to after a pool's multiplier and rounding.
#[inline(always)]
pub(crate) fn weigh(unit: &Actor<'_, '_>, pool: &Pool, amount: f64) -> f64 {
    let amount = amount * f64::from(greater(unit.stat_block.pool(unit.tables, pool).multiplier, 0.0));
    pool.precision.map_or(amount, |precision| (amount * precision).round() / precision)
}

/// Adds to a pool or takes from it. `by` is the killer if that ends the unit's life.
#[inline(always)]
pub(crate) fn change(unit: &mut Actor<'_, '_>, pool: &Pool, amount: f64, by: UnitId) -> Change {
    if pool.is_health() && unit.is_dead() || unit.has(flag::HAS_POOL_STATES) && is_sealed(unit, pool) {
        return Change::default();
    }
    let asked = weigh(unit, pool, amount);
    if pool.is_timed() && (asked < 0.0 || asked > 0.0 && *cells(unit, pool).value < f64::from(*cells(unit, pool).max)) {
        restart_waits(unit, pool);
    }
    let old = *cells(unit, pool).value;
    Change { asked, made: set(unit, pool, old + asked, by) - old }
}

pub(crate) fn restart_waits(unit: &mut Actor<'_, '_>, pool: &Pool) {
    let (now, states) = (unit.facts.now, &mut unit.me.pool_states[unit.at]);
    let waits = |state: &PoolState| state.changed_at.is_some_and(|tick| now < tick + pool.regen_wait);
    let regenerates = |state: &PoolState| pool.degen == 0.0 && state.degenerating.or(pool.degenerating) != Some(true);
    // One that still waits has no rate, and has a visit planned that will find the wait longer.
    match states.iter_mut().find(|state| state.pool == pool.id && regenerates(state) && waits(state)) {
        Some(state) => state.changed_at = Some(now),
        None => edit_state(unit, pool.id, |state| state.changed_at = Some(now)),
    }
}

/// Puts a pool at a value, within its bounds, and returns that.
#[inline(always)]
pub(crate) fn set(unit: &mut Actor<'_, '_>, pool: &Pool, value: f64, by: UnitId) -> f64 {
    let cells = cells(unit, pool);
    let value = if value < f64::from(TINY) { 0.0 } else { value };
    let (old, new) = (*cells.value, lesser(greater(value, pool.min), f64::from(*cells.max)));
    *cells.value = new;
    if old < f64::from(*cells.max) && new >= f64::from(*cells.max) {
        report(unit, pool, PoolMark::Full);
    }
    if watches(unit, pool) {
        pass_marks(unit, pool, old, new);
        unit.unsettle();
    } else if old > pool.min && new <= pool.min {
        report(unit, pool, PoolMark::Empty);
    }
    if pool.is_health() && new <= 0.0 && old > 0.0 {
        die(unit, by);
    }
    new
}

pub(crate) fn heal(unit: &mut Actor<'_, '_>, amount: f32, healer: UnitId, crit: bool, pulse: bool) -> f64 {
    let Some(health) = unit.kind().pool(PoolId::HEALTH).filter(|_| !unit.is_dead()) else { return 0.0 };
    let gained = change(unit, health, amount.into(), healer).made;
    if unit.reports(EventKinds::HEALS) {
        let heal = Heal { unit: unit.unit_ref(), healer: unit.other_ref(healer), amount: gained as f32, crit, pulse };
        unit.out.events.heals.push(heal);
    }
    gained
}

#[cold]
pub(crate) fn die(unit: &mut Actor<'_, '_>, killer: UnitId) {
    unit.me.health_rate[unit.at] = 0.0;
    unit.out.tally.deaths += 1;
    if unit.stat_block.has_death_effects {
        let (dealer, dice) = (Dealer { id: killer, ..unit.as_dealer() }, unit.facts.dice(unit.id(), Purpose::Death, 0));
        let cause =
            Cause { provenance: unit.provenance, ..Cause::new(dealer, DamageSource::Proc, dice, unit.position()) };
        unit.out.deaths.push((unit.id(), cause.delivery(unit.row(), Grant::DIED)));
    }
    unit.unsettle();
    if unit.reports(EventKinds::DEATHS) {
        let (dead, killer, position) = (unit.unit_ref(), unit.other_ref(killer), unit.position());
        unit.out.events.deaths.push(Death {
            unit: dead,
            killer,
            kind: unit.stat_block.kind,
            faction: unit.stat_block.faction,
            position,
        });
    }
}

/// Reports, and acts on, the marks other than its maximum that a pool passes on its way from one value to another.
pub(crate) fn pass_marks(unit: &mut Actor<'_, '_>, pool: &Pool, old: f64, new: f64) {
    let latch = latch_at(unit, pool, new);
    if latch != state_of(unit, pool.id).latch {
        edit_state(unit, pool.id, |state| state.latch = latch);
        match latch {
            Latch::Below if pool.below.is_some() => report(unit, pool, PoolMark::Below),
            Latch::Above if pool.above.is_some() => report(unit, pool, PoolMark::Above),
            _ => {}
        }
    }
    if old > pool.min && new <= pool.min {
        report(unit, pool, PoolMark::Empty);
        if pool.disable_when_empty {
            edit_state(unit, pool.id, |state| state.enabled = false);
        }
    }
    if (old > pool.min) != (new > pool.min) {
        time_empty_pulses(unit, pool, new);
    }
}

pub(crate) fn latch_at(unit: &mut Actor<'_, '_>, pool: &Pool, value: f64) -> Latch {
    let max = *cells(unit, pool).max;
    let (below, above) = (pool.below.map(|level| level.of(max)), pool.above.map(|level| level.of(max)));
    let is_below = below.map_or(above.is_some_and(|above| value < above), |below| value <= below);
    let is_above = above.map_or(below.is_some(), |above| value >= above);
    match (is_below, is_above) {
        (true, _) => Latch::Below,
        (false, true) => Latch::Above,
        (false, false) => state_of(unit, pool.id).latch,
    }
}

/// Starts a pool's `while_empty` pulses afresh, or stops them. The dead have none.
pub(crate) fn time_empty_pulses(unit: &mut Actor<'_, '_>, pool: &Pool, value: f64) {
    let pulse = pool.while_empty.filter(|_| value <= pool.min && !unit.is_dead());
    let next = pulse.map_or(Time::NEVER, |pulse| unit.now() + pulse.every);
    if next != state_of(unit, pool.id).next_pulse {
        edit_state(unit, pool.id, |state| state.next_pulse = next);
    }
}

/// For a pool that has another definition now, or whose unit has died. Pulses that go on keep their phase.
pub(super) fn review_empty_pulses(unit: &mut Actor<'_, '_>, pool: &Pool) {
    let (state, value) = (state_of(unit, pool.id), *cells(unit, pool).value);
    // A pool that has only lost its room keeps its ratio, and does not count as empty.
    let may_start = state.next_pulse == Time::NEVER && state.share_put_by == 0.0;
    if may_start || pool.while_empty.is_none() || value > pool.min || unit.is_dead() {
        time_empty_pulses(unit, pool, value);
    }
}

#[inline]
pub(crate) fn report(unit: &mut Actor<'_, '_>, pool: &Pool, mark: PoolMark) {
    if unit.reports(EventKinds::POOLS) {
        unit.out.events.pools.push(PoolEvent { unit: unit.unit_ref(), pool: pool.id, mark });
    }
}

/// Starts a pool afresh at a value, reporting nothing.
pub(crate) fn start(unit: &mut Actor<'_, '_>, pool: &Pool, value: f64) {
    let cells = cells(unit, pool);
    let least = if pool.is_health() { greater(pool.min, TINY.into()) } else { pool.min };
    let value = lesser(greater(value, least), f64::from(*cells.max));
    *cells.value = value;
    if unit.has(flag::HAS_POOL_STATES) {
        unit.me.pool_states.retain(unit.at, |state| state.pool != pool.id);
    }
    if unit.stat_block.tended {
        let latch = latch_at(unit, pool, value);
        if latch != Latch::Neither {
            edit_state(unit, pool.id, |state| state.latch = latch);
        }
        time_empty_pulses(unit, pool, value);
    }
}

/// Tells the pools that care that the unit dealt or took a hit.
pub(crate) fn on_combat(unit: &mut Actor<'_, '_>) {
    for pool in unit.kind().pools.iter().filter(|pool| pool.regen_mode == RegenMode::OnAction) {
        let gain = unit.stat_block.pool(unit.tables, pool).regen;
        if state_of(unit, pool.id).regenerating && !unit.is_dead() {
            change(unit, pool, gain.into(), UnitId::NONE);
        }
    }
    unit.unsettle();
}

pub(crate) fn restore(unit: &mut Actor<'_, '_>, pool: PoolId, amount: Level, delivery: &Delivery) {
    if let Some(pool) = unit.kind().pool(pool) {
        let amount = amount.of(*cells(unit, pool).max) * f64::from(delivery.scale);
        if !(amount < 0.0 && pool.is_health() && unit.stat_block.invulnerable) {
            change(unit, pool, amount, delivery.dealer.id);
        }
    }
}

/// Gives a corpse health, so that it stands up when the tick settles. Returns whether it was one.
/// A unit that died in this very tick is not yet a corpse: health that reaches 0 is final.
pub(crate) fn revive(unit: &mut Actor<'_, '_>, health: Level) -> bool {
    let Some(pool) = unit.kind().pool(PoolId::HEALTH).filter(|_| unit.is_dead() && !unit.is_standing()) else {
        return false;
    };
    let max = *cells(unit, pool).max;
    start(unit, pool, crate::lanes::greater(health.of(max), 1.0));
    unit.unsettle();
    true
}
