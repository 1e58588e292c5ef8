//! Reads records from an archive: checks each scalar against its declaration, and translates its ids.

use super::LoadError;
use super::archive::{Archive, Purpose, StoredTable};
use super::codec::{Cells, Refusal, decode};
use crate::rules::{Dictionary, Untranslatable};
use crate::state::events::{EventList, EventVisitor, Events};
use crate::state::fields::prelude::*;
use crate::state::fields::{Leaf, LeafVisitor, Record, Scalar};
use crate::state::{Column, Listed, NO_ROW};
use std::marker::PhantomData;

/// The column of a table of lists that says whose each record is: one more than the rows since the last one's owner.
pub(super) const OWNER: Leaf<'static> = Leaf::new("row", PART);

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub archive: &'a Archive<'a>,
    pub purpose: Purpose,
    pub dictionary: &'a Dictionary,
    pub now: u32,
    /// The id of each number that the archive gives a stat block, or [`NO_ROW`].
    pub stat_blocks: &'a [u32],
}

impl Reader<'_> {
    #[inline(always)]
    pub fn accept<T: Record>(&self, root: &Leaf<'_>, record: &mut T) -> Result<(), Refusal> {
        let mut accept = Accept { reader: self, refusal: None };
        record.visit(&T::blank(), root, &mut accept);
        accept.refusal.map_or(Ok(()), |refusal| Err(*refusal))
    }

    /// Drops what [`Record::IS_DISPENSABLE`], or anything if `lenient`, where the rules lack what it names.
    #[inline(always)]
    fn accept_or_drop<T: Record>(&self, root: &Leaf<'_>, mut record: T, lenient: bool) -> Result<Option<T>, LoadError> {
        match self.accept(root, &mut record) {
            Ok(()) => Ok(Some(record)),
            Err(Refusal::Other(LoadError::MissingDefinition { .. })) if lenient || T::IS_DISPENSABLE => Ok(None),
            Err(refusal) => Err(refusal.of(format_args!("a record of `{}`", root.name))),
        }
    }

    pub fn accept_all<T: Record>(&self, root: &Leaf<'_>, records: &[T], lenient: bool) -> Result<Vec<T>, LoadError> {
        let mut accepted = Vec::with_capacity(records.len());
        for &record in records {
            accepted.extend(self.accept_or_drop(root, record, lenient)?);
        }
        Ok(accepted)
    }

    /// Reads a table's changes into its base. Nothing is checked or translated yet.
    pub fn patch<T: Record>(
        &self,
        table: &StoredTable<'_>,
        root: &Leaf<'_>,
        mut records: Vec<T>,
    ) -> Result<Vec<T>, LoadError> {
        let read = decode(table, root, "", self.purpose, &mut records);
        read.map(|()| records).map_err(|(_, refusal)| refusal.of(format_args!("a record of `{}`", table.name)))
    }

    /// The records of a table that has the defaults as its base.
    pub fn records<T: Record>(&self, name: &str, root: &Leaf<'_>, lenient: bool) -> Result<Vec<T>, LoadError> {
        let Some(table) = self.archive.table(name) else { return Ok(Vec::new()) };
        self.accept_all(root, &self.patch(table, root, vec![T::blank(); table.rows as usize])?, lenient)
    }

    /// Each record of a column of lists, with its row. Its base is the record in its place in `old`, if there is one.
    pub fn list_records<'l, C: Listed>(
        &self,
        rows: usize,
        old: impl Fn(usize) -> &'l [C::Value],
    ) -> Result<(Vec<u32>, Vec<C::Value>), LoadError> {
        let Some(table) = self.archive.table(C::LEAF.name) else { return Ok(Default::default()) };
        let mut owners: Vec<u32> = self.patch(table, &OWNER, vec![0; table.rows as usize])?;
        let (mut bases, mut row, mut place) = (Vec::with_capacity(owners.len()), 0usize, 0);
        for owner in &mut owners {
            let gap = owner.wrapping_sub(1) as usize;
            (row, place) = (row.saturating_add(gap), if gap == 0 { place } else { 0 });
            if row >= rows || C::OPTIONAL && place > 0 {
                return Err(LoadError::Invalid(format!("a record of `{}` has no place in a unit", C::LEAF.name)));
            }
            bases.push(old(row).get(place).map_or(Record::blank(), C::fields));
            (*owner, place) = (row as u32, place + 1);
        }
        let mut values = Vec::with_capacity(owners.len());
        for (at, record) in self.patch(table, &C::LEAF, bases)?.into_iter().enumerate() {
            if let Some(record) = self.accept_or_drop(&C::LEAF, record, false)? {
                owners[values.len()] = owners[at];
                values.push(record.into());
            }
        }
        owners.truncate(values.len());
        Ok((owners, values))
    }

    /// Which events there are depends on subscriptions, so what they name must never decide whether a load succeeds.
    pub fn events(&self, prefix: &str) -> Result<Events, LoadError> {
        let mut read = ReadEvents { reader: self, prefix, events: Ok(Events::default()) };
        Events::visit_kinds(&mut read);
        read.events
    }
}

