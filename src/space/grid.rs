//! One grid: bodies of like size in cell order, so that a run of cells is a run of bodies.

use super::layout::{CellBox, Layout, PATCH_COLUMNS, PATCH_STRIPS, STRETCH_COLUMNS};
use super::{Body, DiscList, Filter};
use crate::lanes::{self, LANE_INDEX, LANES, Mask, le, lesser, load_from, pack, store_from};
use glam::Vec2;
use std::ops::Range;
use wide::{f32x8, u32x8};

/// Widens the coarse tests past any rounding, so that only the exact test decides a result.
pub(super) const SLACK: f32 = 1.0001;

/// Shorter runs are quicker to test than to rule out.
const WORTH_TRIMMING: usize = 2 * LANES;

#[derive(Default)]
pub(crate) struct Grid {
    pub(super) layout: Layout,
    /// Where each cell's bodies start, then where the last cell's end.
    pub(super) starts: Vec<u32>,
    /// In cell order, with padding so that a load may run past the last body.
    pub(super) bodies: DiscList,
    /// The cell of each. The padding is past every cell.
    pub(super) cells: Vec<u32>,
    /// The union of the categories in each patch, and in each stretch.
    pub(super) patches: Vec<u32>,
    pub(super) stretches: Vec<u32>,
    /// The union of all categories.
    pub(super) categories: u32,
    pub(super) largest_radius: f32,
    /// Set if all its bodies are of one size, as in a swarm.
    pub(super) common_radius: Option<f32>,
    pub(super) fullest_cell: u32,
}

/// Eight bodies in cell order. Lanes outside `live` belong to other cells.
pub(super) struct Candidates {
    pub at: u32,
    pub live: Mask,
    pub x: f32x8,
    pub y: f32x8,
    pub radius: f32x8,
    pub category: u32x8,
}

impl Candidates {
    /// From a point to each edge, and below 0 from within.
    #[inline(always)]
    pub fn gaps(&self, from: Vec2) -> f32x8 {
        lanes::length(self.x - from.x, self.y - from.y) - self.radius
    }
}

/// A grid's bodies.
#[derive(Clone, Copy)]
pub(super) struct Sorted<'a> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub radius: &'a [f32],
    pub category: &'a [u32],
    pub row: &'a [u32],
}

impl Sorted<'_> {
    #[inline(always)]
    fn get(self, at: usize) -> Body {
        let position = Vec2::new(self.x[at], self.y[at]);
        Body { position, radius: self.radius[at], category: self.category[at], row: self.row[at] }
    }

    /// Visits a run of bodies, eight at a time. An empty run is visited too: a wasted vector costs
    /// less than a mispredicted branch.
    #[inline(always)]
    fn sweep(self, mut at: u32, end: u32, mut visit: impl FnMut(Candidates)) {
        loop {
            visit(Candidates {
                at,
                live: Mask::below(LANE_INDEX, u32x8::splat(end - at)),
                x: load_from(self.x, at),
                y: load_from(self.y, at),
                radius: load_from(self.radius, at),
                category: load_from(self.category, at),
            });
            at += LANES as u32;
            if at >= end {
                break;
            }
        }
    }
}

impl Grid {
    pub fn len(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    #[inline(always)]
    pub fn body(&self, at: usize) -> Body {
        self.sorted().get(at)
    }

    pub fn fullest_cell(&self) -> usize {
        self.fullest_cell as usize
    }

    /// How many bodies the strip of the middle one holds.
    pub(super) fn usual_strip(&self) -> usize {
        let first = self.cells[..self.len()].get(self.len() / 2).map_or(0, |cell| cell & !(self.layout.columns - 1));
        (self.starts[(first + self.layout.columns) as usize] - self.starts[first as usize]) as usize
    }

    /// The bodies of each cell.
    pub fn cells(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|cell| cell[0] as usize..cell[1] as usize)
    }

    /// The cells that hold every body whose edge is within `radius` of `center`.
    #[inline(always)]
    pub(super) fn around(&self, center: Vec2, radius: f32) -> CellBox {
        self.layout.around(center, (radius + self.largest_radius) * SLACK)
    }

