//! Pushes overlapping bodies apart. Starts each unit's step for the tick.

use super::crowds::Pushers;
use super::{Chunk, Scene};
use crate::lanes::{self, LANES, Mask, has_any, load, lt, same, store, truncate, vectors};
use crate::space::Candidates;
use crate::state::{Dice, Split, UnitId, category, flag};
use glam::Vec2;
use wide::{f32x8, i32x8, u32x8};

/// Pushes are summed in whole parts of the unit's radius, so that their order does not matter.
const PARTS: f32 = 16_384.0;
/// No one push counts for more than this many radii, which keeps the sum inside an `i32`.
const STRONGEST: f32 = 64.0;

pub(super) fn push_apart(chunk: &mut Chunk<'_, '_>, pushers: &Pushers<'_>, leaning: &mut Vec<u32>) {
    if pushers.mixed {
        leaning.clear();
        leaning.resize(chunk.me.len(), 0);
        sum_pushes::<true>(chunk, pushers, leaning);
    } else {
        sum_pushes::<false>(chunk, pushers, leaning);
    }
}

/// The unit that is being pushed, in every lane.
struct Pushed {
    x: f32x8,
    y: f32x8,
    radius: f32x8,
    parts_per_distance: f32x8,
    layer: u32,
    row: u32,
}

fn sum_pushes<const MIXED: bool>(chunk: &mut Chunk<'_, '_>, pushers: &Pushers<'_>, leaning: &mut [u32]) {
    let (scene, bodies, me) = (chunk.scene, chunk.scene.bodies, &mut *chunk.me);
    let uneven = MIXED && pushers.are_uneven(scene);
    for at in vectors(me.len()) {
        let first = me.first + at;
        let [x, y, radius]: [f32x8; 3] = [load(bodies.x, first), load(bodies.y, first), load(bodies.radius, first)];
        let pushed = has_any(load(me.flags, at), flag::PUSHED) & lt(f32x8::ZERO, radius);
        let parts_per_distance = pushed.keep(f32x8::splat(PARTS) / radius);
        let (mut sum_x, mut sum_y) = ([0i32; LANES], [0i32; LANES]);
        for grid in pushers.index.grids() {
            let cells = grid.around_lanes(x, y, radius);
            for lane in pushed.lanes() {
                let of = |vector: &f32x8| f32x8::splat(vector.as_array()[lane]);
                let (layer, row) = (bodies.category[first + lane] & category::LAYERS, (first + lane) as u32);
                let unit = Pushed {
                    x: of(&x),
                    y: of(&y),
                    radius: of(&radius),
                    parts_per_distance: of(&parts_per_distance),
                    layer,
                    row,
                };
                let (mut push_x, mut push_y) = (i32x8::splat(0), i32x8::splat(0));
                grid.sweep(
                    cells(lane),
                    #[inline(always)]
                    |near| {
                        let (x, y, leans) = push::<MIXED>(scene, pushers, uneven, &unit, &near);
                        (push_x, push_y) = (push_x + x, push_y + y);
                        if MIXED {
                            leaning[at + lane] |= u32::from(leans.bits());
                        }
                    },
                );
                sum_x[lane] = sum_x[lane].wrapping_add(push_x.reduce_add());
                sum_y[lane] = sum_y[lane].wrapping_add(push_y.reduce_add());
            }
        }
        let (sum_x, sum_y) = (f32x8::from_i32x8(sum_x.into()), f32x8::from_i32x8(sum_y.into()));
        let distance_per_part = radius / lanes::max(lanes::length(sum_x, sum_y), f32x8::splat(PARTS));
        store(me.step_x, at, sum_x * distance_per_part);
        store(me.step_y, at, sum_y * distance_per_part);
    }
}

/// The push of eight bodies on a unit, and which of them are pinned and touch it.
#[inline(always)]
fn push<const MIXED: bool>(
    scene: Scene<'_>,
    pushers: &Pushers<'_>,
    uneven: bool,
    unit: &Pushed,
    near: &Candidates,
) -> (i32x8, i32x8, Mask) {
    let (mut away_x, mut away_y) = (unit.x - near.x, unit.y - near.y);
    let mut distance = lanes::length(away_x, away_y);
    let overlap = unit.radius + near.radius - distance;
    let others = near.live & has_any(near.category, unit.layer) & !same(near.row, u32x8::splat(unit.row));
    let touching = others & lt(f32x8::ZERO, overlap);
    let coincident = touching & !lt(f32x8::ZERO, distance);
    if coincident.any() {
        let (x, y) = part_ways(scene, pushers, unit.row, near.row.to_array(), coincident);
        (away_x, away_y, distance) =
            (coincident.pick(x, away_x), coincident.pick(y, away_y), coincident.pick(f32x8::ONE, distance));
    }
    // Half of the overlap closes each tick, and the lighter body does more of the moving.
    let (mut share, mut count, pinned) = (f32x8::splat(0.25), f32x8::ONE, has_any(near.category, category::PINNED));
    if MIXED {
        if uneven && touching.any() {
            let hefts = touching.pick(near.row, u32x8::splat(unit.row)).to_array().map(|row| pushers.heft(scene, row));
            let mass = f32x8::from_array(hefts.map(|heft| heft.mass));
            share = 0.5 * mass / (mass + pushers.heft(scene, unit.row).mass);
            count = hefts.map(|heft| heft.count).into();
        }
        share = pinned.pick(f32x8::splat(0.5), share) * count;
    }
    let parts = lanes::min(overlap * (share * unit.parts_per_distance), f32x8::splat(STRONGEST * PARTS));
    let per_distance = touching.keep(parts / distance);
    (truncate(away_x * per_distance), truncate(away_y * per_distance), touching & pinned)
}

/// Directions for a unit to leave bodies that stand on its very point. The two of a pair get opposite ones.
#[cold]
#[inline(never)]
fn part_ways(
    scene: Scene<'_>,
    pushers: &Pushers<'_>,
    row: u32,
    others: [u32; LANES],
    coincident: Mask,
) -> (f32x8, f32x8) {
    let (mut ways, me) = ([Vec2::ZERO; LANES], scene.bodies.id[row as usize]);
    for lane in coincident.lanes() {
        let other = if pushers.is_crowd(others[lane]) { UnitId::NONE } else { scene.bodies.id[others[lane] as usize] };
        let way = Dice(0).against(me.min(other)).against(me.max(other)).direction().map(lanes::snap);
        ways[lane] = if me < other { way } else { -way };
    }
    (ways.map(|way| way.x).into(), ways.map(|way| way.y).into())
}
