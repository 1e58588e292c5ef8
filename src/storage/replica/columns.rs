//! The changes to units' columns in an update. They are read twice: to check them all, and then to write them.

use crate::state::fields::prelude::*;
use crate::state::fields::{Leaf, Record};
use crate::state::{Column, ColumnEditor, ColumnVisitor, Dense, Listed, ListsMut, PerPool, State, column};
use crate::storage::LoadError;
use crate::storage::archive::{Purpose, StoredTable};
use crate::storage::codec::{Cells, Refusal, decode};
use crate::storage::reader::{ColumnCells, Reader, each_list};
use crate::storage::update::SentTables;
use crate::storage::writer::pool_suffixes;
use std::marker::PhantomData;

#[derive(Clone, Copy)]
pub(super) struct Changes<'a> {
    pub reader: Reader<'a>,
    pub table: &'a StoredTable<'a>,
    pub state: &'a State,
    /// Each new row's old one, unless they are the same.
    pub origins: Option<&'a [u32]>,
}

/// The lists of one column that an update replaces, and their new records.
struct NewLists<C: Listed> {
    replaced: Vec<bool>,
    records: (Vec<u32>, Vec<C::Value>),
}

impl Changes<'_> {
    fn rows(&self) -> usize {
        self.origins.map_or(self.state.units.len(), <[u32]>::len)
    }

    /// Past the end of the old rows if it is new.
    #[inline(always)]
    fn origin(&self, row: usize) -> usize {
        self.origins.map_or(row, |origins| origins[row] as usize)
    }

    /// Returns the new lists.
    pub fn check(&self) -> Result<SentTables, LoadError> {
        let mut check = Check { changes: *self, lists: SentTables::default(), outcome: Ok(()) };
        column::visit_all(&mut check);
        check.outcome.map(|()| check.lists)
    }

    /// What a column will hold.
    pub fn result<C: Dense>(&self) -> Result<Vec<C::Fields>, LoadError> {
        let old = self.state.units.read::<C>();
        let (old, blank) = (&*old, C::Fields::blank());
        self.reader.patch(
            self.table,
            &C::LEAF,
            (0..self.rows()).map(|row| old.get(self.origin(row)).map_or(blank, C::fields)).collect(),
        )
    }

    #[inline(always)]
    fn check_column<C: Column>(&self, old: &[C::Value], stride: usize, suffix: &str) -> Result<(), LoadError> {
        let mut trial = Trial::<C> { changes: *self, old, stride, column: PhantomData };
        decode(self.table, &C::LEAF, suffix, Purpose::Update, &mut trial).map_err(|(_, refusal)| refusal.of("a unit"))
    }

    fn new_lists<C: Listed>(&self) -> Result<Option<NewLists<C>>, LoadError> {
        let (name, old_rows, lists) = (C::LEAF.name, self.state.units.len(), self.state.units.lists::<C>());
        let old = |row| Some(self.origin(row)).filter(|&row| row < old_rows).map_or(&[][..], |row| &lists[row]);
        let records = self.reader.list_records::<C>(self.rows(), old)?;
        if records.0.is_empty() && self.table.column(name, crate::state::fields::ScalarType::Choice)?.is_empty() {
            return Ok(None);
        }
        let mut replaced = self.reader.patch(self.table, &Leaf::new(name, PART), vec![false; self.rows()])?;
        records.0.iter().for_each(|&row| replaced[row as usize] = false);
        Ok(Some(NewLists { replaced, records }))
    }
}

/// Takes values only to check them.
struct Trial<'a, C: Column> {
    changes: Changes<'a>,
    old: &'a [C::Value],
    stride: usize,
    column: PhantomData<C>,
}

impl<C: Column> Cells<C::Fields> for Trial<'_, C> {
    fn len(&self) -> usize {
        self.changes.rows()
    }

    #[inline(always)]
    fn get(&self, row: usize) -> C::Fields {
        self.old.get(self.changes.origin(row).saturating_mul(self.stride)).map_or(Record::blank(), C::fields)
    }

    #[inline(always)]
    fn set(&mut self, _: usize, mut record: C::Fields) -> Result<(), Refusal> {
        self.changes.reader.accept(&C::LEAF, &mut record)
    }
}

struct Check<'a> {
    changes: Changes<'a>,
    lists: SentTables,
    outcome: Result<(), LoadError>,
}

impl ColumnVisitor for Check<'_> {
    fn dense<C: Dense>(&mut self) {
        if self.outcome.is_ok() && Purpose::Update.holds(C::LEAF.field) {
            self.outcome = self.changes.check_column::<C>(&self.changes.state.units.read::<C>(), 1, "");
        }
    }

    fn per_pool<C: PerPool>(&mut self) {
        let (changes, units) = (self.changes, &self.changes.state.units);
        for (slot, suffix) in pool_suffixes(&changes.state.facts.rules).iter().enumerate() {
            if self.outcome.is_ok() {
                self.outcome = changes.check_column::<C>(&units.per_pool::<C>()[slot..], units.pools(), suffix);
            }
        }
    }

    fn listed<C: Listed>(&mut self) {
        if self.outcome.is_ok() && Purpose::Update.holds(C::LEAF.field) {
            self.outcome =
                self.changes.new_lists::<C>().map(|new| new.into_iter().for_each(|new| self.lists.set(vec![new])));
        }
    }
}

/// The changes must have been checked, and the rows moved.
pub(super) fn apply(table: &StoredTable<'_>, lists: &mut SentTables, state: &mut State) {
    let (rows, suffixes) = (state.units.len(), &pool_suffixes(&state.facts.rules));
    state.units.borrow().rows().edit(&mut Apply { table, lists, rows, suffixes });
}

struct Apply<'a> {
    table: &'a StoredTable<'a>,
    lists: &'a mut SentTables,
    rows: usize,
    suffixes: &'a [String],
}

impl Apply<'_> {
    #[inline(always)]
    fn write<C: Column>(&self, values: &mut [C::Value], stride: usize, suffix: &str) {
        let written = decode(
            self.table,
            &C::LEAF,
            suffix,
            Purpose::Update,
            &mut ColumnCells::<C>::new(values, stride, self.rows),
        );
        debug_assert!(written.is_ok(), "the changes were checked");
    }
}

impl<'a> ColumnEditor<'a> for Apply<'_> {
    fn dense<C: Dense>(&mut self, values: &mut [C::Value]) {
        self.write::<C>(values, 1, "");
    }

    fn per_pool<C: PerPool>(&mut self, values: &mut [C::Value]) {
        for (slot, suffix) in self.suffixes.iter().enumerate().filter(|_| self.rows > 0) {
            self.write::<C>(&mut values[slot..], self.suffixes.len(), suffix);
        }
    }

    fn listed<C: Listed>(&mut self, mut lists: ListsMut<'a, C::Value>) {
        for NewLists { replaced, records } in self.lists.take::<NewLists<C>>().into_iter().flatten() {
            replaced.iter().enumerate().filter(|(_, emptied)| **emptied).for_each(|(row, _)| lists.clear(row));
            each_list(&records, |row, list| lists.replace(row, list));
        }
    }
}
