//! The numbers that a faction knows shots and zones by. Their own ids would give away the seed.

use crate::state::State;
use hashbrown::HashMap;

/// What an audience knows a shot or a zone as.
pub(super) struct Alias {
    pub number: u64,
    /// Whether it has heard of the start, and so is owed the end wherever that comes.
    pub begun: bool,
}

#[derive(Default)]
pub(super) struct Aliases {
    by_id: HashMap<u64, Alias>,
    given: u64,
}

impl Aliases {
    pub fn of(&mut self, id: u64) -> &mut Alias {
        self.by_id.entry(id).or_insert_with(|| {
            self.given += 1;
            Alias { number: self.given, begun: false }
        })
    }

    pub fn has_begun(&self, id: u64) -> bool {
        self.by_id.get(&id).is_some_and(|alias| alias.begun)
    }

    /// Now and then, forgets those that are over.
    pub fn prune(&mut self, state: &State) {
        const SLACK: usize = 1024;
        let shots = state.shots.iter().flat_map(|page| &page.shots).map(|shot| shot.id);
        let live = shots.chain(state.zones.iter().map(|zone| zone.id));
        if self.by_id.len() > SLACK && self.by_id.len() > 2 * live.clone().count() + SLACK {
            self.by_id = live.filter_map(|id| self.by_id.remove_entry(&id)).collect();
        }
    }
}
