//! Vector helpers. Every function here gives the same bits on every target.

mod marks;
mod mask;
pub(crate) mod maths;
mod prefetch;

pub(crate) use marks::Marks;
pub(crate) use mask::{Mask, has_any, le, lt, pack, same};
pub(crate) use prefetch::{pipelined, prefetch, prefetch_all, prefetch_lines};

use bytemuck::{Pod, cast};
use glam::Vec2;
use wide::{f32x8, i32x8, u32x8};

/// Lanes in a vector. Columns are padded to a multiple of this, so no pass has a tail.
pub(crate) const LANES: usize = 8;

/// Magnitudes below this are stored as zero, so no later product or difference is subnormal
/// and a host's flush-to-zero setting changes nothing.
pub(crate) const TINY: f32 = 1e-9;

pub(crate) const LANE_INDEX: u32x8 = u32x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);

/// The vector of a column that starts at `at`, a multiple of [`LANES`].
#[inline(always)]
pub(crate) fn load<T: Pod, V: Pod>(column: &[T], at: usize) -> V {
    cast::<[T; LANES], V>(column.as_chunks().0[at / LANES])
}

#[inline(always)]
pub(crate) fn store<T: Pod, V: Pod>(column: &mut [T], at: usize, vector: V) {
    column.as_chunks_mut().0[at / LANES] = cast::<V, [T; LANES]>(vector);
}

/// The eight items from any place on.
#[inline(always)]
pub(crate) fn load_from<T: Pod, V: Pod>(column: &[T], at: u32) -> V {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[at as usize..at as usize + LANES]))
}

#[inline(always)]
pub(crate) fn store_from<T: Pod, V: Pod>(column: &mut [T], at: u32, vector: V) {
    bytemuck::cast_slice_mut(&mut column[at as usize..at as usize + LANES])
        .copy_from_slice(bytemuck::bytes_of(&vector));
}

#[inline(always)]
pub(crate) fn gather<T: Pod, V: Pod>(column: &[T], rows: &[u32; LANES]) -> V {
    cast::<[T; LANES], V>(by_lane(
        #[inline(always)]
        |lane| column[rows[lane] as usize],
    ))
}

/// `std::array::from_fn` for hot loops. That one and `array::map` stay calls in a build without LTO.
#[inline(always)]
pub(crate) fn by_lane<T: Pod, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut items = [T::zeroed(); N];
    let mut lane = 0;
    while lane < N {
        (items[lane], lane) = (item(lane), lane + 1);
    }
    items
}

/// The numbers of the eight rows from `first` on.
#[inline(always)]
pub(crate) fn rows_from(first: usize) -> u32x8 {
    u32x8::splat(first as u32) + LANE_INDEX
}

/// Where each vector of a column of `len` items starts.
#[inline(always)]
pub(crate) fn vectors(len: usize) -> impl Iterator<Item = usize> {
    (0..len / LANES).map(|vector| vector * LANES)
}

// The hardware's minimum and maximum disagree on NaN and on the sign of zero; these do not.
#[inline(always)]
pub(crate) fn min(a: f32x8, b: f32x8) -> f32x8 {
    lt(a, b).pick(a, b)
}

#[inline(always)]
pub(crate) fn max(a: f32x8, b: f32x8) -> f32x8 {
    lt(b, a).pick(a, b)
}

#[inline(always)]
pub(crate) fn clamp(value: f32x8, low: f32, high: f32) -> f32x8 {
    min(max(value, f32x8::splat(low)), f32x8::splat(high))
}

#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { a } else { b }
}

#[inline(always)]
pub(crate) fn snap_lanes(value: f32x8) -> f32x8 {
    le(f32x8::splat(TINY), value.abs()).keep(value)
}

#[inline(always)]
pub(crate) fn snap(value: f32) -> f32 {
    if value.abs() < TINY { 0.0 } else { value }
}

/// Rounds toward zero. Lanes must be finite and fit an `i32`; targets agree only on those.
#[inline(always)]
#[expect(clippy::disallowed_methods, reason = "callers bound their input")]
pub(crate) fn truncate(value: f32x8) -> i32x8 {
    value.fast_trunc_int()
}

/// Rounds down, with the input bounds of [`truncate`].
#[inline(always)]
pub(crate) fn floor(value: f32x8) -> i32x8 {
    let whole = truncate(value);
    whole - lt(value, f32x8::from_i32x8(whole)).keep(i32x8::splat(1))
}

#[inline(always)]
pub(crate) fn length(x: f32x8, y: f32x8) -> f32x8 {
    length_squared(x, y).sqrt()
}

#[inline(always)]
pub(crate) fn length_squared(x: f32x8, y: f32x8) -> f32x8 {
    x * x + y * y
}

/// Every bit that is set in any lane.
#[inline(always)]
pub(crate) fn union(bits: u32x8) -> u32 {
    let [low, high]: [wide::u32x4; 2] = cast(bits);
    let [low, high]: [u64; 2] = cast(low | high);
    let both = low | high;
    (both | both >> 32) as u32
}

/// The direction at an angle in radians. glam's own calls the platform's maths library.
pub(crate) fn direction_at(angle: f32) -> Vec2 {
    let (y, x) = maths::sin_cos(angle.into());
    Vec2::new(snap(x as f32), snap(y as f32))
}

pub(crate) fn angle_of(direction: Vec2) -> f32 {
    snap(maths::atan2(direction.y.into(), direction.x.into()) as f32)
}

/// The least of the lanes, none of which may be NaN. wide's own reductions mix SSE into AVX code, which stalls.
#[inline(always)]
pub(crate) fn least(values: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = values.to_array();
    let [a, b, c, d, ..] = min(values, f32x8::from_array([e, f, g, h, a, b, c, d])).to_array();
    lesser(lesser(a, c), lesser(b, d))
}

/// Lets a closure that is bound to a name be marked `#[inline(always)]`, which Rust allows only on arguments.
#[inline(always)]
pub(crate) fn inlined<F>(closure: F) -> F {
    closure
}
