//! Pushes overlapping bodies apart. The sum of a unit's pushes starts its step for the tick.

use super::crowds::{Pushers, Weight};
use crate::effects::Scene;
use crate::lanes::{self, LANES, Mask, by_lane, gather, has_any, load, lt, store, truncate, vectors};
use crate::passes::Chunk;
use crate::space::{PairFinder, Pairs};
use crate::state::{Dice, UnitId, category};
use crate::work::{Stopwatch, on_each, share, timed, zone};
use glam::Vec2;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use wide::{f32x8, u32x8};

/// Pushes are summed in whole parts of the unit's radius, so that their order does not matter.
const PARTS: f32 = 16_384.0;
/// No one push counts for more than this many radii, which keeps the sum inside an `i32`.
const STRONGEST: f32 = 64.0;
/// Bodies push only while nearer than this share of their summed radii, so that they come to rest.
const CLOSENESS: f32 = 1.0 - 1.0 / 1024.0;
const PAIRS_PER_TASK: usize = 4096;
/// Pairs whose pushes are worked out before any is added.
const BLOCK: usize = 128;

/// For each row, and while they are summed each crowd too. Any worker may add to any of them; all are zero
/// between ticks.
#[derive(Default)]
pub(crate) struct Pushes {
    /// x plus y times 2^32, so that one addition carries both.
    sums: Vec<AtomicU64>,
    /// Whether it touches a pinned body.
    leaning: Vec<AtomicBool>,
    /// Whether the bodies, as they stand, are known to push nobody.
    at_rest: AtomicBool,
}

/// One chunk's part of [`Pushes`].
pub(crate) struct Pushed<'a> {
    sums: &'a mut [AtomicU64],
    pub leaning: &'a mut [AtomicBool],
    at_rest: &'a AtomicBool,
}

/// One worker's memory.
#[derive(Default)]
pub(crate) struct PairScratch {
    finder: PairFinder,
    /// Pairs of bodies from different batches.
    crossing: [Vec<u32>; 2],
}

fn scratch_of(worker: &mut impl AsMut<PairScratch>) -> &mut PairScratch {
    worker.as_mut()
}

fn stopwatch_of(worker: &mut impl AsMut<Stopwatch>) -> &mut Stopwatch {
    worker.as_mut()
}

impl Pushes {
    pub fn disturb(&mut self) {
        *self.at_rest.get_mut() = false;
    }

    pub fn are_at_rest(&self) -> bool {
        self.at_rest.load(Relaxed)
    }

    pub fn fit(&mut self, len: usize) {
        self.sums.resize_with(len, Default::default);
        self.leaning.resize_with(len, Default::default);
    }

    pub fn sum<Worker: AsMut<Stopwatch> + AsMut<PairScratch> + Send>(
        &mut self,
        scene: Scene<'_>,
        pushers: &Pushers<'_>,
        workers: &mut [Worker],
    ) {
        *self.at_rest.get_mut() = true;
        self.fit(pushers.discs.x.len());
        let batches = pushers.index.batches(workers.len());
        share(workers, batches, |worker, batch| {
            zone!("Separation chunk");
            timed!(stopwatch_of(worker), Separation, {
                let PairScratch { finder, crossing } = scratch_of(worker);
                self.add::<true>(scene, pushers, finder.find(pushers.index, &batch, CLOSENESS, crossing), add_alone);
            });
        });
        let crossing: usize = workers.iter_mut().map(|worker| scratch_of(worker).crossing[0].len()).sum();
        let shared = crossing > PAIRS_PER_TASK && workers.len() > 1;
        let add_crossing = |worker: &mut Worker| {
            timed!(stopwatch_of(worker), Separation, {
                let pairs = scratch_of(worker).crossing.each_ref().map(Vec::as_slice);
                match shared {
                    true => self.add::<true>(scene, pushers, pairs, |sum, push| _ = sum.fetch_add(push, Relaxed)),
                    false => self.add::<true>(scene, pushers, pairs, add_alone),
                }
                scratch_of(worker).crossing.iter_mut().for_each(Vec::clear);
            });
        };
        if shared {
            on_each(workers, |_, worker| add_crossing(worker))
        } else {
            workers.iter_mut().for_each(add_crossing)
        }

        // A crowd's members share the push on it, and are also pushed from its centroid.
        let [members, crowds] = pushers.members;
        share(
            workers,
            members.chunks(PAIRS_PER_TASK).zip(crowds.chunks(PAIRS_PER_TASK)),
            |worker, (members, crowds)| {
                timed!(stopwatch_of(worker), Separation, {
                    for (&member, &crowd) in members.iter().zip(crowds) {
                        self.sums[member as usize].store(self.sums[crowd as usize].load(Relaxed), Relaxed);
                        self.leaning[member as usize].store(self.leaning[crowd as usize].load(Relaxed), Relaxed);
                    }
                    self.add::<false>(scene, pushers, [members, crowds], add_alone);
                });
            },
        );
        self.fit(scene.bodies.x.len());
    }

