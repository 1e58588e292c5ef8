//! Keeps a copy of what an audience has been shown, and writes what differs from that.

use super::numbering::Numbering;
use super::view::Watcher;
use crate::rules::Rules;
use crate::state::fields::prelude::*;
use crate::state::fields::{Audience, Leaf, Record, same};
use crate::state::tables::{Table, TableVisitor, visit_tables};
use crate::state::{Column, ColumnEditor, Dense, Listed, ListsMut, PerPool, UnitId, Units, column};
use crate::storage::archive::{Archive, Purpose, StoredColumn, StoredTable, UNITS};
use crate::storage::codec::{Encoder, encode};
use crate::storage::moves::Moves;
use crate::storage::stat_blocks::StoredBlock;
use crate::storage::update::SentTables;
use crate::storage::writer::{Jobs, UnitWriter, Written, list_table, pool_suffixes, renumbered};
use std::sync::Mutex;

/// How many rows ahead a walk over lists asks for their memory.
const LEAD: usize = 24;

pub(super) struct Sent {
    pub rules: Rules,
    /// In the order of their indices, and with the feed's numbers for stat blocks.
    units: Units,
    tables: SentTables,
    numbering: Numbering,
    /// For each of `units`, its row in the battle and what the audience gets of it.
    sources: Vec<(u32, Audience)>,
}

impl Sent {
    pub fn new(rules: &Rules) -> Self {
        let (tables, numbering, sources) = Default::default();
        Self { rules: rules.clone(), units: Units::new(rules.0.extra_pools.len()), tables, numbering, sources }
    }

    /// Becomes what the audience now sees, and returns the changes.
    pub fn catch_up_with(&mut self, watcher: &Watcher<'_>, workers: usize) -> Archive<'static> {
        let key = |id: UnitId| id.to_bits().rotate_left(32);
        let moves = Moves::between(
            self.units.read::<column::Id>().iter().copied().map(key),
            watcher.units().map(|it| key(it.0)),
        );
        if !moves.is_empty() {
            self.units.rearrange(&moves.origins(self.units.len()).expect("they are of these rows"), workers);
        }
        self.sources.clear();
        self.sources.extend(watcher.units().map(|(_, row, clearance)| (row, clearance)));
        self.number_stat_blocks(watcher);
        let mut tables = ChangedTables {
            watcher,
            sent: &mut self.tables,
            numbering: &mut self.numbering,
            archive: Archive::default(),
        };
        visit_tables(&mut tables);

        let (mut archive, numbering, results) = (tables.archive, &self.numbering, Mutex::default());
        archive.add(StoredBlock::table(numbering.fresh.iter().map(|&number| &numbering.blocks[number as usize - 1])));
        let source = Source { watcher, rows: &self.sources, numbering };
        let (mut columns, suffixes) = (self.units.borrow(), pool_suffixes(&self.rules));
        let mut editor = ChangedColumns { source, suffixes: &suffixes, jobs: Jobs::new(&results, workers) };
        columns.rows().edit(&mut editor);
        archive.add_units(StoredTable { name: UNITS.into(), moves, ..StoredTable::default() }, editor.jobs.finish());
        archive
    }

    /// Before the columns are shared among workers, as the numbers go by which comes first.
    fn number_stat_blocks(&mut self, watcher: &Watcher<'_>) {
        let (state, numbering) = (&watcher.battle.state, &mut self.numbering);
        numbering.begin_update(&state.facts.stat_blocks);
        let (buffs, ids) = (state.units.lists::<column::Buffs>(), watcher.stat_blocks);
        for &(row, _) in &self.sources {
            numbering.of_whole(ids[row as usize], &state.facts);
        }
        if buffs.is_empty() || watcher.sees_all() && numbering.cover_the_few(&state.facts) {
            return;
        }
        for (at, &(row, _)) in self.sources.iter().enumerate() {
            self.sources.get(at + LEAD).into_iter().for_each(|coming| buffs.prefetch_ends(coming.0 as usize));
            for buff in &buffs[row as usize] {
                if watcher.sees_all() {
                    numbering.of_whole(buff.dealer.stat_block, &state.facts);
                } else {
                    let mut shown = column::Buffs::fields(buff);
                    shown.conceal(watcher);
                    numbering.of_outline(shown.dealer.stat_block, &state.facts);
                }
            }
        }
    }

    /// All of it, as changes to an empty battle.
    pub fn whole(&self) -> Archive<'static> {
        let mut tables = WholeTables { sent: &self.tables, archive: Archive::default() };
        visit_tables(&mut tables);
        let (mut archive, numbers) = (tables.archive, Vec::from_iter(0..=self.numbering.blocks.len() as u32));
        archive.add(StoredBlock::table(self.numbering.blocks.iter()));
        let writer =
            UnitWriter { units: &self.units, rules: &self.rules, purpose: Purpose::Update, now: 0, numbers: &numbers };
        archive.add_units(
            StoredTable { name: UNITS.into(), moves: Moves::all_new(self.units.len()), ..StoredTable::default() },
            writer.write(1),
        );
        archive
    }
}

