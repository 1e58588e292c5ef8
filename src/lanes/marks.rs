//! The hand-over from a vector pass to the few rows that need individual attention.

use super::{LANES, Mask, by_lane, pack, store_from};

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
        let count = self.among(sets.len(), |vector| sets[vector]).len();
        self.sets = sets;
        &self.rows[..count]
    }

    /// The rows whose bits are set, given [`Mask::bits`] for each of `len` vectors.
    #[inline(always)]
    pub fn among(&mut self, len: usize, set_of: impl Fn(usize) -> u8) -> &[u32] {
        const WINDOW: usize = (LANES + 1) * LANES;
        if self.rows.len() < len * LANES + WINDOW {
            self.rows.resize((len * LANES).next_power_of_two() + WINDOW, 0);
        }
        let (rows, mut count) = (&mut self.rows[..], 0);
        for first in (0..len).step_by(LANES) {
            // Eight sets at a time, with every place in the list known before the first store.
            let eight = u64::from_le_bytes(by_lane(|nth| if first + nth < len { set_of(first + nth) } else { 0 }));
            if eight == 0 {
                continue;
            }
            let ends = running_counts(eight);
            let window: &mut [u32; WINDOW] =
                (&mut rows[count as usize..][..WINDOW]).try_into().expect("it has that length");
            for nth in 0..LANES {
                let (packed, _) = pack((eight >> (8 * nth)) as u8, ((first + nth) * LANES) as u32);
                store_from(window, (ends << 8 >> (8 * nth)) as u32 % (LANES * LANES) as u32, packed);
            }
            count += (ends >> 56) as u32;
        }
        &rows[..count as usize]
    }
}

/// In each byte, how many bits are set in it and in the bytes below it.
#[inline(always)]
fn running_counts(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101_0101_0101)
}
