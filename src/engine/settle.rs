//! The one routine in which ticks, commands and loads end. It leaves nothing pending.

use super::worker::Worker;
use super::{Engine, Hooks, roster};
use crate::limits::MAX_EFFECT_DEPTH;
use crate::passes::movement::advance;
use crate::state::{Split, State, column, flag};
use crate::unit::Settler;
use crate::work::{share, timed, zone};

/// Which units may be out of date.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// All take their step, and any may be due.
    Tick,
    /// Any unit's parent may have changed.
    Links,
    /// Those that a command or its mail has reached. To settle whole chunks would settle a unit sooner or later by how
    /// rows are shared out.
    Reached,
}

impl Engine {
    /// Each round sees to what the one before has caused. A unit dies once and summons are bounded, so the rounds end.
    pub fn settle(&mut self, state: &mut State, mut scope: Scope, mut hooks: Option<&mut (dyn Hooks + '_)>) {
        zone!("Settle");
        let (is_tick, mut generations) = (scope == Scope::Tick, 0);
        loop {
            if scope == Scope::Tick {
                self.step_and_settle_due(state);
            }
            self.settle_reached(state);
            self.gather_changes(state);
            self.follow_links(state, std::mem::replace(&mut scope, Scope::Reached) != Scope::Reached);

            if self.workers.iter().any(|worker| !worker.out.deaths.is_empty()) {
                self.plan(state, 1);
                if state.facts.rules.0.hits_query_space() {
                    self.index(state);
                }
                self.deliver(state, Scope::Reached, hooks.as_deref_mut());
                continue;
            }
            self.place_shots_and_zones(state);
            // A summons can die of its link at once, and summon in turn.
            generations += 1;
            if !(self.spawn_summons(state, generations <= MAX_EFFECT_DEPTH) || self.clear_corpses(state)) {
                break;
            }
        }
        for worker in &mut self.workers {
            state.tally = state.tally.plus(&std::mem::take(&mut worker.out.tally));
        }
        state.forget_unnamed();
        debug_assert_eq!(self.still_pending(state, is_tick), None);
    }

    /// Changes each unit in turn, for a command. A unit that is named twice is up to date the second time.
    pub fn edit(
        &mut self,
        state: &mut State,
        rows: impl IntoIterator<Item = usize>,
        mut edit: impl FnMut(&mut Settler<'_, '_>, usize),
    ) {
        let mut columns = state.units.borrow();
        let (facts, all, out) = (&mut state.facts, &mut columns.rows(), &mut self.workers[0].out);
        for row in rows {
            if !state.links.is_empty() {
                self.changed_parents.push(all.bodies.id[row]);
            }
            let mut settler = Settler { facts, rows: all, out };
            edit(&mut settler, row);
            settler.settle(row);
            out.resolve_new_blocks(facts, all);
        }
    }

    fn step_and_settle_due(&mut self, state: &mut State) {
        let mut columns = state.units.borrow();
        share(&mut self.workers[..self.active], columns.rows().chunks(self.chunk_rows), |worker, mut rows| {
            zone!("Settle chunk");
            let Worker { stopwatch, out, scratch } = worker;
            out.bodies_changed |= timed!(stopwatch, Movement, advance::advance(&mut rows, &state.facts));
            Settler { facts: &state.facts, rows: &mut rows, out }.settle_due(stopwatch, &mut scratch.marks);
        });
    }

    fn settle_reached(&mut self, state: &mut State) {
        if self.reached.is_empty() {
            return;
        }
        let mut reached = std::mem::take(&mut self.reached);
        reached.sort_unstable();
        reached.dedup();
        self.edit(state, reached.drain(..).map(|row| row as usize), |_, _| ());
        self.reached = reached;
    }

    /// Resolves the stat blocks that no unit had before, which cannot be shared out, and takes in what workers have
    /// noted. Which blocks are new is no part of the state, so those units' events are collected with the others.
    pub(super) fn gather_changes(&mut self, state: &mut State) {
        for Worker { stopwatch, out, .. } in &mut self.workers {
            if !out.unresolved.is_empty() {
                timed!(
                    stopwatch,
                    Modifiers,
                    out.resolve_new_blocks(&mut state.facts, &mut state.units.borrow().rows())
                );
            }
            self.indexed &= !std::mem::take(&mut out.bodies_changed);
            state.recheck_targets |= std::mem::take(&mut out.recheck_targets);
        }
        self.collect_events(&state.facts);
    }

    fn place_shots_and_zones(&mut self, state: &mut State) {
        for out in self.workers.iter_mut().map(|worker| &mut worker.out) {
            state.zones.append(&mut out.zones);
            for (shot, flight) in out.launched.drain(..) {
                let page = shot.id as usize % state.shots.len();
                state.shots[page].push(shot, flight);
            }
        }
    }

    /// Returns whether there were any.
    fn clear_corpses(&mut self, state: &mut State) -> bool {
        let mut corpses = self.take_all(|out| &mut out.corpses);
        let any = !corpses.is_empty();
        if any {
            // The order of despawns decides later ids.
            corpses.sort_unstable();
            roster::despawn(self, state, &corpses, 1);
            corpses.clear();
        }
        // An orphan may have come to its end meanwhile.
        corpses.append(&mut self.workers[0].out.corpses);
        self.workers[0].out.corpses = corpses;
        any
    }

    /// What a snapshot or a save would lose.
    fn still_pending(&self, state: &State, is_tick: bool) -> Option<&'static str> {
        /// A debug build looks at every unit after a command only in a battle this small.
        const FEW: usize = 512;
        let in_outboxes = self.workers.iter().find_map(|worker| worker.out.still_pending());
        let has_stale = || state.units.read::<column::Flags>().iter().any(|flags| flags & flag::STALE != 0);
        in_outboxes
            .or((!self.reached.is_empty() || !self.changed_parents.is_empty()).then_some("units to settle"))
            .or(((is_tick || state.units.len() <= FEW) && has_stale()).then_some("a stale unit"))
    }
}