fn changed_table<T: Table>(old: &[T], new: &[T]) -> StoredTable<'static> {
    let moves = Moves::between(old.iter().map(T::key), new.iter().map(T::key));
    let origins = moves.origins(old.len()).expect("they are of these rows");
    let pairs =
        new.iter().zip(origins).map(|(&new, origin)| (new, old.get(origin as usize).copied().unwrap_or(T::blank())));
    StoredTable {
        name: T::LEAF.name.into(),
        columns: encode(T::LEAF, "", Purpose::Update, pairs),
        moves,
        ..StoredTable::default()
    }
}

struct ChangedTables<'a> {
    watcher: &'a Watcher<'a>,
    sent: &'a mut SentTables,
    numbering: &'a mut Numbering,
    archive: Archive<'static>,
}

impl TableVisitor for ChangedTables<'_> {
    fn table<T: Table>(&mut self) {
        if !Purpose::Update.holds(T::LEAF.field) {
            return;
        }
        let (watcher, state) = (self.watcher, &self.watcher.battle.state);
        let mut number = |id| match watcher.sees_all() {
            true => self.numbering.of_whole(id, &state.facts),
            false => self.numbering.of_outline(id, &state.facts),
        };
        let mut records = T::sorted(state);
        records.retain_mut(|record| {
            let shown = watcher.shown(&T::LEAF, *record, watcher.general_clearance());
            shown.map(|shown| *record = renumbered(&T::LEAF, shown, &mut number)).is_some()
        });
        if !watcher.sees_all() {
            // Their keys may be aliases now.
            records.sort_by_cached_key(T::key);
        }
        if !(records.is_empty() && self.sent.get::<T>().is_empty()) {
            self.archive.add(changed_table(self.sent.get(), &records));
            self.sent.set(records);
        }
    }
}

struct WholeTables<'a> {
    sent: &'a SentTables,
    archive: Archive<'static>,
}

impl TableVisitor for WholeTables<'_> {
    fn table<T: Table>(&mut self) {
        self.archive.add(changed_table::<T>(&[], self.sent.get()));
    }
}

#[derive(Clone, Copy)]
struct Source<'a> {
    watcher: &'a Watcher<'a>,
    rows: &'a [(u32, Audience)],
    numbering: &'a Numbering,
}