    /// Whether any body in or near the cells could pass the filter.
    #[inline(always)]
    pub(super) fn may_hold(&self, cells: CellBox, filter: Filter) -> bool {
        let (across, up) = (self.layout.columns / PATCH_COLUMNS, self.layout.strips / PATCH_STRIPS);
        let patches = |[low, high]: [i32; 2], size: u32, count: u32| {
            let (low, high) = (low >> size.trailing_zeros(), high >> size.trailing_zeros());
            (low..lesser(high + 1, low + count as i32)).map(move |patch| patch as u32 & (count - 1))
        };
        let mut categories = 0;
        for strip in patches(cells.strips, PATCH_STRIPS, up) {
            for column in patches(cells.columns, PATCH_COLUMNS, across) {
                categories |= self.patches[(strip * across + column) as usize];
            }
        }
        filter.passes(categories)
    }

    /// Cuts the columns to one length, so that one check covers a load from them all.
    #[inline(always)]
    pub(super) fn sorted(&self) -> Sorted<'_> {
        let (DiscList { x, y, radius, category, row }, len) = (&self.bodies, self.bodies.x.len());
        Sorted { x, y: &y[..len], radius: &radius[..len], category: &category[..len], row: &row[..len] }
    }

    /// Cuts from both ends of a run of cells the stretches that hold nothing for a filter.
    #[inline(always)]
    fn trim(&self, mut run: Range<u32>, filter: Filter) -> Range<u32> {
        let barren = |cell: u32| !filter.passes(self.stretches[(cell / STRETCH_COLUMNS) as usize]);
        while run.start < run.end && barren(run.start) {
            run.start = (run.start + 1).next_multiple_of(STRETCH_COLUMNS);
        }
        while run.start < run.end && barren(run.end - 1) {
            run.end = (run.end - 1) / STRETCH_COLUMNS * STRETCH_COLUMNS;
        }
        run
    }

    /// Visits a block of cells as runs of cell numbers.
    #[inline(always)]
    pub(super) fn runs(&self, cells: CellBox, mut visit: impl FnMut(Range<u32>)) {
        let Layout { columns, strips, .. } = self.layout;
        let height = lesser(cells.strips[1].wrapping_sub(cells.strips[0]) as u32 + 1, strips);
        let mut remaining = lesser(cells.columns[1].wrapping_sub(cells.columns[0]) as u32 + 1, columns);
        let mut column = cells.columns[0] as u32 & (columns - 1);
        // A second turn covers the columns past the seam.
        while remaining > 0 {
            let width = lesser(remaining, columns - column);
            for step in 0..height {
                let first = ((cells.strips[0] as u32).wrapping_add(step) & (strips - 1)) * columns + column;
                visit(first..first + width);
            }
            (column, remaining) = (0, remaining - width);
        }
    }

    /// Visits each body in the cells at most once, eight at a time, and surely if it passes the filter.
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "a closure can be marked for inlining, and a reference cannot")]
    pub(super) fn sweep(&self, cells: CellBox, filter: Filter, mut visit: impl FnMut(Candidates)) {
        let (starts, sorted) = (&self.starts[..], self.sorted());
        let bodies_in = |run: &Range<u32>| starts[run.start as usize]..starts[run.end as usize];
        self.runs(
            cells,
            #[inline(always)]
            |run| {
                let mut bodies = bodies_in(&run);
                if bodies.len() > WORTH_TRIMMING {
                    let run = self.trim(run, filter);
                    if run.is_empty() {
                        return;
                    }
                    bodies = bodies_in(&run);
                }
                sorted.sweep(
                    bodies.start,
                    bodies.end,
                    #[inline(always)]
                    |near| visit(near),
                );
            },
        );
    }

    /// Visits the bodies in the cells that pass the filter, if their edge may be within `radius` of
    /// `center`. A hair's breadth more is let through for the caller's exact test.
    #[inline(always)]
    pub(super) fn within(
        &self,
        cells: CellBox,
        center: Vec2,
        radius: f32,
        filter: Filter,
        mut visit: impl FnMut(Body),
    ) {
        let sorted = self.sorted();
        self.places(
            cells,
            filter,
            #[inline(always)]
            |near| {
                let (dx, dy, reach) = (near.x - center.x, near.y - center.y, (near.radius + radius) * SLACK);
                le(lanes::length_squared(dx, dy), reach * reach)
            },
            |places| places.iter().for_each(|&at| visit(sorted.get(at as usize))),
        );
    }

    /// Reports, a batch at a time, the places of the bodies in the cells that pass the filter and a test.
    #[inline(always)]
    pub(super) fn places(
        &self,
        cells: CellBox,
        filter: Filter,
        test: impl Fn(&Candidates) -> Mask,
        mut report: impl FnMut(&mut [u32]),
    ) {
        const BATCH: usize = 16;
        // As in `Marks`, testing and packing are separate loops.
        let (mut tested, mut count, mut found) = ([(0u32, 0u8); BATCH], 0, [0u32; (BATCH + 1) * LANES]);
        let mut flush = |tested: &[(u32, u8)]| {
            let mut count = 0;
            for &(at, set) in tested {
                let (packed, added) = pack(set, at);
                store_from(&mut found, count, packed);
                count += added;
            }
            report(&mut found[..count as usize]);
        };
        self.sweep(
            cells,
            filter,
            #[inline(always)]
            |near| {
                tested[count % BATCH] = (near.at, (near.live & filter.lanes(near.category) & test(&near)).bits());
                count += 1;
                if count == BATCH {
                    flush(&tested[..std::mem::take(&mut count)]);
                }
            },
        );
        flush(&tested[..count]);
    }

    /// Like [`Self::within`], for a caller that wants the nearest. `visit` returns the gap past which nothing
    /// matters to it, and is shown the nearest body first, which usually leaves no other to show.
    #[inline(always)]
    pub(super) fn nearest_within(
        &self,
        cells: CellBox,
        center: Vec2,
        radius: f32,
        filter: Filter,
        visit: impl FnMut(Body) -> f32,
    ) {
        // Among bodies of one size, squared distances rank as gaps do and take no root.
        match self.common_radius {
            Some(size) => {
                let squared = |near: &Candidates| lanes::length_squared(near.x - center.x, near.y - center.y);
                self.least_within(
                    cells,
                    center,
                    radius,
                    filter,
                    (squared, |gap| (gap + size) * (gap + size) * SLACK),
                    visit,
                )
            }
            None => self.least_within(
                cells,
                center,
                radius,
                filter,
                (|near: &Candidates| near.gaps(center), |gap| gap),
                visit,
            ),
        }
    }

    /// `measure` ranks bodies, and `most_at` is the most that it gives one within a gap.
    #[inline(always)]
    fn least_within(
        &self,
        cells: CellBox,
        center: Vec2,
        radius: f32,
        filter: Filter,
        (measure, most_at): (impl Fn(&Candidates) -> f32x8, impl Fn(f32) -> f32),
        mut visit: impl FnMut(Body) -> f32,
    ) {
        // Each lane keeps its least, where that was, and its second least.
        let (mut least, mut places, mut second) = (f32x8::INFINITY, u32x8::splat(0), f32x8::INFINITY);
        self.sweep(
            cells,
            filter,
            #[inline(always)]
            |near| {
                let rank = (near.live & filter.lanes(near.category)).pick(measure(&near), f32x8::INFINITY);
                places = lanes::lt(rank, least).pick(u32x8::splat(near.at), places);
                (least, second) = (lanes::min(rank, least), lanes::min(lanes::max(rank, least), second));
            },
        );
        let (nearest, mut bound) = (lanes::least(least), radius);
        if nearest > most_at(radius) {
            return;
        }
        let shown = le(least, nearest.into());
        for lane in shown.lanes() {
            bound = lesser(bound, visit(self.body(places.as_array()[lane] as usize + lane)));
        }
        if le(shown.pick(second, least), most_at(bound).into()).any() {
            self.within_out_of_line(cells, center, bound, filter, &mut |body| _ = visit(body));
        }
    }

    #[inline(never)]
    fn within_out_of_line(
        &self,
        cells: CellBox,
        center: Vec2,
        radius: f32,
        filter: Filter,
        visit: &mut dyn FnMut(Body),
    ) {
        self.within(cells, center, radius, filter, visit);
    }
}
