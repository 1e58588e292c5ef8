//! Reading and changing threat tables.

use super::{Battle, Error, Unit};
use crate::state::{UnitId, column};
use crate::unit::threat;

impl Battle {
    pub(super) fn run_add_threat(&mut self, units: &[UnitId], rival: UnitId, amount: f32) -> Result<(), Error> {
        let most = crate::rules::check::VALUE_LIMIT;
        let amount = self.row(rival).and(Error::check("threat", amount, -most, most))? as f32;
        self.edit(units, |settler, row| {
            threat::change(&mut settler.actor(row), rival, |held| crate::lanes::greater(held + amount, 0.0))
        })
    }
}

impl Unit<'_> {
    /// Its threat table, the highest first.
    pub fn threat(&self) -> Vec<(UnitId, f32)> {
        let mut table: Vec<_> = self.list::<column::Threat>().iter().map(|entry| (entry.rival, entry.amount)).collect();
        table.sort_by(|a, b| b.1.total_cmp(&a.1));
        table
    }
}