impl Source<'_> {
    #[inline(always)]
    fn shown<C: Column>(&self, value: &C::Value, clearance: Audience, now: u32, numbers: &[u32]) -> Option<C::Fields> {
        let shown = self.watcher.shown(&C::LEAF, C::fields(value).canonical(now)?, clearance)?;
        Some(renumbered(&C::LEAF, shown, |id| numbers[id as usize]))
    }

    /// For every `stride`th value.
    #[inline(always)]
    fn changes<C: Column>(
        &self,
        values: &[C::Value],
        sent: &mut [C::Value],
        stride: usize,
        suffix: &str,
    ) -> Vec<StoredColumn<'static>> {
        let (blank, now) = (C::Fields::blank(), self.watcher.battle.tick());
        let mut encoder = Encoder::new::<C::Fields>(&C::LEAF, suffix, Purpose::Update);
        for (at, &(row, clearance)) in self.rows.iter().enumerate() {
            let value = &values[row as usize * stride];
            // A spectator's are worked out apart, without a test that would never hold.
            let new = match clearance {
                Spectators => self.shown::<C>(value, Spectators, now, &self.numbering.whole),
                _ => self.shown::<C>(value, clearance, now, &self.numbering.whole),
            };
            let new = new.unwrap_or(blank);
            encoder.push(&C::LEAF, new, &std::mem::replace(&mut sent[at * stride], new.into()).into());
        }
        encoder.finish()
    }

    /// A list that has changed is sent whole, and a bit in the table of units says that it has.
    fn list_changes<C: Listed>(&self, mut sent: ListsMut<'_, C::Value>) -> Written {
        let (lists, now) = (self.watcher.battle.state.units.lists::<C>(), self.watcher.battle.tick());
        let numbers = if self.watcher.sees_all() { &self.numbering.whole } else { &self.numbering.outlines };
        let (mut replaced, mut owners, mut pairs, mut list) =
            (vec![false; self.rows.len()], Vec::new(), Vec::new(), Vec::new());
        for (at, &(row, clearance)) in self.rows.iter().enumerate() {
            if let Some(&(coming, _)) = self.rows.get(at + LEAD) {
                lists.prefetch_ends(coming as usize);
                sent.prefetch_ends(at + LEAD);
            }
            let shown =
                || lists[row as usize].iter().filter_map(|value| self.shown::<C>(value, clearance, now, numbers));
            let mut old = sent[at].iter().map(C::fields);
            if shown().all(|new| old.next().is_some_and(|old| same(&C::LEAF, old, &new))) && old.next().is_none() {
                continue;
            }
            list.clear();
            for (place, new) in shown().enumerate() {
                pairs.push((new, sent[at].get(place).map_or(Record::blank(), C::fields)));
                owners.push(at as u32);
                list.push(new.into());
            }
            sent.replace(at, &list);
            replaced[at] = true;
        }
        let columns = encode(C::LEAF, "", Purpose::Update, pairs.into_iter());
        Written {
            columns: encode(
                Leaf::new(C::LEAF.name, PART),
                "",
                Purpose::Update,
                replaced.into_iter().map(|it| (it, false)),
            ),
            table: list_table(C::LEAF.name, Purpose::Update, &owners, columns),
        }
    }
}

struct ChangedColumns<'a> {
    source: Source<'a>,
    suffixes: &'a [String],
    jobs: Jobs<'a, Written>,
}

impl<'a> ColumnEditor<'a> for ChangedColumns<'a> {
    fn dense<C: Dense>(&mut self, sent: &'a mut [C::Value]) {
        let source = self.source;
        if Purpose::Update.holds(C::LEAF.field) {
            self.jobs.add(move || {
                let values = source.watcher.battle.state.units.read::<C>();
                Written { columns: source.changes::<C>(&values, sent, 1, ""), ..Written::default() }
            });
        }
    }

    fn per_pool<C: PerPool>(&mut self, sent: &'a mut [C::Value]) {
        let (source, suffixes) = (self.source, self.suffixes);
        if Purpose::Update.holds(C::LEAF.field) && !sent.is_empty() {
            self.jobs.add(move || {
                let values = source.watcher.battle.state.units.per_pool::<C>();
                let changes = |(slot, suffix): (usize, &String)| {
                    source.changes::<C>(&values[slot..], &mut sent[slot..], suffixes.len(), suffix)
                };
                Written { columns: suffixes.iter().enumerate().flat_map(changes).collect(), ..Written::default() }
            });
        }
    }

    fn listed<C: Listed>(&mut self, sent: ListsMut<'a, C::Value>) {
        let source = self.source;
        if Purpose::Update.holds(C::LEAF.field)
            && !(sent.is_empty() && source.watcher.battle.state.units.lists::<C>().is_empty())
        {
            self.jobs.add(move || source.list_changes::<C>(sent));
        }
    }
}
