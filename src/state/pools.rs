//! What a pool remembers besides its value. Only pools that have something to remember have one.

use crate::rules::tables::Pool;
use crate::rules::{PoolId, Time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PoolState {
    pub pool: PoolId,
    /// The tick of the last change other than regeneration.
    pub changed_at: Option<u32>,
    pub enabled: bool,
    pub immune: bool,
    pub regenerating: bool,
    /// `None` follows the definition.
    pub degenerating: Option<bool>,
    pub latch: Latch,
    /// When its `while_empty` effects next run.
    pub next_pulse: Time,
    /// Its ratio, while its maximum is at its minimum.
    pub share_put_by: f64,
}

/// The threshold that a pool last reported.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Latch {
    Neither,
    Below,
    Above,
}

impl PoolState {
    pub fn new(pool: PoolId) -> Self {
        Self {
            pool,
            changed_at: None,
            enabled: true,
            immune: false,
            regenerating: true,
            degenerating: None,
            latch: Latch::Neither,
            next_pulse: Time::NEVER,
            share_put_by: 0.0,
        }
    }

    pub fn is_immune(&self, pool: &Pool, now: u32) -> bool {
        self.immune || self.changed_at.is_some_and(|tick| now < tick + pool.immune_ticks)
    }

    pub fn of(states: &[Self], pool: PoolId) -> Self {
        states.iter().copied().find(|state| state.pool == pool).unwrap_or(Self::new(pool))
    }
}
