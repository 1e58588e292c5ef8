//! Moves a whole faction to new stat blocks after its upgrades have changed.

use super::Engine;
use crate::lanes::{gather, has_any, load, same, store};
use crate::rules::FactionId;
use crate::state::events::{EventKinds, Notice, UnitRef};
use crate::state::{Bodies, Reads, Split, State, column, flag};
use crate::unit::Settler;
use crate::work::share;
use wide::u32x8;

impl Engine {
    /// Each stat block is resolved once, however many units share it.
    pub fn renew_stat_blocks(&mut self, state: &mut State, faction: FactionId, workers: usize) {
        self.plan(state, workers);
        let facts = &mut state.facts;
        let mut is_held = vec![false; facts.stat_blocks.id_count()];
        state.units.read::<column::StatBlock>().iter().for_each(|&stat_block| is_held[stat_block as usize] = true);
        let (mut successors, mut alike) = (Vec::new(), Vec::new());
        for (old, is_held) in (0..).zip(is_held) {
            let (tables, key) = (&facts.rules.0, facts.stat_blocks.get(old).key());
            let upgraded = is_held && key.loadout.faction == faction;
            let new = if upgraded { facts.stat_blocks.find_or_resolve(tables, key.clone()) } else { old };
            successors.push(new);
            let is_alike = upgraded && facts.stat_blocks.get(old).acts_like(facts.stat_blocks.get(new), tables);
            alike.push(u32::from(is_alike));
        }
        share(&mut self.workers[..workers], state.units.borrow().rows().chunks(self.chunk_rows), |worker, mut rows| {
            let (Bodies { stat_block: stat_blocks, id, user_data, .. }, flags) =
                (&mut rows.bodies, &*rows.internals.flags);
            // Where only the numbers of hits change, a unit that picks its own fights needs nothing but the new stat block.
            let others = worker.scratch.marks.select(stat_blocks.len(), |at| {
                let (old, flags): (u32x8, _) = (load(stat_blocks, at), load(flags, at));
                let new = gather(&successors, old.as_array());
                let simple = has_any(flags, flag::SEEKS) & !has_any(flags, flag::TAUNTED);
                let done = simple & has_any(gather(&alike, old.as_array()), 1);
                store(stat_blocks, at, done.pick(new, old));
                if facts.subscribed.contains(EventKinds::STAT_CHANGES) {
                    let notice = |lane| Notice { unit: UnitRef { id: id[at + lane], user_data: user_data[at + lane] } };
                    worker.out.events.stat_changes.extend(done.lanes().map(notice));
                }
                !(done | same(new, old))
            });
            rows.internals.prefetch(facts, &rows.bodies, others.iter().map(|&at| at as usize), Reads::BUFFS);
            let mut settler = Settler { facts, rows: &mut rows, out: &mut worker.out };
            for at in others.iter().map(|&at| at as usize) {
                settler.adopt(at, successors[settler.rows.bodies.stat_block[at] as usize]);
            }
        });
    }
}