    pub fn chunks(&mut self, rows: usize) -> impl DoubleEndedIterator<Item = Pushed<'_>> + ExactSizeIterator {
        self.sums.chunks_mut(rows).zip(self.leaning.chunks_mut(rows)).map(|(sums, leaning)| Pushed {
            sums,
            leaning,
            at_rest: &self.at_rest,
        })
    }

    /// Pushes the first of each pair, and if `MUTUAL` the second too. Gathering, arithmetic and adding are
    /// separate loops, each short enough for the processor to overlap its turns.
    #[inline(never)]
    fn add<const MUTUAL: bool>(
        &self,
        scene: Scene<'_>,
        pushers: &Pushers<'_>,
        [firsts, seconds]: Pairs<'_>,
        add: impl Fn(&AtomicU64, u64),
    ) {
        let (x, len) = (pushers.discs.x, pushers.discs.x.len());
        let (y, radii, categories) =
            (&pushers.discs.y[..len], &pushers.discs.radius[..len], &pushers.discs.category[..len]);
        let (sums, uneven) = (&self.sums[..len], pushers.are_uneven(scene));
        // With one layer and nobody pinned, categories have nothing to say.
        let alike = (pushers.index.categories() & (category::LAYERS | category::PINNED)).is_power_of_two();
        // Between equals, one push is the other reversed.
        let equals = pushers.index.common_radius().filter(|_| MUTUAL && alike && !uneven).map(f32x8::splat);
        let (mut contacts, mut pushes) = ([Contacts::default(); BLOCK / LANES], [[[0u64; LANES]; BLOCK / LANES]; 2]);
        for (firsts, seconds) in firsts.chunks(BLOCK).zip(seconds.chunks(BLOCK)) {
            let contacts = &mut contacts[..firsts.len().div_ceil(LANES)];
            for (pairs, (firsts, seconds)) in contacts.iter_mut().zip(firsts.chunks(LANES).zip(seconds.chunks(LANES))) {
                let fill = |rows: &[u32]| rows.try_into().unwrap_or_else(|_| by_lane(|lane| rows[lane % rows.len()]));
                let rows: [[u32; LANES]; 2] = [fill(firsts), fill(seconds)];
                pairs.away_x = gather::<_, f32x8>(x, &rows[0]) - gather::<_, f32x8>(x, &rows[1]);
                pairs.away_y = gather::<_, f32x8>(y, &rows[0]) - gather::<_, f32x8>(y, &rows[1]);
                pairs.rows = rows;
                pairs.radius = match equals {
                    Some(radius) => [radius; 2],
                    None => [gather(radii, &rows[0]), gather(radii, &rows[1])],
                };
                if !alike {
                    pairs.category = [gather(categories, &rows[0]), gather(categories, &rows[1])];
                }
            }
            for (vector, pairs) in contacts.iter().enumerate() {
                let [first, second] = if equals.is_some() {
                    let [push, _] = self.push_apart::<false>(scene, pushers, pairs, true, false);
                    [push, by_lane(|lane| push[lane].wrapping_neg())]
                } else {
                    self.push_apart::<MUTUAL>(scene, pushers, pairs, alike, uneven)
                };
                (pushes[0][vector], pushes[1][vector]) = (first, second);
            }
            for (rows, pushes) in [firsts, seconds].into_iter().zip(&pushes).take(1 + usize::from(MUTUAL)) {
                let (whole, rest) = rows.as_chunks::<LANES>();
                for (rows, pushes) in whole.iter().zip(pushes) {
                    // All eight places are known before the first store, as in the grid's sort.
                    let sums: [_; LANES] = std::array::from_fn(|lane| &sums[rows[lane] as usize]);
                    (0..LANES).for_each(|lane| add(sums[lane], pushes[lane]));
                }
                let pushes = pushes.as_flattened().iter().skip(whole.len() * LANES);
                rest.iter().zip(pushes).for_each(|(&row, &push)| add(&sums[row as usize], push));
            }
        }
    }

    /// The push on each side of eight pairs.
    #[inline(always)]
    fn push_apart<const MUTUAL: bool>(
        &self,
        scene: Scene<'_>,
        pushers: &Pushers<'_>,
        pairs: &Contacts,
        alike: bool,
        uneven: bool,
    ) -> [[u64; LANES]; 2] {
        let &Contacts { ref rows, mut away_x, mut away_y, radius, category } = pairs;
        let category = if alike { [u32x8::splat(category::LAYERS); 2] } else { category };
        let (mut distance, contact) = (lanes::length(away_x, away_y), radius[0] + radius[1]);
        let touching = has_any(category[0] & category[1], category::LAYERS) & lt(distance, contact * CLOSENESS);
        let (overlap, coincident) = (contact - distance, touching & !lt(f32x8::ZERO, distance));
        if coincident.any() {
            let (x, y) = part_ways(scene, pushers, rows, coincident);
            (away_x, away_y) = (coincident.pick(x, away_x), coincident.pick(y, away_y));
            distance = coincident.pick(f32x8::ONE, distance);
        }
        let pinned = [has_any(category[0], category::PINNED), has_any(category[1], category::PINNED)];

        let push_one_side = lanes::inlined(
            #[inline(always)]
            |me: usize, other: usize, sign: f32| {
                // Half of the overlap closes each tick, and the lighter body does more of the moving.
                let (share, count) =
                    if uneven { shares(scene, pushers, &rows[me], &rows[other]) } else { (0.25.into(), f32x8::ONE) };
                let push =
                    lanes::min(overlap * pinned[other].pick(f32x8::splat(0.5), share) * count, radius[me] * STRONGEST);
                let pushed = touching & !pinned[me] & lt(f32x8::ZERO, radius[me]);
                if !alike {
                    for lane in (pushed & pinned[other]).lanes() {
                        self.leaning[rows[me][lane] as usize].store(true, Relaxed);
                        note_unrest(&self.at_rest);
                    }
                }
                let parts_per_distance = pushed.keep(push * (sign * PARTS) / (radius[me] * distance));
                let (x, y) = (truncate(away_x * parts_per_distance), truncate(away_y * parts_per_distance));
                // A negative x borrows one from y.
                let (x, y, low) =
                    (x.to_array(), (y + (x >> 31_i32)).to_array(), usize::from(cfg!(target_endian = "big")));
                let halves: [i32; 2 * LANES] = by_lane(|half| if half % 2 == low { x[half / 2] } else { y[half / 2] });
                bytemuck::cast::<_, [u64; LANES]>(halves)
            },
        );
        [push_one_side(0, 1, 1.0), if MUTUAL { push_one_side(1, 0, -1.0) } else { [0; LANES] }]
    }
}

