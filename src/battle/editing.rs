//! What all commands share: checking ids, and leaving the battle settled.

use super::{Battle, Error};
use crate::effects::Scene;
use crate::engine::Scope;
use crate::passes::Chunk;
use crate::rules::Definition;
use crate::state::{Dealer, Dice, Purpose, Rows, UnitId, column};
use crate::unit::Settler;
use smallvec::SmallVec;

pub(super) type RowList = SmallVec<[usize; 4]>;

impl crate::state::State {
    /// What an id is in the battle's rules. One that was kept across a swap of rules may have another index.
    pub(crate) fn known<Id: Definition>(&self, id: Id) -> Result<Id, Error> {
        self.facts.rules.own(id).ok_or(Error::UnknownDefinition { sort: Id::SORT, index: id.index() })
    }
}

impl Battle {
    pub(super) fn known<Id: Definition>(&self, id: Id) -> Result<Id, Error> {
        self.state.known(id)
    }

    pub(super) fn row(&self, unit: UnitId) -> Result<usize, Error> {
        self.state.facts.ids.row(unit).ok_or(Error::StaleUnit(unit))
    }

    pub(super) fn rows(&self, units: &[UnitId]) -> Result<RowList, Error> {
        units.iter().map(|&unit| self.row(unit)).collect()
    }

    pub(super) fn dealer(&self, unit: Option<UnitId>) -> Result<Dealer, Error> {
        let Some(id) = unit else { return Ok(Dealer::NOBODY) };
        Ok(Dealer { id, stat_block: self.state.units.get::<column::StatBlock>(self.row(id)?) })
    }

    /// Fresh dice. Call this only once nothing can fail, since it counts as a change.
    pub(super) fn dice(&mut self) -> Dice {
        self.state.commands = self.state.commands.wrapping_add(1);
        self.state.facts.dice(UnitId::NONE, Purpose::Command, self.state.commands)
    }

    /// Changes each unit in turn.
    pub(super) fn edit(
        &mut self,
        units: &[UnitId],
        edit: impl FnMut(&mut Settler<'_, '_>, usize),
    ) -> Result<(), Error> {
        let rows = self.rows(units)?;
        self.edit_rows(rows, edit);
        Ok(())
    }

    pub(super) fn edit_rows(
        &mut self,
        rows: impl IntoIterator<Item = usize>,
        edit: impl FnMut(&mut Settler<'_, '_>, usize),
    ) {
        self.engine.edit(&mut self.state, rows, edit);
        self.settle(Scope::Reached);
    }

    /// Sees to all that follows from a command.
    pub(super) fn settle(&mut self, scope: Scope) {
        self.engine.open_budget(&self.state, false);
        self.engine.settle(&mut self.state, scope, self.hooks.if_any());
    }

    /// Acts as a pass would, and delivers the mail at once. `act` returns the rows that it changed directly.
    pub(super) fn post(&mut self, needs_index: bool, act: impl FnOnce(&mut Chunk<'_, '_>) -> RowList) {
        let Self { state, engine, hooks, .. } = self;
        engine.plan(state, 1);
        engine.open_budget(state, false);
        if needs_index || state.facts.rules.0.hits_query_space() {
            engine.index(state);
        }
        let mut columns = state.units.borrow();
        let Rows { bodies, mut internals } = columns.rows();
        let scene = Scene::new(&state.facts, &bodies, &engine.index, &engine.survey);
        let changed = act(&mut Chunk { scene, me: &mut internals, out: &mut engine.workers[0].out });
        drop(columns);
        engine.collect_events(&state.facts);
        engine.reached.extend(changed.iter().map(|&row| row as u32));
        engine.deliver(state, Scope::Reached, hooks.if_any());
        engine.settle(state, Scope::Reached, hooks.if_any());
    }
}
