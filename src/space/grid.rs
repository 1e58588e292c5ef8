//! One grid: bodies of like size in cell order, so that a run of cells is a run of bodies.

use super::layout::{CellBox, Layout, PATCH_COLUMNS, PATCH_STRIPS};
use super::{Body, DiscList, Filter};
use crate::lanes::{self, LANE_INDEX, LANES, Mask, le, lesser, load, store};
use crate::limits::MAX_COORDINATE;
use glam::Vec2;
use std::ops::Range;
use wide::{f32x8, u32x8};

/// Widens the coarse tests past any rounding, so that only the exact test decides a result.
pub(super) const SLACK: f32 = 1.0001;

#[derive(Default)]
pub(crate) struct Grid {
    pub(super) layout: Layout,
    /// Where each cell's bodies start, then where the last cell's end.
    pub(super) starts: Vec<u32>,
    /// In cell order, with a vector of padding so that a load may run past the last body.
    pub(super) bodies: DiscList,
    /// The union of the categories in each patch.
    pub(super) patches: Vec<u32>,
    /// The union of all categories.
    pub(super) categories: u32,
    pub(super) largest_radius: f32,
    pub(super) fullest_cell: u32,
}

/// Eight bodies in cell order. Lanes outside `live` belong to other cells.
pub(crate) struct Candidates {
    pub at: usize,
    pub live: Mask,
    pub x: f32x8,
    pub y: f32x8,
    pub radius: f32x8,
    pub category: u32x8,
    pub row: u32x8,
}

impl Grid {
    pub fn len(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    pub fn body(&self, at: usize) -> Body {
        self.bodies.get(at)
    }

    pub fn fullest_cell(&self) -> usize {
        self.fullest_cell as usize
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

    /// [`Self::around`] for eight discs at once.
    #[inline(always)]
    pub fn around_lanes(&self, x: f32x8, y: f32x8, radius: f32x8) -> impl Fn(usize) -> CellBox + use<> {
        let reach = (radius + self.largest_radius) * SLACK;
        let inside = |edge| lanes::clamp(edge, -MAX_COORDINATE, MAX_COORDINATE);
        let (left, bottom) = self.layout.locate(inside(x - reach), inside(y - reach));
        let (right, top) = self.layout.locate(inside(x + reach), inside(y + reach));
        let [left, right, bottom, top] = [left, right, bottom, top].map(|edge| edge.to_array());
        move |lane| CellBox { columns: [left[lane], right[lane]], strips: [bottom[lane], top[lane]] }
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

    #[inline(always)]
    pub(super) fn candidates(&self, at: usize, end: usize) -> Candidates {
        let bodies = &self.bodies;
        Candidates {
            at,
            live: Mask::below(LANE_INDEX, u32x8::splat((end - at) as u32)),
            x: load(&bodies.x, at),
            y: load(&bodies.y, at),
            radius: load(&bodies.radius, at),
            category: load(&bodies.category, at),
            row: load(&bodies.row, at),
        }
    }

    /// Visits each body in the cells once, eight at a time.
    #[inline(always)]
    pub fn sweep(&self, cells: CellBox, mut visit: impl FnMut(Candidates)) {
        let Layout { columns, strips, .. } = self.layout;
        let height = lesser(cells.strips[1].abs_diff(cells.strips[0]) + 1, strips);
        let mut remaining = lesser(cells.columns[1].abs_diff(cells.columns[0]) + 1, columns);
        let mut column = cells.columns[0] as u32 & (columns - 1);
        // A second turn covers the columns past the seam.
        while remaining > 0 {
            let width = lesser(remaining, columns - column);
            for step in 0..height {
                let strip = (cells.strips[0] as u32).wrapping_add(step) & (strips - 1);
                let first = (strip * columns + column) as usize;
                let (mut at, end) = (self.starts[first] as usize, self.starts[first + width as usize] as usize);
                // An empty run is visited too: a wasted vector costs less than a mispredicted branch.
                loop {
                    visit(self.candidates(at, end));
                    at += LANES;
                    if at >= end {
                        break;
                    }
                }
            }
            (column, remaining) = (0, remaining - width);
        }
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
        visit: &mut impl FnMut(Body),
    ) {
        const BATCH: usize = 64;
        let (mut found, mut count) = ([0u32; BATCH + LANES], 0);
        let mut report = |found: &[u32]| found.iter().for_each(|&at| visit(self.bodies.get(at as usize)));
        self.sweep(
            cells,
            #[inline(always)]
            |near| {
                let (dx, dy, reach) = (near.x - center.x, near.y - center.y, (near.radius + radius) * SLACK);
                let inside = near.live & filter.lanes(near.category) & le(dx * dx + dy * dy, reach * reach);
                let (packed, added) = inside.pack(near.at);
                store(&mut found, count, packed);
                count += added;
                if count > BATCH {
                    report(&found[..std::mem::take(&mut count)]);
                }
            },
        );
        report(&found[..count]);
    }
}
