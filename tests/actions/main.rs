//! What units do, through the public API: weapons, abilities, effects, procs and auras.
#![allow(clippy::disallowed_methods, reason = "oracles use the standard library's maths")]

#[path = "../common/mod.rs"]
mod common;

mod auras;
mod casting;
mod cooldowns;
mod effects;
mod endings;
mod interruption;
mod movement;
mod proc_chains;
mod procs;
mod projectiles;
mod refusals;
mod rotations;
mod stage;
mod weapons;
mod zones;
