//! What a faction sees, where the host decides that.

use crate::limits::MAX_SIGHT_CELLS;
use crate::space::AreaError;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A grid of square cells, each seen or not. A body is in sight if its centre is in a seen cell.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SightMask {
    pub(crate) corner: Vec2,
    pub(crate) cell_size: f32,
    pub(crate) columns: u32,
    /// A bit for each cell, the lowest first.
    pub(crate) seen: Arc<[u8]>,
}

impl SightMask {
    /// `seen` runs along x from `corner`, the lowest x and y, in rows of `columns`. All outside the grid is unseen.
    pub fn new(corner: Vec2, cell_size: f32, columns: usize, seen: &[bool]) -> Result<Self, AreaError> {
        let has_size = AreaError::check_distance(cell_size)? > 0.0;
        if !has_size || seen.len().max(columns) > MAX_SIGHT_CELLS || !seen.len().is_multiple_of(columns) {
            return Err(AreaError::Grid { cells: seen.len(), columns });
        }
        let pack = |eight: &[bool]| eight.iter().rev().fold(0, |bits, &seen| bits << 1 | u8::from(seen));
        Self { corner, cell_size, columns: columns as u32, seen: seen.chunks(8).map(pack).collect() }.checked()
    }

    /// For one that may have come from bytes.
    pub(crate) fn checked(self) -> Result<Self, AreaError> {
        let cell_size = AreaError::check_distance(self.cell_size)?;
        if cell_size == 0.0 || self.seen.len() > MAX_SIGHT_CELLS / 8 {
            return Err(AreaError::Grid { cells: self.seen.len().saturating_mul(8), columns: self.columns as usize });
        }
        // Saves hold whole words.
        let padding = std::iter::repeat_n(0, self.seen.len().next_multiple_of(8) - self.seen.len());
        let seen = if padding.len() == 0 { self.seen } else { self.seen.iter().copied().chain(padding).collect() };
        Ok(Self { corner: AreaError::check_position(self.corner)?, seen, ..self })
    }

    pub(crate) fn covers(&self, point: Vec2) -> bool {
        let place = (point - self.corner) / self.cell_size;
        let (column, row) = (place.x as u32, place.y as u32);
        let cell = u64::from(row) * u64::from(self.columns) + u64::from(column);
        let byte = usize::try_from(cell / 8).ok().and_then(|at| self.seen.get(at));
        place.cmpge(Vec2::ZERO).all() && column < self.columns && byte.is_some_and(|byte| byte >> (cell % 8) & 1 == 1)
    }
}

impl std::fmt::Debug for SightMask {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("SightMask");
        fields.field("corner", &self.corner).field("cell_size", &self.cell_size).field("columns", &self.columns);
        fields.field("hash", &xxhash_rust::xxh3::xxh3_64(&self.seen)).finish()
    }
}
