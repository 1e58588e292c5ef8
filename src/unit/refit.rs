//! Carries a unit's pools and reloads over from one stat block to the next.

use super::{Actor, pools};
use crate::lanes::{TINY, greater, lesser};
use crate::rules::Definition;
use crate::rules::tables::Pool;
use crate::state::StatBlock;

/// Gives the unit its stat block's pools. One that it had before keeps its ratio.
#[inline(always)]
pub fn fit_pools(unit: &mut Actor<'_, '_>, old: Option<&StatBlock>) {
    let (kind, old_kind) = (unit.kind(), old.map(|old| &unit.tables.kinds[old.kind.index()]));
    let morphed = old.is_some_and(|old| old.kind != unit.stat_block.kind);
    for lost in
        old_kind.iter().filter(|_| morphed).flat_map(|old| &old.pools).filter(|pool| kind.pool(pool.id).is_none())
    {
        let cells = pools::cells(unit, lost);
        (*cells.value, *cells.max, *cells.rate) = (0.0, 0.0, 0.0);
        unit.me.pool_states.retain(unit.at, |state| state.pool != lost.id);
    }
    for pool in &kind.pools {
        let max = unit.stat_block.max_of(unit.tables, pool);
        let old_max = std::mem::replace(pools::cells(unit, pool).max, max);
        if old_kind.is_none_or(|old| morphed && old.pool(pool.id).is_none()) {
            pools::start(unit, pool, pool.start.of(max));
        } else if old_max != max || morphed {
            keep_ratio(unit, pool, old_kind.and_then(|old| old.pool(pool.id)).map_or(0.0, |old| old.min), old_max);
        }
    }
    for pool in kind.pools.iter().filter(|_| morphed) {
        pools::review_empty_pulses(unit, pool);
    }
}

/// The ratio is taken between the minimum and the maximum.
#[cold]
fn keep_ratio(unit: &mut Actor<'_, '_>, pool: &Pool, old_min: f64, old_max: f32) {
    let (max, mut filled, mut old) = (
        f64::from(*pools::cells(unit, pool).max),
        *pools::cells(unit, pool).value - old_min,
        f64::from(old_max) - old_min,
    );
    let new = max - pool.min;
    // A pool with no room cannot show its ratio, so that is put by until it has some again.
    if old <= 0.0 {
        (filled, old) = (pools::state_of(unit, pool.id).share_put_by, 1.0);
    }
    let put_by = if new <= 0.0 { filled / old } else { 0.0 };
    if put_by != pools::state_of(unit, pool.id).share_put_by {
        pools::edit_state(unit, pool.id, |state| state.share_put_by = put_by);
    }
    if pool.is_health() && unit.is_dead() {
        return;
    }
    // Both steps round down, so that toggling a maximum never heals.
    let product = filled * new;
    let product = if filled.mul_add(new, -product) < 0.0 { product.next_down() } else { product };
    let kept = product / old;
    let kept = if kept.mul_add(old, -product) > 0.0 { kept.next_down() } else { kept };
    let least = if pool.is_health() { TINY.into() } else { 0.0 };
    let value = lesser(greater(pool.min + greater(kept, 0.0), least), max);
    *pools::cells(unit, pool).value = value;
    if pools::is_tended(unit) {
        pools::pass_marks(unit, pool, value, value);
    }
}

/// Gives a pool the value that it had under a maximum that the rules may have changed since.
pub(crate) fn resume_pool(unit: &mut Actor<'_, '_>, pool: &Pool, value: f64, old_max: f32) {
    let (cells, dead) = (pools::cells(unit, pool), pool.is_health() && value <= 0.0);
    *cells.value = if dead { 0.0 } else { greater(value, pool.min) };
    if *cells.max != old_max {
        keep_ratio(unit, pool, pool.min, old_max);
    }
}
