//! The passes of a tick. [`tick`] lists them in order.
//!
//! A pass sweeps a chunk of rows with vectors, and marks the few units that need individual
//! attention. Workers write only their own chunk's rows and their own outbox.

mod actions;
mod aftermath;
mod agenda;
mod auras;
mod blocking;
mod budget;
mod claims;
mod crowds;
mod damage;
mod effects;
mod engine;
mod grants;
mod intel;
mod links;
mod movement;
#[cfg(feature = "tracy")]
mod plots;
mod procs;
mod projectiles;
mod regeneration;
mod reorder;
mod roster;
mod rotation;
mod seeker;
mod separation;
mod settle;
mod sorting;
mod steering;
mod targeting;
mod tick;
mod unit;
mod upgrade;
mod upkeep;
mod warming;
mod waves;
mod weapons;

pub(crate) use claims::FireCheck;
pub use claims::LineOfFire;
pub(crate) use damage::Hooks;
pub use damage::PendingHit;
pub(crate) use engine::Engine;
pub(crate) use intel::Intel;
pub(crate) use roster::{Recruit, despawn, spawn};
pub(crate) use seeker::{is_in_sight, is_watched};
pub(crate) use settle::Settler;
pub(crate) use steering::drive;
pub(crate) use unit::Actor;
pub use unit::{CastRefusal, CastStart};

use crate::lanes;
use crate::rules::tables::Tables;
use crate::space::Index;
use crate::state::events::Events;
use crate::state::{ActiveZone, Bodies, Delivery, Facts, Flight, Mail, Selves, Sheet, Shot, Summons, Tally, UnitId};

/// The battle as every unit sees it during a pass.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub facts: &'a Facts,
    pub tables: &'a Tables,
    pub bodies: &'a Bodies<'a>,
    pub index: &'a Index,
    pub intel: &'a Intel,
}

impl<'a> Scene<'a> {
    pub fn new(facts: &'a Facts, bodies: &'a Bodies<'a>, index: &'a Index, intel: &'a Intel) -> Self {
        Self { facts, tables: &facts.rules.0, bodies, index, intel }
    }

    #[inline(always)]
    pub fn sheet(&self, row: u32) -> &'a Sheet {
        self.facts.sheets.get(self.bodies.sheet[row as usize])
    }
}

/// One chunk of rows in a worker's hands.
pub(crate) struct Chunk<'a, 's> {
    pub scene: Scene<'a>,
    pub me: &'a mut Selves<'s>,
    pub out: &'a mut Outbox,
}

impl<'s> Chunk<'_, 's> {
    /// Visits units by their rows in this chunk, asking for each one's memory a few visits ahead.
    #[inline(always)]
    pub fn visit(
        &mut self,
        rows: &[u32],
        warm: impl Fn(&Bodies<'_>, usize, &Selves<'_>, usize),
        mut visit: impl FnMut(&mut Actor<'_, 's>),
    ) {
        let ahead = |chunk: &Self, &at: &u32| {
            let row = chunk.me.first + at as usize;
            lanes::warm(chunk.scene.bodies.sheet, row);
            warm(chunk.scene.bodies, row, chunk.me, at as usize);
        };
        lanes::pipelined(self, rows, ahead, |chunk, &at| visit(&mut chunk.actor(at as usize)));
    }

    /// The unit at a row of this chunk.
    #[inline(always)]
    pub fn actor(&mut self, at: usize) -> Actor<'_, 's> {
        Actor::new(self.scene.facts, self.scene.bodies, self.me, self.out, at)
    }
}

/// All that a worker produces besides changes to its own rows.
#[derive(Default)]
pub(crate) struct Outbox {
    pub mail: Mail,
    /// What a hit grants its own victim lands in the same wave, so it skips the mail.
    pub victim: Option<u32>,
    pub for_victims: Vec<Delivery>,
    /// Deaths that something follows from. They are posted with the next wave, whenever that is.
    pub fallen: Vec<(UnitId, Delivery)>,
    pub launched: Vec<(Shot, Flight)>,
    pub claims: Vec<LineOfFire>,
    pub zones: Vec<ActiveZone>,
    pub summons: Vec<Summons>,
    pub events: Events,
    pub tally: Tally,
    /// What it has done in this phase besides posting mail, and the most that all workers may do.
    pub work: usize,
    pub allowance: usize,
    /// Rows that need a sheet that no unit has had yet.
    pub sheetless: Vec<u32>,
    pub corpses: Vec<UnitId>,
    pub bodies_changed: bool,
    pub doubt_targets: bool,
}

impl Outbox {
    #[inline(always)]
    pub fn deliver(&mut self, delivery: Delivery) {
        if Some(delivery.target) == self.victim {
            self.for_victims.push(delivery)
        } else if self.spend(0) {
            self.mail.deliveries.post(delivery)
        }
    }
}
