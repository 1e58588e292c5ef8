//! One unit's target and goal.

use super::Actor;
use crate::state::{OrderKind, UnitId, flag};
use glam::Vec2;

pub(crate) fn set_goal(unit: &mut Actor<'_, '_>, goal: Option<Vec2>) {
    (unit.me.goal_x[unit.at], unit.me.goal_y[unit.at]) = goal.unwrap_or_default().into();
    unit.set(flag::HAS_GOAL, goal.is_some());
    unit.set(flag::WALKS, goal.is_some() && unit.has(flag::CHASES));
}

/// Targets a unit whose row is not at hand.
#[inline]
pub(crate) fn bind_to(unit: &mut Actor<'_, '_>, target: UnitId) {
    set_target(unit, target, unit.facts.ids.row(target).map_or(unit.row(), |row| row as u32));
}

/// Whether a taunt or an order has chosen its target for it.
#[inline(always)]
pub(crate) fn is_bound(unit: &Actor<'_, '_>) -> bool {
    unit.has(flag::TAUNTED) || !unit.has(flag::SEEKS)
}

/// Takes a target that the next targeting pass will check.
#[inline]
pub(crate) fn set_target(unit: &mut Actor<'_, '_>, target: UnitId, row: u32) {
    (unit.me.target[unit.at], unit.me.target_row[unit.at]) = (target, row);
    unit.set(flag::HAS_TARGET, true);
    recheck(unit);
}

#[inline]
pub(crate) fn recheck(unit: &mut Actor<'_, '_>) {
    unit.me.target_seen[unit.at] = UNSEEN;
}

#[inline]
pub(crate) fn drop_target(unit: &mut Actor<'_, '_>) {
    unit.me.target[unit.at] = UnitId::NONE;
    unit.set(flag::HAS_TARGET | flag::PROVOKED | flag::BLOCKED, false);
}

/// The unit of its attack order.
#[inline]
pub(crate) fn ordered(unit: &Actor<'_, '_>) -> Option<UnitId> {
    (unit.me.order_kind[unit.at] == OrderKind::Attack)
        .then(|| unit.me.order_detail.one(unit.at)?.target.some())
        .flatten()
}

/// Takes up its ordered target again, if it had to let go of it.
#[inline(never)]
pub(crate) fn resume_attack(unit: &mut Actor<'_, '_>) {
    let ordered_target = ordered(unit);
    if let Some(ordered_target) =
        ordered_target.filter(|_| !unit.has(flag::HAS_TARGET) && !unit.is_withdrawn() && unit.is_standing())
    {
        bind_to(unit, ordered_target);
    }
}

/// No body has this category, so a target seen as this is checked again.
const UNSEEN: u32 = u32::MAX;

pub(crate) fn look_again(unit: &mut Actor<'_, '_>) {
    drop_target(unit);
    unit.set(flag::LOOK, true);
}

pub(crate) fn is_in_range_of_goal(unit: &Actor<'_, '_>) -> bool {
    let distance = Vec2::new(unit.me.goal_x[unit.at], unit.me.goal_y[unit.at]).distance(unit.position());
    unit.stat_block.weapons.first().is_none_or(|weapon| distance <= weapon.range)
}
