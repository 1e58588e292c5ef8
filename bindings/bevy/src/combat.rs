//! The battle as a resource, and its clock.

use crate::roster::Roster;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use maniple::{Battle, Error, LoadError, Snapshot, UnitId};
use std::ops::{Deref, DerefMut};
use std::time::Duration;

/// The battle that the plugin runs. It derefs to [`Battle`], for every command and view.
///
/// Insert one to begin. Replacing or removing it despawns the entities of its units.
#[derive(Resource)]
pub struct Combat {
    pub(crate) battle: Battle,
    pub(crate) roster: Roster,
    /// Whether anyone has had the chance to add or remove units since the roster was checked.
    pub(crate) touched: bool,
    /// Whether a rollback may have changed who moves each unit.
    pub(crate) rolled_back: bool,
    /// The fixed time of the plugin's last step.
    stepped_at: Option<Duration>,
}

impl Combat {
    /// Takes over a battle. The units that it already has get entities.
    pub fn new(battle: Battle) -> Self {
        Self { battle, roster: Roster::default(), touched: true, rolled_back: false, stepped_at: None }
    }

    /// The entity of a unit. A unit that was spawned by a direct call has one after the plugin next runs.
    pub fn entity(&self, unit: UnitId) -> Option<Entity> {
        self.battle.unit(unit).and(self.roster.entity(unit))
    }

    /// How far this frame is from the tick before last (0) to the last (1). It is 1 while the step is held back.
    pub fn blend(&self, time: &Time<Fixed>) -> f32 {
        if self.stepped_at == Some(time.elapsed()) { time.overstep_fraction() } else { 1.0 }
    }

    /// [`Battle::rollback`]. Units that are in the snapshot keep their entities, and later ones lose theirs.
    pub fn rollback(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.deref_mut().rollback(snapshot)?;
        // This cannot wait: the next spawns will reuse the ids of the units that were undone.
        self.roster.drop_missing(&self.battle);
        self.roster.forget_departed();
        self.rolled_back = true;
        Ok(())
    }

    /// [`Battle::load`]. Every unit gets a new entity, since an id may name another unit in the save.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.deref_mut().load(bytes)?;
        (self.roster, self.stepped_at) = (Roster::default(), None);
        Ok(())
    }
}

impl Deref for Combat {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for Combat {
    fn deref_mut(&mut self) -> &mut Battle {
        self.touched = true;
        &mut self.battle
    }
}

impl std::fmt::Debug for Combat {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Combat").field(&self.battle).finish()
    }
}

pub(crate) fn set_timestep(combat: Res<Combat>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep_hz(combat.rules().tick_rate().into());
}

pub(crate) fn step(mut combat: ResMut<Combat>, time: Res<Time<Fixed>>) {
    combat.step();
    combat.stepped_at = Some(time.elapsed());
}
