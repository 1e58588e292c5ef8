//! Adds each unit's own walking to its step, and turns it.

use crate::lanes::{self, LANES, Marks, Mask, by_lane, has_any, le, load, lt, snap_lanes, store};
use crate::passes::Chunk;
use crate::passes::targeting::{Aims, in_reach};
use crate::rules::def::Control;
use crate::rules::tables::Tables;
use crate::rules::{Definition, KindId};
use crate::state::{ActiveBuff, Split, StatBlock, flag};
use crate::unit::orders;
use glam::Vec2;
use wide::f32x8;

/// However fast it is, a chaser steps no deeper into its reach than its own radius, kept between these
/// shares of the reach. So it runs neither through its target nor into its minimum range.
const OVERSTEP: [f32; 2] = [0.02, 0.25];

#[inline(never)]
pub(crate) fn steer(chunk: &mut Chunk<'_, '_>, marks: &mut Marks, aims: &Aims) {
    let (bodies, me) = (chunk.scene.bodies, &mut *chunk.me);
    let (len, first) = (me.len(), me.first);
    let (flags, reach, speed, aim_x, aim_y) =
        (&me.flags[..len], &me.reach[..len], &me.speed[..len], &aims.x[..len], &aims.y[..len]);
    let (tables, kinds) = (chunk.scene.tables, &bodies.kind[first..][..len]);
    let (goal_x, goal_y) = (&me.goal_x[..len], &me.goal_y[..len]);
    let (own_x, own_y, radius) = (&bodies.x[first..][..len], &bodies.y[first..][..len], &bodies.radius[first..][..len]);
    let (facing_x, facing_y) = (&mut me.facing_x[..len], &mut me.facing_y[..len]);
    let (steps_x, steps_y) = (&mut me.step_x[..len], &mut me.step_y[..len]);
    let deepest = f32x8::splat(0.5 * tables.narrowest_range.unwrap_or(f32::MAX));
    let rows = marks.select(len, |at| {
        let flags = load(flags, at);
        let (has_target, driven) = (has_any(flags, flag::HAS_TARGET), has_any(flags, flag::FORCED_MOVE));
        let (faces, walks) =
            (has_target & has_any(flags, flag::CHASES | flag::FIRES), has_any(flags, flag::WALKS) & !has_target);
        if !(faces | walks).any() {
            return driven;
        }
        let (mut x, mut y): (f32x8, f32x8) = (load(aim_x, at), load(aim_y, at));
        if walks.any() {
            x = walks.pick(load::<_, f32x8>(goal_x, at) - load::<_, f32x8>(own_x, at), x);
            y = walks.pick(load::<_, f32x8>(goal_y, at) - load::<_, f32x8>(own_y, at), y);
        }
        let (distance, reach, speed): (f32x8, f32x8, f32x8) = (lanes::length(x, y), load(reach, at), load(speed, at));
        let turns = (faces | walks) & lt(f32x8::ZERO, distance);
        let per_distance = turns.keep(f32x8::ONE / distance);
        let (toward_x, toward_y) = (snap_lanes(x * per_distance), snap_lanes(y * per_distance));
        let (old_x, old_y): (f32x8, f32x8) = (load(facing_x, at), load(facing_y, at));
        let hosted = has_any(flags, flag::HOSTED);
        let turns = turns & !hosted;
        let (new_x, new_y) = match tables.turns_slowly {
            true => turn(tables, &kinds[at..at + LANES], turns, [old_x, old_y], [toward_x, toward_y]),
            false => (toward_x, toward_y),
        };
        // A select here would be compiled to a masked store, which is slow on AMD processors.
        store(facing_x, at, turns.keep(new_x) + (!turns).keep(old_x));
        store(facing_y, at, turns.keep(new_y) + (!turns).keep(old_y));

        let chases = has_target & has_any(flags, flag::CHASES) & !in_reach(x, y, reach);
        let overstep = lanes::min(lanes::max(load(radius, at), reach * OVERSTEP[0]), reach * OVERSTEP[1]);
        let overstep = lanes::min(overstep, deepest);
        let travel = (chases | walks).keep(lanes::min(speed, distance - chases.keep(reach - overstep)));
        let (push_x, push_y): (f32x8, f32x8) = (load(steps_x, at), load(steps_y, at));
        let (mut step_x, mut step_y, mut arrives) = (toward_x * travel, toward_y * travel, Mask::splat(false));
        if walks.any() {
            let walks = walks & !has_any(flags, flag::ATTACKS_GROUND);
            let lands = walks & le(distance, speed);
            (step_x, step_y) = (lands.pick(x, step_x), lands.pick(y, step_y));
            // Others may be standing on the goal, and then next to it must do.
            let radius: f32x8 = load(radius, at);
            let crowded_out = le(distance, 2.0 * radius) & lt(push_x * toward_x + push_y * toward_y, -0.5 * speed);
            arrives = lands | (walks & (crowded_out | (hosted & le(distance, radius))));
        }
        store(steps_x, at, push_x + step_x);
        store(steps_y, at, push_y + step_y);
        arrives | driven
    });
    for &at in rows {
        let mut unit = chunk.actor(at as usize);
        if !unit.has(flag::FORCED_MOVE) {
            orders::arrive(&mut unit);
            continue;
        }
        let (Some((way, distance, flees)), at) = (drive(unit.buffs(), unit.stat_block, tables), unit.at) else {
            continue;
        };
        unit.me.step_x[at] += way.x * distance;
        unit.me.step_y[at] += way.y * distance;
        if flees && !unit.has(flag::HOSTED) {
            (unit.me.facing_x[at], unit.me.facing_y[at]) = way.into();
        }
    }
}

/// Which way and how far buffs move a unit in a tick, and whether that is flight and not a throw.
pub(crate) fn drive(buffs: &[ActiveBuff], stat_block: &StatBlock, tables: &Tables) -> Option<(Vec2, f32, bool)> {
    let latest_first = || buffs.iter().rev().map(|buff| (buff.charge, &tables.buffs[buff.id.index()]));
    let thrown = latest_first().find(|(_, def)| def.dodge || def.control == Some(Control::Knockback));
    let (angle, def) = thrown.or_else(|| latest_first().find(|(_, def)| def.control == Some(Control::Fear)))?;
    Some((lanes::direction_at(angle), if thrown.is_some() { def.throw } else { stat_block.speed }, thrown.is_none()))
}

/// The facing after turning from one direction toward another as far as each kind can in a tick. Zero where nothing `turns`.
#[inline(always)]
fn turn(
    tables: &Tables,
    kinds: &[KindId],
    turns: Mask,
    [x, y]: [f32x8; 2],
    [to_x, to_y]: [f32x8; 2],
) -> (f32x8, f32x8) {
    // No angle has a cosine of -2, so a kind without a turn rate always gets there.
    let most = |lane: usize| tables.kinds[kinds[lane].index()].turn.unwrap_or(Vec2::new(-2.0, 0.0));
    let (cosine, sine) =
        (f32x8::from_array(by_lane(|lane| most(lane).x)), f32x8::from_array(by_lane(|lane| most(lane).y)));
    let sine = lt(x * to_y - y * to_x, f32x8::ZERO).pick(-sine, sine);
    let (next_x, next_y) = (x * cosine - y * sine, x * sine + y * cosine);
    let (length, short) = (lanes::length(next_x, next_y), turns & lt(x * to_x + y * to_y, cosine));
    (short.pick(snap_lanes(next_x / length), to_x), short.pick(snap_lanes(next_y / length), to_y))
}
