//! An update that has been checked, whole, and so can be applied in place without failing halfway.

use super::columns::{self, Changes};
use crate::battle::Battle;
use crate::limits::MAX_TICKS;
use crate::rules::Dictionary;
use crate::state::events::{EventKinds, Events};
use crate::state::tables::{Table, TableVisitor, visit_tables};
use crate::state::{Ids, MAX_SLOTS, Rows, StatBlocks, State, UnitId, column, flag};
use crate::storage::LoadError;
use crate::storage::archive::{Archive, Purpose, StoredTable, UNITS};
use crate::storage::reader::Reader;
use crate::storage::stat_blocks::{Loadouts, StoredBlock};
use crate::storage::update::{EVENTS, SentTables};
use glam::Vec2;

pub(super) struct Patch<'a> {
    units: Option<&'a StoredTable<'a>>,
    /// If units have come or gone: each new row's old one, and the new table of ids.
    moves: Option<(Vec<u32>, Ids)>,
    lists: SentTables,
    stat_blocks: Vec<StoredBlock>,
    /// The records of the tables that have changed.
    tables: SentTables,
    pub events: Events,
}

impl<'a> Patch<'a> {
    pub fn check(archive: &'a Archive<'a>, state: &State, sent: &SentTables) -> Result<Self, LoadError> {
        archive.check_lengths()?;
        let dictionary = Dictionary::identity(&state.facts.rules);
        let stat_blocks = StoredBlock::read_all(archive, &dictionary, state)?;
        // A replica's ids for stat blocks are the feed's numbers, which leave no gaps.
        let mut count = state.facts.stat_blocks.id_count() as u32;
        for block in &stat_blocks {
            if !(1..=count).contains(&block.number) {
                return Err(LoadError::invalid("its stat blocks are not numbered in turn"));
            }
            count = count.max(block.number + 1);
        }
        let reader = Reader {
            archive,
            purpose: Purpose::Update,
            dictionary: &dictionary,
            now: MAX_TICKS,
            stat_blocks: &Vec::from_iter(0..count),
        };
        let mut tables = CheckTables { reader, sent, changed: SentTables::default(), outcome: Ok(()) };
        visit_tables(&mut tables);
        tables.outcome?;

        let (units, no_units) = (archive.table(UNITS), StoredTable::default());
        let table = units.unwrap_or(&no_units);
        let origins = (!table.moves.is_empty()).then(|| table.moves.origins(state.units.len())).transpose()?;
        let changes = Changes { reader: tables.reader, table, state, origins: origins.as_deref() };
        let lists = changes.check()?;
        let ids = origins.is_some().then(|| table_of_ids(&changes.result::<column::Id>()?)).transpose()?;
        if origins.is_none() && !table.column("id", crate::state::fields::ScalarType::Unit)?.is_empty() {
            return Err(LoadError::invalid("it changes a unit's id"));
        }
        if changes.result::<column::StatBlock>()?.contains(&StatBlocks::NOBODY) {
            return Err(LoadError::invalid("a unit has no kind"));
        }
        let events = tables.reader.events(EVENTS)?;
        archive.check_all_was_read()?;
        Ok(Self { units, moves: origins.zip(ids), lists, stat_blocks, tables: tables.changed, events })
    }

    /// `before` is what the replica showed, if it has started afresh.
    pub fn apply(mut self, battle: &mut Battle, sent: &mut SentTables, before: Option<&Battle>) {
        let (then, state, mut loadouts) = (before.unwrap_or(battle).tick(), &mut battle.state, Loadouts::default());
        for block in &mut self.stat_blocks {
            let (upgrades, key) = loadouts.key_of(block);
            state.facts.stat_blocks.put(&state.facts.rules.0, block.number, upgrades, key);
        }
        if let Some((origins, ids)) = self.moves {
            state.units.rearrange(&origins, 1);
            state.facts.ids = ids;
        }
        note_starts(&mut state.units.borrow().rows());
        if let Some(table) = self.units {
            columns::apply(table, &mut self.lists, state);
        }
        visit_tables(&mut ApplyTables { state, changed: &mut self.tables, sent });
        if let Some(before) = before {
            note_starts_in(before, state);
        }
        derive(state, state.facts.now.saturating_sub(then).max(1) as f32);
        battle.engine.replace_state(&Events::default(), &self.events, EventKinds::all());
    }
}

