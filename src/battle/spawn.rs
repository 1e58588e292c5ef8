//! Adding, removing and placing units.

use super::{Battle, Command, Error};
use crate::engine::{self, NewUnit, Scope};
use crate::limits::MAX_UNITS;
use crate::rules::{FactionId, KindId};
use crate::space::AreaError;
use crate::state::{Order, Rows, UnitId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A unit to add. By default it stands idle at the origin, facing along x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Spawn(pub(super) NewUnit);

impl Spawn {
    /// A unit of a kind, for a faction.
    pub fn new(kind: KindId, faction: FactionId) -> Self {
        Self(NewUnit {
            kind,
            faction,
            level: None,
            position: Vec2::ZERO,
            facing: Vec2::X,
            order: Order::Stop,
            user_data: 0,
        })
    }

    /// Where it stands, and where it will respawn.
    pub fn at(self, position: Vec2) -> Self {
        Self(NewUnit { position, ..self.0 })
    }

    /// Which way it looks. The length does not matter.
    pub fn facing(self, facing: Vec2) -> Self {
        Self(NewUnit { facing, ..self.0 })
    }

    /// Its first order.
    pub fn order(self, order: Order) -> Self {
        Self(NewUnit { order, ..self.0 })
    }

    /// Its level, in place of its kind's.
    pub fn level(self, level: u32) -> Self {
        Self(NewUnit { level: Some(level), ..self.0 })
    }

    /// A number of the host's, such as its own entity, that views and events give back. No result depends on it.
    pub fn user_data(self, user_data: u64) -> Self {
        Self(NewUnit { user_data, ..self.0 })
    }
}

impl Battle {
    /// Adds a unit.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<UnitId, Error> {
        self.record(|| Command::Spawn { spawns: vec![spawn] });
        let mut id = UnitId::NONE;
        self.spawn_each(&[spawn], |spawned| id = spawned).map(|()| id)
    }

    pub(super) fn run_spawn_all(&mut self, spawns: &[Spawn]) -> Result<Vec<UnitId>, Error> {
        let mut ids = Vec::with_capacity(spawns.len().min(MAX_UNITS));
        self.spawn_each(spawns, |id| ids.push(id)).map(|()| ids)
    }

    fn spawn_each(&mut self, spawns: &[Spawn], spawned: impl FnMut(UnitId)) -> Result<(), Error> {
        let total = self.unit_count() + spawns.len();
        if total > MAX_UNITS {
            return Err(Error::TooManyUnits(total));
        }
        for Spawn(new_unit) in spawns {
            self.known(new_unit.kind).and(self.known(new_unit.faction))?;
            new_unit.level.map(super::loadout::check_level).transpose()?;
            self.check_attack(tidy(*new_unit)?.order, std::iter::once(new_unit.faction))?;
        }
        let Self { state, engine, pool, .. } = self;
        let rules = state.facts.rules.clone();
        let own = |new: NewUnit| {
            Some(NewUnit { kind: rules.own(new.kind)?, faction: rules.own(new.faction)?, ..tidy(new).ok()? })
        };
        let new_units = (spawns.len(), |number: usize| own(spawns[number].0).unwrap_or(spawns[number].0));
        let worthwhile = engine.is_worth_sharing(spawns.len());
        pool.run_if(worthwhile, |workers| engine::spawn(engine, state, new_units, workers, spawned));
        self.settle(Scope::Reached);
        Ok(())
    }

    /// Removes a unit, alive or dead. Its shots and the buffs that it gave others carry on.
    pub fn despawn(&mut self, unit: UnitId) -> Result<(), Error> {
        self.despawn_all(&[unit])
    }

    pub(super) fn run_despawn_all(&mut self, units: &[UnitId]) -> Result<(), Error> {
        units.iter().try_for_each(|&unit| self.row(unit).map(drop))?;
        const WORTH_SHARING: usize = 256;
        let Self { state, engine, pool, .. } = self;
        pool.run_if(units.len() > WORTH_SHARING, |workers| engine::despawn(engine, state, units, workers));
        self.settle(Scope::Reached);
        Ok(())
    }

    pub(super) fn run_teleport(&mut self, moves: &[(UnitId, Vec2)]) -> Result<(), Error> {
        self.relocate(moves)
    }

    pub(super) fn relocate(&mut self, moves: &[(UnitId, Vec2)]) -> Result<(), Error> {
        self.place(moves, AreaError::check_position, |Rows { bodies, .. }, row, to| {
            (bodies.x[row], bodies.y[row]) = to.into()
        })?;
        self.engine.indexed = false;
        Ok(())
    }

    pub(super) fn run_set_home(&mut self, homes: &[(UnitId, Vec2)]) -> Result<(), Error> {
        self.place(homes, AreaError::check_position, |rows, row, home| rows.bodies.home[row] = home)
    }

    pub(super) fn place(
        &mut self,
        places: &[(UnitId, Vec2)],
        check: impl Fn(Vec2) -> Result<Vec2, AreaError>,
        put: impl Fn(&mut Rows<'_>, usize, Vec2),
    ) -> Result<(), Error> {
        let checked = places.iter().map(|&(unit, at)| Ok((self.row(unit)?, check(at)?)));
        let checked: Vec<_> = checked.collect::<Result<_, Error>>()?;
        let mut columns = self.state.units.borrow();
        let mut rows = columns.rows();
        checked.into_iter().for_each(|(row, at)| put(&mut rows, row, at));
        Ok(())
    }
}

#[inline(always)]
fn tidy(new_unit: NewUnit) -> Result<NewUnit, AreaError> {
    let (position, facing) =
        (AreaError::check_position(new_unit.position)?, AreaError::check_direction(new_unit.facing)?);
    Ok(NewUnit { position, facing, order: new_unit.order.checked()?, ..new_unit })
}
