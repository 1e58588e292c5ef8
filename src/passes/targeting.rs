//! Follows each unit's target, and finds new ones.

use super::engine::Scratch;
use super::seeker::Seeker;
use super::{Actor, Chunk, Scene};
use crate::lanes::{
    self, LANES, Marks, Mask, by_lane, gather, greater, has_any, le, lesser, load, rows_from, same, store, warm,
};
use crate::rules::StatId;
use crate::rules::def::Control;
use crate::space::{Body, Filter, Index};
use crate::state::events::Removal;
use crate::state::{Bodies, Duty, Selves, Sheet, Split, category, flag};
use glam::Vec2;
use wide::{f32x8, u32x8};

/// A hunter with nobody in sight looks across the whole field on one in this many of its turns.
const HUNT_EVERY: u32 = 4;
/// Neighbouring rows whose looks one test can spare.
const SQUAD: usize = 16;

/// For each row of a chunk, the way from the unit to its target.
#[derive(Default)]
pub(super) struct Aims {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
}

/// The one test of range, for chasing and firing alike.
#[inline(always)]
pub(super) fn in_reach(x: f32x8, y: f32x8, reach: f32x8) -> Mask {
    le(lanes::length_squared(x, y), reach * reach)
}

/// The lanes whose turn it is to look around.
#[inline(always)]
pub(super) fn on_turn(scene: Scene<'_>) -> impl Fn(u32x8) -> Mask + use<> {
    let turn = u32x8::splat(scene.facts.now % scene.tables.tuning.scan_ticks);
    move |flags| same(flags >> flag::TURN_SHIFT, turn)
}

#[inline(never)]
pub(super) fn aim(chunk: &mut Chunk<'_, '_>, scratch: &mut Scratch, rows_moved: bool, doubt: bool) {
    let (scene, len, first) = (chunk.scene, chunk.me.len(), chunk.me.first);
    if rows_moved || doubt {
        relink(chunk, &mut scratch.marks, doubt);
    }
    let Scratch { marks, aims, .. } = scratch;
    aims.x.resize(len, 0.0);
    aims.y.resize(len, 0.0);
    let (bodies, me, on_turn) = (scene.bodies, &*chunk.me, on_turn(scene));
    let ranked = Mask::splat(is_ranked(scene));
    let (aim_x, aim_y) = (&mut aims.x[..len], &mut aims.y[..len]);
    let (flags, target_row, seen, reach) =
        (&me.flags[..len], &me.target_row[..len], &me.target_seen[..len], &me.reach[..len]);
    let all = bodies.x.len();
    let (all_x, all_y, categories) = (&*bodies.x, &bodies.y[..all], &bodies.category[..all]);
    let (own_x, own_y) = (&all_x[first..][..len], &all_y[first..][..len]);
    let rows = marks.select(len, |at| {
        let flags = load(flags, at);
        let (has_target, mut changed, mut engaged) =
            (has_any(flags, flag::HAS_TARGET), Mask::splat(false), Mask::splat(false));
        if has_target.any() {
            let targets = has_target.pick(load(target_row, at), rows_from(first + at)).to_array();
            let x = gather::<_, f32x8>(all_x, &targets) - load::<_, f32x8>(own_x, at);
            let y = gather::<_, f32x8>(all_y, &targets) - load::<_, f32x8>(own_y, at);
            store(aim_x, at, x);
            store(aim_y, at, y);
            changed = has_target & !same(gather(categories, &targets), load(seen, at));
            engaged = has_target & in_reach(x, y, load(reach, at));
        }
        let restless = (has_any(flags, flag::SEEKS) & (!engaged | ranked)) | has_any(flags, flag::VIGILANT);
        changed | has_any(flags, flag::LOOK | flag::JUMPED) | (restless & on_turn(flags))
    });
    let turn = scene.facts.now % scene.tables.tuning.scan_ticks;
    let ahead = |_: &Bodies<'_>, _, me: &Selves<'_>, at| {
        warm(me.duty, at);
        warm(me.target, at);
    };
    chunk.me.warm_rivals(scene, rows.iter().map(|&at| at as usize));
    let mut visit = |chunk: &mut Chunk<'_, '_>, rows: &[u32]| {
        chunk.visit(rows, ahead, |unit| {
            if let Some(target) = review(scene, unit, unit.me.flags[unit.at] >> flag::TURN_SHIFT == turn) {
                (aim_x[unit.at], aim_y[unit.at]) = (target.position - unit.position()).into();
            }
        })
    };
    let mut start = 0;
    for end in (SQUAD..=rows.len()).step_by(SQUAD).chain([rows.len() + SQUAD]) {
        if rows.get(end - SQUAD..end).is_none_or(|squad| has_nobody_near(chunk, squad)) {
            visit(chunk, &rows[start..(end - SQUAD).min(rows.len())]);
            start = end;
        }
    }
}

