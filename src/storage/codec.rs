//! Records as a column of bytes for each of their scalars, holding what differs from a base: the defaults in a save,
//! and what was last sent in an update.
//!
//! A column is a run of blocks of 64 rows. Each has how many blocks before it were skipped, a width in bytes, a bit for
//! each row that differs, and for each of those its bits XOR the base's, at that width, the lowest byte first.

use super::LoadError;
use super::archive::{Purpose, StoredColumn, StoredTable};
use crate::state::fields::{Leaf, LeafVisitor, Lens, Record, Scalar};

pub(super) const BLOCK: usize = 64;
/// A block's values, and room to read or write the last as a whole word.
const ROOM: usize = 8 * BLOCK + 8;

type Header = (u32, u8, [u8; 8]);

/// Takes the rows of one column of records, a block at a time.
pub(super) struct Encoder<'a> {
    root: Leaf<'a>,
    purpose: Purpose,
    /// For each leaf, its bytes and the first block that they do not cover.
    leaves: Vec<(Vec<u8>, u32)>,
    block: u32,
}

impl<'a> Encoder<'a> {
    pub fn new(root: Leaf<'a>, purpose: Purpose) -> Self {
        Self { root, purpose, leaves: Vec::new(), block: 0 }
    }

    #[inline(always)]
    pub fn push<T: Record>(&mut self, root: &Leaf<'_>, new: &[T], base: &[T]) {
        T::visit(root, &mut Push { encoder: self, new, base, leaf: 0 });
        self.block += 1;
    }

    #[inline(never)]
    fn write(&mut self, leaf: usize, changes: &[u64; BLOCK], all_bits: u64) {
        self.leaves.resize_with(self.leaves.len().max(leaf + 1), Default::default);
        let ((bytes, next), width) = (&mut self.leaves[leaf], (all_bits.ilog2() / 8 + 1) as usize);
        let (mut packed, mut len, mut mask) = ([0; ROOM], 0, 0u64);
        for (row, &change) in changes.iter().enumerate() {
            packed[len % (8 * BLOCK)..][..8].copy_from_slice(&change.to_le_bytes());
            (len, mask) = (len + usize::from(change != 0) * width, mask | u64::from(change != 0) << row);
        }
        let header: Header = (self.block - std::mem::replace(next, self.block + 1), width as u8, mask.to_le_bytes());
        bytes.extend_from_slice(postcard::to_slice(&header, &mut [0; 16]).expect("a header is 14 bytes at most"));
        bytes.extend_from_slice(&packed[..len]);
    }

    /// `suffix` tells apart columns of one declaration.
    pub fn finish<T: Record>(self, suffix: &str) -> Vec<StoredColumn<'static>> {
        let mut finish = Finish { leaves: self.leaves.into_iter(), suffix, columns: Vec::new() };
        T::visit(&self.root, &mut finish);
        finish.columns
    }
}

struct Push<'e, 'a, T> {
    encoder: &'e mut Encoder<'a>,
    new: &'e [T],
    base: &'e [T],
    leaf: usize,
}

impl<T> LeafVisitor<T> for Push<'_, '_, T> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, lens: impl Lens<T, S>, at: &Leaf<'_>) {
        if self.encoder.purpose.holds(at.field) {
            let (mut changes, mut all_bits) = ([0; BLOCK], 0);
            for ((change, new), base) in changes.iter_mut().zip(self.new).zip(self.base) {
                *change = lens.get(new).to_bits() ^ lens.get(base).to_bits();
                all_bits |= *change;
            }
            if all_bits != 0 {
                self.encoder.write(self.leaf, &changes, all_bits);
            }
        }
        self.leaf += 1;
    }
}

struct Finish<'a> {
    leaves: std::vec::IntoIter<(Vec<u8>, u32)>,
    suffix: &'a str,
    columns: Vec<StoredColumn<'static>>,
}

impl<T> LeafVisitor<T> for Finish<'_> {
    fn leaf<S: Scalar>(&mut self, _: impl Lens<T, S>, at: &Leaf<'_>) {
        if let Some((bytes, _)) = self.leaves.next().filter(|(bytes, _)| !bytes.is_empty()) {
            self.columns.push(StoredColumn::new(at.path() + self.suffix, S::TYPE, bytes));
        }
    }
}

/// The columns of some records, each given with its base.
#[inline(always)]
pub(super) fn encode<T: Record>(
    root: Leaf<'_>,
    suffix: &str,
    purpose: Purpose,
    mut pairs: impl Iterator<Item = (T, T)>,
) -> Vec<StoredColumn<'static>> {
    let (mut encoder, mut new, mut base) = (Encoder::new(root, purpose), [T::blank(); BLOCK], [T::blank(); BLOCK]);
    loop {
        let mut len = 0;
        while len < BLOCK
            && let Some(pair) = pairs.next()
        {
            ((new[len], base[len]), len) = (pair, len + 1);
        }
        if len == 0 {
            return encoder.finish::<T>(suffix);
        }
        encoder.push(&root, &new[..len], &base[..len]);
    }
}

