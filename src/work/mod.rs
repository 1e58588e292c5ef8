//! How work is spread over threads and timed. Knows nothing of space or combat.

mod crew;
mod profile;

pub(crate) use crew::{on_each, share, with_helpers};
pub use profile::{Pass, Profile};
pub(crate) use profile::{Stopwatch, timed, zone};