fn table_of_ids(ids: &[UnitId]) -> Result<Ids, LoadError> {
    let slots = ids.last().map_or(0, |last| last.index().saturating_add(1));
    let fit = slots <= MAX_SLOTS && ids.is_sorted_by_key(|id| id.index());
    let table = fit.then(|| Ids::assemble(ids.iter().copied(), std::iter::empty(), slots)).flatten();
    table.ok_or(LoadError::invalid("its unit ids contradict each other"))
}

/// An update leaves the steps out. Until [`derive`] has run, their columns hold where each unit was, or NaN.
fn note_starts(Rows { bodies, internals: me }: &mut Rows<'_>) {
    for (steps, places) in [(&mut *me.step_x, &*bodies.x), (&mut *me.step_y, &*bodies.y)] {
        for (((step, &place), &alive), &withdrawn) in
            steps.iter_mut().zip(places).zip(&*bodies.alive).zip(&*bodies.withdrawn)
        {
            *step = if alive & !withdrawn { place } else { f32::NAN };
        }
    }
}

fn note_starts_in(before: &Battle, state: &mut State) {
    let (old, mut columns) = (before.columns(), state.units.borrow());
    let Rows { bodies, internals: me } = columns.rows();
    for (row, &id) in bodies.id.iter().enumerate() {
        let from = before.state.facts.ids.row(id).filter(|&from| old.alive()[from] && !old.withdrawn()[from]);
        (me.step_x[row], me.step_y[row]) =
            from.map_or(Vec2::NAN, |from| Vec2::new(old.x()[from], old.y()[from])).into();
    }
}

/// Works out what views read and updates do not hold.
fn derive(state: &mut State, ticks: f32) {
    let (len, mut columns) = (state.units.len(), state.units.borrow());
    let Rows { bodies, internals: me } = columns.rows();
    for (steps, places) in [(&mut *me.step_x, &*bodies.x), (&mut *me.step_y, &*bodies.y)] {
        steps
            .iter_mut()
            .zip(places)
            .for_each(|(step, place)| *step = if step.is_nan() { 0.0 } else { (place - *step) / ticks });
    }
    for row in 0..len {
        let block = state.facts.stat_blocks.get(bodies.stat_block[row]);
        (bodies.kind[row], bodies.faction[row], bodies.radius[row]) = (block.kind, block.faction, block.radius);
        bodies.category[row] = if bodies.alive[row] & !bodies.withdrawn[row] { block.category } else { 0 };
    }
    state.facts.hosted = me.flags.iter().filter(|&flags| flags & flag::HOSTED != 0).count();
}

struct CheckTables<'a> {
    reader: Reader<'a>,
    sent: &'a SentTables,
    changed: SentTables,
    outcome: Result<(), LoadError>,
}

impl CheckTables<'_> {
    fn check<T: Table>(&mut self, table: &StoredTable<'_>) -> Result<(), LoadError> {
        let old = self.sent.get::<T>();
        let base = |origin: u32| old.get(origin as usize).copied().unwrap_or(T::blank());
        let records =
            self.reader.patch(table, &T::LEAF, table.moves.origins(old.len())?.into_iter().map(base).collect())?;
        self.changed.set(self.reader.accept_all(&T::LEAF, &records, false)?);
        Ok(())
    }
}

impl TableVisitor for CheckTables<'_> {
    fn table<T: Table>(&mut self) {
        let wanted = self.outcome.is_ok() && Purpose::Update.holds(T::LEAF.field);
        if let Some(table) = wanted.then(|| self.reader.archive.table(T::LEAF.name)).flatten() {
            self.outcome = self.check::<T>(table);
        }
    }
}

struct ApplyTables<'a> {
    state: &'a mut State,
    changed: &'a mut SentTables,
    sent: &'a mut SentTables,
}

impl TableVisitor for ApplyTables<'_> {
    fn table<T: Table>(&mut self) {
        if let Some(records) = self.changed.take::<T>() {
            // Only tables that no update holds can contradict a state.
            let restored = T::restore(self.state, &records);
            debug_assert_eq!(restored, Ok(()));
            self.sent.set(records);
        }
    }
}
