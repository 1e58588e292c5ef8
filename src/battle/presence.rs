//! Taking units off the field and back, threat, and experience.

use super::{Battle, Command, Error, Unit};
use crate::rules::Definition;
use crate::state::{UnitId, column};
use glam::Vec2;

impl Battle {
    /// Takes units off the field, as into a garrison or a transport. Nothing there finds them and they do
    /// nothing, but their pools, buffs and cooldowns run on, and the host's commands reach them.
    pub fn withdraw(&mut self, units: &[UnitId]) -> Result<(), Error> {
        self.record(|| Command::Withdraw { units: units.into() });
        self.edit(units, |settler, row| settler.set_withdrawn(row, true))
    }

    /// Puts each unit on the field at a position.
    pub fn deploy(&mut self, places: &[(UnitId, Vec2)]) -> Result<(), Error> {
        self.record(|| Command::Deploy { places: places.into() });
        self.relocate(places)?;
        let units: Vec<_> = places.iter().map(|place| place.0).collect();
        self.edit(&units, |settler, row| settler.set_withdrawn(row, false))
    }

    /// Adds to a rival's entry in each unit's threat table, or with a negative amount takes from it.
    /// Units without a table are passed over.
    pub fn add_threat(&mut self, units: &[UnitId], rival: UnitId, amount: f32) -> Result<(), Error> {
        self.record(|| Command::AddThreat { units: units.into(), rival, amount });
        let most = crate::rules::check::VALUE_LIMIT;
        let amount = self.row(rival).and(Error::check("threat", amount, -most, most))? as f32;
        self.edit(units, |settler, row| {
            settler.actor(row).change_threat(rival, |held| crate::lanes::greater(held + amount, 0.0))
        })
    }

    /// Gives each unit that has a curve this much experience, times its `xp_gain_multiplier`.
    pub fn add_experience(&mut self, units: &[UnitId], amount: f64) -> Result<(), Error> {
        self.record(|| Command::AddExperience { units: units.into(), amount });
        let amount = Error::check_amount("experience", amount)?;
        self.edit(units, |settler, row| settler.actor(row).gain_experience(amount))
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
        self.with_extras(|extras| extras.returning)
    }

    /// Who summoned it. The id may have gone stale.
    pub fn owner(&self) -> Option<UnitId> {
        self.with_extras(|extras| extras.owner.some())
    }

    /// Its threat table, the highest first.
    pub fn threat(&self) -> Vec<(UnitId, f32)> {
        let mut table = self.with_extras(|extras| extras.threat.to_vec());
        table.sort_by(|a, b| b.1.total_cmp(&a.1));
        table
    }

    /// Its experience toward the next level, and what that level takes. `None` without a curve or at its top.
    pub fn experience(&self) -> Option<(f64, f64)> {
        let tables = &self.state.facts.rules.0;
        let needed = tables.curves[tables.kinds[self.kind().index()].curve?.index()].get(self.level() as usize - 1)?;
        Some((self.with_extras(|extras| extras.experience), *needed))
    }
}
