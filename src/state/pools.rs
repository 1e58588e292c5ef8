//! What a pool remembers besides its value. Only pools that have something to remember have one.

use super::fields::Record;
use super::fields::prelude::*;
use crate::rules::tables::Pool;
use crate::rules::{PoolId, Time};

record! {
    #[derive(PartialEq)]
    pub(crate) struct PoolState {
        pub pool: PoolId = PART,
        /// The tick of the last change other than regeneration.
        pub changed_at: Option<u32> = state(PAST).seen_by(Anyone),
        pub enabled: bool = PART => true,
        pub immune: bool = PART,
        pub regenerating: bool = PART => true,
        /// `None` follows the definition.
        pub degenerating: Option<bool> = PART,
        pub latch: Latch = PART,
        /// When its `while_empty` effects next run.
        pub next_pulse: Time = PART => Time::NEVER,
        /// Its ratio, while its maximum is at its minimum.
        pub share_put_by: f64 = state(between(0.0, 1.0)).seen_by(Anyone),
    }
    impl {
        #[inline(always)]
        fn canonical(self, _: u32) -> Option<Self> {
            (self != Self::new(self.pool)).then_some(self)
        }
    }
}

/// The threshold that a pool last reported.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Latch {
    Neither,
    Below,
    Above,
}

choices!(Latch { 0: Neither, 1: Below, 2: Above });

impl PoolState {
    #[inline(always)]
    pub fn new(pool: PoolId) -> Self {
        Self { pool, ..Self::blank() }
    }

    #[inline(always)]
    pub fn is_immune(&self, pool: &Pool, now: u32) -> bool {
        self.immune || self.changed_at.is_some_and(|tick| now < tick + pool.immune_ticks)
    }

    #[inline(always)]
    pub fn of(states: &[Self], pool: PoolId) -> Self {
        states.iter().copied().find(|state| state.pool == pool).unwrap_or(Self::new(pool))
    }
}
