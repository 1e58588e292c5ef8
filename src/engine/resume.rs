//! Takes up a state that has been loaded, or put back.

use super::{Engine, Scope};
use crate::state::events::{EventKinds, Events};
use crate::state::{Split, State, column, flag};
use crate::unit::{Former, Settler, still_to_come};
use crate::work::share;

impl Engine {
    /// Works out all that a save leaves out, and settles. It must have been planned. `formers` go by stat block.
    pub fn resume(&mut self, state: &mut State, formers: &[Former], same_rules: bool) {
        let (len, facts) = (state.units.len(), &mut state.facts);
        facts.hosted = state.units.read::<column::Flags>().iter().filter(|&flags| flags & flag::HOSTED != 0).count();
        state.zones.iter_mut().for_each(|zone| zone.next_pulse = still_to_come(zone.next_pulse, zone.ends, facts));
        // Targets and shots look their rows up on the next tick.
        state.rows_moved = true;

        let mut columns = state.units.borrow();

        share(&mut self.workers[..self.active], columns.rows().chunks(self.chunk_rows), |worker, mut rows| {
            let first = rows.bodies.first;
            for at in 0..rows.len().min(len.saturating_sub(first)) {
                let saved = rows.bodies.stat_block[at] as usize;
                let (former, mut settler) = (&formers[saved], Settler { facts, rows: &mut rows, out: &mut worker.out });
                settler.tidy_loaded(at, former);
                match settler.find_stat_block(at) {
                    Some(stat_block) => settler.resume(at, stat_block, former, same_rules),
                    None => worker.scratch.left_over.push((first + at, saved)),
                }
            }
        });
        // Under other rules, some need a stat block that the save did not have.
        let rows = &mut columns.rows();
        for worker in &mut self.workers {
            for (row, saved) in worker.scratch.left_over.drain(..) {
                let (former, key) = (&formers[saved], Settler { facts, rows, out: &mut worker.out }.key(row));
                let stat_block = facts.stat_blocks.find_or_resolve(&facts.rules.0, key);
                Settler { facts, rows, out: &mut worker.out }.resume(row, stat_block, former, same_rules);
            }
        }
        drop(columns);
        self.open_budget(state, false);
        self.settle(state, if same_rules { Scope::Reached } else { Scope::Links }, None);
    }

    /// Goes on with another state, which had these events.
    pub fn replace_state(&mut self, pending: &Events, published: &Events, subscribed: EventKinds) {
        self.indexed = false;
        self.pending.replace(pending, subscribed);
        self.published.replace(published, subscribed);
        self.departures.iter_mut().for_each(Vec::clear);
    }
}
