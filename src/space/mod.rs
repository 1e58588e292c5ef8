//! A spatial index over discs, with area and nearest queries. Knows nothing of combat.

mod area;
mod build;
mod far;
mod grid;
mod index;
mod layout;
mod pairs;
mod standalone;

pub use area::{Area, AreaError};
pub(crate) use area::{Placement, Shape, half_angle_cosine};
pub(crate) use grid::Grid;
pub(crate) use index::Index;
pub(crate) use layout::{lattice_of, scattered_spacing};
pub(crate) use pairs::{PairFinder, Pairs};
pub use standalone::{Disc, SpatialIndex};

use crate::lanes::{LANES, Mask, greater, has_any};
use glam::Vec2;
use wide::u32x8;

/// The columns that an index is built from, padded to whole vectors. Category 0 marks an absent row.
#[derive(Clone, Copy)]
pub(crate) struct Discs<'a> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub radius: &'a [f32],
    pub category: &'a [u32],
}

/// Owned columns of discs, each with the row that it stands for.
#[derive(Default)]
pub(crate) struct DiscList {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub radius: Vec<f32>,
    pub category: Vec<u32>,
    pub row: Vec<u32>,
}

impl DiscList {
    pub fn len(&self) -> usize {
        self.row.len()
    }

    pub fn resize(&mut self, len: usize) {
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|column| column.resize(len, 0.0));
        [&mut self.category, &mut self.row].into_iter().for_each(|column| column.resize(len, 0));
    }

    #[inline]
    pub fn push(&mut self, body: Body) {
        self.x.push(body.position.x);
        self.y.push(body.position.y);
        self.radius.push(body.radius);
        self.category.push(body.category);
        self.row.push(body.row);
    }

    /// Leaves `row` meaningless, which a build does not read.
    pub fn copy_from(&mut self, discs: Discs<'_>) {
        self.resize(discs.x.len());
        self.x.copy_from_slice(discs.x);
        self.y.copy_from_slice(discs.y);
        self.radius.copy_from_slice(discs.radius);
        self.category.copy_from_slice(discs.category);
    }

    pub fn pad(&mut self) {
        self.resize(self.len().next_multiple_of(LANES));
    }

    pub fn discs(&self) -> Discs<'_> {
        Discs { x: &self.x, y: &self.y, radius: &self.radius, category: &self.category }
    }
}

/// One disc, as a query finds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub position: Vec2,
    pub radius: f32,
    pub category: u32,
    pub row: u32,
}

impl Body {
    /// The distance from a point to this body's edge, never below 0.
    #[inline(always)]
    pub fn gap(&self, from: Vec2) -> f32 {
        greater((self.position - from).length() - self.radius, 0.0)
    }
}

/// Passes the bodies whose category shares a bit with each of two sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter(pub u32, pub u32);

impl Filter {
    pub const ALL: Self = Self(u32::MAX, u32::MAX);

    #[inline(always)]
    pub fn passes(self, category: u32) -> bool {
        category & self.0 != 0 && category & self.1 != 0
    }

    #[inline(always)]
    fn lanes(self, category: u32x8) -> Mask {
        has_any(category, self.0) & has_any(category, self.1)
    }
}

/// The nearest point that a body can stand on.
pub(crate) fn within_world(point: Vec2) -> Vec2 {
    let edge = Vec2::splat(crate::limits::MAX_COORDINATE);
    point.clamp(-edge, edge).map(crate::lanes::snap)
}
