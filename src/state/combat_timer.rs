//! When a unit's combat ends.

use super::fields::{Scalar, ScalarType};
use std::sync::atomic::{AtomicU32, Ordering};

/// A tick number that any worker may set. In a pass all write the same, so their order does not matter.
#[derive(Default)]
pub(crate) struct SharedTick(AtomicU32);

impl Clone for SharedTick {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

impl SharedTick {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn set(&self, tick: u32) {
        self.0.store(tick, Ordering::Relaxed);
    }
}

/// A tick that means nothing once it has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(pub u32);

impl Scalar for Deadline {
    const TYPE: ScalarType = ScalarType::Unsigned;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        (bits <= i32::MAX as u64).then_some(Self(bits as u32))
    }

    #[inline(always)]
    fn normalised(self, now: u32) -> Self {
        Self(if self.0 > now { self.0 } else { 0 })
    }
}

impl From<SharedTick> for Deadline {
    #[inline(always)]
    fn from(tick: SharedTick) -> Self {
        Self(tick.get())
    }
}

impl From<Deadline> for SharedTick {
    #[inline(always)]
    fn from(deadline: Deadline) -> Self {
        Self(deadline.0.into())
    }
}
