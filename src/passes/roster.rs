//! Adds and removes units.

use super::{Engine, Settler};
use crate::rules::{Definition, FactionId, KindId};
use crate::state::events::{EventKinds, PresenceChange, Removal};
use crate::state::{Loadout, Order, SheetKey, State, UnitId, flag};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A unit to spawn, already checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recruit {
    pub kind: KindId,
    pub faction: FactionId,
    pub level: Option<u32>,
    pub position: Vec2,
    pub facing: Vec2,
    pub order: Order,
    pub user_data: u64,
}

pub(crate) fn spawn(
    engine: &mut Engine,
    state: &mut State,
    recruits: impl ExactSizeIterator<Item = Recruit>,
    mut spawned: impl FnMut(UnitId),
) {
    let first = state.units.len();
    state.units.set_len(first + recruits.len());
    let mut columns = state.units.borrow();
    let (rows, facts, out) = (&mut columns.rows(), &mut state.facts, &mut engine.workers[0].out);
    for (row, recruit) in (first..).zip(recruits) {
        let Recruit { kind, faction, level, .. } = recruit;
        let sheet = facts.sheets.of_recruit(&facts.rules.0, (kind, faction, level), |tables| {
            let mut loadout = Loadout::new(tables, kind, faction);
            loadout.level = level.unwrap_or(loadout.level);
            SheetKey { loadout: loadout.seal(), ..SheetKey::default() }
        });
        let (id, ordinal) = (facts.ids.allocate(row), state.spawned[faction.index()]);
        state.spawned[faction.index()] = ordinal.wrapping_add(1);
        let (bodies, me) = (&mut rows.bodies, &mut rows.selves);
        (bodies.id[row], bodies.ordinal[row], bodies.user_data[row], bodies.alive[row]) =
            (id, ordinal, recruit.user_data, true);
        ((bodies.x[row], bodies.y[row]), bodies.home[row]) = (recruit.position.into(), recruit.position);
        (me.facing_x[row], me.facing_y[row]) = recruit.facing.into();
        me.flags[row] = flag::turn(ordinal, &facts.rules.0) | flag::FRESH;
        me.flags[row] |= if state.hosts_recruits { flag::HOSTED } else { 0 };
        facts.hosted += usize::from(state.hosts_recruits);

        let mut settler = Settler { facts, rows, out };
        settler.actor(row).begin(recruit.order);
        settler.adopt(row, sheet);
        settler.actor(row).report_presence(PresenceChange::Spawned);
        spawned(id);
    }
    drop(columns);
    engine.finish_settling(state);
}

/// Passes over ids that are already gone.
pub(crate) fn despawn(engine: &mut Engine, state: &mut State, units: &[UnitId], workers: usize) {
    if !state.links.of_child.is_empty() {
        units.iter().for_each(|&unit| engine.orphan(state, unit));
    }
    let (len, mut gaps) = (state.units.len(), std::mem::take(&mut engine.gaps));
    let mut columns = state.units.borrow();
    let (rows, facts, out) = (&mut columns.rows(), &mut state.facts, &mut engine.workers[0].out);
    for &id in units {
        let Some(row) = facts.ids.row(id) else { continue };
        let mut settler = Settler { facts, rows, out };
        let mut unit = settler.actor(row);
        unit.abandon_casts();
        if unit.reports(EventKinds::BUFFS) {
            unit.remove_buffs(Removal::CarrierGone, |_, _| true);
        }
        unit.report_presence(PresenceChange::Despawned);
        facts.hosted -= usize::from(rows.selves.flags[row] & flag::HOSTED != 0);
        facts.ids.release(id);
        gaps.push((row as u32, 0));
    }
    // The last rows that stay fill the gaps before them.
    let len = len - gaps.len();
    let mut last = len;
    gaps.retain(|gap| (gap.0 as usize) < len);
    for (gap, filler) in &mut gaps {
        while facts.ids.row(rows.bodies.id[last]).is_none() {
            last += 1;
        }
        facts.ids.moved(rows.bodies.id[last], *gap as usize);
        (*filler, last) = (last as u32, last + 1);
    }
    drop(columns);
    state.units.swap_rows(&gaps, workers);
    state.units.set_len(len);
    gaps.clear();
    engine.gaps = gaps;
    (state.rows_moved, engine.indexed) = (true, false);
    engine.collect_events(&state.facts);
}
