//! Adds and removes units.

use super::Engine;
use crate::rules::{Definition, FactionId, KindId};
use crate::state::events::{PresenceChange, Removal};
use crate::state::{Loadout, Order, Rows, Split, StatKey, State, UnitId, flag};
use crate::unit::{Settler, buffs, casts, orders};
use crate::work::share;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A unit to spawn, already checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NewUnit {
    pub kind: KindId,
    pub faction: FactionId,
    pub level: Option<u32>,
    pub position: Vec2,
    pub facing: Vec2,
    pub order: Order,
    pub user_data: u64,
}

/// `recruit` is asked for each number below `count`, more than once.
pub(crate) fn spawn(
    engine: &mut Engine,
    state: &mut State,
    (count, new_unit): (usize, impl Fn(usize) -> NewUnit + Sync),
    workers: usize,
    mut spawned: impl FnMut(UnitId),
) {
    const CHUNK_ROWS: usize = 2048;
    let first = state.units.len();
    state.units.set_len(first + count, workers);
    let mut columns = state.units.borrow();
    let (rows, facts) = (columns.rows().split_at(first).1.split_at(count).0, &mut state.facts);
    // What depends on the order of spawning comes first, so that the rest can be shared out.
    let stat_blocks: SmallVec<[u32; 8]> = SmallVec::from_iter((0..count).map(|at| {
        let NewUnit { kind, faction, level, .. } = new_unit(at);
        let ordinal = &mut state.spawned[faction.index()];
        (rows.bodies.id[at], rows.bodies.ordinal[at]) = (facts.ids.allocate(first + at), *ordinal);
        *ordinal = ordinal.wrapping_add(1);
        spawned(rows.bodies.id[at]);
        facts.stat_blocks.of_new_unit(&facts.rules.0, (kind, faction, level), |tables| {
            let mut loadout = Loadout::new(tables, kind, faction);
            loadout.level = level.unwrap_or(loadout.level);
            StatKey { loadout: loadout.seal(), ..StatKey::default() }
        })
    }));
    facts.hosted += count * usize::from(state.hosts_new_units);
    let flags = flag::AURAS_DUE | if state.hosts_new_units { flag::HOSTED } else { 0 };
    share(engine.first_workers(workers), rows.chunks(CHUNK_ROWS), |worker, mut rows| {
        for (at, number) in (rows.bodies.first - first..).take(rows.len()).enumerate() {
            let (NewUnit { position, facing, order, user_data, .. }, Rows { bodies, internals: me }) =
                (new_unit(number), &mut rows);
            (bodies.user_data[at], bodies.alive[at]) = (user_data, true);
            ((bodies.x[at], bodies.y[at]), bodies.home[at]) = (position.into(), position);
            (me.facing_x[at], me.facing_y[at]) = facing.into();
            me.flags[at] = flag::turn(bodies.ordinal[at], &facts.rules.0) | flags;
            orders::begin(&mut Settler { facts, rows: &mut rows, out: &mut worker.out }.actor(at), order);
        }
        let stat_blocks = &stat_blocks[rows.bodies.first - first..][..rows.len()];
        let mut settler = Settler { facts, rows: &mut rows, out: &mut worker.out };
        for (at, &stat_block) in stat_blocks.iter().enumerate() {
            settler.adopt(at, stat_block);
            settler.actor(at).report_presence(PresenceChange::Spawned);
        }
    });
    drop(columns);
    engine.gather_changes(state);
}

/// Passes over ids that are already gone.
pub(crate) fn despawn(engine: &mut Engine, state: &mut State, units: &[UnitId], workers: usize) {
    if !state.links.is_empty() {
        engine.orphan(state, units);
    }
    let (len, mut gaps) = (state.units.len(), std::mem::take(&mut engine.gaps));
    let mut columns = state.units.borrow();
    let (rows, facts, out) = (&mut columns.rows(), &mut state.facts, &mut engine.workers[0].out);
    for &id in units {
        let Some(row) = facts.ids.row(id) else { continue };
        let mut settler = Settler { facts, rows, out };
        let mut unit = settler.actor(row);
        casts::abandon(&mut unit);
        buffs::remove(&mut unit, Removal::CarrierGone, |_, _| true);
        unit.report_presence(PresenceChange::Despawned);
        facts.hosted -= usize::from(rows.internals.flags[row] & flag::HOSTED != 0);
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
    state.units.set_len(len, workers);
    gaps.clear();
    engine.gaps = gaps;
    (state.rows_moved, engine.indexed) = (true, false);
    engine.collect_events(&state.facts);
}
