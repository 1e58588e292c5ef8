//! What a record may ask of the faction that it is about to be shown to.

use crate::rules::FactionId;
use crate::rules::tables::Tables;
use crate::state::UnitId;
use glam::Vec2;

pub(crate) trait Viewer {
    fn tables(&self) -> &Tables;
    /// Whether an id is of a unit that the faction does not see.
    fn is_hidden(&self, unit: UnitId) -> bool;
    fn sees(&self, point: Vec2) -> bool;
    fn is_ally(&self, faction: FactionId) -> bool;
    /// Whether a stat block is of its own side.
    fn is_own(&self, stat_block: u32) -> bool;
    /// Whether it sees any unit of a faction.
    fn has_met(&self, faction: FactionId) -> bool;
    /// What it knows a shot or a zone as. The true id is mixed from the seed, which a client could unmix.
    fn alias(&self, id: u64) -> u64;
}
