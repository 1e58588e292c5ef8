//! Places the entities of engine-moved units, between their last two ticks.

use crate::{Combat, HostMoved, Plane, Unit};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use maniple::vec2;

/// Keeps this entity's rotation apart from its unit's facing, as for a sprite that stays upright.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct KeepRotation;

pub(crate) fn place(
    combat: Res<Combat>,
    plane: Res<Plane>,
    time: Res<Time<Fixed>>,
    mut units: Query<(&Unit, &mut Transform, Has<KeepRotation>), Without<HostMoved>>,
) {
    let (columns, lag) = (combat.columns(), 1.0 - combat.blend(&time));
    let (x, y, step_x, step_y) = (columns.x(), columns.y(), columns.step_x(), columns.step_y());
    let (facing_x, facing_y) = (columns.facing_x(), columns.facing_y());
    units.par_iter_mut().for_each(|(unit, mut transform, keep_rotation)| {
        let Some(row) = combat.unit(unit.id()).map(|unit| unit.row()) else { return };
        let position = vec2(x[row], y[row]) - vec2(step_x[row], step_y[row]) * lag;
        let mut posed = *transform;
        plane.pose(&mut posed, position, (!keep_rotation).then(|| vec2(facing_x[row], facing_y[row])));
        // A unit at rest must not look changed, or Bevy would propagate its transform every frame.
        transform.set_if_neq(posed);
    });
}
