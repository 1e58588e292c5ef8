//! Generational unit ids, and the table from ids to rows.

use super::fields::{Scalar, ScalarType};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Stands where a row number would. Below 2^31, for vector comparisons.
pub(crate) const NO_ROW: u32 = i32::MAX as u32;

/// The longest table of ids. Slots whose ids are used up are retired, which takes billions of spawns each.
pub(crate) const MAX_SLOTS: usize = crate::limits::MAX_UNITS + 1024;

/// Names one unit from its spawn to its despawn, through any deaths between. It never names another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(C)]
pub struct UnitId {
    index: u32,
    /// Odd, except in the id of no unit.
    generation: u32,
}

impl UnitId {
    /// The id that no unit has. Its bits are 0.
    pub const NONE: Self = Self { index: 0, generation: 0 };

    /// The id as one number, to keep or send.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The inverse of [`Self::to_bits`]. Any number is safe: a made-up id is merely stale.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    /// A small number that no other unit in the battle has at the same time, to index a host's own arrays.
    pub fn index(self) -> usize {
        self.index as usize
    }

    pub(crate) fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl fmt::Debug for UnitId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Display for UnitId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

#[derive(Clone, Copy)]
struct Slot {
    /// Odd while a unit holds the slot.
    generation: u32,
    row: u32,
}

#[derive(Default)]
pub(crate) struct Ids {
    slots: Vec<Slot>,
    free: Vec<u32>,
}

impl Ids {
    pub fn allocate(&mut self, row: usize) -> UnitId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, row: NO_ROW });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        *slot = Slot { generation: slot.generation + 1, row: row as u32 };
        UnitId { index, generation: slot.generation }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.slots.clone_from(&other.slots);
        self.free.clone_from(&other.free);
    }

    /// The free slots as stale ids, the next to be used last, and how many slots there are.
    pub fn vacancies(&self) -> (impl Iterator<Item = UnitId>, u32) {
        let vacancy = |&index: &u32| UnitId { index, generation: self.slots[index as usize].generation };
        (self.free.iter().map(vacancy), self.slots.len() as u32)
    }

    /// The inverse of [`Self::vacancies`], given each row's unit. `None` if they contradict each other.
    pub fn assemble(
        units: impl Iterator<Item = UnitId>,
        vacancies: impl Iterator<Item = UnitId> + Clone,
        slots: usize,
    ) -> Option<Self> {
        let mut slots = vec![Slot { generation: 0, row: NO_ROW }; slots];
        for (id, row) in units.zip(0..).chain(vacancies.clone().map(|id| (id, NO_ROW))) {
            let fits = id.generation != 0 && (id.generation % 2 == 1) == (row != NO_ROW);
            let slot = slots.get_mut(id.index()).filter(|slot| fits && slot.generation == 0)?;
            *slot = Slot { generation: id.generation, row };
        }
        Some(Self { slots, free: vacancies.map(|id| id.index).collect() })
    }

    pub fn release(&mut self, id: UnitId) {
        let generation = id.generation.wrapping_add(1);
        self.slots[id.index()] = Slot { generation, row: NO_ROW };
        // A slot whose generations are used up is retired, so that no id ever comes back.
        if generation != 0 {
            self.free.push(id.index);
        }
    }

    pub fn moved(&mut self, id: UnitId, row: usize) {
        self.slots[id.index()].row = row as u32;
    }

    #[inline(always)]
    pub fn prefetch(&self, id: UnitId) {
        crate::lanes::prefetch(&self.slots, id.index());
    }

    #[inline]
    pub fn row(&self, id: UnitId) -> Option<usize> {
        let slot = self.slots.get(id.index())?;
        (slot.generation == id.generation && slot.row != NO_ROW).then_some(slot.row as usize)
    }
}

impl Scalar for UnitId {
    const TYPE: ScalarType = ScalarType::Unit;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        Some(Self::from_bits(bits))
    }
}
