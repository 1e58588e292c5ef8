//! Grids of rising cell size, so that a few huge bodies do not widen everyone's queries.

use super::build::Builder;
use super::far::FarTree;
use super::grid::{Grid, SLACK};
use super::layout::Layout;
use super::{Area, AreaError, Body, DiscList, Discs, Filter, Placement, Shape};
use crate::lanes::{greater, le, lesser};
use crate::limits::{MAX_COORDINATE, MAX_DISTANCE};
use crate::work::{Stopwatch, timed};
use glam::Vec2;
use std::sync::{Mutex, OnceLock, PoisonError};

/// How many builds a layout serves before it is chosen again.
const LAYOUT_LIFE: u32 = 32;
/// Past this radius, in strips, a search leaves the cells for the tree.
const WIDEST_SWEEP: f32 = 8.0;

#[derive(Default)]
struct Level {
    grid: Grid,
    /// The number of rows that the layout was chosen for, and how many more builds it may serve.
    laid_out_for: usize,
    layout_life: u32,
    /// Built by the first search that needs it, in the memory of the last one.
    far: OnceLock<FarTree>,
    spare_far: Mutex<FarTree>,
}

#[derive(Default)]
pub(crate) struct Index {
    /// Levels past `depth` only keep their memory.
    levels: Vec<Level>,
    depth: usize,
    categories: u32,
    builder: Builder,
    oversized: [DiscList; 2],
}

impl Index {
    /// A host's arguments to a nearest query, with an endless limit cut to what the world can hold.
    pub fn check_search(point: Vec2, limit: f32) -> Result<(Vec2, f32), AreaError> {
        let limit = if limit > MAX_DISTANCE { limit } else { AreaError::check_distance(limit)? };
        Ok((AreaError::check_position(point)?, lesser(limit, Self::ANYWHERE)))
    }

    /// A search limit that spans the whole world.
    pub const ANYWHERE: f32 = 3.0 * MAX_COORDINATE;

    pub fn build<W: AsMut<Stopwatch> + Send>(&mut self, discs: Discs<'_>, workers: &mut [W]) {
        let [waiting, left_over] = &mut self.oversized;
        self.depth = 0;
        while self.depth == 0 || waiting.len() > 0 {
            if self.levels.len() == self.depth {
                self.levels.push(Level::default());
            }
            let (level, finest) = (&mut self.levels[self.depth], self.depth == 0);
            let discs = if finest { discs } else { waiting.discs() };
            let row_of = |at: usize| if finest { at as u32 } else { waiting.row[at] };
            timed!(workers[0].as_mut(), Grid, level.prepare(discs));
            self.builder.build(&mut level.grid, discs, workers);
            timed!(workers[0].as_mut(), Grid, {
                self.builder.oversized(&level.grid.layout, discs, row_of, left_over);
                if !finest {
                    let len = level.grid.len();
                    level.grid.bodies.row[..len].iter_mut().for_each(|row| *row = row_of(*row as usize));
                }
            });
            if left_over.len() > discs.x.len() / 2 {
                level.layout_life = 0;
            }
            std::mem::swap(waiting, left_over);
            self.depth += 1;
        }
        self.categories = self.grids().fold(0, |all, grid| all | grid.categories);
    }

    /// Makes the next build choose its cells afresh, for bodies unrelated to the last ones.
    pub fn forget_layout(&mut self) {
        self.levels.iter_mut().for_each(|level| level.layout_life = 0);
    }

    #[inline(always)]
    pub fn grids(&self) -> impl DoubleEndedIterator<Item = &Grid> + ExactSizeIterator {
        self.levels[..self.depth].iter().map(|level| &level.grid)
    }

    /// The union of all bodies' categories.
    pub fn categories(&self) -> u32 {
        self.categories
    }

    /// Whether a body that passes the filter could be within `radius`. Cheap, and errs toward yes.
    #[inline]
    pub fn may_hold(&self, center: Vec2, radius: f32, filter: Filter) -> bool {
        self.grids().any(|grid| filter.passes(grid.categories) && grid.may_hold(grid.around(center, radius), filter))
    }

    /// The same for a box.
    pub fn box_may_hold(&self, low: Vec2, high: Vec2, filter: Filter) -> bool {
        self.grids().filter(|grid| filter.passes(grid.categories)).any(|grid| {
            // Rounding must not shrink it, however far out it is.
            let margin = grid.largest_radius + (low.abs() + high.abs()).max_element() * (SLACK - 1.0);
            grid.may_hold(grid.layout.between(low - margin, high + margin), filter)
        })
    }

