//! Adds each pool's rate to its value.

use crate::lanes::by_lane;
use crate::state::Internals;
use wide::f64x4;

#[inline(never)]
pub(crate) fn regenerate(me: &mut Internals<'_>) {
    advance(me.health, me.health_rate, me.max_health);
    advance(me.pool_value, me.pool_rate, me.pool_max);
}

/// A pool that would fall past its minimum has been stopped there beforehand.
fn advance(values: &mut [f64], rates: &[f32], maxima: &[f32]) {
    let widen = |narrow: &[f32; 4]| f64x4::from_array(by_lane(|lane| narrow[lane].into()));
    for ((value, rate), max) in values.as_chunks_mut().0.iter_mut().zip(rates.as_chunks().0).zip(maxima.as_chunks().0) {
        let (next, max) = (f64x4::from_array(*value) + widen(rate), widen(max));
        *value = next.simd_lt(max).select(next, max).to_array();
    }
}
