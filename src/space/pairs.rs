//! Finds each pair of bodies that may overlap, once.
//!
//! A body looks only forward: along its own strip, into the strips above, and into finer grids.
//! Along a strip, eight bodies are tested against their next neighbours in one vector.

use super::grid::{Grid, SLACK};
use super::{Body, Filter, Index};
use crate::lanes::{LANE_INDEX, LANES, Mask, gather, le, lesser, load_from, pack, rows_from, store_from};
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x8, u32x8};

/// Large enough that few pairs reach out of a batch, small enough to stay in the cache.
const BATCH: usize = 4096;

/// Some bodies of one grid.
#[derive(Clone)]
pub(crate) struct Batch {
    level: usize,
    bodies: Range<usize>,
}

impl Index {
    /// Every body, in batches that can be searched for pairs at the same time.
    pub fn batches(&self) -> impl DoubleEndedIterator<Item = Batch> + Send {
        self.grids().enumerate().flat_map(|(level, grid)| {
            (0..grid.len())
                .step_by(BATCH)
                .map(move |first| Batch { level, bodies: first..lesser(first + BATCH, grid.len()) })
        })
    }
}

/// A growing list that a vector can always be written at the end of.
#[derive(Default)]
struct List(Vec<u32>);

impl List {
    #[inline(always)]
    fn room(&mut self, len: usize) -> &mut [u32] {
        if self.0.len() < len + LANES {
            self.0.resize((len + LANES).next_power_of_two(), 0);
        }
        &mut self.0[..len + LANES]
    }
}

/// One tested vector: where its two sides start, and the lanes that are near.
#[derive(Clone, Copy, Default)]
struct Tested {
    first: u32,
    second: u32,
    near: u8,
}

/// Eight bodies, each with a run of cells to look through.
#[derive(Clone, Copy)]
struct Probes {
    first_body: u32,
    wanted: Mask,
    first_cell: [u32; LANES],
    end_cell: [u32; LANES],
    reach_squared: [f32; LANES],
}

/// Rows that may overlap, side by side.
pub(crate) type Pairs<'a> = [&'a [u32]; 2];

#[derive(Default)]
pub(crate) struct PairFinder {
    probes: Vec<Probes>,
    tested: Vec<Tested>,
    pairs: [List; 2],
    pair_count: usize,
}

impl PairFinder {
    /// Finds every pair whose centres are within `closeness` times their summed radii, and a few more.
    /// Returns those that lie within the batch, which no other batch's result touches, and adds the rest to `crossing`.
    pub fn find(&mut self, index: &Index, batch: &Batch, closeness: f32, crossing: &mut [Vec<u32>; 2]) -> Pairs<'_> {
        let Some(grid) = index.grids().nth(batch.level) else { return [&[]; 2] };
        let mut cross = |rows: [u32; 2]| crossing.iter_mut().zip(rows).for_each(|(side, row)| side.push(row));
        self.pair_count = 0;
        self.test_along_strips(grid, batch.bodies.clone(), closeness);
        self.pair_up::<true>();
        self.test_probes(grid);
        self.pair_up::<false>();

