//! What units do unbidden or on command, and what they earn, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod experience;
mod fairness;
mod garrisons;
mod loot;
mod orders;
mod persistence;
mod relations;
mod respawns;
mod roaming;
mod sight;
mod stage;
mod threat;
mod workloads;
