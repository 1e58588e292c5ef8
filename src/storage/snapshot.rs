//! Copies of a battle in memory, for rollback.

use super::replay::Bookmark;
use super::save::Save;
use crate::battle::{Battle, Error};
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
        self.with_workers(self.unit_count(), |workers| state.copy_from(&self.state, workers));
        snapshot.pending.replace(&self.engine.pending, EventKinds::all());
        snapshot.published.replace(&self.engine.published, EventKinds::all());
        snapshot.bookmark = self.bookmark();
    }

    /// Returns to a snapshot, which may be of another battle. Threads, hooks and subscriptions stay as they are.
    pub fn rollback(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let (then, subscribed) = (snapshot.state.as_ref().ok_or(Error::EmptySnapshot)?, self.state.facts.subscribed);
        if then.is_replica {
            // It lacks much that a tick needs, which a load works out.
            let save = Save::of(then, [&snapshot.pending, &snapshot.published], 1);
            self.become_saved(&save, then.facts.rules.clone())
                .map_err(|error| Error::InvalidSnapshot(error.to_string()))?;
        } else {
            let Self { state, engine, pool, .. } = self;
            pool.run_if(engine.is_worth_sharing(then.units.len()), |workers| state.copy_from(then, workers));
            engine.replace_state(&snapshot.pending, &snapshot.published, subscribed);
        }

        self.engine.note_return();
        self.record_return(snapshot.bookmark.as_ref());
        Ok(())
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
