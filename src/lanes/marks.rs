//! The hand-over from a vector pass to the few rows that need individual attention.

use super::{LANES, Mask, store, vectors};

/// A reusable list of row numbers. Filling it takes no branch per row, so a pass pays for one
/// mispredicted loop exit and not for one in every vector.
#[derive(Default)]
pub(crate) struct Marks(Vec<u32>);

impl Marks {
    /// The rows below `len` that `select` sets, given the first row of each vector.
    #[inline(always)]
    pub fn select(&mut self, len: usize, mut select: impl FnMut(usize) -> Mask) -> &[u32] {
        if self.0.len() < len {
            self.0.resize(len.next_multiple_of(LANES), 0);
        }
        let (rows, mut count) = (&mut self.0[..], 0);
        for at in vectors(len) {
            let (packed, added) = select(at).pack(at);
            store(rows, count, packed);
            count += added;
        }
        &rows[..count]
    }
}
