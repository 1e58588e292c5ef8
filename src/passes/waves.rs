//! Delivers the mail. What one wave causes, such as thorns and leech, is the mail of the next.

use super::engine::Worker;
use super::{Chunk, Engine, Hooks, Outbox, Scene, damage, grants};
use crate::state::{Delivery, Rows, Split, State};
use crate::work::{share, timed, zone};

/// Fewer letters than this are quicker to deliver than to share out.
const WORTH_SHARING: usize = 256;

impl Engine {
    /// Effects nest to a fixed depth, a unit dies once, and a chained proc rests for the tick, so the waves end.
    pub fn resolve(&mut self, state: &mut State, mut hooks: Option<&mut (dyn Hooks + '_)>) {
        loop {
            self.charge_budget(state);
            for Outbox { fallen, mail, .. } in self.workers.iter_mut().map(|worker| &mut worker.out) {
                let letters = fallen
                    .drain(..)
                    .filter_map(|(id, letter)| Some(Delivery { target: state.facts.ids.row(id)? as u32, ..letter }));
                letters.for_each(|letter| mail.deliveries.post(letter));
            }
            let letters: usize = self.workers.iter().map(|worker| worker.out.mail.len()).sum();
            if letters == 0 {
                return;
            }
            zone!("Wave");
            self.workers
                .iter_mut()
                .zip(&mut self.inboxes)
                .for_each(|(worker, inbox)| std::mem::swap(&mut worker.out.mail, inbox));
            match hooks.as_deref_mut() {
                Some(hooks) => self.hooked_wave(state, hooks, letters),
                None => self.wave(state, letters),
            }
            self.collect_events(&state.facts);
        }
    }

    pub(super) fn wave(&mut self, state: &mut State, letters: usize) {
        let mut columns = state.units.borrow();
        let Rows { bodies, selves } = columns.rows();
        let (scene, inboxes) = (Scene::new(&state.facts, &bodies, &self.index, &self.intel), &self.inboxes);
        let workers = &mut self.workers[..if letters < WORTH_SHARING { 1 } else { self.active }];
        let chunks = selves
            .chunks(self.chunk_rows)
            .enumerate()
            .filter(|&(number, _)| inboxes.iter().any(|inbox| inbox.is_for(number)));
        share(workers, chunks, |worker, (number, mut me)| {
            zone!("Wave chunk");
            let Worker { stopwatch, out, scratch } = worker;
            let chunk = &mut Chunk { scene, me: &mut me, out };
            timed!(
                stopwatch,
                Damage,
                damage::resolve(chunk, inboxes.iter().map(|inbox| inbox.hits.for_chunk(number)), scratch)
            );
            timed!(stopwatch, Grants, {
                grants::deliver(chunk, inboxes.iter().map(|inbox| inbox.deliveries.for_chunk(number)), scratch);
                grants::broadcast(chunk, inboxes, number, scratch);
            });
        });
        for inbox in &mut self.inboxes {
            self.reached.iter_mut().enumerate().for_each(|(number, reached)| *reached |= inbox.is_for(number));
            inbox.clear();
        }
    }
}
