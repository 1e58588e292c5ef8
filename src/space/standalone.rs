//! The spatial index on its own, for a host's own discs.

use super::{Area, AreaError, Body, DiscList, Filter, Index};
use crate::limits::MAX_UNITS;
use crate::work::Stopwatch;
use glam::Vec2;

/// A circle in the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// Its centre.
    pub position: Vec2,
    /// Its radius, which may be 0.
    pub radius: f32,
}

/// The index that battles use, over any discs. It needs no world bounds and no cell size.
///
/// ```
/// use maniple::{Area, Disc, SpatialIndex, vec2};
///
/// let mut index = SpatialIndex::default();
/// index.build([0.0, 3.0, 50_000.0].map(|x| Disc { position: vec2(x, 0.0), radius: 0.5 }))?;
///
/// let mut found = Vec::new();
/// index.within(&Area::circle(vec2(5.0, 0.0), 1.5)?, &mut found);
/// assert_eq!(found, [1]);
/// assert_eq!(index.nearest(vec2(49_000.0, 0.0), f32::INFINITY)?, Some((2, 999.5)));
/// # Ok::<(), maniple::AreaError>(())
/// ```
#[derive(Default)]
pub struct SpatialIndex {
    discs: DiscList,
    index: Index,
}

impl SpatialIndex {
    /// Replaces the contents, reusing the memory. Queries name a disc by its place in this sequence.
    /// After an error the index still holds what it held before.
    pub fn build(&mut self, discs: impl IntoIterator<Item = Disc>) -> Result<(), AreaError> {
        self.discs.resize(0);
        for (row, disc) in discs.into_iter().enumerate() {
            if row == MAX_UNITS {
                return Err(AreaError::TooManyDiscs(row + 1));
            }
            let (position, radius) =
                (AreaError::check_position(disc.position)?, AreaError::check_distance(disc.radius)?);
            self.discs.push(Body { position, radius, category: 1, row: row as u32 });
        }
        self.discs.pad();
        self.index.forget_layout();
        self.index.build(self.discs.discs(), &mut [Stopwatch::default()]);
        Ok(())
    }

    /// Replaces the contents of `found` with the discs that the area touches, in no particular order.
    pub fn within(&self, area: &Area, found: &mut Vec<usize>) {
        found.clear();
        self.index.query_rows(area, Filter::ALL, |rows| found.extend(rows.iter().map(|&row| row as usize)));
    }

    /// The disc whose edge is nearest to `point` and no further than `limit`, with that distance.
    /// The earliest disc wins a tie. `limit` may be infinite.
    pub fn nearest(&self, point: Vec2, limit: f32) -> Result<Option<(usize, f32)>, AreaError> {
        let (point, limit) = Index::check_search(point, limit)?;
        let found = self.index.nearest(point, 0.0, limit, Filter::ALL, |_| true, |body| body.row);
        Ok(found.map(|(body, gap)| (body.row as usize, gap)))
    }
}

impl std::fmt::Debug for SpatialIndex {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let discs: usize = self.index.grids().map(super::Grid::len).sum();
        formatter.debug_struct("SpatialIndex").field("discs", &discs).finish_non_exhaustive()
    }
}
