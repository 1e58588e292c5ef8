//! Fills a grid by a counting sort, in bands of strips that workers own outright.

use super::grid::Grid;
use super::layout::{Layout, PATCH_COLUMNS, PATCH_STRIPS, STRETCH_COLUMNS};
use super::{Body, DiscList, Discs};
use crate::lanes::{self, LANES, Marks, Mask, by_lane, greater, has_any, lesser, load, lt, store, vectors};
use crate::work::{Stopwatch, share, timed};
use bytemuck::{cast_slice, cast_slice_mut};
use glam::Vec2;
use std::ops::Range;
use wide::{f32x8, u32x8};

const CHUNK_ROWS: usize = 4096;
const MOST_BANDS: usize = 16;
/// Fewer bodies than this are not worth a band of their own.
const LEAST_BAND: usize = 2048;
const PADDING: usize = LANES + super::pairs::NEIGHBOURS + 1;
/// Past every cell, and below 2^31 for vector comparisons.
const NO_CELL: u32 = i32::MAX as u32;

/// What one chunk of rows holds.
#[derive(Clone, Copy, Default)]
struct Census {
    /// Bodies in the cells before each band's end.
    before_end: [u32; MOST_BANDS],
    smallest_radius: f32,
    largest_radius: f32,
    oversized: bool,
}

impl Census {
    fn in_band(&self, band: usize) -> usize {
        (self.before_end[band] - band.checked_sub(1).map_or(0, |previous| self.before_end[previous])) as usize
    }
}

#[derive(Default)]
pub(super) struct Builder {
    cell_of_row: Vec<u32>,
    census: Vec<Census>,
    marks: Marks,
    members: [Members; MOST_BANDS],
}

/// The parts of a grid that one band writes.
#[derive(Default)]
struct Band<'a> {
    number: usize,
    first_cell: usize,
    first_body: usize,
    /// Where each of the band's cells ends.
    ends: &'a mut [u32],
    x: &'a mut [f32],
    y: &'a mut [f32],
    radius: &'a mut [f32],
    category: &'a mut [u32],
    row: &'a mut [u32],
    cells: &'a mut [u32],
    patches: &'a mut [u32],
    stretches: &'a mut [u32],
    fullest_cell: u32,
    members: Members,
}

/// A band's working memory. Rows that are not its own go in one more cell, which spares its loops a branch that
/// corpses would make unpredictable.
#[derive(Default)]
struct Members {
    ranked: Vec<Ranked>,
    counts: Vec<u32>,
    sorted: Vec<u32>,
}

/// Eight rows from `first` on, each with its cell in the band and its rank in that cell.
#[derive(Clone, Copy, Default)]
struct Ranked {
    first: u32,
    cells: [u32; LANES],
    ranks: [u32; LANES],
}

