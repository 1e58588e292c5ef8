//! Reading and giving experience.

use super::{Battle, Error, Unit};
use crate::rules::Definition;
use crate::state::{UnitId, column};
use crate::unit::experience;

impl Battle {
    pub(super) fn run_add_experience(&mut self, units: &[UnitId], amount: f64) -> Result<(), Error> {
        let amount = Error::check_amount("experience", amount)?;
        self.edit(units, |settler, row| experience::gain(&mut settler.actor(row), amount))
    }
}

impl Unit<'_> {
    /// Its experience toward the next level, and what that level takes. `None` without a curve or at its top.
    pub fn experience(&self) -> Option<(f64, f64)> {
        let tables = &self.state.facts.rules.0;
        let needed = tables.curves[tables.kinds[self.kind().index()].curve?.index()].get(self.level() as usize - 1)?;
        Some((self.one::<column::Progression>().unwrap_or_default().experience, *needed))
    }
}
