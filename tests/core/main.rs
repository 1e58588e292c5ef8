//! The core of the engine, through its public API: time, space, orders, hits, events and files.
#![allow(clippy::disallowed_methods, reason = "oracles use the standard library's maths")]

#[path = "../common/mod.rs"]
mod common;

mod auras;
mod bad_commands;
mod crowds;
mod damage_oracle;
mod events;
mod files;
mod lives;
mod orders;
mod projectiles;
mod queries;
mod scenarios;
mod splash;
mod stage;
mod targeting;
mod time;
