//! Recordings of battles.

mod journal;
mod playback;

pub(super) use journal::Bookmark;
pub use playback::{Playback, PlaybackError};

use super::LoadError;
use super::envelope::{Format, open, seal};
use crate::battle::{Command, SIMULATION_VERSION, Veto};
use crate::rules::Rules;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A recorded battle: its rules, every command, each tick's checksum, and keyframes to seek by.
#[derive(Clone)]
pub struct Replay {
    simulation_version: u32,
    /// Each rule set that it has run by.
    rules: Vec<Rules>,
    /// The first is a keyframe.
    entries: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Entry {
    Command(Command),
    /// It has `vetoes` if there was a fire hook. Even one that vetoes nothing has a bearing on the order of events.
    Tick {
        tick: u32,
        checksum: u64,
        vetoes: Option<Vec<Veto>>,
    },
    Keyframe(Keyframe),
}

#[derive(Clone, Serialize, Deserialize)]
struct Keyframe {
    tick: u32,
    /// A place among the replay's rules.
    rules: usize,
    /// Whether the battle came here other than by the entries before, as by a load.
    jump: bool,
    #[serde(with = "serde_bytes")]
    save: Vec<u8>,
}

impl Entry {
    fn tick(&self) -> Option<u32> {
        match *self {
            Self::Command(_) => None,
            Self::Tick { tick, .. } | Self::Keyframe(Keyframe { tick, .. }) => Some(tick),
        }
    }
}

impl Replay {
    /// The replay as bytes that any machine and any later release can read.
    pub fn to_bytes(&self) -> Vec<u8> {
        // Rules are stored as their file, whose format lasts.
        let files: Vec<_> = self.rules.iter().map(Rules::to_toml).collect();
        seal(Format::Replay, &(self.simulation_version, files, &self.entries))
    }

    /// The inverse of [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let (simulation_version, files, entries): (_, Vec<_>, _) =
            postcard::from_bytes(open(Format::Replay, bytes)?.body)?;
        let rules = files.into_iter().map(Rules::from_own_toml).collect::<Result<_, _>>()?;
        Ok(Self { simulation_version, rules, entries })
    }

    /// The battle's tick when the recording began, and when it ended.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        let ticks = || self.entries.iter().filter_map(Entry::tick);
        ticks().next().unwrap_or(0)..=ticks().next_back().unwrap_or(0)
    }

    /// The [`SIMULATION_VERSION`] that recorded it.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// Whether this release plays it bit for bit. If not, a [`Playback`] drifts from what happened, checks nothing,
    /// and is put right at each keyframe.
    pub fn is_exact(&self) -> bool {
        self.simulation_version == SIMULATION_VERSION
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Replay");
        fields.field("ticks", &self.ticks()).field("simulation_version", &self.simulation_version);
        fields.finish_non_exhaustive()
    }
}
