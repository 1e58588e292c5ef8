//! Sorts rows in space when they have drifted apart, so that neighbours share cache lines.
//!
//! No result depends on the order of rows. Hosts do see it, though, so when and how it changes
//! depends on nothing but the battle's state.

use super::Engine;
use crate::space::scattered_spacing;
use crate::state::{State, column};
use crate::work::{share, timed};

const CHECK_EVERY: u32 = 32;
const ROW_BITS: u32 = crate::limits::MAX_UNITS.ilog2();
/// Smaller battles fit in the cache in any order.
const LEAST_UNITS: usize = 8192;
/// Rows are sorted by bands this many neighbours tall, so that they can wander for a while.
const BAND: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Reorder {
    /// For each new row, its place in space and its old row.
    order: Vec<u64>,
    origins: Vec<u32>,
}

impl Engine {
    pub(crate) fn reorder(&mut self, state: &mut State) {
        if state.facts.now % CHECK_EVERY == 1 && state.units.len() >= LEAST_UNITS {
            let moved = timed!(self.workers[0].stopwatch, Reorder, self.reorder.sort_if_scattered(state, self.active));
            state.rows_moved |= moved;
            self.indexed &= !moved;
        }
    }
}

impl Reorder {
    fn sort_if_scattered(&mut self, state: &mut State, workers: usize) -> bool {
        let len = state.units.len();
        self.order.clear();
        state.units.with_discs(|discs| {
            let Some(spacing) = scattered_spacing(discs) else { return };
            // Twenty bits an axis wrap round only where rows are too far apart for it to matter.
            let place =
                |along: f32, size: f32| u64::from(((along / size) as i32).wrapping_add(1 << 19) as u32 % (1 << 20));
            let key = |((&x, &y), row)| (place(y, BAND * spacing) << 20 | place(x, spacing)) << ROW_BITS | row;
            self.order.extend(discs.x.iter().zip(discs.y).zip(0..len as u64).map(key));
        });
        if self.order.is_empty() {
            return false;
        }
        let half = len.div_ceil(workers.min(2));
        if half < len {
            self.order.select_nth_unstable(half);
        }
        share(&mut vec![(); workers], self.order.chunks_mut(half), |(), part| part.sort_unstable());

        self.origins.clear();
        self.origins.extend(self.order.iter().map(|key| (key % (1 << ROW_BITS)) as u32));
        state.units.rearrange(&self.origins, workers);
        state.units.read::<column::Id>().iter().enumerate().for_each(|(row, &id)| state.facts.ids.moved(id, row));
        true
    }
}
