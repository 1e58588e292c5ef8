//! Puts a chunk's mail in an order that does not depend on who sent what when.

use crate::state::{Letter, Sheets};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;

#[derive(Default)]
pub(super) struct Sorter {
    /// Each is a row within the chunk, above a place among the letters.
    keys: Vec<u64>,
    spare: Vec<u64>,
}

impl Sorter {
    /// The places of the letters, by row and then by precedence.
    #[inline]
    pub fn order<T: Letter>(
        &mut self,
        letters: &[T],
        rows: std::ops::Range<usize>,
        sheets: &Sheets,
    ) -> impl Iterator<Item = usize> + use<'_, T> {
        self.keys.clear();
        self.keys.extend(
            (0..).zip(letters).map(|(place, letter)| u64::from(letter.row() - rows.start as u32) << 32 | place),
        );
        if letters.len() < DIGITS / 2 {
            self.keys.sort_unstable();
        } else {
            let row_bits = rows.len().next_power_of_two().trailing_zeros();
            (32..32 + row_bits).step_by(DIGIT_BITS as usize).for_each(|shift| self.sort_by_digit(shift));
        }
        let letter = |key: &u64| &letters[*key as u32 as usize];
        for same_row in self.keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|same_row| same_row.len() > 1) {
            same_row.sort_unstable_by(|a, b| letter(a).precedence(letter(b), sheets));
        }
        self.keys.iter().map(|&key| key as u32 as usize)
    }

    fn sort_by_digit(&mut self, shift: u32) {
        let digit = |key: u64| (key >> shift) as usize % DIGITS;
        let (mut starts, mut start) = ([0u32; DIGITS], 0);
        self.keys.iter().for_each(|&key| starts[digit(key)] += 1);
        starts.iter_mut().for_each(|count| start += std::mem::replace(count, start));
        self.spare.resize(self.keys.len(), 0);
        for &key in &self.keys {
            let next = &mut starts[digit(key)];
            self.spare[*next as usize] = key;
            *next += 1;
        }
        std::mem::swap(&mut self.keys, &mut self.spare);
    }
}