        let ([firsts, seconds], rows, mut inside) =
            (self.pairs.each_mut().map(|side| &mut side.0[..self.pair_count]), grid.sorted().row, 0);
        for pair in 0..firsts.len() {
            let (first, second) = (rows[firsts[pair] as usize], rows[seconds[pair] as usize]);
            if batch.bodies.contains(&(seconds[pair] as usize)) {
                (firsts[inside], seconds[inside], inside) = (first, second, inside + 1);
            } else {
                cross([first, second]);
            }
        }
        for finer in index.grids().take(batch.level) {
            for Body { position, radius, row, .. } in batch.bodies.clone().map(|at| grid.body(at)) {
                finer.within(finer.around(position, radius), position, radius, Filter::ALL, |near| {
                    cross([row, near.row])
                });
            }
        }
        [&firsts[..inside], &seconds[..inside]]
    }

    /// Also lists the probes for what lies in other strips or past the seam.
    #[inline(never)]
    fn test_along_strips(&mut self, grid: &Grid, bodies: Range<usize>, closeness: f32) {
        let (layout, starts, sorted) = (grid.layout, &grid.starts[..], grid.sorted());
        let (one, columns) = (u32x8::splat(1), u32x8::splat(layout.columns));
        let lesser = |a, b| Mask::below(a, b).pick(a, b);
        let (mut tested, probes) = (std::mem::take(&mut self.tested), &mut self.probes);
        tested.clear();
        probes.clear();
        for at in bodies.clone().step_by(LANES) {
            let (places, live) = (rows_from(at), Mask::below(rows_from(at), u32x8::splat(bodies.end as u32)));
            let [x, y, radius]: [f32x8; 3] =
                [sorted.x, sorted.y, sorted.radius].map(|column| load_from(column, at as u32));
            let reach = (radius + grid.largest_radius) * (closeness * SLACK);
            let (column, strip) = layout.locate(x, y);
            let (right, top) = layout.locate(x + reach, y + reach);
            let left = layout.locate(x - reach, y).0;

            let ahead = cast::<_, u32x8>(right - column) + one;
            let before_seam = lesser(ahead, columns - (cast::<_, u32x8>(column) & (columns - one)));
            let ends: u32x8 = live.keep(gather(starts, &(layout.wrap(column, strip) + before_seam).to_array()));
            for shift in 1.. {
                let open = Mask::below(places + shift, ends);
                if !open.any() {
                    break;
                }
                let next = at as u32 + shift;
                let (dx, dy) = (load_from::<_, f32x8>(sorted.x, next) - x, load_from::<_, f32x8>(sorted.y, next) - y);
                tested.push(Tested {
                    first: at as u32,
                    second: next,
                    near: (open & le(dx * dx + dy * dy, reach * reach)).bits(),
                });
            }

            let mut probe = |wanted, first_cell: u32x8, width: u32x8| {
                let (end_cell, reach_squared) = ((first_cell + width).to_array(), (reach * reach).to_array());
                probes.push(Probes {
                    first_body: at as u32,
                    wanted,
                    first_cell: first_cell.to_array(),
                    end_cell,
                    reach_squared,
                });
            };
            let (height, width) = (live.keep(cast::<_, u32x8>(top - strip)), cast::<_, u32x8>(right - left) + one);
            let first_width = lesser(width, columns - (cast::<_, u32x8>(left) & (columns - one)));
            let at_seam = live & Mask::below(first_width, width);
            for step in 0.. {
                let (open, above) = (Mask::below(u32x8::splat(step), height), strip + (step + 1) as i32);
                if !open.any() {
                    break;
                }
                probe(open, layout.wrap(left, above), first_width);
                if at_seam.any() {
                    probe(open & at_seam, layout.wrap(0.into(), above), width - first_width);
                }
            }
            if at_seam.any() {
                probe(live & Mask::below(before_seam, ahead), layout.wrap(0.into(), strip), ahead - before_seam);
            }
        }
        self.tested = tested;
    }

    #[inline(never)]
    fn test_probes(&mut self, grid: &Grid) {
        let (starts, sorted, mut tested) = (&grid.starts[..], grid.sorted(), std::mem::take(&mut self.tested));
        tested.clear();
        for probes in &self.probes {
            let [x, y]: [[f32; LANES]; 2] =
                [load_from(sorted.x, probes.first_body), load_from(sorted.y, probes.first_body)];
            for lane in probes.wanted.lanes() {
                let (mut at, end) = (starts[probes.first_cell[lane] as usize], starts[probes.end_cell[lane] as usize]);
                loop {
                    let (dx, dy) =
                        (load_from::<_, f32x8>(sorted.x, at) - x[lane], load_from::<_, f32x8>(sorted.y, at) - y[lane]);
                    let near = le(dx * dx + dy * dy, probes.reach_squared[lane].into())
                        & Mask::below(LANE_INDEX, u32x8::splat(end - at));
                    tested.push(Tested { first: probes.first_body + lane as u32, second: at, near: near.bits() });
                    at += LANES as u32;
                    if at >= end {
                        break;
                    }
                }
            }
        }
        self.tested = tested;
    }

    /// The first side of a vector is eight bodies if it was tested `ALONG` a strip, and otherwise one.
    #[inline(never)]
    fn pair_up<const ALONG: bool>(&mut self) {
        let mut count = self.pair_count as u32;
        let [firsts, seconds] = self.pairs.each_mut().map(|side| side.room(count as usize + self.tested.len() * LANES));
        for tested in &self.tested {
            let (lanes, added) = pack(tested.near, 0);
            store_from(firsts, count, if ALONG { lanes + tested.first } else { u32x8::splat(tested.first) });
            store_from(seconds, count, lanes + tested.second);
            count += added;
        }
        self.pair_count = count as usize;
    }
}