/// Eight pairs of bodies. The last vector of a list repeats some, whose pushes go unused.
#[derive(Clone, Copy, Default)]
struct Contacts {
    rows: [[u32; LANES]; 2],
    /// From the second to the first.
    away_x: f32x8,
    away_y: f32x8,
    radius: [f32x8; 2],
    category: [u32x8; 2],
}

/// Writes at most once, so that workers do not fight over the cache line.
#[inline(always)]
fn note_unrest(at_rest: &AtomicBool) {
    if at_rest.load(Relaxed) {
        at_rest.store(false, Relaxed);
    }
}

/// For a sum that no other worker touches meanwhile, which spares the processor a lock.
#[inline(always)]
fn add_alone(sum: &AtomicU64, push: u64) {
    sum.store(sum.load(Relaxed).wrapping_add(push), Relaxed);
}

/// The share of an overlap that each of `rows` yields to one body, and how many bodies the other stands for.
fn shares(scene: Scene<'_>, pushers: &Pushers<'_>, rows: &[u32; LANES], others: &[u32; LANES]) -> (f32x8, f32x8) {
    let of = |rows: &[u32; LANES], part: fn(Weight) -> f32| {
        f32x8::from_array(by_lane(|lane| part(pushers.weight(scene, rows[lane]))))
    };
    let (own_mass, mass) = (of(rows, |weight| weight.mass), of(others, |weight| weight.mass));
    (0.5 * mass / (mass + own_mass), of(others, |weight| weight.count))
}

