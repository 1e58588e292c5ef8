//! What a faction sees.

use crate::rules::{Definition, FactionId};
use crate::space::{Body, Filter, Index};
use crate::state::{Facts, Relation, StatBlock, category};

/// Whether a faction sees a body: by the host's mask, or else by its own and its allies' eyes.
/// `stat_block_of` takes a row.
pub(crate) fn is_in_sight(
    facts: &Facts,
    index: &Index,
    faction: FactionId,
    body: &Body,
    stat_block_of: impl Fn(usize) -> u32,
) -> bool {
    match &facts.sight[faction.index()] {
        Some(mask) => mask.covers(body.position),
        None => is_watched(facts, index, faction, body, |row| Some(facts.stat_blocks.get(stat_block_of(row)))),
    }
}

/// Whether a faction or an ally has a body in the vision of a unit that `watcher` gives the stat block of, by its row.
pub(crate) fn is_watched<'a>(
    facts: &Facts,
    index: &Index,
    faction: FactionId,
    body: &Body,
    watcher: impl Fn(usize) -> Option<&'a StatBlock>,
) -> bool {
    let (allies, furthest, mut seen) =
        (facts.relations.with(faction, Relation::Allied), body.radius + facts.stat_blocks.furthest_vision(), false);
    let filter = Filter(facts.relations.sides(allies), u32::MAX);
    index.search(body.position, 0.0, furthest, filter, |seer| {
        let reaches = |stat_block: &StatBlock| seer.gap(body.position) <= body.radius + stat_block.vision_radius;
        seen |= category::among(seer.category, allies) && watcher(seer.row as usize).is_some_and(reaches);
        if seen { 0.0 } else { furthest }
    });
    seen
}
