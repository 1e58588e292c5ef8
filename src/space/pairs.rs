//! Finds each pair of bodies that may overlap, once.
//!
//! A body looks only forward: along its own strip, into the strips above, and into finer grids.
//! Along a strip, eight bodies are tested against their next neighbours in one vector.

use super::grid::{Grid, SLACK};
use super::{Filter, Index};
use crate::lanes::{
    self, LANE_INDEX, LANES, Marks, Mask, gather, le, lesser, load, load_from, pack, rows_from, store_from,
};
use crate::limits::MAX_COORDINATE;
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x8, u32x8};

const BATCH: usize = 2048;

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
#[derive(Clone, Copy)]
struct Tested {
    first: u32,
    second: u32,
    near: u8,
}

#[derive(Default)]
pub(crate) struct PairFinder {
    /// Runs of cells that single bodies must look through: the body, the first cell, and the end cell.
    probes: [List; 3],
    probe_count: usize,
    tested: Vec<Tested>,
    marks: Marks,
    pairs: [List; 2],
    pair_count: usize,
}

impl PairFinder {
    /// The rows of every pair whose centres are within `closeness` times their summed radii, and of a few more.
    pub fn find(&mut self, index: &Index, batch: &Batch, closeness: f32) -> [&[u32]; 2] {
        self.pair_count = 0;
        if let Some(grid) = index.grids().nth(batch.level) {
            self.test_along_strips(grid, batch.bodies.clone(), closeness);
            self.pair_up::<true>();
            self.test_probes(grid, closeness);
            self.pair_up::<false>();
            let (rows, count) = (grid.sorted().row, self.pair_count);
            self.pairs
                .iter_mut()
                .flat_map(|side| &mut side.room(count)[..count])
                .for_each(|body| *body = rows[*body as usize]);
            for finer in index.grids().take(batch.level) {
                self.search(finer, grid, batch.bodies.clone());
            }
        }
        self.pairs.each_ref().map(|side| &side.0[..self.pair_count])
    }

    /// Also lists the probes for what lies in other strips or past the seam.
    #[inline(never)]
    fn test_along_strips(&mut self, grid: &Grid, bodies: Range<usize>, closeness: f32) {
        let (layout, starts, sorted) = (grid.layout, &grid.starts[..], grid.sorted());
        let (one, columns) = (u32x8::splat(1), u32x8::splat(layout.columns));
        let lesser = |a, b| Mask::below(a, b).pick(a, b);
        self.tested.clear();
        self.probe_count = 0;
        for at in bodies.clone().step_by(LANES) {
            let (places, live) = (rows_from(at), Mask::below(rows_from(at), u32x8::splat(bodies.end as u32)));
            let [x, y, radius]: [f32x8; 3] =
                [sorted.x, sorted.y, sorted.radius].map(|column| load_from(column, at as u32));
            let reach = (radius + grid.largest_radius) * (closeness * SLACK);
            let (least, most) = (f32x8::splat(-MAX_COORDINATE), f32x8::splat(MAX_COORDINATE));
            let (column, strip) = layout.locate(x, y);
            let (right, top) = layout.locate(lanes::min(x + reach, most), lanes::min(y + reach, most));
            let left = layout.locate(lanes::max(x - reach, least), y).0;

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
                self.tested.push(Tested {
                    first: at as u32,
                    second: next,
                    near: (open & le(dx * dx + dy * dy, reach * reach)).bits(),
                });
            }

            let (height, width) = (live.keep(cast::<_, u32x8>(top - strip)), cast::<_, u32x8>(right - left) + one);
            let first_width = lesser(width, columns - (cast::<_, u32x8>(left) & (columns - one)));
            let at_seam = live & Mask::below(first_width, width);
            for step in 0.. {
                let (open, above) = (Mask::below(u32x8::splat(step), height), strip + (step + 1) as i32);
                if !open.any() {
                    break;
                }
                self.probe(open, places, layout.wrap(left, above), first_width);
                if at_seam.any() {
                    self.probe(open & at_seam, places, layout.wrap(0.into(), above), width - first_width);
                }
            }
            if at_seam.any() {
                self.probe(
                    live & Mask::below(before_seam, ahead),
                    places,
                    layout.wrap(0.into(), strip),
                    ahead - before_seam,
                );
            }
        }
    }

    #[inline(always)]
    fn probe(&mut self, wanted: Mask, bodies: u32x8, first_cell: u32x8, width: u32x8) {
        let at = self.probe_count;
        for (list, values) in self.probes.iter_mut().zip([bodies, first_cell, first_cell + wanted.keep(width)]) {
            lanes::store(list.room(at), at, values);
        }
        self.probe_count += LANES;
    }

    #[inline(never)]
    fn test_probes(&mut self, grid: &Grid, closeness: f32) {
        let (starts, sorted, count) = (&grid.starts[..], grid.sorted(), self.probe_count);
        let [bodies, first_cells, end_cells] = self.probes.each_ref().map(|list| &list.0[..count]);
        let mut tested = std::mem::take(&mut self.tested);
        tested.clear();
        for &probe in self.marks.select(count, |at| Mask::below(load(first_cells, at), load(end_cells, at))) {
            let (body, probe) = (bodies[probe as usize], probe as usize);
            let (x, y, radius) = (sorted.x[body as usize], sorted.y[body as usize], sorted.radius[body as usize]);
            let reach = (radius + grid.largest_radius) * (closeness * SLACK);
            let (mut at, end) = (starts[first_cells[probe] as usize], starts[end_cells[probe] as usize]);
            loop {
                let (dx, dy) = (load_from::<_, f32x8>(sorted.x, at) - x, load_from::<_, f32x8>(sorted.y, at) - y);
                let near =
                    le(dx * dx + dy * dy, (reach * reach).into()) & Mask::below(LANE_INDEX, u32x8::splat(end - at));
                tested.push(Tested { first: body, second: at, near: near.bits() });
                at += LANES as u32;
                if at >= end {
                    break;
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

    fn search(&mut self, finer: &Grid, grid: &Grid, bodies: Range<usize>) {
        for body in bodies.map(|at| grid.body(at)) {
            finer.within(finer.around(body.position, body.radius), body.position, body.radius, Filter::ALL, |near| {
                for (side, row) in self.pairs.iter_mut().zip([body.row, near.row]) {
                    side.room(self.pair_count)[self.pair_count] = row;
                }
                self.pair_count += 1;
            });
        }
    }
}