    /// Visits each body that the area touches, once, in no particular order.
    #[inline]
    pub fn query(&self, area: &Area, filter: Filter, mut visit: impl FnMut(Body, Placement)) {
        let (center, radius) = area.bounds();
        for grid in self.grids().filter(|grid| filter.passes(grid.categories)) {
            grid.within(
                grid.around(center, radius),
                center,
                radius,
                filter,
                #[inline(always)]
                |body| {
                    if let Some(placement) = area.place(&body) {
                        visit(body, placement);
                    }
                },
            );
        }
    }

    /// Like [`Self::query`], for a caller that needs only the rows. It gets them a few at a time.
    #[inline]
    pub fn query_rows(&self, area: &Area, filter: Filter, mut visit: impl FnMut(&[u32])) {
        let Shape::Circle { radius } = area.shape else {
            return self.query(area, filter, |body, _| visit(&[body.row]));
        };
        for grid in self.grids().filter(|grid| filter.passes(grid.categories)) {
            let rows = &grid.bodies.row[..];
            grid.places(
                grid.around(area.origin, radius),
                filter,
                #[inline(always)]
                |near| le(near.gaps(area.origin), radius.into()),
                |places| {
                    places.iter_mut().for_each(|place| *place = rows[*place as usize]);
                    visit(places);
                },
            );
        }
    }

    /// Searches outward from `center`, starting with the radius `first` and going no further than `limit`.
    ///
    /// `visit` sees bodies out to about the limit, perhaps more than once, and returns the gap past which
    /// nothing matters to it any more. Every body at that gap or nearer will have been seen.
    #[inline]
    pub fn search(&self, center: Vec2, first: f32, limit: f32, filter: Filter, mut visit: impl FnMut(Body) -> f32) {
        let mut bound = limit;
        for level in self.levels[..self.depth].iter().filter(|level| filter.passes(level.grid.categories)) {
            let (grid, strip) = (&level.grid, level.grid.layout.cell.y);
            let mut radius = if first > 0.0 { first } else { 0.75 * strip };
            loop {
                radius = lesser(radius, bound);
                if radius > WIDEST_SWEEP * strip {
                    // A caller's guess is worth a try. Rings that have merely grown this wide are not.
                    radius = if radius == first { first } else { bound };
                    level.far().search(grid, center, radius, filter, &mut |body| {
                        bound = lesser(bound, visit(body));
                        bound
                    });
                    if bound <= radius {
                        break;
                    }
                    radius = bound;
                    continue;
                }
                let cells = grid.around(center, radius);
                grid.nearest_within(cells, center, radius, filter, |body| {
                    bound = lesser(bound, visit(body));
                    bound
                });
                if bound <= radius {
                    break;
                }
                radius = greater(2.0 * radius, strip);
                // Skip the rings that the patches show to be empty.
                while radius < bound
                    && radius <= WIDEST_SWEEP * strip
                    && !grid.may_hold(grid.around(center, radius), filter)
                {
                    radius *= 2.0;
                }
            }
        }
    }

    /// The accepted body whose edge is nearest, with its gap. The lowest `rank` wins a tie.
    #[inline]
    pub fn nearest<Rank: Ord>(
        &self,
        center: Vec2,
        first: f32,
        limit: f32,
        filter: Filter,
        accept: impl Fn(&Body) -> bool,
        rank: impl Fn(&Body) -> Rank,
    ) -> Option<(Body, f32)> {
        let mut best: Option<(Body, f32)> = None;
        self.search(
            center,
            first,
            limit,
            filter,
            #[inline(always)]
            |body| {
                let gap = body.gap(center);
                let better = |(held, least): &(Body, f32)| {
                    gap < *least || gap == *least && body.row != held.row && rank(&body) < rank(held)
                };
                if best.as_ref().map_or(gap <= limit, better) && accept(&body) {
                    best = Some((body, gap));
                }
                best.map_or(limit, |(_, least)| least)
            },
        );
        best
    }
}

impl Level {
    fn prepare(&mut self, discs: Discs<'_>) {
        if let Some(far) = self.far.take() {
            self.spare_far = Mutex::new(far);
        }
        let rows = discs.x.len();
        if self.layout_life == 0 || rows.abs_diff(self.laid_out_for) > rows / 4 {
            (self.grid.layout, self.laid_out_for, self.layout_life) = (Layout::choose(discs), rows, LAYOUT_LIFE);
        }
        self.layout_life -= 1;
    }

    fn far(&self) -> &FarTree {
        self.far.get_or_init(|| {
            let mut far = std::mem::take(&mut *self.spare_far.lock().unwrap_or_else(PoisonError::into_inner));
            far.build(&self.grid);
            far
        })
    }
}
