//! Units that the game moves through their transforms.

use crate::refusal::Refusals;
use crate::{Combat, KeepRotation, Plane, Unit};
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use maniple::{Mover, Vec2, vec2};

/// The game moves this unit: its `Transform` is sent to the battle before each tick, and is not interpolated.
///
/// It starts from where the battle has it. When the battle moves it after all, by a blink, a respawn, a teleport or a
/// rollback, the `Transform` follows.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct HostMoved;

/// What each side held when they last agreed, to tell which has moved the unit since.
#[derive(Component)]
pub(crate) struct Agreed {
    position: Vec2,
    facing: Vec2,
    rotation: Quat,
}

impl Agreed {
    /// Differs from whatever the battle has.
    const NEVER: Self = Self { position: Vec2::NAN, facing: Vec2::NAN, rotation: Quat::NAN };
}

type Only<Present, Absent> = (With<Present>, Without<Absent>);

/// After a rollback, the battle says who moves each unit and where it stands.
pub(crate) fn restore(
    mut combat: ResMut<Combat>,
    mut units: Query<(Entity, &Unit, Option<&mut Agreed>)>,
    mut commands: Commands,
) {
    if !std::mem::take(&mut combat.bypass_change_detection().rolled_back) {
        return;
    }
    for (entity, unit, agreed) in &mut units {
        match (combat.unit(unit.id()).is_some_and(|unit| unit.mover() == Mover::Host), agreed) {
            (true, Some(mut agreed)) => *agreed = Agreed::NEVER,
            (true, None) => _ = commands.entity(entity).try_insert((HostMoved, Agreed::NEVER)),
            (false, Some(_)) => _ = commands.entity(entity).try_remove::<(HostMoved, Agreed)>(),
            (false, None) => {}
        }
    }
}

/// Tells the battle of the markers that were added and removed.
pub(crate) fn assign(
    mut combat: ResMut<Combat>,
    taken: Query<(Entity, &Unit), Only<HostMoved, Agreed>>,
    returned: Query<(Entity, &Unit), Only<Agreed, HostMoved>>,
    mut commands: Commands,
    mut refusals: Refusals,
) {
    taken.iter().for_each(|(entity, _)| _ = commands.entity(entity).try_insert(Agreed::NEVER));
    returned.iter().for_each(|(entity, _)| _ = commands.entity(entity).try_remove::<Agreed>());
    let changes = [(Mover::Host, Vec::from_iter(&taken)), (Mover::Engine, Vec::from_iter(&returned))];
    for (mover, units) in changes {
        let differs = |&(_, id): &_| combat.unit(id).is_some_and(|unit| unit.mover() != mover);
        let units: Vec<_> = units.into_iter().map(|(entity, unit)| (entity, unit.id())).filter(differs).collect();
        refusals.command(units, |_, units| combat.battle.set_mover(units, mover));
    }
}

/// Moves the transforms of the units that the battle has moved or turned.
pub(crate) fn follow(
    combat: Res<Combat>,
    plane: Res<Plane>,
    mut units: Query<(&Unit, &mut Agreed, &mut Transform, Has<KeepRotation>)>,
) {
    let pose_of = poses(&combat);
    for (unit, mut agreed, mut transform, keep_rotation) in &mut units {
        let Some((position, facing)) = pose_of(unit) else { continue };
        let (moved, turned) = (position != agreed.position, facing != agreed.facing);
        if moved || turned {
            let place = if moved { position } else { plane.to_field(transform.translation) };
            plane.pose(&mut transform, place, (turned && !keep_rotation).then_some(facing));
            *agreed = Agreed { position, facing, rotation: if turned { transform.rotation } else { agreed.rotation } };
        }
    }
}

/// Sends the transforms that the game has changed.
pub(crate) fn send(
    mut combat: ResMut<Combat>,
    plane: Res<Plane>,
    mut units: Query<(Entity, &Unit, &mut Agreed, &Transform, Has<KeepRotation>)>,
    mut refusals: Refusals,
) {
    let (mut moves, mut turns) = (Vec::new(), Vec::new());
    for (entity, unit, agreed, transform, keep_rotation) in &units {
        let position = plane.to_field(transform.translation);
        if position != agreed.position {
            moves.push((entity, (unit.id(), position)));
        }
        if !keep_rotation && transform.rotation != agreed.rotation {
            turns.push((entity, (unit.id(), plane.facing(transform.rotation))));
        }
    }
    refusals.command(moves, |_, moves| combat.battle.teleport(moves));
    refusals.command(turns, |_, turns| combat.battle.face(turns));

    // The battle may have refused a value or tidied it, so what it holds is read back.
    let pose_of = poses(&combat);
    for (_, unit, mut agreed, transform, _) in &mut units {
        let Some((position, facing)) = pose_of(unit) else { continue };
        *agreed = Agreed { position, facing, rotation: transform.rotation };
    }
}

/// Looks up positions and facings. Borrowing the columns once is much quicker than a view of each unit.
fn poses(combat: &Combat) -> impl Fn(&Unit) -> Option<(Vec2, Vec2)> {
    let columns = combat.columns();
    move |unit| {
        let row = combat.unit(unit.id())?.row();
        Some((vec2(columns.x()[row], columns.y()[row]), vec2(columns.facing_x()[row], columns.facing_y()[row])))
    }
}
