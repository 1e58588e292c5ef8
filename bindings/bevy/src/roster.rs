//! Which entity stands for which unit.
//!
//! Changes are found by comparing the battle's column of ids with a copy. Unlike events, that also sees rollbacks and
//! loads, and leaves the subscriptions and the user data to the game.

use bevy_ecs::entity::Entity;
use maniple::{Battle, UnitId};
use std::collections::HashMap;
use std::ops::Range;

/// Rows are compared in blocks of this many, without a branch, so that the comparison is vectorised.
const BLOCK: usize = 128;
const VACANT: (UnitId, Entity) = (UnitId::NONE, Entity::PLACEHOLDER);

#[derive(Default)]
pub(crate) struct Roster {
    /// Whether the entities of any earlier roster have been cleared away.
    pub in_charge: bool,
    /// Entities whose units are gone.
    pub orphans: Vec<Entity>,
    /// The battle's ids, as last seen.
    rows: Vec<UnitId>,
    /// By [`UnitId::index`].
    slots: Vec<(UnitId, Entity)>,
    /// Units that have left, whose last events are yet to be reported.
    departed: HashMap<UnitId, Entity>,
}

impl Roster {
    pub fn entity(&self, unit: UnitId) -> Option<Entity> {
        self.slots.get(unit.index()).filter(|slot| slot.0 == unit && **slot != VACANT).map(|slot| slot.1)
    }

    pub fn last_entity(&self, unit: UnitId) -> Option<Entity> {
        self.entity(unit).or_else(|| self.departed.get(&unit).copied())
    }

    pub fn forget_departed(&mut self) {
        self.departed.clear();
    }

    pub fn link(&mut self, unit: UnitId, entity: Entity) {
        self.slots.resize(self.slots.len().max(unit.index() + 1), VACANT);
        self.slots[unit.index()] = (unit, entity);
    }

    pub fn unlink(&mut self, unit: UnitId) -> Option<Entity> {
        let entity = self.entity(unit)?;
        self.slots[unit.index()] = VACANT;
        self.departed.insert(unit, entity);
        Some(entity)
    }

    /// Makes orphans of the entities whose units the battle no longer has. Returns the rows that may have changed.
    pub fn drop_missing(&mut self, battle: &Battle) -> Vec<Range<usize>> {
        let changed = changed_blocks(&self.rows, battle.columns().ids());
        let known = self.rows.len();
        for row in changed.iter().flat_map(|block| block.start..block.end.min(known)) {
            if battle.unit(self.rows[row]).is_none() {
                let unit = std::mem::take(&mut self.rows[row]);
                let orphan = self.unlink(unit);
                self.orphans.extend(orphan);
            }
        }
        changed
    }

    /// Drops the missing, and asks for an entity for each unit that has none.
    pub fn update(&mut self, battle: &Battle, mut adopt: impl FnMut(UnitId) -> Entity) {
        let (changed, columns) = (self.drop_missing(battle), battle.columns());
        let ids = columns.ids();
        self.rows.resize(ids.len(), UnitId::NONE);
        for row in changed.iter().flat_map(|block| block.start..block.end.min(ids.len())) {
            self.rows[row] = ids[row];
            if self.entity(ids[row]).is_none() {
                self.link(ids[row], adopt(ids[row]));
            }
        }
    }
}

fn changed_blocks(old: &[UnitId], new: &[UnitId]) -> Vec<Range<usize>> {
    let len = old.len().max(new.len());
    let differs = |block: &Range<usize>| match (old.get(block.clone()), new.get(block.clone())) {
        (Some(old), Some(new)) => old.iter().zip(new).fold(0, |bits, (a, b)| bits | (a.to_bits() ^ b.to_bits())) != 0,
        _ => true,
    };
    (0..len).step_by(BLOCK).map(|start| start..len.min(start + BLOCK)).filter(differs).collect()
}
