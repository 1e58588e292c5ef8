//! Keeps linked units' stats and pools following their parents'.

use super::Engine;
use super::worker::Worker;
use crate::rules::Definition;
use crate::rules::def::LinkMode;
use crate::rules::tables::Pool;
use crate::state::{Facts, Link, Outbox, PoolLink, Rows, State, UnitId};
use crate::unit::{Settler, pools};
use crate::work::timed;

impl Engine {
    /// Has `all` linked units follow their parents, or else the descendants of those that have changed. Parents come
    /// before their children, so a chain of any length is current after one walk.
    pub(super) fn follow_links(&mut self, state: &mut State, all: bool) {
        let changed = self.changed_parents.drain(..);
        if state.links.is_empty() || !all && changed.len() == 0 {
            return;
        }
        let mut columns = state.units.borrow();
        let (rows, Worker { stopwatch, out, .. }) = (&mut columns.rows(), &mut self.workers[0]);
        let follow = |child, link: &mut Link| follow(&mut state.facts, rows, out, child, link);
        timed!(
            stopwatch,
            Modifiers,
            if all {
                drop(changed);
                state.links.visit(follow)
            } else {
                state.links.visit_lines_of(changed, follow)
            }
        );
        drop(columns);
        self.gather_changes(state);
    }

    /// Takes a unit's parent's share out of its stats and pools. Its descendants follow when the battle settles.
    pub fn unlink(&mut self, state: &mut State, child: UnitId) {
        let (Some(link), Some(row)) = (state.links.unlink(child), state.facts.ids.row(child)) else { return };
        let mut columns = state.units.borrow();
        let (rows, facts, out) = (&mut columns.rows(), &mut state.facts, &mut self.workers[0].out);
        let mut settler = Settler { facts, rows, out };
        let mut unit = settler.actor(row);
        let kind = unit.kind();
        let own_values = link.pools.iter().filter_map(|held| {
            let (pool, &(_, mode)) = (kind.pool(held.pool)?, kind.pool_links.iter().find(|link| link.0 == held.pool)?);
            Some((held.pool, held.own_value(mode, *pools::cells(&mut unit, pool).value)))
        });
        let own_values: Vec<_> = own_values.collect();
        inherit(facts, rows, out, row, None);
        let mut settler = Settler { facts, rows, out };
        for (pool, value) in own_values {
            let mut unit = settler.actor(row);
            // Like any change of a maximum, losing a parent does not kill.
            if let Some(pool) = unit.kind().pool(pool).filter(|_| !unit.is_dead()) {
                pools::set(
                    &mut unit,
                    pool,
                    crate::lanes::greater(value, if pool.extra.is_none() { 1.0 } else { 0.0 }),
                    UnitId::NONE,
                );
            }
        }
        settler.settle(row);
        drop(columns);
        self.changed_parents.push(child);
        self.gather_changes(state);
    }

    /// Cuts every link of some units that are leaving.
    pub(crate) fn orphan(&mut self, state: &mut State, leaving: &[UnitId]) {
        leaving.iter().for_each(|&unit| _ = state.links.unlink(unit));
        let orphans: Vec<_> = leaving.iter().flat_map(|&unit| state.links.children(unit)).collect();
        orphans.iter().for_each(|&child| self.unlink(state, child));
    }
}

impl PoolLink {
    /// The pool's own value, with whatever has happened to it since the link last wrote it.
    fn own_value(&self, mode: LinkMode, value: f64) -> f64 {
        let change = value - self.written;
        self.own + if mode == LinkMode::Multiply && self.parent != 0.0 { change / self.parent } else { change }
    }
}

/// Moves a unit to the stat block that has its parent's stats in it, or has none.
fn inherit(facts: &mut Facts, rows: &mut Rows<'_>, out: &mut Outbox, row: usize, parent: Option<usize>) {
    let (tables, stat_block) = (&*facts.rules.0, facts.stat_blocks.get(rows.bodies.stat_block[row]));
    let links = &tables.kinds[stat_block.kind.index()].stat_links;
    let parent = parent.map(|parent| facts.stat_blocks.get(rows.bodies.stat_block[parent]));
    let inherited = || parent.into_iter().flat_map(|parent| links.iter().map(|link| parent.stat(link.0).to_bits()));
    if !inherited().eq(stat_block.key().condition.inherited.iter().copied()) {
        let mut key = Settler { facts, rows, out }.key(row);
        key.condition.inherited = inherited().collect();
        let stat_block = facts.stat_blocks.find_or_resolve(&facts.rules.0, key);
        Settler { facts, rows, out }.adopt(row, stat_block);
    }
}

/// To do it twice is the same as once, since a swap of rules has every unit follow again.
fn follow(facts: &mut Facts, rows: &mut Rows<'_>, out: &mut Outbox, child: UnitId, link: &mut Link) {
    let (Some(row), Some(parent)) = (facts.ids.row(child), facts.ids.row(link.parent)) else { return };
    let rules = facts.rules.clone();
    let kind = &rules.0.kinds[rows.bodies.kind[row].index()];
    let linked = || kind.pool_links.iter().filter_map(|&(id, mode)| Some((kind.pool(id)?, mode)));
    let value_of = |settler: &mut Settler<'_, '_>, row, pool: &Pool| {
        let mut unit = settler.actor(row);
        unit.kind().pool(pool.id).map(|pool| *pools::cells(&mut unit, pool).value)
    };
    // Own values are read before a linked maximum moves them, and written after, so that it does not clip them.
    let mut settler = Settler { facts, rows, out };
    if settler.actor(row).is_dead() {
        link.pools.clear();
    }
    for (pool, mode) in linked() {
        let value = value_of(&mut settler, row, pool).unwrap_or_default();
        match link.pools.iter_mut().find(|held| held.pool == pool.id) {
            Some(held) => (held.own, held.written) = (held.own_value(mode, value), value),
            None => link.pools.push(PoolLink { pool: pool.id, own: value, parent: 1.0, written: value }),
        }
    }
    inherit(facts, rows, out, row, Some(parent));
    let mut settler = Settler { facts, rows, out };
    if settler.actor(row).is_dead() {
        return link.pools.clear();
    }
    for (pool, mode) in linked() {
        let Some(held) = link.pools.iter_mut().find(|held| held.pool == pool.id) else { continue };
        let Some(theirs) = value_of(&mut settler, parent, pool) else {
            // A linked maximum may just have moved it.
            let value = value_of(&mut settler, row, pool).unwrap_or_default();
            (held.own, held.written) = (held.own_value(mode, value), value);
            continue;
        };
        let value = match mode {
            LinkMode::Add => held.own + theirs,
            LinkMode::Multiply => held.own * theirs,
            LinkMode::Override => theirs,
        };
        (held.parent, held.written) = (theirs, pools::set(&mut settler.actor(row), pool, value, UnitId::NONE));
    }
    if settler.actor(row).is_dead() {
        link.pools.clear();
    }
    if !kind.pool_links.is_empty() {
        settler.settle(row);
    }
}
