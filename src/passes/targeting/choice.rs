//! How one unit checks its target and picks another.

use super::{in_reach, rivals};
use crate::effects::{Scene, TargetQuery};
use crate::lanes::{self, greater};
use crate::rules::def::Control;
use crate::space::{Body, Index};
use crate::state::events::Removal;
use crate::state::{OrderKind, StatBlock, UnitId, category, flag};
use crate::unit::{Actor, buffs, conduct, orders, roaming, targets};
use glam::Vec2;

/// A hunter with nobody in sight looks across the whole field on one in this many of its turns.
const HUNT_EVERY: u32 = 4;

/// Checks a unit's target and, if it is time, looks for a better one. Returns the target that it ends with.
#[inline(always)]
pub(super) fn review(scene: Scene<'_>, unit: &mut Actor<'_, '_>, on_turn: bool) -> Option<Body> {
    let (at, stat_block) = (unit.at, unit.stat_block);
    let query = TargetQuery::new(scene, unit.position(), stat_block);
    let mut urgent = unit.has(flag::LOOK);
    unit.set(flag::LOOK | flag::JUMPED, false);
    if urgent && unit.me.order_kind[at] == OrderKind::Attack {
        targets::resume_attack(unit);
    }
    let mut held = unit.has(flag::HAS_TARGET).then(|| scene.bodies.body(unit.me.target_row[at] as usize));
    let periodic = on_turn && unit.has(flag::PERIODIC);
    if let Some(body) = held {
        let unchanged = body.category == unit.me.target_seen[at];
        let valid =
            unchanged || scene.bodies.id[body.row as usize] == unit.me.target[at] && engage(&query, unit, &body);
        if !valid || (periodic || urgent) && !query.sees(&body) {
            (held, urgent) = (None, true);
            lose_target(scene, unit);
        }
    }
    if periodic {
        rivals::fade(unit, scene);
        roaming::check_leash(unit);
    }
    if (urgent || on_turn) && !targets::is_bound(unit) {
        held = choose(scene, unit, &query, held, urgent);
    }
    if unit.has(flag::PERIODIC) {
        if unit.has(flag::HAS_TARGET) && unit.me.order_kind[at] == OrderKind::Idle {
            targets::set_goal(unit, None);
        }
        conduct::set_speed(unit);
    }
    held
}

#[inline(never)]
fn lose_target(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let lost = unit.me.target[unit.at];
    targets::drop_target(unit);
    if unit.has(flag::TAUNTED) {
        buffs::remove(unit, Removal::Broken, |_, def| def.control == Some(Control::Taunt));
    } else if unit.me.order_kind[unit.at] == OrderKind::Attack {
        let ordered_target = scene.facts.ids.row(lost).filter(|&row| scene.bodies.category[row] != 0);
        // A roll or a charm passes, so the order waits it out.
        let passing =
            |other: &StatBlock| other.rolls || other.under(Control::Charm) || unit.stat_block.under(Control::Charm);
        if ordered_target.is_some_and(|row| passing(scene.stat_block(row as u32))) {
            unit.set(flag::LOOK, true)
        } else {
            orders::finish(unit)
        }
    }
}

/// Picks a target afresh, and returns it.
#[inline(always)]
fn choose(
    scene: Scene<'_>,
    unit: &mut Actor<'_, '_>,
    query: &TargetQuery<'_>,
    held: Option<Body>,
    urgent: bool,
) -> Option<Body> {
    let (at, stat_block) = (unit.at, unit.stat_block);
    if let Some((id, top)) = rivals::top_rival(unit, scene, query, held) {
        take_target(unit, query, id, &top);
        unit.set(flag::PROVOKED, true);
        return Some(top);
    }
    let engaged = held.filter(|body| {
        let way = body.position - query.from;
        in_reach(way.x.into(), way.y.into(), unit.me.reach[at].into()).any()
    });
    if engaged.is_some() && !is_ranked(scene) {
        return held;
    }
    // Among equal priorities the nearest is the one in reach anyway.
    let blocked =
        held.is_some() && is_ranked(scene) && if engaged.is_some() { unit.has(flag::BLOCKED) } else { is_stuck(unit) };
    // If its last look found nobody, anyone that this one finds has only just come into range.
    let guess = held.map(|body| body.gap(query.from)).or((!urgent).then_some(f32::MAX));
    let at_hand = blocked.then(|| query.best(None, stat_block.longest_range)).flatten();
    let found = at_hand.or_else(|| query.best(guess, notice_range(unit)));
    unit.set(flag::BLOCKED, at_hand.is_some());
    let chosen = match (engaged, found) {
        (Some(engaged), _) => found.filter(|found| query.priority(found) > query.priority(&engaged)).or(held),
        (None, None) => held.filter(|_| unit.has(flag::PROVOKED)),
        (None, found) => found,
    };
    match chosen {
        Some(body) if held.is_some_and(|held| held.row == body.row) => {}
        Some(body) => take_target(unit, query, scene.bodies.id[body.row as usize], &body),
        None => {
            targets::drop_target(unit);
            let interval = scene.tables.tuning.scan_ticks;
            let beat =
                || (scene.facts.now / interval).wrapping_add(unit.ordinal() / interval).is_multiple_of(HUNT_EVERY);
            if unit.me.order_kind[at] == OrderKind::Hunt
                && (urgent || held.is_some() || !unit.has(flag::HAS_GOAL) || beat())
            {
                let last = unit.has(flag::HAS_GOAL).then(|| Vec2::new(unit.me.goal_x[at], unit.me.goal_y[at]));
                targets::set_goal(unit, query.nearest_anywhere(last).map(|nearest_anywhere| nearest_anywhere.position));
            }
        }
    }
    chosen
}

#[inline(always)]
fn take_target(unit: &mut Actor<'_, '_>, query: &TargetQuery<'_>, id: UnitId, body: &Body) {
    unit.set(flag::PROVOKED, false);
    targets::set_target(unit, id, body.row);
    engage(query, unit, body);
}

/// Whether anyone's targeting priority is unusual.
#[inline(always)]
pub(super) fn is_ranked(scene: Scene<'_>) -> bool {
    scene.index.categories() & (category::RAISED | category::LOWERED) != 0
}

/// Whether its last step made next to no headway.
fn is_stuck(unit: &Actor<'_, '_>) -> bool {
    let (me, at) = (&unit.me, unit.at);
    me.step_x[at] * me.facing_x[at] + me.step_y[at] * me.facing_y[at] < 0.25 * me.speed[at]
}

/// Notes how near the unit must come to hit a body. False if it cannot hit it at all.
#[inline(always)]
fn engage(query: &TargetQuery<'_>, unit: &mut Actor<'_, '_>, body: &Body) -> bool {
    let commanded = targets::is_bound(unit) && !unit.has(flag::TAUNTED) && body.row != unit.row();
    let query = if commanded { query.on_command(body) } else { *query };
    let Some(weapon) = query.weapon_for(body) else { return false };
    (unit.me.reach[unit.at], unit.me.target_seen[unit.at]) = (weapon.range + body.radius, body.category);
    true
}

/// From the unit's centre to the edge of the furthest enemy that it would pick.
#[inline(always)]
fn notice_range(unit: &Actor<'_, '_>) -> f32 {
    let stat_block = unit.stat_block;
    let aggro = stat_block.radius + stat_block.aggro_range;
    let range =
        if unit.me.order_kind[unit.at] == OrderKind::Idle { aggro } else { greater(aggro, stat_block.longest_range) };
    lanes::lesser(range, if unit.has(flag::CHASES) { Index::ANYWHERE } else { stat_block.longest_range })
}
