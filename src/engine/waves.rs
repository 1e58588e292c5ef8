//! Delivers the mail. What one wave causes, such as thorns and leech, is the mail of the next.

use super::worker::Worker;
use super::{Engine, Hooks, Scope};
use crate::effects::Scene;
use crate::passes::Chunk;
use crate::passes::damage::{self, delivery};
use crate::state::{Delivery, Facts, Mail, Outbox, Rows, Shots, Split, State};
use crate::work::{share, timed, zone};

/// Fewer messages than this are quicker to deliver than to share out.
const WORTH_SHARING: usize = 32;

impl Engine {
    /// Effects nest to a fixed depth, a unit dies once, and a chained proc rests for the tick, so the waves end.
    pub fn deliver(&mut self, state: &mut State, scope: Scope, hooks: Option<&mut (dyn Hooks + '_)>) {
        let mut waves = 0;
        let mut next = |engine: &mut Self, facts: &Facts, shots: &mut [Shots]| {
            let waiting = engine.send_mail(facts, shots).inspect(|_| waves += 1)?;
            if scope == Scope::Reached {
                engine.reached.extend(engine.inboxes.iter().flat_map(Mail::rows));
            }
            Some(waiting)
        };
        let mut waiting = next(self, &state.facts, &mut state.shots);
        if let Some(hooks) = hooks {
            while let Some(messages) = waiting {
                self.hooked_wave(state, hooks, messages);
                waiting = next(self, &state.facts, &mut state.shots);
            }
        } else if waiting.is_some() {
            // Hooks read the columns between waves. Without any, one borrow serves all, which a small battle notices.
            let mut columns = state.units.borrow();
            while let Some(messages) = waiting {
                self.wave(&state.facts, &mut columns.rows(), messages);
                waiting = next(self, &state.facts, &mut state.shots);
            }
        }
        // The first wave is the largest, so only one set of bins need ever grow to its size.
        if waves % 2 == 1 {
            self.swap_bins();
        }
    }

    /// Moves what was posted to the inboxes. Returns how many messages that is, if any.
    fn send_mail(&mut self, facts: &Facts, shots: &mut [Shots]) -> Option<usize> {
        self.charge_budget(facts.now, shots);
        for Outbox { deaths, mail, .. } in self.workers.iter_mut().map(|worker| &mut worker.out) {
            let messages = deaths
                .drain(..)
                .filter_map(|(id, message)| Some(Delivery { target: facts.ids.row(id)? as u32, ..message }));
            messages.for_each(|message| mail.deliveries.post(message));
        }
        let messages: usize = self.workers.iter().map(|worker| worker.out.mail.len()).sum();
        (messages > 0).then(|| self.swap_bins()).map(|()| messages)
    }

    fn swap_bins(&mut self) {
        let pairs = self.workers.iter_mut().zip(&mut self.inboxes);
        pairs.for_each(|(worker, inbox)| std::mem::swap(&mut worker.out.mail, inbox));
    }

    pub(crate) fn wave(&mut self, facts: &Facts, Rows { bodies, internals }: &mut Rows<'_>, messages: usize) {
        zone!("Wave");
        let (scene, inboxes) = (Scene::new(facts, bodies, &self.index, &self.survey), &self.inboxes);
        let workers = &mut self.workers[..if messages < WORTH_SHARING { 1 } else { self.active }];
        let chunks = internals
            .reborrow()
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
                damage::resolve(
                    chunk,
                    inboxes.iter().flat_map(|inbox| inbox.hits.for_chunk(number)),
                    &mut scratch.batch,
                    &mut scratch.sorter
                )
            );
            timed!(stopwatch, Grants, {
                delivery::deliver(
                    chunk,
                    inboxes.iter().flat_map(|inbox| inbox.deliveries.for_chunk(number)),
                    &mut scratch.grants,
                    &mut scratch.sorter,
                );
                delivery::broadcast(chunk, inboxes, number, &mut scratch.grants);
            });
        });
        self.inboxes.iter_mut().for_each(Mail::clear);
        self.collect_events(facts);
    }
}
