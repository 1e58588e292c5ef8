//! What can happen to one unit. Passes and commands alike go through here.

mod actor;
pub(crate) mod buffs;
pub(crate) mod casts;
pub(crate) mod conduct;
pub(crate) mod cooldowns;
pub(crate) mod experience;
pub(crate) mod orders;
pub(crate) mod pools;
pub(crate) mod rates;
pub(crate) mod refit;
pub(crate) mod reloads;
mod resume;
pub(crate) mod roaming;
pub(crate) mod schedule;
mod settler;
pub(crate) mod targets;
pub(crate) mod threat;

pub(crate) use actor::Actor;
pub use casts::CastRefusal;
pub(crate) use resume::{Former, still_to_come};
pub(crate) use settler::Settler;
