//! Snapshots, saves, replays, diffs, replicas and the limit on work, as a host meets them.

#[path = "../common/mod.rs"]
mod common;

mod balancing;
mod damaged;
mod diffs;
mod fog;
mod overloads;
mod replays;
mod replicas;
mod saves;
mod settling;
mod snapshots;
mod stage;
