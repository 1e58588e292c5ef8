//! The damage pipeline. Every hit goes through it, whatever caused it.
//!
//! A chunk's hits are sorted by victim, their numbers gathered into lanes, mitigated eight at a
//! time, and applied in order. Absorbing depends on the victim's earlier hits but on no later
//! stage, so it is one ordered walk between two vector sweeps.

mod absorb;
mod apply;
mod explain;
mod gather;
mod hooks;
mod kernel;

pub(super) use hooks::HookMemory;
pub(crate) use hooks::Hooks;
pub use hooks::PendingHit;

use super::engine::Scratch;
use super::sorting::Key;
use super::{Chunk, Scene};
use crate::lanes::{pipelined, warm};
use crate::rules::tables::Tuning;
use crate::state::events::HitOutcome;
use crate::state::{Cause, DamageSource, Dealer, Dice, Hit, Split};
use glam::Vec2;
use kernel::Lanes;
use std::ops::Range;

/// One hit on its way through the pipeline. Its first part has the lane of the same number.
struct Entry {
    /// Its place among the unsorted hits.
    hit: u32,
    outcome: HitOutcome,
    crit: bool,
    /// Whether anything could absorb it.
    shielded: bool,
    absorbed: f32,
    other_parts: Range<u32>,
}

#[derive(Default)]
pub(super) struct Batch {
    hits: Vec<Hit>,
    entries: Vec<Entry>,
    lanes: Lanes,
}

#[inline(never)]
pub(super) fn resolve<'m>(chunk: &mut Chunk<'_, '_>, bins: impl Iterator<Item = &'m [Hit]>, scratch: &mut Scratch) {
    let (Scratch { batch, sorter, .. }, first, tuning) = (scratch, chunk.me.first, &chunk.scene.tables.tuning);
    batch.hits.clear();
    bins.for_each(|bin| batch.hits.extend_from_slice(bin));
    if batch.hits.is_empty() {
        return;
    }
    for hit in &batch.hits {
        warm(chunk.scene.bodies.sheet, hit.victim as usize);
        warm(chunk.scene.bodies.id, hit.victim as usize);
        chunk.scene.facts.ids.warm(hit.dealer.id);
    }
    chunk.scene.warm_sheets(
        batch.hits.iter().flat_map(|hit| [chunk.scene.bodies.sheet[hit.victim as usize], hit.dealer.sheet]),
    );
    chunk.me.warm_victims(chunk.scene.tables, batch.hits.iter().map(|hit| hit.victim as usize - first));
    let order = sorter.order(&batch.hits, first..first + chunk.me.len(), &chunk.scene.facts.sheets);
    let Batch { hits, entries, lanes } = batch;
    gather::gather(chunk.scene, hits, order, entries, lanes);
    mitigate(tuning, entries, lanes, |lane, entry, lanes| {
        let hit = &hits[entry.hit as usize];
        absorb::absorb(&mut chunk.actor(hit.victim as usize - first), hit, lane, entry, lanes);
    });

    let ahead = |chunk: &Chunk<'_, '_>, entry: &Entry| apply::warm_up(chunk, &hits[entry.hit as usize]);
    let mut amounts = lanes.amount.iter();
    pipelined(chunk, entries, ahead, |chunk, entry| {
        apply::apply(chunk, &hits[entry.hit as usize], entry, amounts.next().copied().unwrap_or_default());
    });
}

/// Leaves in each hit's first lane what the hit takes from health.
#[inline(always)]
fn mitigate(
    tuning: &Tuning,
    entries: &mut [Entry],
    lanes: &mut Lanes,
    mut absorb: impl FnMut(usize, &mut Entry, &mut Lanes),
) {
    lanes.amplify_and_resist(tuning);
    let has_parts = lanes.len() > entries.len();
    if has_parts {
        entries.iter().enumerate().for_each(|(lane, entry)| lanes.sum_unmitigated(lane, &entry.other_parts));
    }
    lanes.mitigate(tuning, &tuning.before_absorb);
    entries
        .iter_mut()
        .enumerate()
        .filter(|(_, entry)| entry.shielded)
        .for_each(|(lane, entry)| absorb(lane, entry, lanes));
    lanes.mitigate(tuning, &tuning.after_absorb);
    if has_parts {
        entries.iter().enumerate().for_each(|(lane, entry)| lanes.amount[lane] = lanes.total(lane, &entry.other_parts));
    }
    lanes.round(tuning);
}

impl Batch {
    /// What a weapon's swing deals to a victim's shields and health on its lowest roll, with no crit.
    pub fn least_damage(&mut self, scene: Scene<'_>, weapon: u32, dealer: Dealer, victim: u32) -> f32 {
        let def = &scene.tables.weapons[weapon as usize];
        let cause = Cause::new(dealer, DamageSource::Melee, Dice(0), Vec2::ZERO);
        let hit = scene.weapon_hit(def.damage, &cause, cause.dice, |roll| roll.least);
        let hits = [Hit { victim, can_crit: false, can_evade: false, ..hit }];
        gather::gather(scene, &hits, &[Key::default()], &mut self.entries, &mut self.lanes);
        mitigate(&scene.tables.tuning, &mut self.entries, &mut self.lanes, |_, _, _| ());
        if self.entries[0].outcome == HitOutcome::Landed { self.lanes.amount[0] * def.hits as f32 } else { 0.0 }
    }
}
