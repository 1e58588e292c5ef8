//! Runs a [`maniple`] battle in a Bevy app.
//!
//! Add [`ManiplePlugin`] and insert a [`Combat`]. Spawn entities with a [`Recruit`], find them again by their [`Unit`],
//! and read events as [`Report`] messages.

mod combat;
mod entities;
mod host_moved;
mod plane;
mod refusal;
mod reports;
mod roster;
mod transforms;

pub use combat::Combat;
pub use entities::{Recruit, Unit};
pub use host_moved::HostMoved;
pub use maniple;
pub use plane::Plane;
pub use refusal::Refused;
pub use reports::{Arrival, Report, StatChange};
pub use transforms::KeepRotation;

use bevy_app::{App, First, FixedUpdate, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use bevy_time::TimeSystems;
use bevy_transform::TransformSystems;

/// Runs the battle of the [`Combat`] resource, whenever there is one. It needs Bevy's time and task pool plugins.
#[derive(Clone, Copy, Debug, Default)]
pub struct ManiplePlugin {
    /// How the field lies in the world.
    pub plane: Plane,
}

/// The plugin's systems, to order yours by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CombatSystems {
    /// In `FixedUpdate`: one tick. Give commands before it, and read its reports after it.
    Step,
    /// In `PostUpdate`: brings entities up to date with the commands since the last tick.
    Entities,
    /// In `PostUpdate`, after `Entities` and before Bevy propagates transforms: places the engine-moved units.
    Transforms,
}

impl Plugin for ManiplePlugin {
    fn build(&self, app: &mut App) {
        // Each system asks for itself, since the game's commands are applied between them and may remove the battle.
        let fighting = resource_exists::<Combat>;
        let step = (catch_up(), host_moved::send, combat::step, catch_up(), reports::forward).chain();
        let frame = (catch_up().in_set(CombatSystems::Entities), transforms::place.in_set(CombatSystems::Transforms));
        reports::register(app);
        app.insert_resource(self.plane)
            .init_resource::<entities::Requests>()
            .add_message::<Refused>()
            .add_systems(First, combat::set_timestep.distributive_run_if(fighting).before(TimeSystems))
            .add_systems(FixedUpdate, step.distributive_run_if(fighting).in_set(CombatSystems::Step))
            .add_systems(
                PostUpdate,
                (frame.chain().distributive_run_if(fighting), entities::disband.run_if(not(fighting)))
                    .chain()
                    .before(TransformSystems::Propagate),
            );
    }
}

/// Makes entities and units agree, whichever side has changed.
fn catch_up() -> ScheduleConfigs<ScheduleSystem> {
    (entities::reconcile, host_moved::restore, host_moved::assign, host_moved::follow).chain()
}

/// Runs the Rust blocks of the guide as doctests. It fences them with tildes, to tell them from the engine's own.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding-bevy.md")]
mod guide {}
