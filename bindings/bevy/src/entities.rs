//! Gives each unit an entity and each recruit a unit, and removes either with the other.

use crate::host_moved::Agreed;
use crate::refusal::Refusals;
use crate::roster::Roster;
use crate::{Combat, HostMoved, KeepRotation, Plane};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;
use maniple::{Mover, Spawn, UnitId};

/// Asks for a unit for this entity, in place of any that it has. The plugin swaps it for a [`Unit`], or else removes
/// it and writes a [`Refused`](crate::Refused).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable, on_insert = enlist)]
pub struct Recruit(pub Spawn);

/// The unit that this entity stands for. Despawning the entity or removing this despawns the unit.
// It is not `Clone`, since no two entities may share a unit.
#[derive(Component, Debug, PartialEq, Eq)]
#[component(immutable, on_discard = dismiss)]
pub struct Unit(UnitId);

impl Unit {
    /// Its id in the battle.
    pub fn id(&self) -> UnitId {
        self.0
    }
}

/// What the game has asked for, in order. A query's order would depend on the entities' other components, and so would
/// the units' ids.
#[derive(Resource, Default)]
pub(crate) struct Requests {
    recruits: Vec<Entity>,
    dismissed: Vec<(Entity, UnitId)>,
    /// Whether there was no battle for a while, so that no entity stands for a unit.
    disbanded: bool,
}

fn enlist(mut world: DeferredWorld, context: HookContext) {
    dismiss(world.reborrow(), context);
    if let Some(mut requests) = world.get_resource_mut::<Requests>() {
        requests.recruits.push(context.entity);
    }
}

fn dismiss(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let (Some(unit), Some(mut requests)) = (world.get(entity).map(Unit::id), world.get_resource_mut::<Requests>()) {
        requests.dismissed.push((entity, unit));
    }
}

type Candidate = (&'static Recruit, Option<&'static Transform>, Has<KeepRotation>);

#[derive(SystemParam)]
pub(crate) struct Entities<'w, 's> {
    commands: Commands<'w, 's>,
    requests: ResMut<'w, Requests>,
    plane: Res<'w, Plane>,
    units: Query<'w, 's, (Entity, &'static Unit), Allow<Disabled>>,
    recruits: Query<'w, 's, Candidate, Allow<Disabled>>,
}

pub(crate) fn reconcile(mut combat: ResMut<Combat>, mut entities: Entities, mut refusals: Refusals) {
    let Requests { recruits, dismissed, disbanded } = &*entities.requests;
    if !combat.touched && !disbanded && recruits.is_empty() && dismissed.is_empty() {
        return;
    }
    let combat = &mut *combat;
    if std::mem::take(&mut entities.requests.disbanded) || !combat.roster.in_charge {
        entities.despawn_all();
        combat.roster = Roster::default();
        (combat.roster.in_charge, combat.touched) = (true, true);
    }
    // Dismissals come first, so that an entity which is changing units is not taken for an orphan.
    entities.dismiss(combat, &mut refusals);
    entities.follow(combat);
    entities.enlist(combat, &mut refusals);
    entities.follow(combat);
}

pub(crate) fn disband(mut entities: Entities) {
    entities.despawn_all();
    entities.requests.dismissed.clear();
    entities.requests.disbanded = true;
}

impl Entities<'_, '_> {
    /// Spares those that are waiting for a new unit.
    fn despawn_all(&mut self) {
        for (entity, _) in self.units.iter().filter(|&(entity, _)| !self.recruits.contains(entity)) {
            self.commands.entity(entity).try_despawn();
        }
    }

    /// Spawns and despawns entities for the units that have come and gone.
    fn follow(&mut self, combat: &mut Combat) {
        let Combat { battle, roster, touched, .. } = combat;
        if !std::mem::take(touched) {
            return;
        }
        roster.update(battle, |id| {
            let entity = self.commands.spawn_empty().id();
            battle.unit(id).into_iter().for_each(|unit| self.equip(entity, unit));
            entity
        });
        for orphan in roster.orphans.drain(..).filter(|&entity| !self.recruits.contains(entity)) {
            self.commands.entity(orphan).try_despawn();
        }
    }

    fn dismiss(&mut self, combat: &mut Combat, refusals: &mut Refusals) {
        let mut dismissed = std::mem::take(&mut self.requests.dismissed);
        dismissed.retain(|&(entity, unit)| {
            // After a rollback, an entity's new unit can have the id of the one that it gave up.
            let held = self.units.get(entity).is_ok_and(|(_, held)| held.0 == unit) && !self.recruits.contains(entity);
            !held
                && combat.roster.entity(unit) == Some(entity)
                && combat.roster.unlink(unit).is_some()
                && combat.unit(unit).is_some()
        });
        refusals.command(dismissed, |_, units| combat.despawn_all(units));
    }

    fn enlist(&mut self, combat: &mut Combat, refusals: &mut Refusals) {
        let (mut entities, mut seen) = (std::mem::take(&mut self.requests.recruits), EntityHashSet::default());
        entities.retain(|&entity| seen.insert(entity));
        let spawns = entities.into_iter().filter_map(|entity| Some((entity, self.recruits.get(entity).ok()?.0.0)));
        let spawns: Vec<_> = spawns.collect();
        for &(entity, _) in &spawns {
            self.commands.entity(entity).try_remove::<(Recruit, Unit, Agreed)>();
        }
        refusals.command(spawns, |entities, spawns| {
            for (&entity, id) in entities.iter().zip(combat.spawn_all(spawns)?) {
                combat.roster.link(id, entity);
                combat.unit(id).into_iter().for_each(|unit| self.equip(entity, unit));
            }
            Ok(())
        });
    }

    fn equip(&mut self, entity: Entity, unit: maniple::Unit<'_>) {
        let (mut transform, keep_rotation) = match self.recruits.get(entity) {
            Ok((_, transform, keep_rotation)) => (transform.copied().unwrap_or_default(), keep_rotation),
            Err(_) => (Transform::IDENTITY, false),
        };
        self.plane.pose(&mut transform, unit.position(), (!keep_rotation).then(|| unit.facing()));
        let mut commands = self.commands.entity(entity);
        if unit.mover() == Mover::Host {
            commands.try_insert(HostMoved);
        }
        commands.try_insert((Unit(unit.id()), transform));
    }
}
