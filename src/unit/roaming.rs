//! Idle units that wander, and the leash that pulls them home.

use super::{Actor, conduct, cooldowns, pools, targets};
use crate::lanes::lesser;
use crate::rules::{Definition, PoolId, StatId, Time};
use crate::state::{Purpose, TimerKey, UnitId, flag};

/// A return that is blocked would leave its unit invulnerable for good. So it ends after this many times
/// the walk, and after this many seconds at most.
const RETURN_PATIENCE: f32 = 3.0;
const LONGEST_RETURN: f32 = 600.0;

/// Sets off on a walk if its rest is over.
pub(crate) fn roam(unit: &mut Actor<'_, '_>) {
    let (Some(roam), roams_at) = (unit.kind().roam, unit.me.roams_at.one(unit.at)) else {
        return;
    };
    if roams_at.is_some_and(|tick| tick > unit.facts.now) {
        return;
    }
    if roams_at.is_some() && conduct::is_idle(unit) && !unit.has(flag::HAS_TARGET | flag::HAS_GOAL) {
        let offset = unit.facts.dice(unit.id(), Purpose::Roam, 1).point_within(roam.radius);
        targets::set_goal(unit, Some(crate::space::within_world(unit.home() + offset)));
    }
    rest(unit);
}

pub(crate) fn rest(unit: &mut Actor<'_, '_>) {
    if let Some(roam) = unit.kind().roam {
        let until = unit.facts.now + 1 + unit.facts.dice(unit.id(), Purpose::Roam, 0).amount(roam.pause) as u32;
        unit.me.roams_at.set_one(unit.at, Some(until));
        unit.wake_by(until);
    }
}

/// Turns for home if a chase has led it too far, or strolls back if one is over.
pub(crate) fn check_leash(unit: &mut Actor<'_, '_>) {
    if unit.is_returning() && unit.timers().first(TimerKey::Return).is_none() {
        return end_walk(unit);
    }
    let Some(leash) = unit.kind().leash.filter(|_| conduct::is_idle(unit)) else { return };
    let (home, strayed) = (unit.home(), unit.position().distance(unit.home()));
    let range = unit.kind().roam.map_or(0.0, |roam| roam.radius)
        + 2.0 * unit.stat_block.radius
        + unit.tables.tuning.range_padding;
    if strayed > leash.radius && unit.has(flag::HAS_TARGET) {
        let speed = unit.kind().stats[StatId::MOVE_SPEED.index()] * leash.speed;
        let seconds = lesser(RETURN_PATIENCE * strayed / speed, LONGEST_RETURN);
        unit.me.timers.retain(unit.at, |timer| timer.key != TimerKey::Return);
        cooldowns::start(unit, TimerKey::Return, Time::from_seconds(seconds.into(), unit.tables.tuning.tick_rate));
        unit.me.threat.clear(unit.at);
        unit.set(flag::RETURNING, true);
        targets::set_goal(unit, Some(home));
        unit.go_stale();
        conduct::derive_flags(unit);
    } else if strayed > range && !unit.has(flag::HAS_TARGET | flag::HAS_GOAL) {
        targets::set_goal(unit, Some(home));
    }
}

/// Ends a walk that no order asked for.
pub(crate) fn end_walk(unit: &mut Actor<'_, '_>) {
    targets::set_goal(unit, None);
    rest(unit);
    if unit.is_returning() {
        unit.set(flag::RETURNING, false);
        unit.go_stale();
        if let Some(health) = unit
            .kind()
            .pool(PoolId::HEALTH)
            .filter(|_| unit.kind().leash.is_some_and(|leash| leash.heals) && !unit.is_dead())
        {
            pools::set(unit, health, f64::MAX, UnitId::NONE);
        }
    }
}
