//! What must hold between the fields of a loaded battle. Each has been checked by itself, against its declaration.

use super::LoadError;
use crate::limits::MAX_INSTANCES;
use crate::state::{Rows, StatBlocks, State, Target};
use glam::Vec2;

pub(super) fn check(state: &mut State) -> Result<(), LoadError> {
    let ids = &state.facts.ids;
    if state.links.of_child.iter().any(|(&child, link)| ids.row(child).and(ids.row(link.parent)).is_none()) {
        return Err(LoadError::invalid("a linked unit is missing"));
    }
    if state.links.has_circle() {
        return Err(LoadError::invalid("a unit is its own ancestor"));
    }
    let (len, pools) = (state.units.len(), state.units.pools());
    let mut columns = state.units.borrow();
    let rows = &mut columns.rows();
    let refusal = |rows: &Rows<'_>, row: usize, what| {
        LoadError::Invalid(format!("unit {} is out of range: its {what}", rows.bodies.id[row]))
    };
    if let Some((row, what)) = (0..len).find_map(|row| Some((row, fault_in_columns(rows, row, pools)?))) {
        return Err(refusal(rows, row, what));
    }
    fault_in_lists(rows, len).map_or(Ok(()), |(row, what)| Err(refusal(rows, row, what)))
}

fn fault_in_columns(Rows { bodies, internals: me }: &Rows<'_>, row: usize, pools: usize) -> Option<&'static str> {
    let checks = [
        ("stat block", bodies.stat_block[row] != StatBlocks::NOBODY),
        ("facing", Vec2::new(me.facing_x[row], me.facing_y[row]).is_normalized()),
        ("health", me.health[row] <= me.max_health[row].into()),
        ("pools", (row * pools..(row + 1) * pools).all(|at| me.pool_value[at] <= me.pool_max[at].into())),
    ];
    checks.into_iter().find(|check| !check.1).map(|check| check.0)
}

fn fault_in_lists(Rows { internals: me, .. }: &Rows<'_>, len: usize) -> Option<(usize, &'static str)> {
    let mut fault = None;
    let mut require = |row, what, holds: bool| fault = fault.or((!holds).then_some((row, what)));
    let is_aim = |target| !matches!(target, Target::Direction(way) if !way.is_normalized());
    me.cast.each_in(0..len, |row, casts| require(row, "cast", is_aim(casts[0].target)));
    me.queued_cast.each_in(0..len, |row, casts| require(row, "queued cast", is_aim(casts[0].target)));
    me.threat.each_in(0..len, |row, table| require(row, "threat", table.is_sorted_by(|a, b| a.rival < b.rival)));
    me.buffs.each_in(0..len, |row, buffs| {
        let mut runs = buffs.chunk_by(|a, b| a.id == b.id);
        require(
            row,
            "number of buffs",
            buffs.len() <= MAX_INSTANCES.into() || runs.all(|alike| alike.len() <= MAX_INSTANCES.into()),
        );
    });
    fault
}