/// A table of records that have the defaults as their base.
pub(super) fn encode_table<T: Record>(
    name: String,
    root: Leaf<'_>,
    purpose: Purpose,
    records: &[T],
) -> StoredTable<'static> {
    StoredTable::new(name, records.len(), encode(root, "", purpose, records.iter().map(|&record| (record, T::blank()))))
}

/// Why a value was refused.
pub(super) enum Refusal {
    OutOfRange(String),
    Other(LoadError),
}

impl<E: Into<LoadError>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl Refusal {
    /// `owner` is what the value is of, such as `a shot`.
    pub fn of(self, owner: impl std::fmt::Display) -> LoadError {
        match self {
            Self::OutOfRange(path) => LoadError::Invalid(format!("{owner} is out of range: its {path}")),
            Self::Other(error) => error,
        }
    }
}

/// Rows of records to read changes into, which start as the base.
pub(super) trait Cells<T> {
    fn len(&self) -> usize;
    fn get(&self, row: usize) -> T;
    fn set(&mut self, row: usize, record: T) -> Result<(), Refusal>;
}

impl<T: Copy> Cells<T> for Vec<T> {
    fn len(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn get(&self, row: usize) -> T {
        self[row]
    }

    #[inline(always)]
    fn set(&mut self, row: usize, record: T) -> Result<(), Refusal> {
        self[row] = record;
        Ok(())
    }
}

/// An error comes with the row that it is about.
#[inline(always)]
pub(super) fn decode<T: Record>(
    table: &StoredTable<'_>,
    root: &Leaf<'_>,
    suffix: &str,
    purpose: Purpose,
    cells: &mut impl Cells<T>,
) -> Result<(), (usize, Refusal)> {
    let mut decoder = Decoder { table, suffix, purpose, cells, outcome: Ok(()) };
    T::visit(root, &mut decoder);
    decoder.outcome
}

struct Decoder<'a, C> {
    table: &'a StoredTable<'a>,
    suffix: &'a str,
    purpose: Purpose,
    cells: &'a mut C,
    outcome: Result<(), (usize, Refusal)>,
}

impl<T, C: Cells<T>> LeafVisitor<T> for Decoder<'_, C> {
    fn leaf<S: Scalar>(&mut self, lens: impl Lens<T, S>, at: &Leaf<'_>) {
        if self.outcome.is_err() || !self.purpose.holds(at.field) {
            return;
        }
        let mut read = || {
            let mut blocks = Blocks::new(self.table, at.path() + self.suffix, S::TYPE, self.cells.len())?;
            while let Some((first, mut mask)) = blocks.next()? {
                for change in &blocks.changes[..mask.count_ones() as usize] {
                    let row = first + mask.trailing_zeros() as usize;
                    let mut record = self.cells.get(row);
                    let value = S::from_bits(lens.get(&record).to_bits() ^ change);
                    lens.set(&mut record, value.ok_or_else(|| (row, Refusal::OutOfRange(at.path())))?);
                    self.cells.set(row, record).map_err(|refusal| (row, refusal))?;
                    mask &= mask - 1;
                }
            }
            Ok(())
        };
        self.outcome = read();
    }
}

struct Blocks<'a> {
    bytes: &'a [u8],
    rows: usize,
    next: u64,
    /// Those of the last block, one for each bit of its mask.
    changes: [u64; BLOCK],
}

impl<'a> Blocks<'a> {
    fn new(
        table: &'a StoredTable<'_>,
        name: String,
        holds: crate::state::fields::ScalarType,
        rows: usize,
    ) -> Result<Self, (usize, Refusal)> {
        let bytes = table.column(&name, holds).map_err(|error| (0, error.into()))?;
        Ok(Self { bytes, rows, next: 0, changes: [0; BLOCK] })
    }

    /// A block's first row, and its mask.
    fn next(&mut self) -> Result<Option<(usize, u64)>, (usize, Refusal)> {
        let misfit = || (0, LoadError::invalid("a column does not fit its table").into());
        if self.bytes.is_empty() { Ok(None) } else { self.read().map(Some).ok_or_else(misfit) }
    }

    fn read(&mut self) -> Option<(usize, u64)> {
        let ((gap, width, mask), rest): (Header, _) = postcard::take_from_bytes(self.bytes).ok()?;
        let (block, width, mask) = (self.next + u64::from(gap), usize::from(width), u64::from_le_bytes(mask));
        let first = block * BLOCK as u64;
        if first + u64::from(mask.checked_ilog2()?) >= self.rows as u64 || !(1..=8).contains(&width) {
            return None;
        }
        let (values, mut padded);
        (values, self.bytes) = rest.split_at_checked(mask.count_ones() as usize * width)?;
        let words = match rest.first_chunk::<ROOM>() {
            Some(words) => words,
            None => {
                padded = [0; ROOM];
                padded[..values.len()].copy_from_slice(values);
                &padded
            }
        };
        for (nth, change) in self.changes[..mask.count_ones() as usize].iter_mut().enumerate() {
            *change =
                u64::from_le_bytes(*words[nth * width % (8 * BLOCK)..].first_chunk()?) & u64::MAX >> (64 - 8 * width);
        }
        self.next = block + 1;
        Some((first as usize, mask))
    }
}
