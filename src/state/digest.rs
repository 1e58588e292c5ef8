//! A hash of logical state that is the same on every target and with every compiler.

use glam::Vec2;
use smallvec::SmallVec;

#[inline(always)]
pub(crate) fn hash_words<const N: usize>(words: [u64; N], seed: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&words.map(u64::to_le)), seed)
}

#[inline(always)]
pub(crate) fn pair(high: impl Into<u32>, low: impl Into<u32>) -> u64 {
    u64::from(high.into()) << 32 | u64::from(low.into())
}

/// Adding zero makes the two zeros one.
#[inline(always)]
pub(crate) fn point(point: Vec2) -> u64 {
    pair((point.y + 0.0).to_bits(), (point.x + 0.0).to_bits())
}

#[derive(Default)]
pub(crate) struct Digest(SmallVec<[u64; 40]>);

impl Digest {
    #[inline]
    pub fn word(&mut self, word: impl Into<u64>) -> &mut Self {
        self.0.push(word.into().to_le());
        self
    }

    #[inline]
    pub fn pair(&mut self, high: impl Into<u32>, low: impl Into<u32>) -> &mut Self {
        self.word(pair(high, low))
    }

    #[inline]
    pub fn real(&mut self, value: impl Into<f64>) -> &mut Self {
        self.word((value.into() + 0.0).to_bits())
    }

    #[inline]
    pub fn point(&mut self, value: Vec2) -> &mut Self {
        self.word(point(value))
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.word(xxhash_rust::xxh3::xxh3_64(bytes))
    }

    /// Hashes each item under a label, and nothing at all for none, so that a feature that a battle
    /// does not use leaves its checksum alone.
    #[inline]
    pub fn each<T>(
        &mut self,
        label: u8,
        items: impl IntoIterator<Item = T>,
        feed: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for item in items {
            feed(self.word(label), item);
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The hash of all that was fed since the last call.
    #[inline]
    pub fn finish(&mut self) -> u64 {
        let hash = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.0));
        self.0.clear();
        hash
    }
}
