//! Adds and removes units.

use super::Engine;
use crate::rules::{Definition, FactionId, KindId};
use crate::state::events::{PresenceChange, Removal};
use crate::state::{
    Bodies, Facts, Loadout, MOST_PAGE_ROWS, Order, Rows, Split, StatBlock, StatKey, State, UnitId, category, flag,
};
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
    const CHUNK_ROWS: usize = 2 * MOST_PAGE_ROWS;
    let first = state.units.len();
    state.units.set_len(first + count, workers);
    let mut columns = state.units.borrow();
    let (rows, facts) = (columns.rows(), &mut state.facts);
    // What depends on the order of spawning comes first, so that the rest can be shared out.
    let stat_blocks: SmallVec<[u32; 8]> = SmallVec::from_iter((0..count).map(|at| {
        let NewUnit { kind, faction, level, .. } = new_unit(at);
        let ordinal = &mut state.spawned[faction.index()];
        (rows.bodies.id[first + at], rows.bodies.ordinal[first + at]) = (facts.ids.allocate(first + at), *ordinal);
        *ordinal = ordinal.wrapping_add(1);
        spawned(rows.bodies.id[first + at]);
        facts.stat_blocks.of_new_unit(&facts.rules.0, (kind, faction, level), |tables| {
            let mut loadout = Loadout::new(tables, kind, faction);
            loadout.level = level.unwrap_or(loadout.level);
            StatKey { loadout: loadout.seal(), ..StatKey::default() }
        })
    }));
    facts.hosted += count * usize::from(state.hosts_new_units);
    let flags = flag::AURAS_DUE | if state.hosts_new_units { flag::HOSTED } else { 0 };
    let chunks = rows.split_at(first - first % CHUNK_ROWS).1.chunks(CHUNK_ROWS);
    share(engine.first_workers(workers), chunks, |worker, mut rows| {
        // Each new unit's place in the chunk, and its number.
        let start = rows.bodies.first;
        let places = (first.max(start)..(first + count).min(start + rows.len())).map(|row| (row - start, row - first));
        for (at, number) in places.clone() {
            let (NewUnit { position, facing, order, user_data, .. }, Rows { bodies, internals: me }) =
                (new_unit(number), &mut rows);
            (bodies.user_data[at], bodies.alive[at]) = (user_data, true);
            ((bodies.x[at], bodies.y[at]), bodies.home[at]) = (position.into(), position);
            (me.facing_x[at], me.facing_y[at]) = facing.into();
            me.flags[at] = flag::turn(bodies.ordinal[at], &facts.rules.0) | flags;
            orders::begin(&mut Settler { facts, rows: &mut rows, out: &mut worker.out }.actor(at), order);
        }

        let mut settler = Settler { facts, rows: &mut rows, out: &mut worker.out };
        for (at, number) in places {
            settler.adopt(at, stat_blocks[number]);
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
        facts.departed.add(id, rows.bodies.user_data[row]);
        if !facts.subscribed.is_empty() {
            engine.departures[0].push(Whereabouts::of(facts, &rows.bodies, row));
        }
        gaps.push((0, row as u32));
    }
    // The last rows that stay fill the gaps before them.
    let len = len - gaps.len();
    let mut last = len;
    gaps.retain(|gap| (gap.1 as usize) < len);
    for (filler, gap) in &mut gaps {
        while facts.ids.row(rows.bodies.id[last]).is_none() {
            last += 1;
        }
        facts.ids.moved(rows.bodies.id[last], *gap as usize);
        (*filler, last) = (last as u32, last + 1);
    }
    drop(columns);
    state.units.move_rows(&gaps, workers);
    state.units.set_len(len, workers);
    gaps.clear();
    engine.gaps = gaps;
    (state.rows_moved, engine.indexed) = (true, false);
    engine.collect_events(&state.facts);
}

/// What decides who sees a unit. A feed needs it of those that have been despawned too.
#[derive(Clone, Copy)]
pub(crate) struct Whereabouts {
    pub id: UnitId,
    pub position: Vec2,
    pub radius: f32,
    /// The side that it fought for, and its own.
    pub factions: [FactionId; 2],
    pub withdrawn: bool,
    pub sneaks: bool,
}

impl Whereabouts {
    pub fn of(facts: &Facts, bodies: &Bodies<'_>, row: usize) -> Self {
        let stat_block = facts.stat_blocks.get(bodies.stat_block[row]);
        Self::new(bodies.id[row], stat_block, bodies.position(row), bodies.alive[row], bodies.withdrawn[row])
    }

    #[inline]
    pub fn new(id: UnitId, stat_block: &StatBlock, position: Vec2, alive: bool, withdrawn: bool) -> Self {
        let factions = [stat_block.faction, stat_block.key().loadout.faction];
        Self {
            id,
            position,
            radius: stat_block.radius,
            factions,
            withdrawn,
            sneaks: alive && stat_block.category & category::STEALTH != 0,
        }
    }
}
