//! Records as a column of bytes for each of their scalars, holding what differs from a base: the defaults in a save,
//! and what was last sent in an update.
//!
//! A column is a run of blocks of 64 rows. Each has how many blocks before it were skipped, a width in bytes, a bit for
//! each row that differs, and for each of those its bits XOR the base's, at that width, the lowest byte first.

use super::LoadError;
use super::archive::{Purpose, StoredColumn, StoredTable};
use crate::state::fields::{Leaf, LeafVisitor, Record, Scalar, ScalarType};

const BLOCK: usize = 64;
/// A block's values, and room to read or write the last as a whole word.
const ROOM: usize = 8 * BLOCK + 8;

type Header = (u32, u8, [u8; 8]);

/// For each row of a block, its bits XOR the base's.
type Changes = [u64; BLOCK];

/// One scalar of a record.
struct LeafColumn {
    name: String,
    holds: ScalarType,
    is_stored: bool,
}

fn leaf_columns<T: Record>(root: &Leaf<'_>, suffix: &str, purpose: Purpose) -> Vec<LeafColumn> {
    let mut describe = Describe { suffix, purpose, leaves: Vec::new() };
    T::blank().visit(&T::blank(), root, &mut describe);
    describe.leaves
}

struct Describe<'a> {
    suffix: &'a str,
    purpose: Purpose,
    leaves: Vec<LeafColumn>,
}

impl Describe<'_> {
    #[inline(never)]
    fn add(&mut self, holds: ScalarType, at: &Leaf<'_>) {
        self.leaves.push(LeafColumn { name: at.path() + self.suffix, holds, is_stored: self.purpose.holds(at.field) });
    }
}

impl LeafVisitor for Describe<'_> {
    fn leaf<S: Scalar>(&mut self, _: &mut S, _: S, at: &Leaf<'_>) {
        self.add(S::TYPE, at);
    }
}

/// Takes the rows of one column of records, a block at a time.
pub(super) struct Encoder {
    leaves: Vec<LeafColumn>,
    changes: Vec<Changes>,
    /// For each leaf, its bytes and the first block that they do not cover.
    written: Vec<(Vec<u8>, u32)>,
    block: u32,
    /// How many of the block's rows it has.
    rows: usize,
}

impl Encoder {
    pub fn new<T: Record>(root: &Leaf<'_>, suffix: &str, purpose: Purpose) -> Self {
        let leaves = leaf_columns::<T>(root, suffix, purpose);
        Self {
            changes: vec![[0; BLOCK]; leaves.len()],
            written: vec![Default::default(); leaves.len()],
            leaves,
            block: 0,
            rows: 0,
        }
    }

    #[inline(always)]
    pub fn push<T: Record>(&mut self, root: &Leaf<'_>, mut new: T, base: &T) {
        new.visit(base, root, &mut Subtract { changes: &mut self.changes, row: self.rows % BLOCK, leaf: 0 });
        self.rows += 1;
        if self.rows == BLOCK {
            self.end_block();
        }
    }

    #[inline(never)]
    fn end_block(&mut self) {
        let (rows, mut packed) = (std::mem::take(&mut self.rows), [0; ROOM]);
        for ((leaf, changes), (bytes, next)) in self.leaves.iter().zip(&mut self.changes).zip(&mut self.written) {
            changes[rows..].fill(0);
            let all_bits = changes.iter().fold(0, |all, change| all | change);
            let Some(width) = all_bits.checked_ilog2().filter(|_| leaf.is_stored).map(|bit| bit as usize / 8 + 1)
            else {
                continue;
            };
            let mask =
                changes.iter().enumerate().fold(0u64, |mask, (row, &change)| mask | u64::from(change != 0) << row);
            let (mut len, mut left) = (0, mask);
            while left != 0 {
                let change = changes[left.trailing_zeros() as usize % BLOCK];
                packed[len % (8 * BLOCK)..][..8].copy_from_slice(&change.to_le_bytes());
                (len, left) = (len + width, left & (left - 1));
            }
            let header: Header =
                (self.block - std::mem::replace(next, self.block + 1), width as u8, mask.to_le_bytes());
            bytes.extend_from_slice(postcard::to_slice(&header, &mut [0; 16]).expect("a header is 14 bytes at most"));
            bytes.extend_from_slice(&packed[..len]);
        }
        self.block += 1;
    }

    pub fn finish(mut self) -> Vec<StoredColumn<'static>> {
        self.end_block();
        let changed = self.leaves.into_iter().zip(self.written).filter(|(_, (bytes, _))| !bytes.is_empty());
        changed.map(|(leaf, (bytes, _))| StoredColumn::new(leaf.name, leaf.holds, bytes)).collect()
    }
}

struct Subtract<'a> {
    changes: &'a mut [Changes],
    row: usize,
    leaf: usize,
}

impl LeafVisitor for Subtract<'_> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, new: &mut S, base: S, _: &Leaf<'_>) {
        self.changes[self.leaf][self.row] = new.to_bits() ^ base.to_bits();
        self.leaf += 1;
    }
}

