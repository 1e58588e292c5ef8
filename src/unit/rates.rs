//! How fast a unit's pools fill and drain.

use super::{Actor, pools};
use crate::lanes::{TINY, greater, lesser, snap};
use crate::rules::Definition;
use crate::rules::def::RegenMode;
use crate::rules::tables::Pool;
use crate::state::UnitId;

/// Sets each pool's rate for the coming tick, and has the unit visited before one must change.
#[inline]
pub(crate) fn set_rates(unit: &mut Actor<'_, '_>) {
    for pool in &unit.kind().pools {
        *pools::cells(unit, pool).rate = next_rate(unit, pool);
    }
}

/// The same before this tick's regeneration, which needs the old rates: a change is left for the tick's end.
pub(crate) fn check_rates(unit: &mut Actor<'_, '_>) {
    for pool in &unit.kind().pools {
        if next_rate(unit, pool) != *pools::cells(unit, pool).rate {
            unit.unsettle();
        }
    }
}

#[inline(always)]
fn next_rate(unit: &mut Actor<'_, '_>, pool: &Pool) -> f32 {
    let regen = unit.stat_block.pool(unit.tables, pool).regen;
    let regen = if pool.regen_mode == RegenMode::None { 0.0 } else { snap(regen * unit.tables.tuning.tick_seconds) };
    match unit.is_dead() {
        true => 0.0,
        false if !pools::is_tended(unit) || is_plain(unit, pool) => regen,
        false => tended_rate(unit, pool, regen),
    }
}

/// Whether a pool needs no tending, though others of the unit do.
#[inline(always)]
pub(crate) fn is_plain(unit: &Actor<'_, '_>, pool: &Pool) -> bool {
    let has_state = unit.me.pool_states[unit.at].iter().any(|state| state.pool == pool.id);
    !(pools::watches(unit, pool)
        || has_state
        || pool.is_timed()
        || pool.follows_combat()
        || pool.degenerating.is_some())
}

pub(crate) fn tended_rate(unit: &mut Actor<'_, '_>, pool: &Pool, regen: f32) -> f32 {
    let (state, now, combat_ends) = (pools::state_of(unit, pool.id), unit.facts.now, unit.combat_ends());
    let base_regen = unit.kind().stats[unit.tables.pool_stats[pool.id.index()].regen.index()];
    let degenerating = state.degenerating.or(pool.degenerating).unwrap_or(pool.degen > 0.0 && base_regen == 0.0);
    let regenerating = match pool.regen_mode {
        RegenMode::None | RegenMode::OnAction => false,
        RegenMode::Passive => true,
        RegenMode::InCombat => now < combat_ends,
        RegenMode::OutOfCombat => now >= combat_ends,
    };
    let (rate, wait) = match degenerating {
        true => (-pool.degen, pool.degen_wait),
        false => (if regenerating && state.regenerating { regen } else { 0.0 }, pool.regen_wait),
    };
    let resumes_at = state.changed_at.map_or(0, |tick| tick + wait);
    let turning_points =
        [resumes_at, if pool.follows_combat() { combat_ends } else { 0 }, state.next_pulse.next_tick()];
    turning_points.into_iter().filter(|&tick| tick > now).for_each(|tick| unit.wake_by(tick));

    let cells = pools::cells(unit, pool);
    let (value, max) = (*cells.value, *cells.max);
    if !state.enabled || state.immune || now < resumes_at || rate == 0.0 || rate < 0.0 && value <= pool.min {
        return 0.0;
    }

    let marks = [Some(pool.min), pool.below.map(|level| level.of(max)), pool.above.map(|level| level.of(max))];
    let ticks_away = marks.into_iter().flatten().filter(|&mark| rate < 0.0 || value < max.into() || mark < value);
    // Early by a margin that rounding cannot eat up; the visit just looks again.
    let soonest =
        ticks_away.map(|mark| (mark - value) / f64::from(rate)).filter(|&ticks| ticks >= 0.0).fold(f64::MAX, lesser);
    unit.wake_by(now + (soonest * 0.99).clamp(1.0, f64::from(crate::limits::MAX_TICKS - 1)) as u32);
    rate
}

/// Notes the marks that the coming regeneration will pass, which the vector pass cannot do.
pub(crate) fn foresee_regeneration(unit: &mut Actor<'_, '_>, pool: &Pool) {
    let cells = pools::cells(unit, pool);
    let (old, rate) = (*cells.value, f64::from(*cells.rate));
    let new = lesser(old + rate, f64::from(*cells.max));
    if rate < 0.0 && new <= greater(pool.min, TINY.into()) {
        *cells.rate = 0.0;
        pools::set(unit, pool, pool.min, UnitId::NONE);
    } else if rate != 0.0 {
        pools::pass_marks(unit, pool, old, new);
    }
}
