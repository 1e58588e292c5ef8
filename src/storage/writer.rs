//! Writes units and events to an archive, with the defaults as their base.

use super::archive::{Archive, Purpose, StoredColumn, StoredTable};
use super::codec::{Encoder, encode, encode_table};
use super::reader::OWNER;
use crate::rules::Rules;
use crate::state::events::{EventList, EventVisitor, Events};
use crate::state::fields::prelude::*;
use crate::state::fields::{Leaf, LeafVisitor, Record, Scalar};
use crate::state::{ColumnVisitor, Dense, Listed, PerPool, Units, column};
use crate::work::Tasks;
use std::sync::Mutex;

/// What one declared column comes to: columns of the table of units, and for lists a table of their own.
#[derive(Default)]
pub(super) struct Written {
    pub columns: Vec<StoredColumn<'static>>,
    pub table: StoredTable<'static>,
}

/// Runs a job for each column on all workers, and keeps what they give in the order of the columns.
pub(super) struct Jobs<'a, T> {
    tasks: Tasks<'a>,
    results: &'a Mutex<Vec<(usize, T)>>,
    count: usize,
}

impl<'a, T: Send> Jobs<'a, T> {
    pub fn new(results: &'a Mutex<Vec<(usize, T)>>, workers: usize) -> Self {
        Self { tasks: Tasks::new(workers), results, count: 0 }
    }

    pub fn add(&mut self, job: impl FnOnce() -> T + Send + 'a) {
        let (results, number) = (self.results, self.count);
        self.count += 1;
        self.tasks.add(move || {
            let result = job();
            results.lock().expect("no job panics").push((number, result));
        });
    }

    pub fn finish(self) -> impl Iterator<Item = T> + use<T> {
        self.tasks.finish();
        let mut results = std::mem::take(&mut *self.results.lock().expect("no job panics"));
        results.sort_unstable_by_key(|result| result.0);
        results.into_iter().map(|result| result.1)
    }
}

impl Archive<'static> {
    pub fn add_units(&mut self, mut units: StoredTable<'static>, written: impl Iterator<Item = Written>) {
        for Written { columns, table } in written {
            units.columns.extend(columns);
            self.add(table);
        }
        self.add(units);
    }

    pub fn add_events(&mut self, prefix: &str, purpose: Purpose, events: &Events) {
        Events::visit_kinds(&mut WriteEvents { archive: self, prefix, purpose, events });
    }
}

/// What ends the name of each pool's columns.
pub(super) fn pool_suffixes(rules: &Rules) -> Vec<String> {
    rules.0.extra_pools.iter().filter_map(|&pool| Some(format!(".{}", rules.info(pool)?.name))).collect()
}

/// A table of lists, from each record's row and the records' columns.
pub(super) fn list_table(
    name: &'static str,
    purpose: Purpose,
    rows: &[u32],
    records: Vec<StoredColumn<'static>>,
) -> StoredTable<'static> {
    let gaps = rows.iter().scan(0, |last, &row| Some((row - std::mem::replace(last, row) + 1, 0)));
    let mut columns = encode(OWNER, "", purpose, gaps);
    columns.extend(records);
    StoredTable::new(name, rows.len(), columns)
}

/// Gives each stat block that a record names another number.
#[inline(always)]
pub(super) fn renumbered<T: Record>(root: &Leaf<'_>, mut record: T, number: impl FnMut(u32) -> u32) -> T {
    record.visit(&T::blank(), root, &mut Renumber(number));
    record
}

struct Renumber<F>(F);

impl<F: FnMut(u32) -> u32> LeafVisitor for Renumber<F> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, value: &mut S, _: S, at: &Leaf<'_>) {
        if matches!(at.field.values, Values::StatBlock) {
            *value = S::from_bits(self.0(value.to_bits() as u32).into()).unwrap_or(*value);
        }
    }
}

pub(super) struct UnitWriter<'a> {
    pub units: &'a Units,
    pub rules: &'a Rules,
    pub purpose: Purpose,
    pub now: u32,
    /// For each id of a stat block, its number in the archive.
    pub numbers: &'a [u32],
}

impl UnitWriter<'_> {
    pub fn write(&self, workers: usize) -> impl Iterator<Item = Written> + use<> {
        let results = Mutex::default();
        let mut visitor = WriteColumns { writer: self, jobs: Jobs::new(&results, workers) };
        column::visit_all(&mut visitor);
        visitor.jobs.finish()
    }

    #[inline(always)]
    fn prepared<T: Record>(&self, root: &Leaf<'_>, record: T) -> Option<T> {
        // A catch-up is what was sent, to the bit, as the next update builds on it.
        let record = if self.purpose == Purpose::Save { record.canonical(self.now)? } else { record };
        Some(renumbered(root, record, |id| self.numbers[id as usize]))
    }
}

struct WriteColumns<'a> {
    writer: &'a UnitWriter<'a>,
    jobs: Jobs<'a, Written>,
}

impl ColumnVisitor for WriteColumns<'_> {
    fn dense<C: Dense>(&mut self) {
        let writer = self.writer;
        if writer.purpose.holds(C::LEAF.field) {
            self.jobs.add(move || {
                let (values, blank) = (writer.units.read::<C>(), C::Fields::blank());
                let pairs =
                    values.iter().map(|value| (writer.prepared(&C::LEAF, C::fields(value)).unwrap_or(blank), blank));
                Written { columns: encode(C::LEAF, "", writer.purpose, pairs), ..Written::default() }
            });
        }
    }

    fn per_pool<C: PerPool>(&mut self) {
        let (writer, units) = (self.writer, self.writer.units);
        for (slot, suffix) in pool_suffixes(writer.rules).into_iter().enumerate() {
            self.jobs.add(move || {
                let values = units.per_pool::<C>()[slot..].iter().step_by(units.pools()).take(units.len());
                let pairs = values.map(|value| (C::fields(value), Record::blank()));
                Written { columns: encode(C::LEAF, &suffix, writer.purpose, pairs), ..Written::default() }
            });
        }
    }

    fn listed<C: Listed>(&mut self) {
        let (writer, lists) = (self.writer, self.writer.units.lists::<C>());
        if writer.purpose.holds(C::LEAF.field) && !lists.is_empty() {
            self.jobs.add(move || {
                let mut rows = Vec::with_capacity(lists.record_count());
                let mut encoder = Encoder::new::<C::Fields>(&C::LEAF, "", writer.purpose);
                lists.each_in(
                    0..writer.units.len(),
                    #[inline(always)]
                    |row, list| {
                        for value in list {
                            if let Some(record) = writer.prepared(&C::LEAF, C::fields(value)) {
                                encoder.push(&C::LEAF, record, &Record::blank());
                                rows.push(row as u32);
                            }
                        }
                    },
                );
                let columns = encoder.finish();
                Written { table: list_table(C::LEAF.name, writer.purpose, &rows, columns), ..Written::default() }
            });
        }
    }
}

struct WriteEvents<'a> {
    archive: &'a mut Archive<'static>,
    prefix: &'a str,
    purpose: Purpose,
    events: &'a Events,
}

impl EventVisitor for WriteEvents<'_> {
    fn list<E: Record>(&mut self, list: EventList<E>) {
        let events = (list.of)(self.events);
        if !events.is_empty() {
            self.archive.add(encode_table(
                [self.prefix, list.name].join("."),
                Leaf::new(list.name, SHOWN),
                self.purpose,
                events,
            ));
        }
    }
}