/// The columns of some records, each given with its base. `suffix` tells apart columns of one declaration.
#[inline]
pub(super) fn encode<T: Record>(
    root: Leaf<'_>,
    suffix: &str,
    purpose: Purpose,
    pairs: impl Iterator<Item = (T, T)>,
) -> Vec<StoredColumn<'static>> {
    let mut encoder = None;
    for (new, base) in pairs {
        encoder.get_or_insert_with(|| Encoder::new::<T>(&root, suffix, purpose)).push(&root, new, &base);
    }
    encoder.map_or_else(Vec::new, Encoder::finish)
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
pub(super) fn decode<T: Record>(
    table: &StoredTable<'_>,
    root: &Leaf<'_>,
    suffix: &str,
    purpose: Purpose,
    cells: &mut impl Cells<T>,
) -> Result<(), (usize, Refusal)> {
    let whole = |error: LoadError| (0, error.into());
    let mut decoder = Decoder::new(table, leaf_columns::<T>(root, suffix, purpose), cells.len()).map_err(whole)?;
    while let Some((first, mut rows)) = decoder.next_block().map_err(whole)? {
        while rows != 0 {
            let at = rows.trailing_zeros() as usize % BLOCK;
            let (mut record, mut add) =
                (cells.get(first + at), Add { changes: &decoder.changes, row: at, leaf: 0, refused: None });
            record.visit(&T::blank(), root, &mut add);
            if let Some(leaf) = add.refused {
                return Err((first + at, Refusal::OutOfRange(decoder.leaves[leaf].name.clone())));
            }
            cells.set(first + at, record).map_err(|refusal| (first + at, refusal))?;
            rows &= rows - 1;
        }
    }
    Ok(())
}

struct Add<'a> {
    changes: &'a [Changes],
    row: usize,
    leaf: usize,
    refused: Option<usize>,
}

impl LeafVisitor for Add<'_> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, value: &mut S, _: S, _: &Leaf<'_>) {
        match S::from_bits(value.to_bits() ^ self.changes[self.leaf][self.row]) {
            Some(changed) => *value = changed,
            None => self.refused = Some(self.leaf),
        }
        self.leaf += 1;
    }
}

struct Decoder<'a> {
    leaves: Vec<LeafColumn>,
    /// For each leaf, its next block if it has any left.
    blocks: Vec<Option<Block<'a>>>,
    changes: Vec<Changes>,
    rows: usize,
}

#[derive(Clone, Copy)]
struct Block<'a> {
    number: u64,
    width: usize,
    mask: u64,
    /// Its values, and all that follows them.
    bytes: &'a [u8],
}

impl<'a> Block<'a> {
    fn read(bytes: &'a [u8], least_number: u64, rows: usize) -> Result<Option<Self>, LoadError> {
        if bytes.is_empty() {
            return Ok(None);
        }
        let ((gap, width, mask), bytes): (Header, _) = postcard::take_from_bytes(bytes)?;
        let block =
            Self { number: least_number + u64::from(gap), width: width.into(), mask: u64::from_le_bytes(mask), bytes };
        let last_row = block.mask.checked_ilog2().map(|row| block.number * BLOCK as u64 + u64::from(row));
        let fits =
            last_row.is_some_and(|row| row < rows as u64) && (1..=8).contains(&width) && block.len() <= bytes.len();
        fits.then_some(Some(block)).ok_or_else(|| LoadError::invalid("a column does not fit its table"))
    }

    fn len(&self) -> usize {
        self.mask.count_ones() as usize * self.width
    }

    fn unpack(&self, changes: &mut Changes) {
        let mut padded;
        let bytes = match self.bytes.first_chunk::<ROOM>() {
            Some(bytes) => bytes,
            None => {
                padded = [0; ROOM];
                padded[..self.len()].copy_from_slice(&self.bytes[..self.len()]);
                &padded
            }
        };
        let (mut rows, mut at, kept) = (self.mask, 0, u64::MAX >> (64 - 8 * self.width));
        while rows != 0 {
            let word = bytes[at % (8 * BLOCK)..].first_chunk().copied().unwrap_or_default();
            changes[rows.trailing_zeros() as usize % BLOCK] = u64::from_le_bytes(word) & kept;
            (rows, at) = (rows & (rows - 1), at + self.width);
        }
    }
}

impl<'a> Decoder<'a> {
    fn new(table: &'a StoredTable<'_>, leaves: Vec<LeafColumn>, rows: usize) -> Result<Self, LoadError> {
        let first = |leaf: &LeafColumn| {
            Block::read(if leaf.is_stored { table.column(&leaf.name, leaf.holds)? } else { &[] }, 0, rows)
        };
        let blocks = leaves.iter().map(first).collect::<Result<_, _>>()?;
        Ok(Self { changes: vec![[0; BLOCK]; leaves.len()], leaves, blocks, rows })
    }

    /// The first row of the next block in which any leaf changes, and a bit for each row that does.
    fn next_block(&mut self) -> Result<Option<(usize, u64)>, LoadError> {
        let Some(number) = self.blocks.iter().flatten().map(|block| block.number).min() else { return Ok(None) };
        let mut rows = 0;
        for (next, changes) in self.blocks.iter_mut().zip(&mut self.changes) {
            changes.fill(0);
            if let Some(block) = next.filter(|block| block.number == number) {
                block.unpack(changes);
                rows |= block.mask;
                *next = Block::read(&block.bytes[block.len()..], number + 1, self.rows)?;
            }
        }
        Ok(Some((number as usize * BLOCK, rows)))
    }
}
