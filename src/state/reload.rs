//! Where a weapon is in its cycle.

use super::fields::{Scalar, ScalarType};
use crate::rules::Time;

/// When a weapon next acts, and in the top bits what it does then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reload(u64);

const STAGE_SHIFT: u32 = 48;

impl Reload {
    #[inline(always)]
    pub fn new(at: Time, stage: u32) -> Self {
        Self(u64::from(stage) << STAGE_SHIFT | at.0)
    }

    #[inline(always)]
    pub fn at(self) -> Time {
        Time(self.0 & ((1 << STAGE_SHIFT) - 1))
    }

    /// 0 to start a swing, and otherwise the number of the shot to let go.
    #[inline(always)]
    pub fn stage(self) -> u32 {
        (self.0 >> STAGE_SHIFT) as u32
    }
}

impl Scalar for Reload {
    const TYPE: ScalarType = ScalarType::Time;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        Some(Self(bits)).filter(|reload| reload.at() <= Time::NEVER)
    }

    /// A weapon that is ready is the same however long it has been.
    #[inline(always)]
    fn normalised(self, now: u32) -> Self {
        if self.0 < Time::at(now + 1).0 { Self(0) } else { self }
    }
}
