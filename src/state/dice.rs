//! Rolls. Each is a function of what it is for, so none depends on the order in which work is done.

use super::fields::{Scalar, ScalarType};
use super::{Facts, UnitId};
use crate::rules::tables::Roll;
use fastrand::Rng;
use glam::Vec2;

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Swing,
    Pulse,
    Aura,
    EmptyPool,
    Command,
    Cast,
    Effect,
    Roam,
    Death,
}

/// The seed of one roll, and of all the rolls that follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dice(pub u32);

/// SplitMix64's finalizer: neighbouring seeds would otherwise give fastrand correlated first draws.
#[inline(always)]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Facts {
    /// A number that is, for all practical purposes, unique to its arguments and this tick.
    #[inline]
    pub fn unique(&self, unit: UnitId, purpose: Purpose, sequence: u32) -> u64 {
        scramble(scramble(self.moment ^ unit.to_bits()) ^ (u64::from(sequence) << 8 | purpose as u64))
    }

    pub fn set_tick(&mut self, now: u32) {
        (self.now, self.moment) = (now, scramble(scramble(self.seed) ^ u64::from(now)));
    }

    #[inline]
    pub fn dice(&self, unit: UnitId, purpose: Purpose, sequence: u32) -> Dice {
        Dice(self.unique(unit, purpose, sequence) as u32)
    }
}

impl Dice {
    /// Dice for one branch of what these cause.
    #[inline(always)]
    pub fn branch(self, branch: u32) -> Self {
        Self((scramble(u64::from(self.0) << 32 | u64::from(branch)) >> 32) as u32)
    }

    #[inline(always)]
    pub fn against(self, unit: UnitId) -> Self {
        self.branch(unit.index() as u32 | 1 << 31)
    }

    #[inline(always)]
    fn rng(self) -> Rng {
        Rng::with_seed(scramble(self.0.into()))
    }

    /// Two independent numbers from 0 up to, but not including, 1.
    #[inline(always)]
    pub fn chances(self) -> [f32; 2] {
        let bits = self.rng().u64(..);
        let chance = |half: u32| (half >> 8) as f32 / (1 << 24) as f32;
        [chance(bits as u32), chance((bits >> 32) as u32)]
    }

    #[inline]
    pub fn amount(self, roll: Roll) -> f32 {
        if roll.least == roll.most {
            roll.least
        } else if roll.whole {
            self.rng().i64(roll.least as i64..=roll.most as i64) as f32
        } else {
            roll.least + (roll.most - roll.least) * self.chances()[0]
        }
    }

    /// A point spread evenly over a disc around the origin.
    pub fn point_within(self, radius: f32) -> Vec2 {
        self.direction() * (radius * self.chances()[1].sqrt())
    }

    pub fn direction(self) -> Vec2 {
        crate::lanes::direction_at(std::f32::consts::TAU * self.chances()[0])
    }
}

impl Scalar for Dice {
    const TYPE: ScalarType = ScalarType::Unsigned;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        bits.try_into().ok().map(Self)
    }
}
