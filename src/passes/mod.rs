//! The passes of a tick, a folder each.
//!
//! A pass sweeps a chunk of rows with vectors, and marks the few units that need individual
//! attention. Workers write only their own chunk's rows and their own outbox.

mod chunk;
pub(crate) mod damage;
pub(crate) mod movement;
pub(crate) mod targeting;
pub(crate) mod upkeep;
pub(crate) mod weapons;

pub(crate) use chunk::Chunk;
