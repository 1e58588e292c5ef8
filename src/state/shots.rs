//! Projectiles in flight.

use super::fields::prelude::*;
use super::fields::{Scalar, ScalarType, Viewer};
use super::{Cause, DamageSource, Dealer, Dice, NO_ROW, Provenance, UnitId};
use crate::lanes::LANES;
use crate::limits::MAX_VALUE;
use crate::rules::{Dictionary, Listed, ProjectileId, Untranslatable, VolleyId, WeaponId};
use crate::space::Index;
use glam::Vec2;

record! {
    /// What a projectile needs only when it lands.
    pub(crate) struct Shot {
        pub id: u64 = PART,
        pub dealer: Dealer = PART,
        pub payload: Payload = PART,
        /// A place in the table of projectiles.
        pub projectile: u32 = state(Values::Place(ProjectileId::LIST)).seen_by(Anyone),
        pub target: UnitId = PART,
        pub source: DamageSource = PART,
        pub provenance: Provenance = PART,
        pub dice: Dice = state(ANY).seen_by(Spectators),
        pub scale: f32 = state(between(0.0, MAX_VALUE as f64)).seen_by(Anyone),
        pub origin: Vec2 = state(NEAR_WORLD).seen_by(Anyone),
        pub launched: u32 = state(PAST).seen_by(Anyone),
        /// The least that it will deal, if its weapon prevents overkill.
        pub expected: f32 = state(AMOUNT).seen_by(Spectators),
    }
}

/// A place in the table of weapons or of volleys.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Payload {
    Weapon(u32),
    Volley(u32),
}

impl Scalar for Payload {
    const TYPE: ScalarType = ScalarType::Definition;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        match self {
            Self::Weapon(place) => u64::from(place) << 1,
            Self::Volley(place) => u64::from(place) << 1 | 1,
        }
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        (bits >> 1).try_into().ok().map(if bits & 1 == 0 { Self::Weapon } else { Self::Volley })
    }

    fn translated(self, dictionary: &Dictionary) -> Result<Self, Untranslatable> {
        let place = |list, place: u32| dictionary.place(list, place as usize).map(|place| place as u32);
        match self {
            Self::Weapon(weapon) => place(WeaponId::LIST, weapon).map(Self::Weapon),
            Self::Volley(volley) => place(VolleyId::LIST, volley).map(Self::Volley),
        }
    }
}

record! {
    /// A shot and its flight, as they are stored and shown.
    pub(crate) struct ShotFields {
        pub position: Vec2 = state(NEAR_WORLD).seen_by(Anyone),
        pub aim: Vec2 = state(NEAR_WORLD).seen_by(Anyone),
        pub step: f32 = state(between(f32::MIN_POSITIVE as f64, Index::ANYWHERE as f64)).seen_by(Anyone),
        /// Whether it still follows its target.
        pub homing: bool = PART,
        pub shot: Shot = PART,
    }
    impl {
        fn conceal(&mut self, viewer: &impl Viewer) -> bool {
            let Self { position, aim, shot, .. } = self;
            let is_own = viewer.is_own(shot.dealer.stat_block);
            let homes = viewer.tables().projectiles[shot.projectile as usize].homing;
            // Only an unguided weapon aims where its owner chose. Any other shot may follow a unit into hiding.
            let is_known = is_own && !homes && matches!(shot.payload, Payload::Weapon(_));
            if !(is_known || viewer.sees(*position)) {
                return false;
            }
            let from_hiding = matches!(shot.payload, Payload::Volley(_)) && !viewer.sees(shot.origin);
            if from_hiding || !is_own && viewer.is_hidden(shot.dealer.id) {
                (shot.origin, shot.launched) = (*position, 0);
            }
            if viewer.is_hidden(shot.target) || !is_known && !viewer.sees(*aim) {
                *aim = position.move_towards(*aim, 1.0);
            }
            shot.id = viewer.alias(shot.id);
            true
        }
    }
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

    pub fn clear(&mut self) {
        (0..self.shots.len()).for_each(|at| self.set(at, PADDING));
        self.shots.clear();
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
