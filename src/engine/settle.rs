//! Leaves a battle with nothing pending.

use super::worker::Worker;
use super::{Engine, Hooks};
use crate::passes::movement::advance;
use crate::state::{Split, State, column};
use crate::unit::Settler;
use crate::work::{share, timed, zone};

impl Engine {
    pub(crate) fn settle(&mut self, state: &mut State) {
        zone!("Settle");
        share(
            &mut self.workers[..self.active],
            state.units.borrow().rows().chunks(self.chunk_rows),
            |worker, mut rows| {
                zone!("Settle chunk");
                let Worker { stopwatch, out, scratch } = worker;
                out.bodies_changed |= timed!(stopwatch, Movement, advance::advance(&mut rows, &state.facts));
                Settler { facts: &state.facts, rows: &mut rows, out }.visit_due(stopwatch, &mut scratch.marks);
            },
        );
        self.finish_settling(state);
        self.follow_parents(state);
    }

    /// Delivers a command's mail, and settles the units that it has reached or that have `acted`, then their
    /// descendants. To settle whole chunks would settle a unit sooner or later by how rows are shared out.
    pub fn deliver_and_settle(&mut self, state: &mut State, acted: &[usize], hooks: Option<&mut (dyn Hooks + '_)>) {
        self.receivers = Some(acted.iter().map(|&row| row as u32).collect());
        self.resolve(state, hooks);
        let mut reached = self.receivers.take().unwrap_or_default();
        reached.sort_unstable();
        reached.dedup();
        let mut columns = state.units.borrow();
        let mut settler = Settler { facts: &state.facts, rows: &mut columns.rows(), out: &mut self.workers[0].out };
        reached.iter().for_each(|&row| settler.settle(row as usize));
        let parents = reached.iter().filter(|_| !state.links.of_child.is_empty());
        let parents: Vec<_> = parents.map(|&row| settler.rows.bodies.id[row as usize]).collect();
        drop(columns);
        self.finish_settling(state);
        self.follow_changed(state, &parents);
    }

    /// Resolves the stat blocks that no unit had before, which cannot be shared out. Which those are is no part of the
    /// state, so their events are collected together with the others.
    pub fn finish_settling(&mut self, state: &mut State) {
        for Worker { stopwatch, out, .. } in self.workers.iter_mut().filter(|worker| !worker.out.unresolved.is_empty())
        {
            timed!(stopwatch, Modifiers, out.resolve_new_blocks(&mut state.facts, &mut state.units.borrow().rows()));
        }
        self.collect_events(&state.facts);
        self.indexed &=
            !self.workers.iter_mut().fold(false, |any, worker| any | std::mem::take(&mut worker.out.bodies_changed));
        state.recheck_targets |=
            self.workers.iter_mut().fold(false, |any, worker| any | std::mem::take(&mut worker.out.recheck_targets));
    }

    /// Frees the stat blocks that nothing names. No mail may be waiting, since messages name stat blocks too.
    pub(crate) fn collect_stat_blocks(&mut self, state: &mut State) {
        if state.facts.stat_blocks.wants_collecting(state.units.len()) {
            let (stat_blocks, buffs) =
                (state.units.read::<column::StatBlock>(), state.units.read::<column::ActiveBuffs>());
            let of_buffs = buffs.iter().flat_map(|buffs| buffs.iter()).map(|buff| buff.dealer.stat_block);
            let of_shots = state.shots.iter().flat_map(|page| &page.shots).map(|shot| shot.dealer.stat_block);
            state.facts.stat_blocks.collect(
                stat_blocks
                    .iter()
                    .copied()
                    .chain(of_buffs)
                    .chain(of_shots)
                    .chain(state.zones.iter().map(|zone| zone.cause.dealer.stat_block)),
            );
        }
    }
}
