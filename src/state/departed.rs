//! The host's numbers for despawned units, whose shots, buffs and zones may yet earn them a kill.

use super::UnitId;
use hashbrown::HashMap;

#[derive(Default)]
pub(crate) struct DepartedUnits {
    /// None is 0.
    user_data: HashMap<UnitId, u64>,
    /// How many there were after the last collection.
    kept: usize,
}

impl DepartedUnits {
    pub fn add(&mut self, id: UnitId, user_data: u64) {
        self.user_data.extend((user_data != 0).then_some((id, user_data)));
    }

    pub fn is_empty(&self) -> bool {
        self.user_data.is_empty()
    }

    pub fn user_data(&self, id: UnitId) -> Option<u64> {
        self.user_data.get(&id).copied()
    }

    /// Whether enough have gone since the last collection to pay for a walk over `units`.
    pub fn wants_collecting(&self, units: usize) -> bool {
        self.user_data.len() > 2 * self.kept + units / 8 + 1024
    }

    pub fn keep_only(&mut self, user_data: HashMap<UnitId, u64>) {
        (self.kept, self.user_data) = (user_data.len(), user_data);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.user_data.clone_from(&other.user_data);
        self.kept = other.kept;
    }
}
