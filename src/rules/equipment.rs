//! Whether a unit can equip an item.

use super::tables::Tables;
use super::{Definition, ItemId, SlotId};
use crate::limits::{MAX_ITEMS, MAX_WEAPONS};

/// Why a unit cannot equip an item.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquipRefusal {
    /// A slot that the item needs is taken.
    #[error("the slot `{name}` is full")]
    SlotFull {
        /// The slot.
        slot: SlotId,
        /// Its name.
        name: String,
    },
    /// The unit's level is below this one.
    #[error("the item needs level {0}")]
    LevelTooLow(u32),
    /// The unit would have more than [`MAX_ITEMS`] items, or its items more than [`MAX_WEAPONS`] weapons.
    #[error("a unit's equipment is limited to {MAX_ITEMS} items and {MAX_WEAPONS} weapons")]
    TooMany,
}

impl Tables {
    pub(crate) fn can_equip(&self, item: ItemId, worn: &[ItemId], level: u32) -> Result<(), EquipRefusal> {
        let new = &self.items[item.index()];
        if level < new.required_level {
            return Err(EquipRefusal::LevelTooLow(new.required_level));
        }
        let all = || worn.iter().map(|item| &self.items[item.index()]).chain([new]);
        if worn.len() >= MAX_ITEMS || all().map(|item| item.weapons.len()).sum::<usize>() > MAX_WEAPONS {
            return Err(EquipRefusal::TooMany);
        }
        let filled = |slot: &SlotId| all().flat_map(|item| &item.slots).filter(|&used| used == slot).count();
        let Some(&slot) = new.slots.iter().find(|slot| filled(slot) > self.slot_capacities[slot.index()] as usize)
        else {
            return Ok(());
        };
        let name = self.names::<SlotId>().info(slot.index()).map(|info| info.name.clone()).unwrap_or_default();
        Err(EquipRefusal::SlotFull { slot, name })
    }
}