/// Whether some units are all on a routine look, with no enemy anywhere near any of them.
#[inline(always)]
fn has_nobody_near(Chunk { scene, me, .. }: &Chunk<'_, '_>, squad: &[u32]) -> bool {
    let busy = flag::HAS_TARGET | flag::LOOK | flag::JUMPED | flag::VIGILANT;
    if squad.iter().any(|&at| me.flags[at as usize] & busy != 0 || me.duty[at as usize] == Duty::Hunt) {
        return false;
    }
    let (mut low, mut high, mut enemies) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
    for row in squad.iter().map(|&at| me.first + at as usize) {
        let (sheet, position) = (scene.sheet(row as u32), scene.bodies.position(row));
        let range = greater(sheet.radius + sheet.stat(StatId::AGGRO_RANGE), sheet.longest_range);
        (low, high) = (low.min(position - range), high.max(position + range));
        enemies |= scene.facts.relations.enemies_of(sheet.faction).1;
    }
    !scene.index.box_may_hold(low, high, Filter(enemies, u32::MAX))
}

/// Finds the rows of targets that have moved, or with `doubt` has every target checked again.
fn relink(chunk: &mut Chunk<'_, '_>, marks: &mut Marks, doubt: bool) {
    let (ids, me, doubt) = (&*chunk.scene.bodies.id, &*chunk.me, Mask::splat(doubt));
    let moved = marks.select(me.len(), |at| {
        let (rows, targets) = (&me.target_row[at..at + LANES], &me.target[at..at + LANES]);
        let differs = by_lane(|lane| {
            u32::from(ids[lesser(rows[lane] as usize, ids.len() - 1)].to_bits() != targets[lane].to_bits())
        });
        let gone = !Mask::below(load(me.target_row, at), u32x8::splat(ids.len() as u32));
        has_any(load(me.flags, at), flag::HAS_TARGET) & (has_any(u32x8::from_array(differs), 1) | gone | doubt)
    });
    for &at in moved {
        let target = chunk.me.target[at as usize];
        chunk.actor(at as usize).bind_to(target);
    }
}

/// Checks a unit's target and, if it is time, looks for a better one. Returns the target that it ends with.
#[inline(always)]
fn review(scene: Scene<'_>, unit: &mut Actor<'_, '_>, on_turn: bool) -> Option<Body> {
    let (at, sheet) = (unit.at, unit.sheet);
    let seeker = Seeker::new(scene, unit.position(), sheet);
    let mut urgent = unit.has(flag::LOOK);
    unit.set(flag::LOOK | flag::JUMPED, false);
    if urgent && unit.me.duty[at] == Duty::Attack {
        unit.resume_attack();
    }
    let mut held = unit.has(flag::HAS_TARGET).then(|| scene.bodies.body(unit.me.target_row[at] as usize));
    let vigilant = on_turn && unit.has(flag::VIGILANT);
    if let Some(body) = held {
        let unchanged = body.category == unit.me.target_seen[at];
        let valid =
            unchanged || scene.bodies.id[body.row as usize] == unit.me.target[at] && engage(&seeker, unit, &body);
        if !valid || (vigilant || urgent) && !seeker.sees(&body) {
            (held, urgent) = (None, true);
            lose_target(scene, unit);
        }
    }
    if vigilant {
        unit.fade_threat(scene);
        unit.heed_leash(scene);
    }
    if (urgent || on_turn) && !unit.is_bound() {
        held = choose(scene, unit, &seeker, held, urgent);
    }
    if unit.has(flag::VIGILANT) {
        if unit.has(flag::HAS_TARGET) && unit.me.duty[at] == Duty::Idle {
            unit.set_goal(None);
        }
        unit.pace();
    }
    held
}

#[inline(never)]
fn lose_target(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let lost = unit.me.target[unit.at];
    unit.drop_target();
    if unit.has(flag::TAUNTED) {
        unit.remove_buffs(Removal::Broken, |_, def| def.control == Some(Control::Taunt));
    } else if unit.me.duty[unit.at] == Duty::Attack {
        let quarry = scene.facts.ids.row(lost).filter(|&row| scene.bodies.category[row] != 0);
        // A roll or a charm passes, so the order waits it out.
        let passing = |other: &Sheet| other.rolls || other.under(Control::Charm) || unit.sheet.under(Control::Charm);
        if quarry.is_some_and(|row| passing(scene.sheet(row as u32))) {
            unit.set(flag::LOOK, true)
        } else {
            unit.finish_order()
        }
    }
}

