//! Taking units off the field and back, and where they belong on it.

use super::{Battle, Error, Unit};
use crate::state::{UnitId, column, flag};
use glam::Vec2;

impl Battle {
    pub(super) fn run_withdraw(&mut self, units: &[UnitId]) -> Result<(), Error> {
        self.edit(units, |settler, row| settler.set_withdrawn(row, true))
    }

    pub(super) fn run_deploy(&mut self, places: &[(UnitId, Vec2)]) -> Result<(), Error> {
        self.relocate(places)?;
        let units: Vec<_> = places.iter().map(|place| place.0).collect();
        self.edit(&units, |settler, row| settler.set_withdrawn(row, false))
    }
}

impl Unit<'_> {
    /// False while it is withdrawn.
    pub fn is_on_field(&self) -> bool {
        !self.get::<column::Withdrawn>()
    }

    /// Where it respawns, roams and is leashed to.
    pub fn home(&self) -> Vec2 {
        self.get::<column::Home>()
    }

    /// Whether its leash is pulling it home.
    pub fn is_returning(&self) -> bool {
        self.get::<column::Flags>() & flag::RETURNING != 0
    }

    /// Who summoned it. The id may have gone stale.
    pub fn owner(&self) -> Option<UnitId> {
        self.one::<column::Summoning>()?.owner.some()
    }
}