impl Builder {
    /// Fills `grid` with the discs that its layout admits.
    pub fn build<W: AsMut<Stopwatch> + Send>(&mut self, grid: &mut Grid, discs: Discs<'_>, workers: &mut [W]) {
        let layout = grid.layout;
        let mut band_ends = [0; MOST_BANDS];
        let band_ends = &mut band_ends[..lesser(workers.len(), discs.x.len() / LEAST_BAND).clamp(1, MOST_BANDS)];
        balance(grid, band_ends);

        self.cell_of_row.resize(discs.x.len(), NO_CELL);
        self.census.resize(discs.x.len().div_ceil(CHUNK_ROWS), Census::default());
        let chunks = self.cell_of_row.chunks_mut(CHUNK_ROWS).zip(&mut self.census).enumerate();
        share(workers, chunks, |worker, (chunk, (cells, census))| {
            *census = timed!(worker.as_mut(), Grid, assign_cells(&layout, discs, chunk * CHUNK_ROWS, cells, band_ends));
        });

        let population = |band| self.census.iter().map(|census| census.in_band(band)).sum::<usize>();
        grid.largest_radius = self.census.iter().map(|census| census.largest_radius).fold(0.0, greater);
        let alike = self.census.iter().all(|census| census.smallest_radius >= grid.largest_radius);
        let common_radius = alike.then_some(grid.largest_radius);
        grid.common_radius = common_radius;
        let len: usize = (0..band_ends.len()).map(population).sum();
        grid.bodies.resize(len + PADDING);
        grid.cells.resize(len + PADDING, NO_CELL);
        grid.cells[len..].fill(NO_CELL);
        grid.starts.resize(layout.cell_count() + 1, 0);
        grid.stretches.resize(layout.cell_count() / STRETCH_COLUMNS as usize, 0);
        grid.patches.resize(layout.cell_count() / (PATCH_COLUMNS * PATCH_STRIPS) as usize, 0);

        let mut bands: [Band<'_>; MOST_BANDS] = Default::default();
        let (bands, mut rest) = (&mut bands[..band_ends.len()], Band::whole(grid));
        for (band, &end) in bands.iter_mut().zip(&*band_ends) {
            *band = rest.split_off(end as usize, population(rest.number));
            band.members = std::mem::take(&mut self.members[band.number]);
        }
        share(workers, bands.iter_mut(), |worker, band| {
            timed!(worker.as_mut(), Grid, {
                band.sort(&self.cell_of_row, &self.census);
                band.copy(discs, &self.cell_of_row, common_radius);
                band.summarise(&layout);
            });
        });
        bands.iter_mut().for_each(|band| self.members[band.number] = std::mem::take(&mut band.members));
        let fullest_cell = bands.iter().map(|band| band.fullest_cell).max().unwrap_or(0);
        grid.fullest_cell = fullest_cell;
        grid.categories = grid.patches.iter().fold(0, |all, patch| all | patch);
    }

    /// Lists the discs that the last build left out for their size.
    pub fn oversized(&mut self, layout: &Layout, discs: Discs<'_>, row_of: impl Fn(usize) -> u32, list: &mut DiscList) {
        list.resize(0);
        for (chunk, _) in self.census.iter().enumerate().filter(|(_, census)| census.oversized) {
            let first = chunk * CHUNK_ROWS;
            let too_large = |at| present(discs, first + at) & !fits(layout, discs, first + at);
            for &marked in self.marks.select(lesser(CHUNK_ROWS, discs.x.len() - first), too_large) {
                let at = first + marked as usize;
                let position = Vec2::new(discs.x[at], discs.y[at]);
                list.push(Body { position, radius: discs.radius[at], category: discs.category[at], row: row_of(at) });
            }
        }
        list.pad();
    }
}

/// Ends each band on a row of patches, so that the bands would have shared the previous build evenly.
fn balance(grid: &Grid, band_ends: &mut [u32]) {
    let (cells, step) = (grid.layout.cell_count(), (grid.layout.columns * PATCH_STRIPS) as usize);
    let bands = band_ends.len();
    for (band, end) in band_ends.iter_mut().enumerate() {
        let even = if grid.starts.len() == cells + 1 && band + 1 < bands {
            grid.starts.partition_point(|&start| (start as usize) < grid.len() * (band + 1) / bands)
        } else {
            cells * (band + 1) / bands
        };
        *end = ((even + step / 2) / step * step) as u32;
    }
}

#[inline(always)]
fn present(discs: Discs<'_>, at: usize) -> Mask {
    has_any(load(discs.category, at), u32::MAX)
}

#[inline(always)]
fn fits(layout: &Layout, discs: Discs<'_>, at: usize) -> Mask {
    lt(load(discs.radius, at), f32x8::splat(layout.radius_limit))
}

fn assign_cells(layout: &Layout, discs: Discs<'_>, first: usize, cells: &mut [u32], band_ends: &[u32]) -> Census {
    let (mut smallest, mut largest, mut oversized) = (f32x8::INFINITY, f32x8::ZERO, Mask::splat(false));
    for at in vectors(cells.len()) {
        let (present, fits) = (present(discs, first + at), fits(layout, discs, first + at));
        let (column, strip) = layout.locate(load(discs.x, first + at), load(discs.y, first + at));
        store(cells, at, (present & fits).pick(layout.wrap(column, strip), u32x8::splat(NO_CELL)));
        largest = lanes::max(largest, (present & fits).keep(load(discs.radius, first + at)));
        smallest = lanes::min(smallest, present.pick(load(discs.radius, first + at), f32x8::INFINITY));
        oversized = oversized | (present & !fits);
    }
    let mut before_end = [0; MOST_BANDS];
    for (count, &end) in before_end.iter_mut().zip(band_ends) {
        let before = |at| Mask::below(load(cells, at), u32x8::splat(end)).keep(u32x8::splat(1));
        *count = vectors(cells.len()).map(before).fold(u32x8::splat(0), |sum, ones| sum + ones).to_array().iter().sum();
    }
    Census {
        before_end,
        smallest_radius: lanes::least(smallest),
        largest_radius: largest.to_array().into_iter().fold(0.0, greater),
        oversized: oversized.any(),
    }
}

fn take_front<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let (front, back) = std::mem::take(slice).split_at_mut(len);
    *slice = back;
    front
}

