//! Reading every unit, projectile and lasting area at once.

use crate::arguments::fill;
use crate::battle::{Battle, read, read_session};
use crate::ids::{AbilityId, FactionId, KindId, number, number_or_none};
use crate::numbering::number_all;
use crate::status::Status;
use crate::values::{UnitId, Vec2};
use std::sync::PoisonError;

/// The battle's own arrays, with one item for each unit, corpses included, all in the same order.
///
/// They last until the battle is next stepped, commanded, loaded or rolled back, which may also change their order.
#[repr(C)]
pub struct Columns {
    /// How many items each has.
    pub count: usize,
    /// Ids.
    pub ids: *const UnitId,
    /// The numbers that they were spawned with.
    pub user_data: *const u64,
    /// Kinds.
    pub kinds: *const KindId,
    /// The ids of the factions that they fight for, a byte each.
    pub factions: *const u8,
    /// Whether each lives.
    pub alive: *const bool,
    /// Whether each is off the field, and so not to be drawn.
    pub withdrawn: *const bool,
    /// The x of each centre.
    pub x: *const f32,
    /// The y of each centre.
    pub y: *const f32,
    /// The x of each unit's move in the last tick. Draw it at `x - step_x * (1 - blend)`.
    /// For a unit that the host moves, this is the straight step that it asks for.
    pub step_x: *const f32,
    /// The y of each step.
    pub step_y: *const f32,
    /// The x of each facing, which has length 1.
    pub facing_x: *const f32,
    /// The y of each facing.
    pub facing_y: *const f32,
    /// Radii.
    pub radii: *const f32,
    /// Health.
    pub health: *const f64,
    /// Maximum health.
    pub max_health: *const f32,
    /// Each unit's target, or no unit.
    pub targets: *const UnitId,
}

/// The columns of kinds and factions in C's numbers. They move only if units have been added.
#[derive(Default)]
pub(crate) struct NumberedColumns {
    pub are_current: bool,
    kinds: Vec<u16>,
    factions: Vec<u8>,
}

/// A column of ids, as the numbers that they are.
fn plain<Id, Plain>(column: &[Id]) -> *const Plain {
    const { assert!(size_of::<Id>() == size_of::<Plain>() && align_of::<Id>() == align_of::<Plain>()) };
    column.as_ptr().cast()
}

/// A shot in flight.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Projectile {
    /// The same throughout its flight, and in its events.
    pub id: u64,
    /// Who fired it. The id may have gone stale.
    pub owner: UnitId,
    /// The kind of its owner.
    pub kind: KindId,
    /// The faction that it was fired for.
    pub faction: FactionId,
    /// The ability that launched it, or no id.
    pub ability: AbilityId,
    /// Where it was launched.
    pub origin: Vec2,
    /// Where it is.
    pub position: Vec2,
    /// Its move in the last tick. Draw it at `position - step * (1 - blend)`.
    pub step: Vec2,
    /// Where it is heading.
    pub aim: Vec2,
    /// How far above the ground to draw it.
    pub height: f32,
}

/// A lasting area on the ground.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Zone {
    /// The same throughout, and in its events.
    pub id: u64,
    /// Who laid it, or no unit. The id may have gone stale.
    pub owner: UnitId,
    /// The ability that laid it, or no id.
    pub ability: AbilityId,
    /// Its aim point.
    pub position: Vec2,
    /// The seconds left.
    pub remaining: f32,
}

/// Gives every unit's id, position, health and more. Only the kinds and factions are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_columns(battle: *const Battle, columns: *mut Columns) -> Status {
    read_session(battle, |session| {
        let own = session.fight.battle().columns();
        let mut numbered = session.numbered.lock().unwrap_or_else(PoisonError::into_inner);
        let NumberedColumns { are_current, kinds, factions } = &mut *numbered;
        if !std::mem::replace(are_current, true) {
            number_all(own.kinds(), kinds, |kind| kind);
            number_all(own.factions(), factions, |faction| faction as u8);
        }
        out!(columns).write(Columns {
            count: own.ids().len(),
            ids: plain(own.ids()),
            user_data: own.user_data().as_ptr(),
            kinds: kinds.as_ptr(),
            factions: factions.as_ptr(),
            alive: own.alive().as_ptr(),
            withdrawn: own.withdrawn().as_ptr(),
            x: own.x().as_ptr(),
            y: own.y().as_ptr(),
            step_x: own.step_x().as_ptr(),
            step_y: own.step_y().as_ptr(),
            facing_x: own.facing_x().as_ptr(),
            facing_y: own.facing_y().as_ptr(),
            radii: own.radii().as_ptr(),
            health: own.health().as_ptr(),
            max_health: own.max_health().as_ptr(),
            targets: plain(own.targets()),
        });
        Ok(())
    })
}

/// Lists the shots in flight, in an order that may differ between machines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_projectiles(
    battle: *const Battle,
    buffer: *mut Projectile,
    capacity: usize,
    count: *mut usize,
) -> Status {
    let convert = |shot: maniple::Projectile| Projectile {
        id: shot.id,
        owner: shot.owner.into(),
        kind: number(shot.kind),
        faction: number(shot.faction),
        ability: number_or_none(shot.ability),
        origin: shot.origin.into(),
        position: shot.position.into(),
        step: shot.step.into(),
        aim: shot.aim.into(),
        height: shot.height,
    };
    read(battle, |battle| fill(buffer, capacity, count, battle.projectiles().map(convert)))
}

/// Lists the lasting areas, in an order that may differ between machines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_zones(
    battle: *const Battle,
    buffer: *mut Zone,
    capacity: usize,
    count: *mut usize,
) -> Status {
    let convert = |zone: maniple::Zone| Zone {
        id: zone.id,
        owner: zone.owner.into(),
        ability: number_or_none(zone.ability),
        position: zone.position.into(),
        remaining: zone.remaining,
    };
    read(battle, |battle| fill(buffer, capacity, count, battle.zones().map(convert)))
}
