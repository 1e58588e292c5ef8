//! Bounds the work of separation in a pile-up.
//!
//! Bodies of one size class and layer lie on a lattice about a diameter wide. Where more than
//! [`CROWD`] share a square, they push as one body at their centroid, weighted by their count.
//! The squares depend on nothing but radius and position, so neither do the pushes.

use super::Scene;
use super::engine::Worker;
use crate::rules::Definition;
use crate::space::{Body, DiscList, Grid, Index, lattice_of};
use crate::state::category;
use crate::work::timed;
use glam::Vec2;
use hashbrown::HashMap;

const CROWD: usize = 16;
/// Sums are taken in whole parts of the lattice, so that their order does not matter.
const PARTS: f32 = 65_536.0;
const MASS_PARTS: f64 = 4096.0;

/// The bodies that push: every unit's own, or with crowds merged.
pub(super) struct Pushers<'a> {
    pub index: &'a Index,
    /// Whether any body is pinned, a crowd, or of another mass than the rest.
    pub mixed: bool,
    /// A crowd's row is this plus its place in `crowds`.
    first_crowd: usize,
    crowds: &'a [Heft],
}

/// How hard a body pushes.
#[derive(Clone, Copy)]
pub(super) struct Heft {
    pub count: f32,
    pub mass: f32,
}

impl Pushers<'_> {
    pub fn is_crowd(&self, row: u32) -> bool {
        row as usize >= self.first_crowd
    }

    #[inline(always)]
    pub fn heft(&self, scene: Scene<'_>, row: u32) -> Heft {
        match (row as usize).checked_sub(self.first_crowd) {
            Some(crowd) => self.crowds[crowd],
            None => Heft { count: 1.0, mass: mass_of(scene, row) },
        }
    }

    /// Whether any body's heft differs from any other's.
    pub fn are_uneven(&self, scene: Scene<'_>) -> bool {
        scene.tables.masses_differ || !self.crowds.is_empty()
    }
}

#[inline(always)]
fn mass_of(scene: Scene<'_>, row: u32) -> f32 {
    if scene.tables.masses_differ { scene.tables.kinds[scene.bodies.kind[row as usize].index()].mass } else { 1.0 }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    place: [i32; 2],
    lattice_bits: u32,
    category: u32,
}

struct Pile {
    square: Square,
    count: u32,
    offsets: [u64; 2],
    radii: u64,
    masses: u128,
}

#[derive(Default)]
pub(super) struct Crowds {
    places: HashMap<Square, u32>,
    piles: Vec<Pile>,
    /// The rows in overfull cells, each with its pile.
    members: Vec<(u32, u32)>,
    hefts: Vec<Heft>,
    discs: DiscList,
    index: Index,
}

impl Crowds {
    pub fn merge<'a>(&'a mut self, scene: Scene<'a>, workers: &mut [Worker]) -> Pushers<'a> {
        self.hefts.clear();
        if scene.index.grids().any(|grid| grid.fullest_cell() > CROWD) {
            timed!(workers[0].stopwatch, Grid, self.find(scene));
        }
        if !self.hefts.is_empty() {
            self.index.build(self.discs.discs(), workers);
        }
        let index = if self.hefts.is_empty() { scene.index } else { &self.index };
        let mut pushers = Pushers { index, mixed: false, first_crowd: scene.bodies.x.len(), crowds: &self.hefts };
        pushers.mixed = pushers.are_uneven(scene) || index.categories() & category::PINNED != 0;
        pushers
    }

    fn find(&mut self, scene: Scene<'_>) {
        self.places.clear();
        self.piles.clear();
        self.members.clear();
        scene.index.grids().filter(|grid| grid.fullest_cell() > CROWD).for_each(|grid| self.pile_up(scene, grid));
        let is_crowd = |pile: &Pile| pile.count as usize > CROWD;
        if !self.piles.iter().any(is_crowd) {
            return;
        }
        self.discs.copy_from(scene.bodies.discs());
        for &(row, pile) in &self.members {
            if is_crowd(&self.piles[pile as usize]) {
                self.discs.category[row as usize] = 0;
            }
        }
        for pile in self.piles.iter().filter(|pile| is_crowd(pile)) {
            let lattice = f32::from_bits(pile.square.lattice_bits);
            let mean = |sum: u64| (sum / u64::from(pile.count)) as f32 / PARTS;
            let position = (Vec2::from(pile.square.place.map(|place| place as f32))
                + Vec2::from(pile.offsets.map(mean)))
                * lattice;
            self.discs.push(Body {
                position,
                radius: mean(pile.radii) * lattice,
                category: pile.square.category,
                row: 0,
            });
            let mass = ((pile.masses / u128::from(pile.count)) as f64 / MASS_PARTS) as f32;
            self.hefts.push(Heft { count: pile.count as f32, mass });
        }
        self.discs.pad();
    }

    /// A square lies wholly in one cell, so only overfull cells can hold a crowd.
    fn pile_up(&mut self, scene: Scene<'_>, grid: &Grid) {
        for body in grid.cells().filter(|cell| cell.len() > CROWD).flatten().map(|at| grid.body(at)) {
            let lattice = lattice_of(body.radius);
            let scaled = body.position / lattice;
            let place = scaled.to_array().map(|along| along as i32 - i32::from(along < along as i32 as f32));
            let category = body.category & (category::LAYERS | category::PINNED);
            let square = Square { place, lattice_bits: lattice.to_bits(), category };
            let number = *self.places.entry(square).or_insert_with(|| {
                self.piles.push(Pile { square, count: 0, offsets: [0; 2], radii: 0, masses: 0 });
                self.piles.len() as u32 - 1
            });
            let pile = &mut self.piles[number as usize];
            let parts = |share: f32| u64::from((share * PARTS) as u32);
            pile.count += 1;
            pile.offsets = [0, 1].map(|axis| pile.offsets[axis] + parts(scaled[axis] - place[axis] as f32));
            pile.radii += parts(body.radius / lattice);
            pile.masses += (f64::from(mass_of(scene, body.row)) * MASS_PARTS) as i64 as u128;
            self.members.push((body.row, number));
        }
    }
}
