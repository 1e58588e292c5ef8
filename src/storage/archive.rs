//! Named tables of named, typed columns: the body of a save and of an update.
//!
//! A table or a column that is not there holds its defaults, so a new field needs no new format.

use super::LoadError;
use super::moves::Moves;
use crate::state::fields::{Audience, Field, Role, ScalarType};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The table of the columns that have a value for each unit.
pub(super) const UNITS: &str = "units";

/// Which fields an archive holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Save,
    Update,
}

impl Purpose {
    #[inline(always)]
    pub fn holds(self, field: Field) -> bool {
        match self {
            Self::Save => field.role > Role::Derived,
            Self::Update => field.audience < Audience::Nobody,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Archive<'a> {
    #[serde(borrow)]
    tables: Vec<StoredTable<'a>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredTable<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    /// In an update, `moves` may say instead how the rows follow from those before.
    pub rows: u32,
    pub moves: Moves,
    #[serde(borrow)]
    pub columns: Vec<StoredColumn<'a>>,
    #[serde(skip)]
    pub was_read: AtomicBool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredColumn<'a> {
    #[serde(borrow)]
    name: Cow<'a, str>,
    holds: ScalarType,
    #[serde(borrow, with = "serde_bytes")]
    bytes: Cow<'a, [u8]>,
    #[serde(skip)]
    was_read: AtomicBool,
}

impl StoredColumn<'_> {
    pub fn new(name: String, holds: ScalarType, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), holds, bytes: bytes.into(), was_read: false.into() }
    }
}

impl<'a> StoredTable<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, rows: usize, columns: Vec<StoredColumn<'a>>) -> Self {
        Self { name: name.into(), rows: rows as u32, columns, ..Self::default() }
    }

    /// No bytes if there is no such column.
    pub fn column(&self, name: &str, holds: ScalarType) -> Result<&[u8], LoadError> {
        let Some(column) = self.columns.iter().find(|column| column.name == name) else { return Ok(&[]) };
        column.was_read.store(true, Relaxed);
        let misfit = || LoadError::Invalid(format!("the column `{name}` holds {:?}, and not {holds:?}", column.holds));
        (column.holds == holds).then_some(&*column.bytes).ok_or_else(misfit)
    }

    /// For columns that these rules have no use for.
    pub fn pass_over(&self, prefix: &str) {
        let unused = self.columns.iter().filter(|column| column.name.starts_with(prefix));
        unused.for_each(|column| column.was_read.store(true, Relaxed));
    }

    fn byte_count(&self) -> usize {
        self.columns.iter().map(|column| column.bytes.len()).sum()
    }
}

impl<'a> Archive<'a> {
    /// Leaves out a table that says nothing.
    pub fn add(&mut self, table: StoredTable<'a>) {
        if table.rows > 0 || !table.moves.is_empty() || !table.columns.is_empty() {
            self.tables.push(table);
        }
    }

    pub fn table(&self, name: &str) -> Option<&StoredTable<'a>> {
        self.tables.iter().find(|table| table.name == name).inspect(|table| table.was_read.store(true, Relaxed))
    }

    pub fn column_bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.tables.iter().flat_map(|table| &table.columns).map(|column| &*column.bytes)
    }

    /// About how many bytes it comes to, and no fewer.
    pub fn size(&self) -> usize {
        const NAME: usize = 80;
        let size =
            |table: &StoredTable<'_>| table.byte_count() + NAME * (table.columns.len() + 1) + 5 * table.moves.len();
        self.tables.iter().map(size).sum()
    }

    /// Every row of a real table has something in it, so a few bytes cannot ask for much memory.
    pub fn check_lengths(&self) -> Result<(), LoadError> {
        const SLACK: usize = 64;
        let hollow = self.tables.iter().find(|table| table.rows as usize > table.byte_count() + SLACK);
        hollow.map_or(Ok(()), |table| {
            Err(LoadError::Invalid(format!("the table `{}` is longer than its bytes", table.name)))
        })
    }

    /// To pass over what a later release has added would lose it.
    pub fn check_all_was_read(&self) -> Result<(), LoadError> {
        let columns = self.tables.iter().flat_map(|table| &table.columns).map(|it| (&it.name, &it.was_read));
        let mut names = self.tables.iter().map(|it| (&it.name, &it.was_read)).chain(columns);
        let unknown = |name| LoadError::Invalid(format!("it has `{name}`, which only a later release reads"));
        names.find(|(_, was_read)| !was_read.load(Relaxed)).map_or(Ok(()), |(name, _)| Err(unknown(name)))
    }
}
