//! A weapon that must ask before it fires.

use crate::space::Body;
use crate::state::UnitId;
use glam::Vec2;

/// A weapon that is about to start its wind-up or to fire.
#[derive(Clone, Copy, Debug)]
pub struct LineOfFire {
    pub(crate) shooter: UnitId,
    pub(crate) target: UnitId,
    pub(crate) slot: usize,
    pub(crate) from: Vec2,
    pub(crate) victim: Body,
    pub(crate) row: u32,
    pub(crate) vetoed: bool,
}

impl LineOfFire {
    /// Who fires.
    pub fn shooter(&self) -> UnitId {
        self.shooter
    }

    /// At whom, unless it is at the ground.
    pub fn target(&self) -> Option<UnitId> {
        self.target.some()
    }

    /// The shooter's centre.
    pub fn from(&self) -> Vec2 {
        self.from
    }

    /// The target's centre, or the point on the ground.
    pub fn to(&self) -> Vec2 {
        self.victim.position
    }

    /// The weapon's place among the shooter's, from 0.
    pub fn weapon(&self) -> usize {
        self.slot
    }

    /// Holds the weapon's fire for this tick. It stays ready, keeps its target, and asks again on the next.
    pub fn veto(&mut self) {
        self.vetoed = true;
    }

    /// Whether it has been vetoed.
    pub fn is_vetoed(&self) -> bool {
        self.vetoed
    }

    pub(crate) fn precedence(&self) -> (UnitId, UnitId, usize) {
        (self.target, self.shooter, self.slot)
    }
}
