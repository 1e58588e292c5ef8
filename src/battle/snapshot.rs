//! Copies of a battle in memory, for rollback.

use super::replay::Bookmark;
use super::{Battle, Error};
use crate::state::State;
use crate::state::events::{EventKinds, Events};

/// A battle at one moment: all that decides its future, with its rules, its tally and its events.
///
/// The default is empty. Refill one with [`Battle::snapshot_into`], which reuses its memory.
#[derive(Default)]
pub struct Snapshot {
    state: Option<Box<State>>,

    pending: Events,
    published: Events,
    bookmark: Option<Bookmark>,
}

impl Snapshot {
    /// The tick that it was taken after, unless it is empty.
    pub fn tick(&self) -> Option<u32> {
        self.state.as_ref().map(|state| state.facts.now)
    }
}

impl Battle {
    /// A new snapshot.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Replaces what a snapshot holds.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        let subscribed = self.state.facts.subscribed;
        let state = snapshot.state.get_or_insert_with(|| State::new(self.rules().clone(), 0, subscribed).into());
        let worthwhile = self.engine.is_worth_sharing(self.unit_count());
        self.pool.run_if(worthwhile, |workers| state.copy_from(&self.state, workers));
        snapshot.pending.replace(&self.engine.pending, EventKinds::all());
        snapshot.published.replace(&self.engine.published, EventKinds::all());
        snapshot.bookmark = self.bookmark();
    }

    /// Returns to a snapshot, which may be of another battle. Threads, hooks and subscriptions stay as they are.
    pub fn rollback(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let (then, subscribed) = (snapshot.state.as_ref().ok_or(Error::EmptySnapshot)?, self.state.facts.subscribed);
        self.pool.run_if(self.engine.is_worth_sharing(then.units.len()), |workers| self.state.copy_from(then, workers));
        self.engine.indexed = false;
        self.engine.pending.replace(&snapshot.pending, subscribed);
        self.engine.published.replace(&snapshot.published, subscribed);

        self.record_return(snapshot.bookmark.as_ref());
        Ok(())
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
