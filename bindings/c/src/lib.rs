//! The C ABI of Maniple: argument checks and conversions, with no combat logic.
//!
//! `include/maniple.h` and the C# declarations are generated from these files, comments included.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, which is an error, or points to what its type says: as
//! many items as its count, text that ends in a zero byte, or a handle that has not been freed.
//!
//! A value that C passes as an enum may be any number. So it is declared as `MaybeUninit`, which the generators see
//! through, and checked before use.
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "one contract, above, covers every call")]

#[macro_use]
mod arguments;
mod numbering;
mod session;

pub mod battle;
pub mod casts;
pub mod commands;
pub mod damage;
pub mod events;
pub mod hooks;
pub mod hosting;
pub mod ids;
pub mod loadout;
pub mod orders;
pub mod pools;
pub mod queries;
pub mod replays;
pub mod replicas;
pub mod rules;
pub mod saves;
pub mod scenario;
pub mod source;
pub mod spawn;
pub mod stats;
pub mod status;
#[cfg(test)]
mod tests;
pub mod unit;
pub mod values;
pub mod views;
