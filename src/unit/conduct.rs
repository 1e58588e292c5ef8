//! The flags and the speed that follow from a unit's order and stat block.

use super::{Actor, buffs, casts, targets};
use crate::rules::def::Control;
use crate::rules::{Definition, StatId};
use crate::state::{OrderKind, flag};

/// Works out what the unit does from its order and its stat block.
#[inline]
pub(crate) fn derive_flags(unit: &mut Actor<'_, '_>) {
    let (stat_block, kind, order_kind) = (unit.stat_block, unit.kind(), unit.me.order_kind[unit.at]);
    let present = unit.is_standing() && !unit.is_withdrawn();
    if !unit.tables.abilities.is_empty() {
        if present && stat_block.can_cast { casts::interrupt_if_revoked(unit) } else { casts::abandon(unit) }
    }
    let (armed, casting, returning) = (!stat_block.weapons.is_empty(), unit.is_casting(), unit.is_returning());
    let thrown = (stat_block.rolls || stat_block.under(Control::Knockback))
        && kind.stats[usize::from(StatId::MOVE_SPEED.number())] > 0.0;
    let driven = thrown || stat_block.under(Control::Fear) && stat_block.can_move;
    let taunt = stat_block
        .under(Control::Taunt)
        .then(|| buffs::last_that(unit, |def| def.control == Some(Control::Taunt)))
        .flatten();
    let taunter = taunt.and_then(|(buff, _)| buff.dealer.id.some()).filter(|_| !returning);
    let (seeks, roams) = (
        armed && is_aggressive(unit) && !stat_block.under(Control::Fear),
        stat_block.can_move && order_kind != OrderKind::Hold,
    );
    let bound_to = taunter.or(targets::ordered(unit)).filter(|_| present);
    let periodic = armed && unit.tables.tuning.fog
        || kind.threat.is_some()
        || kind.leash.is_some()
        || kind.roam.is_some()
        || returning;
    let steers = roams && !driven && !casting;
    let bit = |flag: u32, on: bool| u32::from(on) * flag;
    let flags = bit(flag::SEEKS, seeks)
        | bit(flag::CHASES, steers)
        | bit(flag::WALKS, steers && unit.has(flag::HAS_GOAL))
        | bit(flag::FIRES, armed && stat_block.can_attack && !casting)
        | bit(flag::SECONDARY_WEAPONS, stat_block.weapons.len() > 1 && (seeks || bound_to.is_some()))
        | bit(flag::FORCED_MOVE, driven)
        | bit(flag::PUSHED, roams || driven)
        | bit(flag::TAUNTED, taunter.is_some())
        | bit(flag::PERIODIC, periodic)
        | bit(flag::ATTACKS_GROUND, order_kind == OrderKind::AttackGround && taunter.is_none());
    let freed = unit.has(flag::TAUNTED) && taunter.is_none();
    unit.set(flag::CONDUCT, false);
    unit.set(flags, present);
    if let Some(other) = bound_to {
        targets::bind_to(unit, other);
    } else if freed || !unit.has(flag::SEEKS) {
        targets::drop_target(unit);
        unit.set(flag::LOOK, present);
    }
    set_speed(unit);
}

/// Whether it picks fights of its own.
#[inline(always)]
pub(crate) fn is_aggressive(unit: &Actor<'_, '_>) -> bool {
    match unit.me.order_kind[unit.at] {
        OrderKind::Move | OrderKind::Attack | OrderKind::AttackGround => false,
        OrderKind::Idle => {
            let wild = unit.tables.factions[unit.stat_block.faction.index()].wildlife;
            let alert = unit.stat_block.aggro_range > 0.0 || unit.kind().threat.is_some();
            alert && !wild && !unit.is_returning()
        }
        OrderKind::AttackMove | OrderKind::Hunt | OrderKind::Hold | OrderKind::Patrol => true,
    }
}

/// Sets its speed for what it is doing.
#[inline(always)]
pub(crate) fn set_speed(unit: &mut Actor<'_, '_>) {
    let (kind, mut speed) = (unit.kind(), unit.stat_block.speed);
    if let Some(leash) = kind.leash.filter(|_| unit.is_returning()) {
        speed *= leash.speed;
    } else if let Some(roam) = kind.roam.filter(|_| is_idle(unit) && !unit.has(flag::HAS_TARGET)) {
        speed *= roam.speed;
    }
    // A unit that bombards stands still and only turns, once it is in range.
    unit.me.speed[unit.at] =
        if unit.has(flag::ATTACKS_GROUND) && targets::is_in_range_of_goal(unit) { 0.0 } else { speed };
}

pub(crate) fn is_idle(unit: &Actor<'_, '_>) -> bool {
    unit.me.order_kind[unit.at] == OrderKind::Idle && !unit.is_returning()
}