impl<'a> Band<'a> {
    fn whole(grid: &'a mut Grid) -> Self {
        let DiscList { x, y, radius, category, row } = &mut grid.bodies;
        Self {
            ends: &mut grid.starts[1..],
            x,
            y,
            radius,
            category,
            row,
            cells: &mut grid.cells,
            patches: &mut grid.patches,
            stretches: &mut grid.stretches,
            ..Self::default()
        }
    }

    fn split_off(&mut self, end_cell: usize, bodies: usize) -> Self {
        let cells = end_cell - self.first_cell;
        let front = Self {
            ends: take_front(&mut self.ends, cells),
            x: take_front(&mut self.x, bodies),
            y: take_front(&mut self.y, bodies),
            radius: take_front(&mut self.radius, bodies),
            category: take_front(&mut self.category, bodies),
            row: take_front(&mut self.row, bodies),
            cells: take_front(&mut self.cells, bodies),
            patches: take_front(&mut self.patches, cells / (PATCH_COLUMNS * PATCH_STRIPS) as usize),
            stretches: take_front(&mut self.stretches, cells / STRETCH_COLUMNS as usize),
            members: Members::default(),
            ..*self
        };
        (self.number, self.first_cell, self.first_body) = (self.number + 1, end_cell, self.first_body + bodies);
        front
    }

    /// Puts the band's rows in cell order.
    #[inline(never)]
    fn sort(&mut self, cell_of_row: &[u32], census: &[Census]) {
        let (number, first_cell, first_body, cells) = (self.number, self.first_cell, self.first_body, self.ends.len());
        let Members { ranked, counts, sorted } = &mut self.members;
        let (low, outside, mut len) = (u32x8::splat(first_cell as u32), u32x8::splat(cells as u32), 0);
        for (chunk, rows) in
            cell_of_row.chunks(CHUNK_ROWS).enumerate().filter(|&(at, _)| census[at].in_band(number) > 0)
        {
            if ranked.len() < len + rows.len() / LANES {
                ranked.resize(len + rows.len() / LANES, Ranked::default());
            }
            let ranked = &mut ranked[..];
            for (&cells, first) in rows.as_chunks().0.iter().zip(((chunk * CHUNK_ROWS) as u32..).step_by(LANES)) {
                let cells = (u32x8::from_array(cells) - low).min(outside);
                if Mask::below(cells, outside).any() {
                    (ranked[len].first, ranked[len].cells, len) = (first, cells.to_array(), len + 1);
                }
            }
        }

        // Each loop reads eight places before it writes to any: a processor that does not speculate past a store
        // whose address is unknown, as in many clouds, would else wait on each.
        counts.clear();
        counts.resize(cells + 1, 0);
        let (ranked, counts) = (&mut ranked[..len], &mut counts[..=cells]);
        for Ranked { cells, ranks, .. } in &mut *ranked {
            for (cell, rank) in { *cells }.into_iter().zip(ranks) {
                counts[cell as usize] += 1;
                *rank = counts[cell as usize];
            }
        }
        let (mut end, mut fullest) = (u32x8::splat(0), u32x8::splat(0));
        for (counts, ends) in counts.as_chunks_mut().0.iter_mut().zip(self.ends.as_chunks_mut().0) {
            let sums = running_sums(u32x8::from_array(*counts));
            fullest = fullest.max(u32x8::from_array(*counts));
            (*counts, *ends) = ((end + sums).to_array(), (end + sums + first_body as u32).to_array());
            end += u32x8::splat(sums.to_array()[LANES - 1]);
        }
        self.fullest_cell = fullest.to_array().into_iter().fold(0, greater);
        counts[cells] = (len * LANES) as u32;
        sorted.resize(sorted.len().max(len * LANES), 0);
        let sorted = &mut sorted[..];
        for &Ranked { first, ref cells, ref ranks } in &*ranked {
            let places: [u32; LANES] = by_lane(|lane| counts[cells[lane] as usize] - ranks[lane]);
            (0..LANES).for_each(|lane| sorted[places[lane] as usize] = first + lane as u32);
        }
        self.row.copy_from_slice(&sorted[..self.row.len()]);
    }

