//! Bounds the work of separation in a pile-up.
//!
//! Bodies of one size class and layer lie on a lattice about a diameter wide. Where more than
//! [`CROWD`] share a square, they push and are pushed as one body at their centroid, weighted by their count.
//! The squares depend on nothing but radius and position, so neither do the pushes.

use crate::effects::Scene;
use crate::rules::Definition;
use crate::space::{Body, DiscList, Discs, Grid, Index, lattice_of};
use crate::state::{UnitId, category};
use crate::work::{Stopwatch, timed};
use glam::Vec2;
use hashbrown::HashMap;

const CROWD: usize = 16;
/// Sums are taken in whole parts of the lattice, so that their order does not matter.
const PARTS: f32 = 65_536.0;
const MASS_PARTS: f64 = 4096.0;

/// The bodies that push: every unit's own, or with crowds merged.
pub(crate) struct Pushers<'a> {
    pub index: &'a Index,
    /// The units' rows, then a row for each crowd.
    pub discs: Discs<'a>,
    /// The row of each unit that is in a crowd, and the row of its crowd.
    pub members: [&'a [u32]; 2],
    first_crowd: usize,
    crowds: &'a [Weight],
}

/// How hard a body pushes.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    pub count: f32,
    pub mass: f32,
    /// The lowest among a crowd's members.
    id: UnitId,
}

impl<'a> Pushers<'a> {
    pub fn unmerged(scene: Scene<'a>) -> Self {
        let (discs, first_crowd) = (scene.bodies.discs(), scene.bodies.x.len());
        Self { index: scene.index, discs, members: [&[]; 2], first_crowd, crowds: &[] }
    }

    /// What tells a body from another on its very point. A crowd's is no member's own.
    pub fn id(&self, scene: Scene<'_>, row: u32) -> UnitId {
        let crowd = (row as usize).checked_sub(self.first_crowd);
        crowd.map_or_else(
            || scene.bodies.id[row as usize],
            |crowd| UnitId::from_bits(self.crowds[crowd].id.index() as u64),
        )
    }

    #[inline(always)]
    pub fn weight(&self, scene: Scene<'_>, row: u32) -> Weight {
        match (row as usize).checked_sub(self.first_crowd) {
            Some(crowd) => self.crowds[crowd],
            None => Weight { count: 1.0, mass: mass_of(scene, row), id: UnitId::NONE },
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
    id: UnitId,
    /// Its row, if it is a crowd.
    row: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Crowds {
    places: HashMap<Square, u32>,
    piles: Vec<Pile>,
    /// The rows in overfull cells, each with its pile.
    piled: Vec<(u32, u32)>,
    members: [Vec<u32>; 2],
    /// The categories of `discs`, with members absent.
    merged: Vec<u32>,
    weights: Vec<Weight>,
    discs: DiscList,
    index: Index,
}

impl Crowds {
    pub fn merge<'a>(&'a mut self, scene: Scene<'a>, workers: &mut [impl AsMut<Stopwatch> + Send]) -> Pushers<'a> {
        self.weights.clear();
        self.members.iter_mut().for_each(Vec::clear);
        if scene.index.grids().any(|grid| grid.fullest_cell() > CROWD) {
            timed!(workers[0].as_mut(), Grid, self.find(scene));
        }
        if self.weights.is_empty() {
            return Pushers::unmerged(scene);
        }
        let (discs, members) = (self.discs.discs(), self.members.each_ref().map(Vec::as_slice));
        self.index.build(Discs { category: &self.merged, ..discs }, workers);
        Pushers { index: &self.index, discs, members, first_crowd: scene.bodies.x.len(), crowds: &self.weights }
    }

    fn find(&mut self, scene: Scene<'_>) {
        self.places.clear();
        self.piles.clear();
        self.piled.clear();
        scene.index.grids().filter(|grid| grid.fullest_cell() > CROWD).for_each(|grid| self.pile_up(scene, grid));
        let is_crowd = |pile: &Pile| pile.count as usize > CROWD;
        if !self.piles.iter().any(is_crowd) {
            return;
        }
        self.discs.copy_from(scene.bodies.discs());
        for pile in self.piles.iter_mut().filter(|pile| is_crowd(pile)) {
            pile.row = Some(self.discs.len() as u32);
            let lattice = f32::from_bits(pile.square.lattice_bits);
            let mean = |sum: u64| (sum / u64::from(pile.count)) as f32 / PARTS;
            let corner = Vec2::from(pile.square.place.map(|place| place as f32));
            let position = (corner + Vec2::from(pile.offsets.map(mean))) * lattice;
            self.discs.push(Body {
                position,
                radius: mean(pile.radii) * lattice,
                category: pile.square.category,
                row: 0,
            });
            let mass = ((pile.masses / u128::from(pile.count)) as f64 / MASS_PARTS) as f32;
            self.weights.push(Weight { count: pile.count as f32, mass, id: pile.id });
        }
        self.discs.pad();
        self.merged.clone_from(&self.discs.category);
        for &(row, pile) in &self.piled {
            if let Some(crowd) = self.piles[pile as usize].row {
                self.merged[row as usize] = 0;
                self.members[0].push(row);
                self.members[1].push(crowd);
            }
        }
    }

    /// A square lies wholly in one cell, so only overfull cells can hold a crowd.
    fn pile_up(&mut self, scene: Scene<'_>, grid: &Grid) {
        for body in grid.cells().filter(|cell| cell.len() > CROWD).flatten().map(|at| grid.body(at)) {
            let lattice = lattice_of(body.radius);
            let scaled = body.position / lattice;
            let place = scaled.to_array().map(|along| along as i32 - i32::from(along < along as i32 as f32));
            let category = body.category & (category::LAYERS | category::PINNED);
            let square = Square { place, lattice_bits: lattice.to_bits(), category };
            let id = scene.bodies.id[body.row as usize];
            let number = *self.places.entry(square).or_insert_with(|| {
                self.piles.push(Pile { square, count: 0, offsets: [0; 2], radii: 0, masses: 0, id, row: None });
                self.piles.len() as u32 - 1
            });
            let pile = &mut self.piles[number as usize];
            let parts = |share: f32| u64::from((share * PARTS) as u32);
            (pile.count, pile.id) = (pile.count + 1, pile.id.min(id));
            pile.offsets = [0, 1].map(|axis| pile.offsets[axis] + parts(scaled[axis] - place[axis] as f32));
            pile.radii += parts(body.radius / lattice);
            pile.masses += (f64::from(mass_of(scene, body.row)) * MASS_PARTS) as i64 as u128;
            self.piled.push((body.row, number));
        }
    }
}
