//! What one unit does to others: the one effect type, casts and procs, and the searches that find their targets.

mod actions;
pub(crate) mod casting;
pub(crate) mod grants;
pub(crate) mod procs;
pub(crate) mod rewards;
mod run;
mod scene;
mod shots;
mod sight;
pub(crate) mod spreading;
mod strikes;
mod survey;
mod target_query;

pub use casting::CastStart;
pub(crate) use scene::Scene;
pub(crate) use sight::{is_in_sight, is_watched};
pub(crate) use survey::Survey;
pub(crate) use target_query::TargetQuery;
