//! Finds each pair of bodies that may overlap, once.
//!
//! A body looks only forward: along its own strip, into the strips above, and into finer grids.
//! The usual case is a fixed amount of work with no branch to mispredict: eight bodies against
//! their next few neighbours, and one vector in the strip above. What that cannot cover is swept.

use super::grid::{Grid, SLACK};
use super::layout::CellBox;
use super::{Body, Filter, Index};
use crate::lanes::{self, LANES, Marks, Mask, le, lesser, load_from, pack, rows_from, same, store_from};
use std::ops::Range;
use wide::{f32x8, u32x8};

/// A batch spans enough strips that few pairs reach out of it, and is otherwise small enough to stay in the cache.
const STRIPS_A_BATCH: usize = 8;
const LEAST_BATCH: usize = 4096;
/// How many neighbours along its strip each body is tested against in any case.
pub(super) const NEIGHBOURS: usize = 4;

/// Some bodies of one grid.
#[derive(Clone)]
pub(crate) struct Batch {
    level: usize,
    bodies: Range<usize>,
}

impl Index {
    /// The radius of every body, if they all have the same.
    pub fn common_radius(&self) -> Option<f32> {
        let mut grids = self.grids();
        grids.next()?.common_radius.filter(|_| grids.next().is_none())
    }

    /// Every body, in batches that can be searched for pairs at the same time.
    pub fn batches(&self, workers: usize) -> impl DoubleEndedIterator<Item = Batch> + Send {
        self.grids().enumerate().flat_map(move |(level, grid)| {
            let wanted = (STRIPS_A_BATCH * grid.usual_strip()).min(grid.len().div_ceil(2 * workers));
            let size = wanted.max(LEAST_BATCH).next_multiple_of(LANES);
            (0..grid.len())
                .step_by(size)
                .map(move |first| Batch { level, bodies: first..lesser(first + size, grid.len()) })
        })
    }
}

/// Rows that may overlap, side by side.
pub(crate) type Pairs<'a> = [&'a [u32]; 2];

/// What eight bodies found along their strip, and which of them must look further.
#[derive(Clone, Copy, Default)]
struct Findings {
    near: [u8; NEIGHBOURS],
    further_along: u8,
    just_above: u8,
    /// They are by the seam, or reach more than one strip up.
    irregular: u8,
}

/// Places in the grid, side by side, with room to spare.
#[derive(Default)]
struct PairList {
    sides: [Vec<u32>; 2],
    len: u32,
}

impl PairList {
    /// Makes room for the pairs of up to `vectors` tests.
    #[inline(always)]
    fn appender(&mut self, vectors: usize) -> Appender<'_> {
        let room = self.len as usize + (vectors + 1) * LANES;
        if self.sides[0].len() < room {
            self.sides.iter_mut().for_each(|side| side.resize(room.next_power_of_two(), 0));
        }
        let [firsts, seconds] = &mut self.sides;
        Appender { firsts: &mut firsts[..room], seconds: &mut seconds[..room], len: self.len }
    }
}

/// Keeps the length in a register. The caller hands it back to the list.
struct Appender<'a> {
    firsts: &'a mut [u32],
    seconds: &'a mut [u32],
    len: u32,
}

impl Appender<'_> {
    #[inline(always)]
    fn add(&mut self, first: u32x8, second: u32x8, added: u32) {
        store_from(self.firsts, self.len, first);
        store_from(self.seconds, self.len, second);
        self.len += added;
    }
}

#[derive(Default)]
pub(crate) struct PairFinder {
    findings: Vec<Findings>,
    marks: Marks,
    /// Each is a body, and a run of others that it has yet to be tested against.
    runs: Vec<[u32; 3]>,
    near: Vec<u8>,
    pairs: PairList,
}

/// What a search of one grid holds constant.
#[derive(Clone, Copy)]
struct Search<'a> {
    grid: &'a Grid,
    closeness: f32,
    /// How many columns to either side a body can reach.
    span: u32,
}

