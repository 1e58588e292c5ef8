//! The damage pipeline. Every hit goes through it, whatever caused it.
//!
//! A chunk's hits are sorted by victim, their numbers gathered into lanes, mitigated eight at a
//! time, and applied in order. Absorbing depends on the victim's earlier hits but on no later
//! stage, so it is one ordered walk between two vector sweeps.

mod absorb;
mod apply;
pub(crate) mod delivery;
mod gather;
pub(crate) mod sorting;

mod entry;
pub(crate) mod explain;
mod kernel;
mod stages;

use self::sorting::{Key, Sorter};
use super::Chunk;
use crate::effects::Scene;
use crate::lanes::{pipelined, prefetch};
use crate::state::events::HitOutcome;
use crate::state::{Cause, DamageSource, Dealer, Dice, Hit, Reads, Split};
use entry::Entry;
use glam::Vec2;
use kernel::Lanes;

#[derive(Default)]
pub(crate) struct Batch {
    hits: Vec<Hit>,
    entries: Vec<Entry>,
    lanes: Lanes,
}

#[inline(never)]
pub(crate) fn resolve<'m>(
    chunk: &mut Chunk<'_, '_>,
    bins: impl Iterator<Item = &'m [Hit]>,
    batch: &mut Batch,
    sorter: &mut Sorter,
) {
    let (first, tuning) = (chunk.me.first, &chunk.scene.tables.tuning);
    batch.hits.clear();
    bins.for_each(|bin| batch.hits.extend_from_slice(bin));
    if batch.hits.is_empty() {
        return;
    }
    for hit in &batch.hits {
        prefetch(chunk.scene.bodies.id, hit.victim as usize);
        chunk.scene.facts.ids.prefetch(hit.dealer.id);
    }
    chunk.prefetch(
        batch.hits.iter().map(|hit| hit.victim as usize - first),
        Reads::POOLS | Reads::THREAT | Reads::NUMBERS,
    );
    chunk.scene.facts.stat_blocks.prefetch(batch.hits.iter().map(|hit| hit.dealer.stat_block), true);
    let order = sorter.order(&batch.hits, first..first + chunk.me.len(), &chunk.scene.facts.stat_blocks);
    let Batch { hits, entries, lanes } = batch;
    gather::gather(chunk.scene, hits, order, entries, lanes);
    let absorb = |lane, entry: &mut Entry, lanes: &mut Lanes| {
        let hit = &hits[entry.hit as usize];
        absorb::absorb(&mut chunk.actor(hit.victim as usize - first), hit, lane, entry, lanes);
    };
    stages::run(tuning, entries, lanes, absorb, |_, _, _| ());

    let ahead = |chunk: &Chunk<'_, '_>, entry: &Entry| apply::prefetch_for(chunk, &hits[entry.hit as usize]);
    let mut amounts = lanes.amount.iter();
    pipelined(chunk, entries, ahead, |chunk, entry| {
        apply::apply(chunk, &hits[entry.hit as usize], entry, amounts.next().copied().unwrap_or_default());
    });
}

impl Batch {
    /// What a weapon's swing deals to a victim's shields and health on its lowest roll, with no crit.
    pub fn least_damage(&mut self, scene: Scene<'_>, weapon: u32, dealer: Dealer, victim: u32) -> f32 {
        let def = &scene.tables.weapons[weapon as usize];
        let cause = Cause::new(dealer, DamageSource::Melee, Dice(0), Vec2::ZERO);
        let hit = scene.weapon_hit(def.damage, &cause, cause.dice, |roll| roll.least);
        let hits = [Hit { victim, can_crit: false, can_evade: false, ..hit }];
        gather::gather(scene, &hits, &[Key::default()], &mut self.entries, &mut self.lanes);
        stages::run(&scene.tables.tuning, &mut self.entries, &mut self.lanes, |_, _, _| (), |_, _, _| ());
        if self.entries[0].outcome == HitOutcome::Landed { self.lanes.amount[0] * def.hits as f32 } else { 0.0 }
    }
}
