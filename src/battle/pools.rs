//! Changing and reading pools.

use super::{Battle, Error, Unit};
use crate::lanes::{greater, lesser};
use crate::rules::def::ResetTo;
use crate::rules::tables::Pool;
use crate::rules::{Definition, PoolId};
use crate::state::{PoolState, UnitId, column};
use crate::unit::{Actor, pools};
use serde::{Deserialize, Serialize};

/// One pool of one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PoolStatus {
    /// Its value, in whole steps if it has `decimals`.
    pub value: f64,
    /// Its minimum.
    pub min: f64,
    /// Its maximum, with modifiers.
    pub max: f64,
    /// What it gains a second just now. Negative while it degenerates, and 0 while it waits.
    pub rate: f32,
    /// False once disabled, by the host or by running empty.
    pub enabled: bool,
    /// Whether it ignores changes just now, by the host's switch or its `immune_time`.
    pub immune: bool,
}

/// Something about a pool that the host can turn on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PoolSwitch {
    /// While off, the pool is frozen. `disable_when_empty` turns it off.
    Enabled,
    /// While on, the pool is frozen.
    Immune,
    /// While off, it does not regenerate.
    Regenerating,
    /// While on, it loses its `degen` in place of regenerating.
    Degenerating,
}

impl Unit<'_> {
    fn pool_def(&self, pool: PoolId) -> Option<&Pool> {
        self.state.facts.rules.0.kinds[self.kind().index()].pool(self.state.known(pool).ok()?)
    }

    /// One of its pools, if it has that one.
    pub fn pool(&self, pool: PoolId) -> Option<PoolStatus> {
        let (def, facts) = (self.pool_def(pool)?, &self.state.facts);
        let (value, rate) = match def.extra {
            None => (self.health(), self.get::<column::HealthRate>()),
            Some(extra) => {
                let (units, at) = (&self.state.units, self.row * self.state.units.pools() + extra);
                (units.per_pool::<column::PoolValue>()[at], units.per_pool::<column::PoolRate>()[at])
            }
        };
        let state = PoolState::of(self.list::<column::PoolStates>(), pool);
        let max = self.stat_block().max_of(&facts.rules.0, def).into();
        Some(PoolStatus {
            // Its bounds need not be whole steps.
            value: lesser(greater(def.shown(value), lesser(def.min, value)), max),
            min: def.min,
            max,
            rate: rate * facts.rules.tick_rate() as f32,
            enabled: state.enabled,
            immune: state.is_immune(def, facts.now),
        })
    }
}

impl Battle {
    pub(super) fn run_spend(&mut self, units: &[UnitId], pool: PoolId, amount: f64) -> Result<(), Error> {
        let amount = Error::check_amount("amount", amount)?;
        let (pool, mut rows) = (self.known(pool)?, self.rows_with_pool(units, pool)?);
        rows.sort_unstable();
        let name = self.pool_name(pool);
        let mut columns = self.state.units.borrow();
        let all = &mut columns.rows();
        for repeats in rows.chunk_by(|a, b| a == b) {
            let mut unit = Actor::new(
                &self.state.facts,
                &all.bodies,
                &mut all.internals,
                &mut self.engine.workers[0].out,
                repeats[0],
            );
            let Some(def) = unit.kind().pool(pool) else { continue };
            let (wanted, available) =
                (pools::weigh(&unit, def, amount) * repeats.len() as f64, pools::available(&mut unit, def));
            if wanted > available {
                return Err(Error::CannotAfford { unit: unit.id(), pool: name, wanted, available });
            }
        }
        drop(columns);
        self.edit_pools(units, pool, |unit, def| _ = pools::change(unit, def, -amount, UnitId::NONE))
    }

    pub(super) fn run_restore(&mut self, units: &[UnitId], pool: PoolId, amount: f64) -> Result<(), Error> {
        let amount = Error::check_amount("amount", amount)?;
        self.edit_pools(units, pool, |unit, def| _ = pools::change(unit, def, amount, UnitId::NONE))
    }

    pub(super) fn run_drain(&mut self, units: &[UnitId], pool: PoolId, amount: f64) -> Result<(), Error> {
        let amount = Error::check_amount("amount", amount)?;
        self.edit_pools(units, pool, |unit, def| _ = pools::change(unit, def, -amount, UnitId::NONE))
    }

    pub(super) fn run_set_pool(&mut self, units: &[UnitId], pool: PoolId, value: f64) -> Result<(), Error> {
        let value = Error::check_amount("value", value)?;
        self.edit_pools(units, pool, |unit, def| _ = pools::put(unit, def, value))
    }

    pub(super) fn run_reset_pool(&mut self, units: &[UnitId], pool: PoolId) -> Result<(), Error> {
        self.edit_pools(units, pool, |unit, def| {
            let max = *pools::cells(unit, def).max;
            let value = match def.reset_to {
                ResetTo::Start => def.start.of(max),
                ResetTo::Max => max.into(),
                ResetTo::Min => def.min,
            };
            if let Some(value) = pools::put(unit, def, value).filter(|_| def.id != PoolId::HEALTH || !unit.is_dead()) {
                pools::start(unit, def, value);
            }
        })
    }

    pub(super) fn run_switch_pool(
        &mut self,
        units: &[UnitId],
        pool: PoolId,
        switch: PoolSwitch,
        on: bool,
    ) -> Result<(), Error> {
        self.edit_pools(units, pool, |unit, def| {
            pools::edit_state(unit, def.id, |state| match switch {
                PoolSwitch::Enabled => state.enabled = on,
                PoolSwitch::Immune => state.immune = on,
                PoolSwitch::Regenerating => state.regenerating = on,
                PoolSwitch::Degenerating => state.degenerating = Some(on),
            });
        })
    }

    pub(super) fn run_mark_in_combat(&mut self, units: &[UnitId]) -> Result<(), Error> {
        let combat_ends = self.tick() + self.rules().0.tuning.combat_ticks;
        self.edit(units, |settler, row| settler.rows.bodies.combat_ends[row].set(combat_ends))
    }

    fn pool_name(&self, pool: PoolId) -> String {
        self.rules().info(pool).map(|info| info.name.clone()).unwrap_or_default()
    }

    fn rows_with_pool(&self, units: &[UnitId], pool: PoolId) -> Result<super::editing::RowList, Error> {
        let (pool, rows, kinds) = (self.known(pool)?, self.rows(units)?, self.state.units.read::<column::Kind>());
        match rows.iter().position(|&row| self.rules().0.kinds[kinds[row].index()].pool(pool).is_none()) {
            Some(place) => Err(Error::NoSuchPool { unit: units[place], pool: self.pool_name(pool) }),
            None => Ok(rows),
        }
    }

    fn edit_pools(
        &mut self,
        units: &[UnitId],
        pool: PoolId,
        edit: impl Fn(&mut Actor<'_, '_>, &Pool),
    ) -> Result<(), Error> {
        let (pool, rows) = (self.known(pool)?, self.rows_with_pool(units, pool)?);
        self.edit_rows(rows, |settler, row| {
            let mut unit = settler.actor(row);
            unit.kind().pool(pool).into_iter().for_each(|def| edit(&mut unit, def));
        });
        Ok(())
    }
}
