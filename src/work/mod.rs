//! How work is spread over threads and timed. Knows nothing of space or combat.

mod profile;
mod sharing;

pub use profile::{Pass, Profile};
pub(crate) use profile::{Stopwatch, timed, zone};
pub(crate) use sharing::{Tasks, on_each, share, with_helpers};
