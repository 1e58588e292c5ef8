//! Sorts rows in space when they have drifted apart, so that neighbours share cache lines.
//!
//! No result depends on the order of rows. Hosts do see it, though, so when and how it changes
//! depends on nothing but the battle's state.

use super::Engine;
use crate::space::scattered_spacing;
use crate::state::{ColumnEdit, State};
use crate::work::timed;

const CHECK_EVERY: u32 = 64;
/// Smaller battles fit in the cache in any order.
const LEAST_UNITS: usize = 8192;
/// Rows are sorted by bands this many neighbours tall, so that they can wander for a while.
const BAND: f32 = 4.0;

#[derive(Default)]
pub(super) struct Reorder {
    /// For each new row, its place in space and its old row.
    order: Vec<(u64, u32)>,
    swaps: Vec<(u32, u32)>,
}

impl Engine {
    pub(super) fn reorder(&mut self, state: &mut State) {
        if state.facts.now % CHECK_EVERY == 1 && state.units.len() >= LEAST_UNITS {
            let moved = timed!(self.workers[0].stopwatch, Reorder, self.reorder.sort_if_scattered(state));
            state.rows_moved |= moved;
            self.indexed &= !moved;
        }
    }
}

impl Reorder {
    fn sort_if_scattered(&mut self, state: &mut State) -> bool {
        let len = state.units.len();
        let mut columns = state.units.borrow();
        let mut rows = columns.rows();
        let Some(spacing) = scattered_spacing(rows.bodies.discs()) else { return false };
        let place = |along: f32, size: f32| u64::from(((along / size) as i32).cast_unsigned() ^ 1 << 31);
        let places = rows
            .bodies
            .x
            .iter()
            .zip(&*rows.bodies.y)
            .map(|(&x, &y)| place(y, BAND * spacing) << 32 | place(x, spacing));
        self.order.clear();
        self.order.extend(places.zip(0..len as u32));
        self.order.sort_unstable();

        self.swaps.clear();
        for start in 0..len as u32 {
            let mut row = start;
            loop {
                let from = std::mem::replace(&mut self.order[row as usize].1, row);
                if from == start || from == row {
                    break;
                }
                self.swaps.push((row, from));
                row = from;
            }
        }
        rows.edit(self);
        rows.bodies.id[..len].iter().enumerate().for_each(|(row, &id)| state.facts.ids.moved(id, row));
        true
    }
}

impl ColumnEdit for Reorder {
    fn edit<T: Default + Send>(&mut self, column: &mut [T], width: usize) {
        for item in 0..width {
            self.swaps.iter().for_each(|&(a, b)| column.swap(a as usize * width + item, b as usize * width + item));
        }
    }
}
