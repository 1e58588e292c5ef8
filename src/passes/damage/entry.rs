//! One hit on its way through the pipeline.

use crate::state::events::HitOutcome;
use std::ops::Range;

/// Its first part has the lane of the same number.
pub(super) struct Entry {
    /// Its place among the unsorted hits.
    pub hit: u32,
    pub outcome: HitOutcome,
    pub crit: bool,
    /// Whether anything could absorb it.
    pub shielded: bool,
    pub absorbed: f32,
    pub other_parts: Range<u32>,
}
