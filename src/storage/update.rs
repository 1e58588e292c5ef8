//! What a feed sends to its replicas.

use super::archive::Archive;
use serde::{Deserialize, Serialize};
use std::any::Any;

/// The prefix of the tables of events.
pub(super) const EVENTS: &str = "events";

#[derive(Serialize, Deserialize)]
pub(super) struct Update<'a> {
    pub stamp: Stamp,
    /// Stands for this update and all that led to it.
    pub id: u64,
    #[serde(borrow)]
    pub base: Base<'a>,
    /// What differs from the base.
    #[serde(borrow)]
    pub archive: Archive<'a>,
}

/// Which feed an update is from, and how many that has made.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub feed: [u8; 8],
    pub serial: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Base<'a> {
    /// The update of this id.
    Update(u64),
    /// An empty battle with these rules.
    Rules { fingerprint: u64, toml: &'a str },
}

/// The records of each of a battle's tables as they were last sent, which the next update builds on.
#[derive(Default)]
pub(super) struct SentTables(Vec<Box<dyn Any + Send + Sync>>);

impl SentTables {
    pub fn get<T: 'static>(&self) -> &[T] {
        self.0.iter().find_map(|records| records.downcast_ref::<Vec<T>>()).map_or(&[], Vec::as_slice)
    }

    pub fn set<T: Send + Sync + 'static>(&mut self, records: Vec<T>) {
        self.0.retain(|held| !held.is::<Vec<T>>());
        self.0.push(Box::new(records));
    }

    pub fn take<T: 'static>(&mut self) -> Option<Vec<T>> {
        let place = self.0.iter().position(|held| held.is::<Vec<T>>())?;
        self.0.swap_remove(place).downcast().ok().map(|records| *records)
    }
}