/// The way for the first of each pair to leave a body on its very point. It depends on who they are, not on which came first.
#[cold]
#[inline(never)]
fn part_ways(scene: Scene<'_>, pushers: &Pushers<'_>, rows: &[[u32; LANES]; 2], coincident: Mask) -> (f32x8, f32x8) {
    let mut ways = [Vec2::ZERO; LANES];
    for lane in coincident.lanes() {
        let [me, other]: [UnitId; 2] = rows.map(|side| pushers.id(scene, side[lane]));
        let way = Dice(0).against(me.min(other)).against(me.max(other)).direction();
        ways[lane] = if me <= other { way } else { -way };
    }
    (ways.map(|way| way.x).into(), ways.map(|way| way.y).into())
}

/// Turns each sum into a step of at most the unit's radius, and clears it.
#[inline(never)]
pub(crate) fn start_steps(chunk: &mut Chunk<'_, '_>, pushed: &mut Pushed<'_>) {
    let (me, len) = (&mut *chunk.me, pushed.sums.len());
    let (step_x, step_y, radii) =
        (&mut me.step_x[..len], &mut me.step_y[..len], &chunk.scene.bodies.radius[me.first..][..len]);
    if pushed.at_rest.load(Relaxed) && pushed.sums.iter_mut().fold(0, |all, sum| all | *sum.get_mut()) == 0 {
        step_x.fill(0.0);
        return step_y.fill(0.0);
    }
    note_unrest(pushed.at_rest);
    for (at, sums) in vectors(len).zip(pushed.sums.as_chunks_mut::<LANES>().0) {
        let sums = by_lane::<u64, LANES>(|lane| std::mem::take(sums[lane].get_mut()));
        // A negative x has borrowed one from y.
        let x = f32x8::from_i32x8(by_lane(|lane| sums[lane] as i32).into());
        let y = f32x8::from_i32x8(by_lane(|lane| (sums[lane].wrapping_add(1 << 31) >> 32) as i32).into());
        let mut distance_per_part = load::<_, f32x8>(radii, at) / PARTS;
        if lt(f32x8::splat(PARTS * PARTS), lanes::length_squared(x, y)).any() {
            distance_per_part = load::<_, f32x8>(radii, at) / lanes::max(lanes::length(x, y), f32x8::splat(PARTS));
        }
        store(step_x, at, x * distance_per_part);
        store(step_y, at, y * distance_per_part);
    }
}
