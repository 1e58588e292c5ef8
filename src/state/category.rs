//! The bits that the grid keeps for each body, so that most queries need look at nothing else.

use crate::limits::MAX_FACTIONS;
use crate::rules::def::Layer;
use crate::rules::{Definition, FactionId};

/// Up to this many factions have a side bit each. More have a pair each, so that anyone but oneself still has a
/// bit that one lacks. A query lets through all that share a bit, and then tests the exact faction.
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

pub(crate) fn of(faction: FactionId, count: usize, layer: Layer, targetable: bool) -> u32 {
    let layer = 1 << layer as u8;
    (if sides_are_exact(count) { 1 << faction.number() } else { PAIRS.0[faction.index()] })
        | u32::from(faction.number()) << FACTION_SHIFT
        | layers(layer)
        | target_layers(layer * u8::from(targetable))
}

/// Each faction's pair of side bits, and the factions that have each bit.
static PAIRS: ([u32; MAX_FACTIONS], [u64; SIDES as usize]) = {
    let (mut pairs, mut holders, mut faction) = ([0; MAX_FACTIONS], [0; SIDES as usize], 0);
    while faction < MAX_FACTIONS {
        let (first, lap) = (faction % SIDES as usize, faction / SIDES as usize);
        let second = (first + lap + 1) % SIDES as usize;
        pairs[faction] = 1 << first | 1 << second;
        holders[first] |= 1 << faction;
        holders[second] |= 1 << faction;
        faction += 1;
    }
    (pairs, holders)
};

/// Side bits that each of a set of factions has one of, and as few of the others as may be. There are `count` in all.
#[inline]
pub(crate) fn sides(factions: u64, count: usize) -> u32 {
    if sides_are_exact(count) {
        return factions as u32 & ((1 << SIDES) - 1);
    }
    let all = u64::MAX >> (MAX_FACTIONS - count);
    let (mut sides, mut left, others) = (0, factions & all, all & !factions);
    for (bit, holders) in PAIRS.1.iter().enumerate().filter(|&(_, holders)| holders & others == 0) {
        (sides, left) = (sides | 1 << bit, left & !holders);
    }
    while left != 0 {
        let bit = PAIRS.0[left.trailing_zeros() as usize].trailing_zeros();
        (sides, left) = (sides | 1 << bit, left & !PAIRS.1[bit as usize]);
    }
    sides
}

/// Whether each of this many factions has a side bit of its own.
pub(crate) fn sides_are_exact(count: usize) -> bool {
    count <= SIDES as usize
}

/// Whether a body belongs to one of a set of factions.
#[inline(always)]
pub(crate) fn among(category: u32, factions: u64) -> bool {
    factions >> (category >> FACTION_SHIFT & 63) & 1 == 1
}
