//! Follows each unit's target, and finds new ones.

mod choice;
mod range;
mod rivals;

pub(crate) use range::{in_reach, on_turn};

use self::choice::{is_ranked, review};
use super::Chunk;
use crate::lanes::{
    LANES, Marks, Mask, by_lane, gather, greater, has_any, lesser, load, prefetch, rows_from, same, store,
};
use crate::space::Filter;
use crate::state::{Bodies, Internals, OrderKind, Reads, Split, flag};
use crate::unit::targets;
use glam::Vec2;
use wide::{f32x8, u32x8};

/// Neighbouring rows whose looks one test can spare.
const SQUAD: usize = 16;

/// For each row of a chunk, the way from the unit to its target.
#[derive(Default)]
pub(crate) struct Aims {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
}

#[inline(never)]
pub(crate) fn aim(chunk: &mut Chunk<'_, '_>, marks: &mut Marks, aims: &mut Aims, rows_moved: bool, recheck: bool) {
    let (scene, len, first) = (chunk.scene, chunk.me.len(), chunk.me.first);
    if rows_moved || recheck {
        relink(chunk, marks, recheck);
    }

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
        let restless = (has_any(flags, flag::SEEKS) & (!engaged | ranked)) | has_any(flags, flag::PERIODIC);
        changed | has_any(flags, flag::LOOK | flag::JUMPED) | (restless & on_turn(flags))
    });
    let turn = scene.facts.now % scene.tables.tuning.scan_ticks;
    let ahead = |_: &Bodies<'_>, _, me: &Internals<'_>, at| {
        prefetch(me.order_kind, at);
        prefetch(me.target, at);
    };
    if scene.tables.has_threat {
        chunk.prefetch(rows.iter().map(|&at| at as usize), Reads::THREAT);
        for &at in rows {
            chunk.me.threat[at as usize].iter().for_each(|entry| scene.facts.ids.prefetch(entry.rival));
            prefetch(bodies.radius, chunk.me.target_row[at as usize] as usize);
        }
    }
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
    let busy = flag::HAS_TARGET | flag::LOOK | flag::JUMPED | flag::PERIODIC;
    if squad.iter().any(|&at| me.flags[at as usize] & busy != 0 || me.order_kind[at as usize] == OrderKind::Hunt) {
        return false;
    }
    let (mut low, mut high, mut enemies) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
    for row in squad.iter().map(|&at| me.first + at as usize) {
        let (stat_block, position) = (scene.stat_block(row as u32), scene.bodies.position(row));
        let range = greater(stat_block.radius + stat_block.aggro_range, stat_block.longest_range);
        (low, high) = (low.min(position - range), high.max(position + range));
        enemies |= scene.facts.relations.enemies_of(stat_block.faction).1;
    }
    !scene.index.box_may_hold(low, high, Filter(enemies, u32::MAX))
}

/// Finds the rows of targets that have moved, or with `doubt` has every target checked again.
fn relink(chunk: &mut Chunk<'_, '_>, marks: &mut Marks, recheck: bool) {
    let (ids, me, recheck) = (&*chunk.scene.bodies.id, &*chunk.me, Mask::splat(recheck));
    let moved = marks.select(me.len(), |at| {
        let (rows, targets) = (&me.target_row[at..at + LANES], &me.target[at..at + LANES]);
        let differs = by_lane(|lane| {
            u32::from(ids[lesser(rows[lane] as usize, ids.len() - 1)].to_bits() != targets[lane].to_bits())
        });
        let gone = !Mask::below(load(me.target_row, at), u32x8::splat(ids.len() as u32));
        has_any(load(me.flags, at), flag::HAS_TARGET) & (has_any(u32x8::from_array(differs), 1) | gone | recheck)
    });
    for &at in moved {
        let target = chunk.me.target[at as usize];
        targets::bind_to(&mut chunk.actor(at as usize), target);
    }
}
