//! Shows each wave of hits to the host, before and after.

use super::{Engine, PendingHit};
use crate::state::events::{self, EventKinds};
use crate::state::{Message, State, column};

/// The host's side of a wave.
pub(crate) trait Hooks: Send {
    fn before(&mut self, state: &State, hits: &mut [PendingHit]);

    fn after(&mut self, state: &State, hits: &[events::Hit]);
}

#[derive(Default)]
pub(crate) struct HookMemory(Vec<PendingHit>);

impl Engine {
    pub(crate) fn hooked_wave(&mut self, state: &mut State, hooks: &mut (dyn Hooks + '_), messages: usize) {
        let pending = &mut self.hook_memory.0;
        let ids = state.units.read::<column::Id>();
        pending.clear();
        for inbox in &mut self.inboxes {
            pending.extend(inbox.hits.all().map(|&hit| PendingHit {
                hit,
                victim: ids[hit.victim as usize],
                place: 0,
                rules: state.facts.rules.clone(),
            }));
            inbox.hits.clear();
        }
        drop(ids);
        if pending.is_empty() {
            return self.wave(&state.facts, &mut state.units.borrow().rows(), messages);
        }
        pending.sort_unstable_by(|a, b| {
            a.victim.cmp(&b.victim).then_with(|| a.hit.precedence(&b.hit, &state.facts.stat_blocks))
        });
        pending.iter_mut().enumerate().for_each(|(place, pending)| pending.place = place);
        hooks.before(state, pending);
        pending.iter().for_each(|pending| self.inboxes[0].hits.post(pending.hit));

        // The after-hooks read the wave's events, whether or not the host wants them published.
        let (subscribed, start) = (state.facts.subscribed, self.pending.hits.len());
        state.facts.subscribed |= EventKinds::HITS;
        self.wave(&state.facts, &mut state.units.borrow().rows(), messages);
        state.facts.subscribed = subscribed;
        hooks.after(state, &self.pending.hits[start..]);
        if !subscribed.contains(EventKinds::HITS) {
            self.pending.hits.truncate(start);
        }
    }
}
