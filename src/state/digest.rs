//! A hash of what stat blocks are made from and hold, that is the same on every target and with every compiler.

use serde::Serialize;
use smallvec::SmallVec;

#[inline(always)]
fn pair(high: impl Into<u32>, low: impl Into<u32>) -> u64 {
    u64::from(high.into()) << 32 | u64::from(low.into())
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

    /// Hashes a value under its name, and nothing at all for its default, so that a new field changes no pin.
    pub fn field<T: Serialize + Default + PartialEq>(&mut self, name: &str, value: &T) {
        if *value != T::default() {
            self.word(xxhash_rust::xxh3::xxh3_64(
                &postcard::to_stdvec(&(name, value)).expect("every list has a length"),
            ));
        }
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

    /// The hash of all that was fed since the last call.
    #[inline]
    pub fn finish(&mut self) -> u64 {
        let hash = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.0));
        self.0.clear();
        hash
    }
}
