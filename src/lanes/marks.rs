//! The hand-over from a vector pass to the few rows that need individual attention.

use super::{LANES, Mask, pack, store_from};

/// A reusable list of row numbers. Filling it takes no branch per row, so a pass pays for one
/// mispredicted loop exit and not for one in every vector.
#[derive(Default)]
pub(crate) struct Marks {
    sets: Vec<u8>,
    rows: Vec<u32>,
}

impl Marks {
    /// The rows below `len` that `select` sets, given the first row of each vector.
    #[inline(always)]
    pub fn select(&mut self, len: usize, mut select: impl FnMut(usize) -> Mask) -> &[u32] {
        if self.rows.len() < len {
            self.rows.resize(len.next_power_of_two(), 0);
            self.sets.resize(self.rows.len() / LANES, 0);
        }
        // Packing is a loop of its own. A store whose address hangs on a long computation holds up
        // every later load on processors that do not speculate past stores, as in most clouds.
        let sets = &mut self.sets[..len / LANES];
        for (vector, set) in sets.iter_mut().enumerate() {
            *set = select(vector * LANES).bits();
        }
        let (rows, mut count) = (&mut self.rows[..], 0);
        for (first, eight) in (0..).step_by(LANES * LANES).zip(sets.chunks(LANES)) {
            if eight.iter().fold(0, |any, set| any | set) != 0 {
                for (first, &set) in (first..).step_by(LANES).zip(eight) {
                    let (packed, added) = pack(set, first);
                    store_from(rows, count, packed);
                    count += added;
                }
            }
        }
        &rows[..count as usize]
    }
}
