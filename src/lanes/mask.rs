//! The result of a comparison, as its own type: selecting on anything else differs between targets.

use super::LANES;
use bytemuck::{Pod, cast};
use std::ops::{BitAnd, BitOr, Not};
use wide::{f32x8, i32x8, u32x8};

/// All ones or all zeros in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Mask(f32x8);

#[inline(always)]
pub(crate) fn lt(a: f32x8, b: f32x8) -> Mask {
    Mask(a.simd_lt(b))
}

#[inline(always)]
pub(crate) fn le(a: f32x8, b: f32x8) -> Mask {
    Mask(a.simd_le(b))
}

#[inline(always)]
pub(crate) fn same(a: u32x8, b: u32x8) -> Mask {
    Mask(cast(a.simd_eq(b)))
}

/// The lanes that share a bit with `wanted`.
#[inline(always)]
pub(crate) fn has_any(bits: u32x8, wanted: u32) -> Mask {
    !same(bits & u32x8::splat(wanted), u32x8::splat(0))
}

/// For each set of lanes, their indices packed to the front, then how many they are.
static PACKED: ([[u32; LANES]; 256], [u8; 256]) = {
    let (mut indices, mut counts) = ([[0; LANES]; 256], [0; 256]);
    let mut entry = 0;
    while entry < 256 * LANES {
        let (set, lane) = (entry / LANES, entry % LANES);
        if set >> lane & 1 == 1 {
            indices[set][counts[set] as usize] = lane as u32;
            counts[set] += 1;
        }
        entry += 1;
    }
    (indices, counts)
};

/// `first` plus the index of each lane in a set of [`Mask::bits`], packed to the front, and their count.
#[inline(always)]
pub(crate) fn pack(set: u8, first: u32) -> (u32x8, u32) {
    (u32x8::from_array(PACKED.0[usize::from(set)]) + u32x8::splat(first), PACKED.1[usize::from(set)].into())
}

impl Mask {
    #[inline(always)]
    pub fn splat(on: bool) -> Self {
        Self(cast(i32x8::splat(-i32::from(on))))
    }

    /// The lanes below `limit`. Both sides must be under 2^31.
    #[inline(always)]
    pub fn below(values: u32x8, limit: u32x8) -> Self {
        Self(cast(cast::<_, i32x8>(limit).simd_gt(cast::<_, i32x8>(values))))
    }

    #[inline(always)]
    pub fn pick<V: Pod>(self, on: V, off: V) -> V {
        cast(self.0.select(cast::<V, f32x8>(on), cast::<V, f32x8>(off)))
    }

    /// `value` where set, zero elsewhere.
    #[inline(always)]
    pub fn keep<V: Pod>(self, value: V) -> V {
        cast(self.0 & cast::<V, f32x8>(value))
    }

    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0.to_bitmask() as u8
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.bits() != 0
    }

    /// The indices of the set lanes.
    #[inline(always)]
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        let set = usize::from(self.bits());
        PACKED.0[set].iter().take(usize::from(PACKED.1[set])).map(|&lane| lane as usize % LANES)
    }
}

impl BitAnd for Mask {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