    #[inline(never)]
    fn copy(&mut self, discs: Discs<'_>, cell_of_row: &[u32], common_radius: Option<f32>) {
        let (x, y, radius) = (cast_slice(discs.x), cast_slice(discs.y), cast_slice(discs.radius));
        let to = [cast_slice_mut(self.x), cast_slice_mut(self.y), &mut *self.category, &mut *self.cells];
        gather_columns(self.row, [x, y, discs.category, cell_of_row], to);
        match common_radius {
            Some(radius) => self.radius.fill(radius),
            None => gather_columns(self.row, [radius], [cast_slice_mut(self.radius)]),
        }
    }

    #[inline(never)]
    fn summarise(&mut self, layout: &Layout) {
        let (categories, mut start) = (&*self.category, 0);
        for (stretch, ends) in self.stretches.iter_mut().zip(self.ends.as_chunks::<{ STRETCH_COLUMNS as usize }>().0) {
            let end = ends[ends.len() - 1] - self.first_body as u32;
            *stretch = union_of(categories, std::mem::replace(&mut start, end)..end);
        }
        let across = (layout.columns / PATCH_COLUMNS) as usize;
        self.patches.fill(0);
        let (stretches, _) = self.stretches.as_chunks::<{ (PATCH_COLUMNS / STRETCH_COLUMNS) as usize }>();
        for (strip, stretches) in stretches.chunks(across).enumerate() {
            for (patch, stretches) in self.patches[strip / PATCH_STRIPS as usize * across..].iter_mut().zip(stretches) {
                *patch = stretches.iter().fold(*patch, |all, stretch| all | stretch);
            }
        }
    }
}

/// Fills each of `to` with the items at `rows` of its like in `from`.
#[inline(always)]
fn gather_columns<const N: usize>(rows: &[u32], from: [&[u32]; N], to: [&mut [u32]; N]) {
    let (all, (whole, rest)) = (from[0].len(), rows.as_chunks::<LANES>());
    let (from, mut to) =
        (from.map(|column| &column[..all]), to.map(|column| column[..rows.len()].as_chunks_mut::<LANES>()));
    for (at, &rows) in whole.iter().enumerate() {
        for column in 0..N {
            to[column].0[at] = lanes::gather(&from[column][..all], &rows);
        }
    }
    for (from, (_, to)) in from.iter().zip(&mut to) {
        to.iter_mut().zip(rest).for_each(|(item, &row)| *item = from[row as usize]);
    }
}

/// Each lane plus all those before it.
#[inline(always)]
fn running_sums(mut sums: u32x8) -> u32x8 {
    for by in [1, 2, 4] {
        let lanes = sums.to_array();
        sums += u32x8::from_array(by_lane(|lane| lane.checked_sub(by).map_or(0, |before| lanes[before])));
    }
    sums
}

#[inline(always)]
fn union_of(categories: &[u32], Range { start: mut at, end }: Range<u32>) -> u32 {
    const TWO: u32 = 2 * LANES as u32;
    // Two vectors at a time cover nearly every stretch in one turn, so the branch is easy to predict.
    let mut all = u32x8::splat(0);
    while at < end {
        let Some(next) = categories.get(at as usize..(at + TWO) as usize) else {
            return categories[at as usize..end as usize]
                .iter()
                .fold(lanes::union(all), |all, category| all | category);
        };
        for first in [0, LANES] {
            all |= Mask::below(lanes::rows_from(first), u32x8::splat(end - at)).keep(load::<_, u32x8>(next, first));
        }
        at += TWO;
    }
    lanes::union(all)
}
