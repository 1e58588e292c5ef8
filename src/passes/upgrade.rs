//! Moves a whole faction to new sheets after its upgrades have changed.

use super::{Engine, Settler};
use crate::rules::FactionId;
use crate::state::{Split, State, column};
use crate::work::share;

impl Engine {
    /// Each sheet is resolved once, however many units share it.
    pub fn renew_sheets(&mut self, state: &mut State, faction: FactionId, workers: usize) {
        self.plan(state, workers);
        let facts = &mut state.facts;
        let mut successors = vec![None; facts.sheets.id_count()];
        for &old in state.units.read::<column::Sheet>().iter() {
            successors[old as usize].get_or_insert_with(|| {
                let key = &facts.sheets.get(old).key;
                if key.loadout.faction == faction {
                    facts.sheets.find_or_resolve(&facts.rules.0, key.clone())
                } else {
                    old
                }
            });
        }
        share(&mut self.workers[..workers], state.units.borrow().rows().chunks(self.chunk_rows), |worker, mut rows| {
            let mut settler = Settler { facts, rows: &mut rows, out: &mut worker.out };
            for at in 0..settler.rows.len() {
                let old = settler.rows.bodies.sheet[at];
                successors[old as usize].filter(|&new| new != old).into_iter().for_each(|new| settler.adopt(at, new));
            }
        });
        self.finish_settling(state);
        self.follow_parents(state);
    }
}