/// Hands each row's records to `put`.
pub(super) fn each_list<T>((owners, values): &(Vec<u32>, Vec<T>), mut put: impl FnMut(usize, &[T])) {
    let mut rest = &values[..];
    for run in owners.chunk_by(|a, b| a == b) {
        put(run[0] as usize, rest.split_off(..run.len()).unwrap_or_default());
    }
}

struct Accept<'a> {
    reader: &'a Reader<'a>,
    refusal: Option<Box<Refusal>>,
}

impl Accept<'_> {
    #[cold]
    fn refuse(&mut self, cause: Option<Untranslatable>, at: &Leaf<'_>) {
        self.refusal = Some(cause.map_or_else(|| Refusal::OutOfRange(at.path()), Into::into).into());
    }
}

impl LeafVisitor for Accept<'_> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, value: &mut S, _: S, at: &Leaf<'_>) {
        if self.reader.purpose.holds(at.field) {
            match accepted(self.reader, *value, at.field.values) {
                Ok(Some(accepted)) => *value = accepted,
                refused => self.refuse(refused.err(), at),
            }
        }
    }
}

#[inline(always)]
fn accepted<S: Scalar>(reader: &Reader<'_>, value: S, values: Values) -> Result<Option<S>, Untranslatable> {
    let (dictionary, number) = (reader.dictionary, value.to_bits() as usize);
    Ok(match values {
        Values::StatBlock => {
            reader.stat_blocks.get(number).filter(|&&id| id != NO_ROW).and_then(|&id| S::from_bits(id.into()))
        }
        Values::Place(list) => S::from_bits(dictionary.place(list, number)? as u64),
        Values::OptionalPlace(list) if number > 0 => S::from_bits(dictionary.place(list, number - 1)? as u64 + 1),
        _ if value.number().is_some_and(|number| !values.allow(number, reader.now)) => None,
        _ => Some(value.translated(dictionary)?),
    })
}

/// Every `stride`th value of a column of the state.
pub(super) struct ColumnCells<'a, C: Column> {
    pub values: &'a mut [C::Value],
    pub stride: usize,
    pub rows: usize,
    pub column: PhantomData<C>,
}

impl<'a, C: Column> ColumnCells<'a, C> {
    pub fn new(values: &'a mut [C::Value], stride: usize, rows: usize) -> Self {
        Self { values, stride, rows, column: PhantomData }
    }
}

impl<C: Column> Cells<C::Fields> for ColumnCells<'_, C> {
    fn len(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    fn get(&self, row: usize) -> C::Fields {
        C::fields(&self.values[row * self.stride])
    }

    #[inline(always)]
    fn set(&mut self, row: usize, record: C::Fields) -> Result<(), Refusal> {
        self.values[row * self.stride] = record.into();
        Ok(())
    }
}

struct ReadEvents<'a> {
    reader: &'a Reader<'a>,
    prefix: &'a str,
    events: Result<Events, LoadError>,
}

impl EventVisitor for ReadEvents<'_> {
    fn list<E: Record>(&mut self, list: EventList<E>) {
        let read = self.reader.records(&[self.prefix, list.name].join("."), &Leaf::new(list.name, SHOWN), true);
        match (&mut self.events, read) {
            (Ok(events), Ok(read)) => *(list.of_mut)(events) = read,
            (Ok(_), Err(error)) => self.events = Err(error),
            _ => {}
        }
    }
}
