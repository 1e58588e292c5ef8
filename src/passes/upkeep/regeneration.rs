//! Adds each pool's rate to its value.

use crate::lanes::by_lane;
use crate::passes::Chunk;
use crate::rules::PoolId;
use crate::state::events::{EventKinds, PoolEvent, PoolMark};
use wide::f64x4;

#[inline(never)]
pub(crate) fn regenerate(Chunk { scene, me, out }: &mut Chunk<'_, '_>) {
    if !scene.facts.subscribed.contains(EventKinds::POOLS) {
        advance(me.health, me.health_rate, me.max_health, |_| ());
        return advance(me.pool_value, me.pool_rate, me.pool_max, |_| ());
    }
    let (first, extra) = (me.first, &scene.tables.extra_pools);
    let mut report = |at: usize, pool| {
        out.events.pools.push(PoolEvent { unit: scene.bodies.unit_ref(first + at), pool, mark: PoolMark::Full })
    };
    advance(me.health, me.health_rate, me.max_health, |at| report(at, PoolId::HEALTH));
    advance(me.pool_value, me.pool_rate, me.pool_max, |at| report(at / extra.len(), extra[at % extra.len()]));
}

/// `filled` gets the place of each value that reaches its maximum. A pool that would fall past its minimum has been
/// stopped there beforehand.
#[inline(always)]
fn advance(values: &mut [f64], rates: &[f32], maxima: &[f32], mut filled: impl FnMut(usize)) {
    let widen = |narrow: &[f32; 4]| f64x4::from_array(by_lane(|lane| narrow[lane].into()));
    let fours = values.as_chunks_mut().0.iter_mut().zip(rates.as_chunks().0).zip(maxima.as_chunks().0);
    for (first, ((value, rate), max)) in (0..).step_by(4).zip(fours) {
        let (old, max) = (f64x4::from_array(*value), widen(max));
        let next = old + widen(rate);
        let has_room = next.simd_lt(max);
        *value = has_room.select(next, max).to_array();
        let fills = (old.simd_lt(max) & !has_room).to_bitmask();
        (0..4).filter(|lane| fills >> lane & 1 == 1).for_each(|lane| filled(first + lane));
    }
}
