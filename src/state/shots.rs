//! Projectiles in flight.

use super::{Cause, DamageSource, Dealer, Dice, NO_ROW, Provenance, UnitId};
use crate::lanes::LANES;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a projectile needs only when it lands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub id: u64,
    pub dealer: Dealer,
    pub payload: Payload,
    /// A place in the table of projectiles.
    pub projectile: u32,
    pub target: UnitId,
    pub source: DamageSource,
    pub provenance: Provenance,
    pub dice: Dice,
    pub scale: f32,
    pub origin: Vec2,
    pub launched: u32,
    /// The least that it will deal, if its weapon prevents overkill.
    pub expected: f32,
}

/// A place in the table of weapons or of volleys.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Payload {
    Weapon(u32),
    Volley(u32),
}

impl Shot {
    #[inline(always)]
    pub fn cause(&self, aim: Vec2, target: Option<u32>) -> Cause {
        let Self { dealer, source, provenance, dice, scale, origin, .. } = *self;
        Cause { dealer, source, provenance, dice, scale, origin, aim, target }
    }
}

/// One page of projectiles. The columns are padded to whole vectors, with shots that never land.
#[derive(Default)]
pub(crate) struct Shots {
    pub shots: Vec<Shot>,
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub aim_x: Vec<f32>,
    pub aim_y: Vec<f32>,
    /// Distance a tick.
    pub step: Vec<f32>,
    /// The row that it follows, until that unit is gone.
    pub chased: Vec<u32>,
}

/// One projectile's values in the columns.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub position: Vec2,
    pub aim: Vec2,
    pub step: f32,
    pub chased: u32,
}

const PADDING: Flight = Flight { position: Vec2::ZERO, aim: Vec2::X, step: 0.0, chased: NO_ROW };

impl Shots {
    pub fn padded_len(&self) -> usize {
        self.shots.len().next_multiple_of(LANES)
    }

    #[inline]
    pub fn flight(&self, at: usize) -> Flight {
        let (position, aim) = (Vec2::new(self.x[at], self.y[at]), Vec2::new(self.aim_x[at], self.aim_y[at]));
        Flight { position, aim, step: self.step[at], chased: self.chased[at] }
    }

    #[inline]
    fn set(&mut self, at: usize, flight: Flight) {
        (self.x[at], self.y[at], self.aim_x[at], self.aim_y[at]) =
            (flight.position.x, flight.position.y, flight.aim.x, flight.aim.y);
        (self.step[at], self.chased[at]) = (flight.step, flight.chased);
    }

    #[inline]
    pub fn push(&mut self, shot: Shot, flight: Flight) {
        let at = self.shots.len();
        if at == self.x.len() {
            let len = at + 4 * LANES;
            for column in [&mut self.x, &mut self.y, &mut self.aim_x, &mut self.aim_y, &mut self.step] {
                column.resize(len, 0.0);
            }
            self.chased.resize(len, NO_ROW);
            (at..len).for_each(|at| self.set(at, PADDING));
        }
        self.shots.push(shot);
        self.set(at, flight);
    }

    /// Moves the last shot into the gap.
    #[inline]
    pub fn remove(&mut self, at: usize) -> (Shot, Flight) {
        let (flight, last) = (self.flight(at), self.shots.len() - 1);
        self.set(at, self.flight(last));
        self.set(last, PADDING);
        (self.shots.swap_remove(at), flight)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.shots.clone_from(&other.shots);
        self.chased.clone_from(&other.chased);
        let ours = [&mut self.x, &mut self.y, &mut self.aim_x, &mut self.aim_y, &mut self.step];
        let theirs = [&other.x, &other.y, &other.aim_x, &other.aim_y, &other.step];
        ours.into_iter().zip(theirs).for_each(|(ours, theirs)| ours.clone_from(theirs));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Shot, Flight)> {
        self.shots.iter().enumerate().map(|(at, &shot)| (shot, self.flight(at)))
    }
}