/// Picks a target afresh, and returns it.
#[inline(always)]
fn choose(
    scene: Scene<'_>,
    unit: &mut Actor<'_, '_>,
    seeker: &Seeker<'_>,
    held: Option<Body>,
    urgent: bool,
) -> Option<Body> {
    let (at, sheet) = (unit.at, unit.sheet);
    if let Some(top) = unit.top_threat(scene, seeker, held) {
        take_target(scene, unit, seeker, &top);
        unit.set(flag::PROVOKED, true);
        return Some(top);
    }
    let engaged = held.filter(|body| {
        let way = body.position - seeker.from;
        in_reach(way.x.into(), way.y.into(), unit.me.reach[at].into()).any()
    });
    if engaged.is_some() && !is_ranked(scene) {
        return held;
    }
    // Among equal priorities the nearest is the one in reach anyway.
    let blocked =
        held.is_some() && is_ranked(scene) && if engaged.is_some() { unit.has(flag::HEMMED) } else { is_stuck(unit) };
    // If its last look found nobody, anyone that this one finds has only just come into range.
    let guess = held.map(|body| body.gap(seeker.from)).or((!urgent).then_some(f32::MAX));
    let at_hand = blocked.then(|| seeker.best(None, sheet.longest_range)).flatten();
    let found = at_hand.or_else(|| seeker.best(guess, notice_range(unit)));
    unit.set(flag::HEMMED, at_hand.is_some());
    let chosen = match (engaged, found) {
        (Some(engaged), _) => found.filter(|found| seeker.priority(found) > seeker.priority(&engaged)).or(held),
        (None, None) => held.filter(|_| unit.has(flag::PROVOKED)),
        (None, found) => found,
    };
    match chosen {
        Some(body) if held.is_some_and(|held| held.row == body.row) => {}
        Some(body) => take_target(scene, unit, seeker, &body),
        None => {
            unit.drop_target();
            let interval = scene.tables.tuning.scan_ticks;
            let beat =
                || (scene.facts.now / interval).wrapping_add(unit.ordinal() / interval).is_multiple_of(HUNT_EVERY);
            if unit.me.duty[at] == Duty::Hunt && (urgent || held.is_some() || !unit.has(flag::HAS_GOAL) || beat()) {
                let last = unit.has(flag::HAS_GOAL).then(|| Vec2::new(unit.me.goal_x[at], unit.me.goal_y[at]));
                unit.set_goal(seeker.prey(last).map(|prey| prey.position));
            }
        }
    }
    chosen
}

#[inline(always)]
fn take_target(scene: Scene<'_>, unit: &mut Actor<'_, '_>, seeker: &Seeker<'_>, body: &Body) {
    unit.set(flag::PROVOKED, false);
    unit.set_target(scene.bodies.id[body.row as usize], body.row);
    engage(seeker, unit, body);
}

/// Whether anyone's targeting priority is unusual.
#[inline(always)]
fn is_ranked(scene: Scene<'_>) -> bool {
    scene.index.categories() & (category::RAISED | category::LOWERED) != 0
}

/// Whether its last step made next to no headway.
fn is_stuck(unit: &Actor<'_, '_>) -> bool {
    let (me, at) = (&unit.me, unit.at);
    me.step_x[at] * me.facing_x[at] + me.step_y[at] * me.facing_y[at] < 0.25 * me.speed[at]
}

/// Notes how near the unit must come to hit a body. False if it cannot hit it at all.
#[inline(always)]
fn engage(seeker: &Seeker<'_>, unit: &mut Actor<'_, '_>, body: &Body) -> bool {
    let commanded = unit.is_bound() && !unit.has(flag::TAUNTED) && body.row != unit.row();
    let seeker = if commanded { seeker.on_command(body) } else { *seeker };
    let Some(weapon) = seeker.weapon_for(body) else { return false };
    (unit.me.reach[unit.at], unit.me.target_seen[unit.at]) = (weapon.range + body.radius, body.category);
    true
}

/// From the unit's centre to the edge of the furthest enemy that it would pick.
#[inline(always)]
fn notice_range(unit: &Actor<'_, '_>) -> f32 {
    let sheet = unit.sheet;
    let aggro = sheet.radius + sheet.stat(StatId::AGGRO_RANGE);
    let range = if unit.me.duty[unit.at] == Duty::Idle { aggro } else { greater(aggro, sheet.longest_range) };
    lanes::lesser(range, if unit.has(flag::CHASES) { Index::ANYWHERE } else { sheet.longest_range })
}
