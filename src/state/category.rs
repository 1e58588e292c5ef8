//! The bits that the grid keeps for each body, so that most queries need look at nothing else.

use crate::rules::FactionId;
use crate::rules::def::Layer;

/// Factions share this many bits. A query lets through all that share a bit, and then tests the exact faction.
const SIDES: u32 = 13;
const FACTION_SHIFT: u32 = 14;
const LAYER_SHIFT: u32 = 20;
const TARGET_LAYER_SHIFT: u32 = 23;

/// The layer that it pushes on.
pub(crate) const LAYERS: u32 = layers(0b111);
pub(crate) const STEALTH: u32 = 1 << SIDES;
/// It is never pushed, and nothing passes through it.
pub(crate) const PINNED: u32 = 1 << 26;
/// Its targeting priority is above the usual one.
pub(crate) const RAISED: u32 = 1 << 27;
pub(crate) const LOWERED: u32 = 1 << 28;
/// Counts changes that the other bits do not show, such as tags, so that attackers notice them.
pub(crate) const REVISION: u32 = 0b111 << 29;
pub(crate) const NEXT_REVISION: u32 = 1 << 29;

pub(crate) const fn layers(set: u8) -> u32 {
    (set as u32) << LAYER_SHIFT
}

/// A body has its layer here too, if it can be picked as a target.
pub(crate) const fn target_layers(set: u8) -> u32 {
    (set as u32) << TARGET_LAYER_SHIFT
}

pub(crate) fn of(faction: FactionId, layer: Layer, targetable: bool) -> u32 {
    let layer = 1 << layer as u8;
    sides(1 << faction.0)
        | u32::from(faction.0) << FACTION_SHIFT
        | layers(layer)
        | target_layers(layer * u8::from(targetable))
}

/// The side bits of a set of factions.
#[inline]
pub(crate) fn sides(factions: u64) -> u32 {
    (0..u64::BITS.div_ceil(SIDES)).fold(0, |sides, lap| sides | (factions >> (lap * SIDES)) as u32) & ((1 << SIDES) - 1)
}

/// Whether each faction has a side bit of its own.
pub(crate) fn sides_are_exact(tables: &crate::rules::tables::Tables) -> bool {
    tables.factions.len() <= SIDES as usize
}

/// Whether a body belongs to one of a set of factions.
#[inline(always)]
pub(crate) fn among(category: u32, factions: u64) -> bool {
    factions >> (category >> FACTION_SHIFT & 63) & 1 == 1
}