impl PairFinder {
    /// Finds every pair whose centres are within `closeness` times their summed radii, and a few more.
    /// Returns those that lie within the batch, which no other batch's result touches, and adds the rest to `crossing`.
    pub fn find(&mut self, index: &Index, batch: &Batch, closeness: f32, crossing: &mut [Vec<u32>; 2]) -> Pairs<'_> {
        let Some(grid) = index.grids().nth(batch.level) else { return [&[]; 2] };
        let (closeness, first) = (closeness * SLACK, batch.bodies.start as u32);
        let search =
            Search { grid, closeness, span: (2.0 * grid.largest_radius * closeness / grid.layout.cell.x) as u32 + 1 };
        self.pairs.len = 0;
        self.test_along_strips(search, batch.bodies.clone());
        self.list_runs(search, first);
        self.test_runs(search);

        let mut cross = |rows: [u32; 2]| crossing.iter_mut().zip(rows).for_each(|(side, row)| side.push(row));
        let ([firsts, seconds], rows, mut inside) = (&mut self.pairs.sides, grid.sorted().row, self.pairs.len as usize);
        let (count, end) = (u32x8::splat(self.pairs.len), u32x8::splat(batch.bodies.end as u32));
        let leaving = self.marks.select(inside.next_multiple_of(LANES), |at| {
            let second: u32x8 = load_from(seconds, at as u32);
            let outside = Mask::below(second, u32x8::splat(first)) | !Mask::below(second, end);
            outside & Mask::below(rows_from(at), count)
        });
        // From the back, so that the pair that fills a gap is one that stays.
        for pair in leaving.iter().rev().map(|&pair| pair as usize) {
            cross([rows[firsts[pair] as usize], rows[seconds[pair] as usize]]);
            inside -= 1;
            (firsts[pair], seconds[pair]) = (firsts[inside], seconds[inside]);
        }
        for side in [&mut firsts[..inside], &mut seconds[..inside]] {
            side.iter_mut().for_each(|place| *place = rows[*place as usize]);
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

    #[inline(never)]
    fn test_along_strips(&mut self, Search { grid, closeness, span }: Search<'_>, bodies: Range<usize>) {
        let (layout, sorted, last_column) = (grid.layout, grid.sorted(), u32x8::splat(grid.layout.columns - 1));
        let (cells, largest, end) =
            (&grid.cells[..sorted.x.len()], grid.largest_radius, u32x8::splat(bodies.end as u32));
        self.findings.resize(bodies.len().div_ceil(LANES), Findings::default());
        for (findings, at) in self.findings.iter_mut().zip(bodies.clone().step_by(LANES)) {
            let window = at..at + LANES + NEIGHBOURS + 1;
            let (xs, ys, cells) = (&sorted.x[window.clone()], &sorted.y[window.clone()], &cells[window]);
            let (x, y, cell): (f32x8, f32x8, u32x8) = (load_from(xs, 0), load_from(ys, 0), load_from(cells, 0));
            let reach = (load_from::<_, f32x8>(sorted.radius, at as u32) + largest) * closeness;
            let (live, column) = (Mask::below(rows_from(at), end).bits(), cell & last_column);
            let past_reach = (cell + span).min(cell | last_column) + 1;
            let in_reach = |next| Mask::below(load_from(cells, next), past_reach);
            for (next, near) in (1..).zip(&mut findings.near) {
                let (dx, dy) = (load_from::<_, f32x8>(xs, next) - x, load_from::<_, f32x8>(ys, next) - y);
                *near = (in_reach(next) & le(lanes::length_squared(dx, dy), reach * reach)).bits() & live;
            }
            let strips_up = bytemuck::cast(layout.locate(x, y + reach).1 - layout.locate(x, y).1);
            let at_seam = Mask::below(column, u32x8::splat(span)) | Mask::below(last_column, column + span);
            let irregular = (at_seam | Mask::below(u32x8::splat(1), strips_up)).bits() & live;
            findings.further_along = in_reach(NEIGHBOURS as u32 + 1).bits() & live;
            (findings.just_above, findings.irregular) =
                (same(strips_up, u32x8::splat(1)).bits() & live & !irregular, irregular);
        }
        let mut pairs = self.pairs.appender(self.findings.len() * NEIGHBOURS);
        for (findings, at) in self.findings.iter().zip((bodies.start as u32..).step_by(LANES)) {
            for (next, &near) in (1..).zip(&findings.near) {
                let (places, added) = pack(near, at);
                pairs.add(places, places + next, added);
            }
        }
        self.pairs.len = pairs.len;
    }

    #[inline(never)]
    fn list_runs(&mut self, Search { grid, closeness, span }: Search<'_>, first: u32) {
        let (layout, starts, cells, runs) = (grid.layout, &grid.starts[..], &grid.cells[..], &mut self.runs);
        let (last_cell, last_column) = (layout.cell_count() as u32 - 1, layout.columns - 1);
        let findings = &self.findings[..];
        runs.clear();
        runs.extend(self.marks.among(findings.len(), |vector| findings[vector].just_above).iter().map(move |&at| {
            let above = ((cells[(first + at) as usize] + layout.columns) & last_cell) as usize;
            [first + at, starts[above - span as usize], starts[above + span as usize + 1]]
        }));
        runs.extend(self.marks.among(findings.len(), |vector| findings[vector].further_along).iter().map(move |&at| {
            let (body, cell) = (first + at, cells[(first + at) as usize]);
            [body, body + NEIGHBOURS as u32 + 1, starts[lesser(cell + span, cell | last_column) as usize + 1]]
        }));
        for &at in self.marks.among(findings.len(), |vector| findings[vector].irregular) {
            let Body { position, radius, .. } = grid.body((first + at) as usize);
            let CellBox { columns: [left, right], strips: [_, top] } =
                layout.around(position, (radius + grid.largest_radius) * closeness);
            let CellBox { columns: [column, _], strips: [strip, _] } = layout.around(position, 0.0);
            let past_seam = CellBox { columns: [(column | last_column as i32) + 1, right], strips: [strip; 2] };
            let above = CellBox { columns: [left, right], strips: [strip + 1, top] };
            for cells in
                [past_seam, above].into_iter().filter(|cells| cells.columns.is_sorted() && cells.strips.is_sorted())
            {
                grid.runs(cells, |run| runs.push([first + at, starts[run.start as usize], starts[run.end as usize]]));
            }
        }
    }

    /// Tests the first vector of every run, then the second of those that have one, and so on.
    #[inline(never)]
    fn test_runs(&mut self, Search { grid, closeness, .. }: Search<'_>) {
        let (sorted, largest) = (grid.sorted(), grid.largest_radius);
        while !self.runs.is_empty() {
            self.near.clear();
            self.near.resize(self.runs.len().next_multiple_of(LANES), 0);
            for (near, &[body, at, end]) in self.near.iter_mut().zip(&self.runs) {
                let (x, y) = (sorted.x[body as usize], sorted.y[body as usize]);
                let reach = (f32x8::splat(sorted.radius[body as usize]) + largest) * closeness;
                let (dx, dy) = (load_from::<_, f32x8>(sorted.x, at) - x, load_from::<_, f32x8>(sorted.y, at) - y);
                *near = (le(lanes::length_squared(dx, dy), reach * reach)
                    & Mask::below(lanes::LANE_INDEX, u32x8::splat(end - at)))
                .bits();
            }
            let (near, runs) = (&self.near[..], &mut self.runs[..]);
            let touching = self.marks.select(near.len(), |at| {
                lanes::has_any(u32x8::from_array(lanes::by_lane(|lane| near[at..][..LANES][lane].into())), u32::MAX)
            });
            let mut pairs = self.pairs.appender(touching.len());
            for &run in touching {
                let [body, at, _] = runs[run as usize];
                let (places, added) = pack(near[run as usize], at);
                pairs.add(u32x8::splat(body), places, added);
            }
            self.pairs.len = pairs.len;
            let mut longer = 0;
            for run in 0..runs.len() {
                let [body, at, end] = runs[run];
                if end - at > LANES as u32 {
                    (runs[longer], longer) = ([body, at + LANES as u32, end], longer + 1);
                }
            }
            self.runs.truncate(longer);
        }
    }
}
