//! Builds a battle from a save, working out afresh all that follows from the rules.

use super::archive::{Purpose, StoredTable, UNITS};
use super::codec::{Cells, Refusal, decode};
use super::envelope::{Format, open};
use super::reader::{ColumnCells, Reader, each_list};
use super::save::{EVENTS, Save};
use super::stat_blocks::{Loadouts, StoredBlock};
use super::writer::{Jobs, pool_suffixes};
use super::{LoadError, validation, version_1};
use crate::battle::Battle;
use crate::engine::Engine;
use crate::limits::MAX_UNITS;
use crate::rules::{Definition, Dictionary, Rules};
use crate::state::tables::{Table, TableVisitor, visit_tables};
use crate::state::{Column, ColumnEditor, Dense, Listed, ListsMut, NO_ROW, PerPool, StatBlocks, State, column};
use crate::unit::Former;
use std::sync::Mutex;

impl<'a> Save<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let opened = open(Format::Save, bytes)?;
        if opened.version == 1 { version_1::migrate_save(opened.body) } else { Ok(postcard::from_bytes(opened.body)?) }
    }
}

impl Battle {
    /// Replaces the battle with a saved one, under its present rules. Threads, hooks and subscriptions stay.
    ///
    /// Under the rules that it was saved with, it goes on bit for bit. Others must have the same tick rate and
    /// every definition that the saved battle uses.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.become_saved(&Save::open(bytes)?, self.rules().clone())?;
        self.engine.note_return();
        self.record_return(None);
        Ok(())
    }

    /// Goes on under other rules, as if saved and loaded. The ids of units stay. Those of definitions go on meaning
    /// what they named, though their indices may change.
    pub fn swap_rules(&mut self, rules: Rules) -> Result<(), LoadError> {
        let save = self.to_save([&self.engine.pending, &self.engine.published]);
        self.become_saved(&save, rules).map(|_| self.record_return(None))
    }

    /// Returns the dictionary from the save's rules to these.
    pub(super) fn become_saved(&mut self, save: &Save<'_>, rules: Rules) -> Result<Dictionary, LoadError> {
        if save.tick_rate != rules.tick_rate() {
            return Err(LoadError::TickRate { saved: save.tick_rate, rules: rules.tick_rate() });
        }
        save.archive.check_lengths()?;
        let (dictionary, subscribed) = (Dictionary::new(&save.vocabulary, &rules)?, self.state.facts.subscribed);
        let (same_rules, mut state) = (save.fingerprint == rules.fingerprint(), State::new(rules, 0, subscribed));
        let reader = Reader {
            archive: &save.archive,
            purpose: Purpose::Save,
            dictionary: &dictionary,
            now: 0,
            stat_blocks: &[],
        };
        read_tables(reader, &mut state, true)?;
        let (ids, formers) = resolve_stat_blocks(&reader, &mut state)?;
        let reader = Reader { now: state.facts.now, stat_blocks: &ids, ..reader };

        let (no_units, mut engine) = (StoredTable::default(), Engine::new(false, None));
        let units = save.archive.table(UNITS).unwrap_or(&no_units);
        let events = self.with_workers(units.rows as usize, |workers| {
            read_units(reader, units, &mut state, workers)?;
            engine.plan(&mut state, workers);
            read_tables(reader, &mut state, false)?;
            let events = [reader.events(EVENTS[0])?, reader.events(EVENTS[1])?];
            save.archive.check_all_was_read()?;
            validation::check(&mut state)?;
            engine.resume(&mut state, &formers, same_rules);
            Ok::<_, LoadError>(events)
        })?;

        self.state = state;
        self.engine.replace_state(&events[0], &events[1], subscribed);
        self.engine.pending.extend(&engine.pending, subscribed);
        Ok(dictionary)
    }
}

fn read_tables(reader: Reader<'_>, state: &mut State, before_units: bool) -> Result<(), LoadError> {
    let mut tables = ReadTables { reader, state, before_units, outcome: Ok(()) };
    visit_tables(&mut tables);
    tables.outcome
}

struct ReadTables<'a> {
    reader: Reader<'a>,
    state: &'a mut State,
    before_units: bool,
    outcome: Result<(), LoadError>,
}

impl TableVisitor for ReadTables<'_> {
    fn table<T: Table>(&mut self) {
        if self.outcome.is_ok() && T::COMES_BEFORE_UNITS == self.before_units {
            let records = self.reader.records(T::LEAF.name, &T::LEAF, false);
            self.outcome = records.and_then(|records| T::restore(self.state, &records).map_err(LoadError::invalid));
        }
    }
}

