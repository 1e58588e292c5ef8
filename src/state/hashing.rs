//! Hashes records by their declarations, alike on every target and with every compiler.
//!
//! Each half of each scalar is multiplied by a key of its own, which follows from its name, and the products are added.
//! So a column is hashed at the speed of a vector multiply, any one change alters the sum, and a default adds nothing.
//! Sums are scrambled before they meet those of other rows.

use super::fields::{Leaf, LeafVisitor, Record, Role, Scalar, Values};
use super::{Facts, scramble};

#[derive(Clone, Copy)]
pub(crate) struct Hasher<'a> {
    now: u32,
    /// What each id of a stat block stands for. The ids themselves depend on how work was shared.
    digests: &'a [u64],
}

impl<'a> Hasher<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        Self { now: facts.now, digests: facts.stat_blocks.digests() }
    }

    /// `None` if it is the same as not being there.
    #[inline(always)]
    pub fn sum<T: Record>(self, root: &Leaf<'_>, record: T) -> Option<u64> {
        let mut sum = Sum { digests: self.digests, sum: 0 };
        record.canonical(self.now)?.visit(&T::blank(), root, &mut sum);
        Some(sum.sum)
    }

    /// The order counts.
    #[inline(always)]
    pub fn list<T: Record>(self, root: &Leaf<'_>, records: impl Iterator<Item = T>) -> u64 {
        Self::in_order(root, records.map(|record| self.sum(root, record)))
    }

    /// [`Self::list`], from each record's [`Self::sum`].
    #[inline(always)]
    pub fn in_order(root: &Leaf<'_>, sums: impl Iterator<Item = Option<u64>>) -> u64 {
        let (mut hash, mut place) = (0u64, 0u64);
        for sum in sums.flatten() {
            place = place.wrapping_add(root.key);
            hash = hash.wrapping_add(scramble(sum ^ place));
        }
        hash
    }
}

struct Sum<'a> {
    digests: &'a [u64],
    sum: u64,
}

impl LeafVisitor for Sum<'_> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, value: &mut S, blank: S, at: &Leaf<'_>) {
        if at.field.role == Role::State {
            let bits = match (at.field.values, value.hashed()) {
                (Values::StatBlock, id) => self.digests[id as usize],
                (_, bits) => bits ^ blank.hashed(),
            };
            let product = |half: u64, key: u64| u64::from(half as u32) * u64::from(key as u32 | 0x8000_0001);
            self.sum = self.sum.wrapping_add(product(bits, at.key)).wrapping_add(product(bits >> 32, at.key >> 32));
        }
    }
}
