//! Copies of a battle: snapshots, saves, replays and replicas, with their formats and migrations.

mod archive;
mod codec;
mod commands;
mod envelope;
mod error;
mod feed;
mod load;
mod moves;
mod reader;
mod replay;
mod replica;
mod save;
mod snapshot;
mod stat_blocks;
mod update;
mod validation;
mod version_1;
mod writer;

pub use error::LoadError;
pub use feed::Feed;
pub use replay::{Playback, PlaybackError, Replay};
pub use replica::Replica;
pub use snapshot::Snapshot;