/// Returns the state's id for each of the save's numbers, and for each id what its units had when they were saved.
fn resolve_stat_blocks(reader: &Reader<'_>, state: &mut State) -> Result<(Vec<u32>, Vec<Former>), LoadError> {
    let blocks = StoredBlock::read_all(reader.archive, reader.dictionary, state)?;
    let (mut ids, mut formers) = (vec![NO_ROW; blocks.len() + 1], Vec::new());
    let mut loadouts = Loadouts::default();
    for mut block in blocks {
        let (upgrades, key) = loadouts.key_of(&mut block);
        let (tables, stat_blocks) = (&state.facts.rules.0, &mut state.facts.stat_blocks);
        let is_outdated = *upgrades != *stat_blocks.upgrades(key.loadout.faction);
        let successor = is_outdated.then(|| stat_blocks.find_or_resolve(tables, key.clone()));
        let id = stat_blocks.recall(tables, upgrades, key);
        formers.resize(stat_blocks.id_count(), Former::default());
        *ids.get_mut(block.number as usize).ok_or(LoadError::invalid("its stat blocks are not numbered in turn"))? = id;
        let pools = block.pools.iter().fold(0, |pools, pool| pools | 1 << pool.index());
        formers[id as usize] = Former { pools, weapons: block.weapons, successor };
    }
    ids[0] = StatBlocks::NOBODY;
    Ok((ids, formers))
}

fn read_units(reader: Reader<'_>, table: &StoredTable<'_>, state: &mut State, workers: usize) -> Result<(), LoadError> {
    let (rows, suffixes, results) = (table.rows as usize, pool_suffixes(&state.facts.rules), Mutex::default());
    if rows > MAX_UNITS {
        return Err(LoadError::invalid("it has more units than the limit"));
    }
    state.units.set_len(rows, workers);
    let refused = {
        let mut columns = state.units.borrow();
        let mut editor = ReadColumns { reader, table, suffixes: &suffixes, jobs: Jobs::new(&results, workers) };
        columns.rows().edit(&mut editor);
        editor.jobs.finish().find_map(Result::err)
    };
    let ids = state.units.read::<column::Id>();
    refused.map_or(Ok(()), |(row, refusal)| {
        Err(refusal.of(format_args!("unit {}", ids.get(row).copied().unwrap_or_default())))
    })
}

struct ReadColumns<'a> {
    reader: Reader<'a>,
    table: &'a StoredTable<'a>,
    suffixes: &'a [String],
    jobs: Jobs<'a, Result<(), (usize, Refusal)>>,
}

fn read_column<C: Column>(
    reader: &Reader<'_>,
    table: &StoredTable<'_>,
    suffix: &str,
    mut cells: ColumnCells<'_, C>,
) -> Result<(), (usize, Refusal)> {
    decode(table, &C::LEAF, suffix, Purpose::Save, &mut cells)?;
    (0..cells.len()).try_for_each(|row| {
        let mut record = cells.get(row);
        reader.accept(&C::LEAF, &mut record).and_then(|()| cells.set(row, record)).map_err(|refusal| (row, refusal))
    })
}

impl<'a> ColumnEditor<'a> for ReadColumns<'a> {
    fn dense<C: Dense>(&mut self, values: &'a mut [C::Value]) {
        let (reader, table) = (self.reader, self.table);
        if Purpose::Save.holds(C::LEAF.field) {
            self.jobs
                .add(move || read_column::<C>(&reader, table, "", ColumnCells::new(values, 1, table.rows as usize)));
        }
    }

    /// The stat blocks have said which of the saved pools any unit had, so the columns of others can go.
    fn per_pool<C: PerPool>(&mut self, values: &'a mut [C::Value]) {
        let (reader, table, suffixes) = (self.reader, self.table, self.suffixes);
        table.pass_over(&format!("{}.", C::LEAF.name));
        self.jobs.add(move || {
            suffixes.iter().enumerate().filter(|_| table.rows > 0).try_for_each(|(slot, suffix)| {
                read_column::<C>(
                    &reader,
                    table,
                    suffix,
                    ColumnCells::new(&mut values[slot..], suffixes.len(), table.rows as usize),
                )
            })
        });
    }

    fn listed<C: Listed>(&mut self, mut lists: ListsMut<'a, C::Value>) {
        let (reader, rows) = (self.reader, self.table.rows as usize);
        if Purpose::Save.holds(C::LEAF.field) {
            self.jobs.add(move || {
                let records = reader.list_records::<C>(rows, |_| &[]).map_err(|error| (0, error.into()))?;
                each_list(&records, |row, list| lists.replace(row, list));
                Ok(())
            });
        }
    }
}
