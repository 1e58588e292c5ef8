//! Reading one unit. Hooks may make these calls too.

use crate::arguments::fill;
use crate::battle::{Battle, read};
use crate::hooks::field_of;
use crate::hosting::Mover;
use crate::ids::{ArmorTypeId, BuffId, FactionId, ItemId, KindId, number};
use crate::orders::Order;
use crate::source::Movement;
use crate::status::{Checked, Status, guard};
use crate::values::{UnitId, Vec2};

pub(crate) unsafe fn read_unit(
    battle: *const Battle,
    unit: UnitId,
    body: impl FnOnce(maniple::Unit<'_>, &maniple::Rules) -> Checked,
) -> Status {
    let stale = maniple::Error::StaleUnit(unit.into());
    match field_of(battle) {
        Some(field) => guard(|| body(field.unit(unit.into()).ok_or(stale)?, field.rules())),
        None => read(battle, |battle| body(battle.unit(unit.into()).ok_or(stale)?, battle.rules())),
    }
}

/// One unit as it stands. To read many, the columns are far quicker.
#[repr(C)]
pub struct UnitState {
    /// The number that it was spawned with.
    pub user_data: u64,
    /// Its health, or 0 without a health pool.
    pub health: f64,
    /// Its experience toward the next level.
    pub experience: f64,
    /// What the next level takes. 0 without a curve, or at its top.
    pub experience_needed: f64,
    /// Its place in the columns.
    pub row: u32,
    /// Its level, from 1.
    pub level: u32,
    /// Its maximum health.
    pub max_health: f32,
    /// The radius of its disc.
    pub radius: f32,
    /// Its centre.
    pub position: Vec2,
    /// Which way it looks, with length 1.
    pub facing: Vec2,
    /// Where it respawns, roams and is leashed to.
    pub home: Vec2,
    /// The enemy that it is fighting, or no unit.
    pub target: UnitId,
    /// The unit that its links follow, or no unit.
    pub parent: UnitId,
    /// Who summoned it, or no unit. The id may have gone stale.
    pub owner: UnitId,
    /// The order that it is carrying out.
    pub order: Order,
    /// How it moves.
    pub movement: Movement,
    /// Who moves it.
    pub mover: Mover,
    /// Its kind.
    pub kind: KindId,
    /// The faction that it fights for, which a charm changes.
    pub faction: FactionId,
    /// The faction that it belongs to.
    pub own_faction: FactionId,
    /// Its column of the damage matrix.
    pub armor_type: ArmorTypeId,
    /// Whether it lives.
    pub alive: bool,
    /// False while it is withdrawn.
    pub on_field: bool,
    /// Whether it has lately dealt or taken a hit.
    pub in_combat: bool,
    /// Whether its leash is pulling it home.
    pub returning: bool,
    /// Whether it can move by itself.
    pub can_move: bool,
    /// Whether it may use weapons.
    pub can_attack: bool,
    /// Whether it may cast and emit auras.
    pub can_cast: bool,
    /// Whether it takes no damage and cannot be targeted.
    pub invulnerable: bool,
    /// Whether enemies need detection to pick it.
    pub stealth: bool,
    /// Whether it can pick units that have stealth.
    pub detection: bool,
}

/// One instance of a buff on a unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BuffStatus {
    /// The buff.
    pub buff: BuffId,
    /// Its stacks, from 1.
    pub stacks: u16,
    /// The seconds left. Infinite if it is permanent.
    pub remaining: f32,
    /// The damage that it can still absorb.
    pub absorb_left: f32,
    /// Who applied it last, or no unit. The id may have gone stale.
    pub applier: UnitId,
    /// Whether an aura keeps it up.
    pub from_aura: bool,
    /// Whether it is a debuff.
    pub harmful: bool,
}

/// One entry of a threat table.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Threat {
    /// Who has drawn it.
    pub rival: UnitId,
    /// How much.
    pub amount: f32,
}

/// Gives the state of a unit, alive or dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_state(battle: *const Battle, unit: UnitId, state: *mut UnitState) -> Status {
    read_unit(battle, unit, |unit, _| {
        let (stats, (experience, experience_needed)) = (unit.stats(), unit.experience().unwrap_or_default());
        out!(state).write(UnitState {
            user_data: unit.user_data(),
            health: unit.health(),
            experience,
            experience_needed,
            row: unit.row() as u32,
            level: unit.level(),
            max_health: unit.max_health(),
            radius: unit.radius(),
            position: unit.position().into(),
            facing: unit.facing().into(),
            home: unit.home().into(),
            target: unit.target().into(),
            parent: unit.parent().into(),
            owner: unit.owner().into(),
            order: unit.order().into(),
            movement: stats.movement().into(),
            mover: unit.mover().into(),
            kind: number(unit.kind()),
            faction: number(unit.faction()),
            own_faction: number(unit.own_faction()),
            armor_type: number(stats.armor_type()),
            alive: unit.is_alive(),
            on_field: unit.is_on_field(),
            in_combat: unit.in_combat(),
            returning: unit.is_returning(),
            can_move: stats.can_move(),
            can_attack: stats.can_attack(),
            can_cast: stats.can_cast(),
            invulnerable: stats.is_invulnerable(),
            stealth: stats.has_stealth(),
            detection: stats.has_detection(),
        });
        Ok(())
    })
}

/// Lists a unit's buffs, in id order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_buffs(
    battle: *const Battle,
    unit: UnitId,
    buffer: *mut BuffStatus,
    capacity: usize,
    count: *mut usize,
) -> Status {
    let convert = |held: maniple::BuffStatus| BuffStatus {
        buff: number(held.buff),
        stacks: held.stacks,
        remaining: held.remaining,
        absorb_left: held.absorb_left,
        applier: held.applier.into(),
        from_aura: held.from_aura,
        harmful: held.harmful,
    };
    read_unit(battle, unit, |unit, _| fill(buffer, capacity, count, unit.buffs().map(convert)))
}

/// Lists what a unit has equipped, in id order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_items(
    battle: *const Battle,
    unit: UnitId,
    buffer: *mut ItemId,
    capacity: usize,
    count: *mut usize,
) -> Status {
    read_unit(battle, unit, |unit, _| fill(buffer, capacity, count, unit.items().iter().copied().map(number)))
}

/// Lists the orders that wait, the next first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_queued_orders(
    battle: *const Battle,
    unit: UnitId,
    buffer: *mut Order,
    capacity: usize,
    count: *mut usize,
) -> Status {
    read_unit(battle, unit, |unit, _| fill(buffer, capacity, count, unit.queued_orders().into_iter().map(Order::from)))
}

/// Lists a unit's threat table, the highest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_threat(
    battle: *const Battle,
    unit: UnitId,
    buffer: *mut Threat,
    capacity: usize,
    count: *mut usize,
) -> Status {
    let convert = |(rival, amount): (maniple::UnitId, f32)| Threat { rival: rival.into(), amount };
    read_unit(battle, unit, |unit, _| fill(buffer, capacity, count, unit.threat().into_iter().map(convert)))
}
