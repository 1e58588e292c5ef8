//! Moments and durations finer than a tick, so that a period carries its remainder.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Sub};

/// A count of parts of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Time(pub u64);

impl Time {
    /// Any time authored to four decimals is a whole number of parts at any tick rate.
    const PARTS: u64 = 60_000;
    pub const ZERO: Self = Self(0);
    pub const TICK: Self = Self(Self::PARTS);
    /// Later than any battle runs, with its tick still below 2^31 for vector comparisons.
    pub const NEVER: Self = Self::at(i32::MAX as u32);

    pub const fn at(tick: u32) -> Self {
        Self(tick as u64 * Self::PARTS)
    }

    pub fn from_seconds(seconds: f64, tick_rate: u32) -> Self {
        Self((seconds * f64::from(tick_rate) * Self::PARTS as f64 + 0.5) as u64)
    }

    /// Takes an `f32` at the decimals that were written, so that 0.1 s is three ticks at 30 and not a hair more.
    pub fn from_host_seconds(seconds: f64, tick_rate: u32) -> Self {
        let steps_per_second = if seconds < 100.0 { 1e4 } else { 1e2 };
        Self::from_seconds((seconds * steps_per_second).round() / steps_per_second, tick_rate)
    }

    pub fn seconds(self, tick_rate: u32) -> f32 {
        (self.0 as f64 / (f64::from(tick_rate) * Self::PARTS as f64)) as f32
    }

    /// The tick that this moment falls in.
    #[inline]
    pub fn tick(self) -> u32 {
        (self.0 / Self::PARTS) as u32
    }

    /// The first tick at or after this moment; for a duration, the whole ticks that cover it.
    #[inline]
    pub fn next_tick(self) -> u32 {
        self.0.div_ceil(Self::PARTS) as u32
    }

    /// This duration times a factor that was worked out in `f32`. A result that misses a whole tick only
    /// by that rounding is put on it, or it would wait for the next.
    pub fn scaled_roughly(self, factor: f32) -> Self {
        let exact = self.scaled(factor.into());
        let whole = Self::at((exact + Self(Self::PARTS / 2)).tick());
        if exact.0.abs_diff(whole.0) <= exact.0 >> 21 { whole } else { exact }
    }

    /// This duration times a factor, to the nearest part.
    pub fn scaled(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor + 0.5) as u64).min(Self::NEVER)
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0).min(Self::NEVER)
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero.
impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
