//! Puts a chunk's mail in an order that does not depend on who sent what when.

use crate::state::{Message, StatBlocks};
use std::ops::Range;

/// Where a message goes, and where it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key(u64);

impl Key {
    /// Its row within the chunk.
    #[inline(always)]
    pub fn at(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// Its place among the messages.
    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as u32 as usize
    }
}

#[derive(Default)]
pub(crate) struct Sorter {
    /// For each row, how many messages it gets, and the next free place among the keys. Counts are 0 between uses.
    rows: Vec<(u32, u32)>,
    keys: Vec<Key>,
    /// The keys of each unit that gets more than one message.
    rivals: Vec<Range<u32>>,
}

impl Sorter {
    /// Each unit's messages come together, by precedence. What one unit gets has no bearing on
    /// another in the same wave, so the units need no order among themselves.
    #[inline(always)]
    pub fn order<T: Message>(&mut self, messages: &[T], rows: Range<usize>, stat_blocks: &StatBlocks) -> &[Key] {
        if self.rows.len() < rows.len() {
            self.rows.resize(rows.len(), (0, 0));
        }
        self.keys.resize(messages.len(), Key::default());
        self.rivals.clear();
        let (tallies, keys, mut free) = (&mut self.rows[..], &mut self.keys[..], 0);
        messages.iter().for_each(|message| tallies[message.row() as usize - rows.start].0 += 1);
        for (place, message) in (0..).zip(messages) {
            let at = message.row() as usize - rows.start;
            let (count, next) = tallies[at];
            // A unit's first message claims room for them all.
            let next = if count > 0 { free } else { next };
            if count > 1 {
                self.rivals.push(free..free + count);
            }
            (keys[next as usize], tallies[at], free) = (Key((at as u64) << 32 | place), (0, next + 1), free + count);
        }
        for rivals in &self.rivals {
            let rivals = &mut keys[rivals.start as usize..rivals.end as usize];
            rivals.sort_unstable_by(|a, b| messages[a.place()].precedence(&messages[b.place()], stat_blocks));
        }
        keys
    }
}
