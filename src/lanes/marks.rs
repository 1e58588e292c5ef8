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
        // Packing is a loop of its own, so that no store's address hangs on a long computation.
        let mut sets = std::mem::take(&mut self.sets);
        sets.resize(len / LANES, 0);
        for (vector, set) in sets.iter_mut().enumerate() {
            *set = select(vector * LANES).bits();
        }
        let count = self.among(sets.iter().copied()).len();
        self.sets = sets;
        &self.rows[..count]
    }

    /// The rows whose bits are set, given [`Mask::bits`] for each vector.
    #[inline(always)]
    pub fn among(&mut self, sets: impl ExactSizeIterator<Item = u8>) -> &[u32] {
        if self.rows.len() < sets.len() * LANES {
            self.rows.resize((sets.len() * LANES).next_power_of_two(), 0);
        }
        let (rows, mut count) = (&mut self.rows[..], 0);
        for (vector, set) in sets.enumerate() {
            let (packed, added) = pack(set, (vector * LANES) as u32);
            store_from(rows, count, packed);
            count += added;
        }
        &rows[..count as usize]
    }
}
