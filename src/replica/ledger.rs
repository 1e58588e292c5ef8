//! Records as bytes under rising keys, and the changes between two sets of them.

use crate::battle::LoadError;
use crate::battle::saves::encode_onto;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Default)]
pub(super) struct Ledger {
    /// Each key, and where its bytes end.
    entries: Vec<(u64, usize)>,
    bytes: Vec<u8>,
}

/// The distance from the key of the change before, and unless the record is gone its patch.
type Change<'a> = (u64, Option<Patch<'a>>);

/// How many old bytes to keep, a bit for each of those that changes, and their values followed by any more bytes.
type Patch<'a> = (usize, &'a [u8], &'a [u8]);

impl Ledger {
    /// A key that does not rise is put just after the one before.
    pub fn fill<'a, Record: Serialize + 'a>(&mut self, records: impl IntoIterator<Item = (u64, &'a Record)>) {
        self.entries.clear();
        self.bytes.clear();
        for (key, record) in records {
            encode_onto(&mut self.bytes, record);
            self.close(self.entries.last().map_or(key, |last| key.max(last.0 + 1)));
        }
    }

    fn close(&mut self, key: u64) {
        self.entries.push((key, self.bytes.len()));
    }

    fn iter(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let mut start = 0;
        self.entries.iter().map(move |&(key, end)| (key, &self.bytes[std::mem::replace(&mut start, end)..end]))
    }

    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().map(|entry| entry.0)
    }

    pub fn records<Record: DeserializeOwned>(&self) -> Result<Vec<Record>, LoadError> {
        self.iter().map(|(_, bytes)| Ok(postcard::from_bytes(bytes)?)).collect()
    }

    /// What [`Self::patched`] needs to make this from `old`.
    pub fn changes_from(&self, old: &Self) -> Vec<u8> {
        let (mut changes, mut last_key, mut old) = (Vec::new(), 0, old.iter().peekable());
        let mut note = |key: u64, patch: Option<Patch<'_>>| {
            encode_onto(&mut changes, &(key - std::mem::replace(&mut last_key, key), patch));
        };
        let (mut mask, mut values) = (Vec::new(), Vec::new());
        for (key, new) in self.iter() {
            while let Some((gone, _)) = old.next_if(|old| old.0 < key) {
                note(gone, None);
            }
            let before = old.next_if(|old| old.0 == key).map_or(&[][..], |old| old.1);
            if before != new {
                let kept = before.len().min(new.len());
                compare(&before[..kept], &new[..kept], &mut mask, &mut values);
                values.extend_from_slice(&new[kept..]);
                note(key, Some((kept, &mask, &values)));
            }
        }
        old.for_each(|(gone, _)| note(gone, None));
        changes
    }

    pub fn patched(&self, mut changes: &[u8]) -> Result<Self, LoadError> {
        let (mut new, mut key, mut old) = (Self::default(), 0u64, self.iter().peekable());
        let misfit = || LoadError::invalid("its changes do not fit the update before");
        while !changes.is_empty() {
            let (gap, patch): Change<'_>;
            ((gap, patch), changes) = postcard::take_from_bytes(changes)?;
            key = key.checked_add(gap).ok_or_else(misfit)?;
            std::iter::from_fn(|| old.next_if(|old| old.0 < key)).for_each(|record| new.push(record));
            let before = old.next_if(|old| old.0 == key).map_or(&[][..], |old| old.1);
            if let Some((kept, mask, values)) = patch {
                let (start, mut values) = (new.bytes.len(), values.iter());
                new.bytes.extend_from_slice(before.get(..kept).ok_or_else(misfit)?);
                for (eighth, mut bits) in mask.iter().copied().enumerate() {
                    while bits != 0 {
                        let byte = new.bytes.get_mut(start + 8 * eighth + bits.trailing_zeros() as usize);
                        *byte.ok_or_else(misfit)? = *values.next().ok_or_else(misfit)?;
                        bits &= bits - 1;
                    }
                }
                new.bytes.extend(values);
                new.close(key);
            }
        }
        old.for_each(|record| new.push(record));
        Ok(new)
    }

    fn push(&mut self, (key, bytes): (u64, &[u8])) {
        self.bytes.extend_from_slice(bytes);
        self.close(key);
    }
}

/// Sets a bit of `mask` for each byte that differs, and lists the new values of those.
fn compare(old: &[u8], new: &[u8], mask: &mut Vec<u8>, values: &mut Vec<u8>) {
    mask.clear();
    values.clear();
    for (eighth, (old, new)) in old.chunks(8).zip(new.chunks(8)).enumerate().filter(|(_, (old, new))| old != new) {
        mask.resize(eighth + 1, 0);
        for (bit, (_, &value)) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new) {
            mask[eighth] |= 1 << bit;
            values.push(value);
        }
    }
}
