//! Ends a tick: moves everyone, then expires buffs, settles deaths and returns, and resolves the
//! stats that changed. Between ticks, a unit is therefore always up to date.

use super::engine::Worker;
use super::unit::{fit_pools, fit_weapons};
use super::{Actor, Engine, Hooks, Outbox, movement, upkeep};
use crate::lanes::{Marks, pipelined, warm};
use crate::rules::tables::Kind;
use crate::rules::{Definition, PoolId};
use crate::state::events::{EventKinds, Notice, Presence, PresenceChange, Removal};
use crate::state::{
    Cause, Condition, DamageSource, Dealer, Dice, Facts, Reload, Rows, SheetKey, Split, State, category, column, flag,
};
use crate::work::{Stopwatch, share, timed, zone};

/// Rows in the hands of someone who may also change what other units see.
pub(crate) struct Settler<'a, 'r> {
    pub facts: &'a Facts,
    pub rows: &'a mut Rows<'r>,
    pub out: &'a mut Outbox,
}

impl Engine {
    pub(super) fn settle(&mut self, state: &mut State) {
        zone!("Settle");
        share(
            &mut self.workers[..self.active],
            state.units.borrow().rows().chunks(self.chunk_rows),
            |worker, mut rows| {
                zone!("Settle chunk");
                let Worker { stopwatch, out, scratch } = worker;
                out.bodies_changed |= timed!(stopwatch, Movement, movement::advance(&mut rows, &state.facts));
                Settler { facts: &state.facts, rows: &mut rows, out }.visit_due(stopwatch, &mut scratch.marks);
            },
        );
        self.finish_settling(state);
        self.follow_parents(state);
    }

    /// Delivers a command's mail, and settles the units that it has reached or that have `acted`, then their
    /// descendants. To settle whole chunks would settle a unit sooner or later by how rows are shared out.
    pub fn deliver_and_settle(&mut self, state: &mut State, acted: &[usize], hooks: Option<&mut (dyn Hooks + '_)>) {
        self.receivers = Some(acted.iter().map(|&row| row as u32).collect());
        self.resolve(state, hooks);
        let mut reached = self.receivers.take().unwrap_or_default();
        reached.sort_unstable();
        reached.dedup();
        let mut columns = state.units.borrow();
        let mut settler = Settler { facts: &state.facts, rows: &mut columns.rows(), out: &mut self.workers[0].out };
        reached.iter().for_each(|&row| settler.settle(row as usize));
        let parents = reached.iter().filter(|_| !state.links.of_child.is_empty());
        let parents: Vec<_> = parents.map(|&row| settler.rows.bodies.id[row as usize]).collect();
        drop(columns);
        self.finish_settling(state);
        self.follow_changed(state, &parents);
    }

    /// Resolves the sheets that no unit had before, which cannot be shared out. Which those are is no part of the
    /// state, so their events are collected together with the others.
    pub fn finish_settling(&mut self, state: &mut State) {
        for Worker { stopwatch, out, .. } in self.workers.iter_mut().filter(|worker| !worker.out.sheetless.is_empty()) {
            timed!(stopwatch, Modifiers, out.resolve_sheetless(&mut state.facts, &mut state.units.borrow().rows()));
        }
        self.collect_events(&state.facts);
        self.indexed &=
            !self.workers.iter_mut().fold(false, |any, worker| any | std::mem::take(&mut worker.out.bodies_changed));
        state.doubt_targets |=
            self.workers.iter_mut().fold(false, |any, worker| any | std::mem::take(&mut worker.out.doubt_targets));
    }

    /// Frees the sheets that nothing names. No mail may be waiting, since letters name sheets too.
    pub(super) fn collect_sheets(&mut self, state: &mut State) {
        if state.facts.sheets.wants_collecting(state.units.len()) {
            let (sheets, buffs) = (state.units.read::<column::Sheet>(), state.units.read::<column::ActiveBuffs>());
            let of_buffs = buffs.iter().flat_map(|buffs| buffs.iter()).map(|buff| buff.dealer.sheet);
            let of_shots = state.shots.iter().flat_map(|page| &page.shots).map(|shot| shot.dealer.sheet);
            state.facts.sheets.collect(
                sheets
                    .iter()
                    .copied()
                    .chain(of_buffs)
                    .chain(of_shots)
                    .chain(state.zones.iter().map(|zone| zone.cause.dealer.sheet)),
            );
        }
    }
}

impl Outbox {
    pub fn resolve_sheetless(&mut self, facts: &mut Facts, rows: &mut Rows<'_>) {
        while let Some(row) = self.sheetless.pop() {
            let key = Settler { facts, rows, out: self }.key(row as usize);
            let sheet = facts.sheets.find_or_resolve(&facts.rules.0, key);
            Settler { facts, rows, out: self }.adopt(row as usize, sheet);
        }
    }
}

impl<'r> Settler<'_, 'r> {
    #[inline(always)]
    pub fn actor(&mut self, at: usize) -> Actor<'_, 'r> {
        Actor::new(self.facts, &self.rows.bodies, &mut self.rows.selves, self.out, at)
    }

    fn visit_due(&mut self, stopwatch: &mut Stopwatch, marks: &mut Marks) {
        let due = timed!(stopwatch, Expiry, {
            let due = upkeep::due(&self.rows.selves, self.facts.now, marks);
            self.rows.selves.warm_timers(&self.facts.rules.0, due.iter().map(|&at| at as usize));
            pipelined(
                self,
                due,
                |settler, &at| settler.warm_up(at as usize),
                |settler, &at| settler.expire(at as usize),
            );
            due
        });
        timed!(stopwatch, Modifiers, due.iter().for_each(|&at| self.refresh(at as usize)));
    }

    #[inline(always)]
    fn warm_up(&self, at: usize) {
        let Rows { bodies, selves } = &self.rows;
        warm(bodies.sheet, at);
        warm(bodies.alive, at);
        warm(bodies.category, at);
        warm(selves.buffs, at);
        warm(selves.health, at);
        warm(selves.max_health, at);
        warm(selves.health_rate, at);
        warm(selves.flags, at);
        warm(selves.speed, at);
        warm(selves.duty, at);
    }

    /// Brings one unit up to date after a command.
    pub fn settle(&mut self, at: usize) {
        self.expire(at);
        self.refresh(at);
    }

    #[inline(always)]
    fn expire(&mut self, at: usize) {
        let mut unit = self.actor(at);
        let now = unit.now();
        unit.remove_buffs(Removal::Expired, |buff, _| buff.ends() <= now);
        match (unit.is_standing(), unit.is_dead()) {
            (true, false) => {}
            (true, true) => self.bury(at),
            (false, false) => self.raise(at, PresenceChange::Revived),
            (false, true) => self.tend_corpse(at),
        }
        if self.rows.selves.flags[at] & flag::HAS_EXTRAS != 0 {
            self.settle_extras(at);
        }
    }

    fn settle_extras(&mut self, at: usize) {
        let Some(extras) = &mut self.rows.selves.extras[at] else { return };
        if extras.vanishes_at.is_some_and(|tick| tick <= self.facts.now) {
            self.out.corpses.push(self.rows.bodies.id[at]);
        }
        extras.blink.take().into_iter().for_each(|to| self.jump(at, to));
    }

    /// A jump is no step, so that a renderer does not draw the unit on its way.
    fn jump(&mut self, at: usize, to: glam::Vec2) {
        let Rows { bodies, selves } = &mut *self.rows;
        ((bodies.x[at], bodies.y[at]), selves.step_x[at], selves.step_y[at]) = (to.into(), 0.0, 0.0);
        selves.flags[at] |= if selves.flags[at] & flag::HOSTED == 0 { 0 } else { flag::JUMPED };
        self.out.bodies_changed = true;
    }

    #[cold]
    fn bury(&mut self, at: usize) {
        self.rows.bodies.alive[at] = false;
        let mut unit = self.actor(at);
        unit.me.died_at[at] = unit.facts.now;
        unit.remove_buffs(Removal::CarrierGone, |_, def| !def.keep_on_death);
        if let Some(extras) = &mut unit.me.extras[at] {
            extras.threat.clear();
            extras.returning = false;
        }
        unit.go_stale();
    }

    #[cold]
    fn tend_corpse(&mut self, at: usize) {
        let mut unit = self.actor(at);
        let (kind, id) = (unit.kind(), unit.id());
        if corpse_ends(kind, unit.me.died_at[at]).is_none_or(|tick| tick > unit.facts.now) {
            return;
        }
        let Some(respawn) = kind.respawn else { return self.out.corpses.push(id) };
        for pool in &kind.pools {
            let level = respawn.health.filter(|_| pool.id == PoolId::HEALTH).unwrap_or(pool.start);
            let max = *unit.cells(pool).max;
            unit.start_pool(pool, level.of(max));
        }
        unit.me.extras[at].iter_mut().for_each(|extras| extras.experience *= respawn.experience_kept);
        if let Some(buff) = respawn.buff {
            let delivery =
                Cause::new(Dealer::NOBODY, DamageSource::Environment, Dice(0), unit.position()).delivery(unit.row(), 0);
            unit.apply_buff(buff, unit.tables.buffs[buff.index()].duration, false, &delivery);
        }
        if !respawn.in_place {
            self.jump(at, self.rows.bodies.home[at]);
        }
        self.raise(at, PresenceChange::Respawned);
    }

    pub(super) fn raise(&mut self, at: usize, change: PresenceChange) {
        self.rows.bodies.alive[at] = true;
        self.rows.bodies.calm_at[at].set(0);
        let mut unit = self.actor(at);
        (unit.me.reload[at], unit.me.ready[at], unit.me.died_at[at]) = (Reload::default(), 0, 0);
        unit.me.other_reloads[at].fill(Reload::default());
        // Pulses that fell due while it lay dead are not owed.
        for pool in &unit.kind().pools {
            let value = *unit.cells(pool).value;
            unit.time_empty_pulses(pool, value);
        }
        unit.set(flag::LOOK | flag::FRESH, true);
        unit.go_stale();
        unit.report_presence(change);
    }

    pub fn set_withdrawn(&mut self, at: usize, withdrawn: bool) {
        if std::mem::replace(&mut self.rows.bodies.withdrawn[at], withdrawn) != withdrawn {
            let mut unit = self.actor(at);
            unit.set(flag::AWAY, withdrawn);
            unit.set(flag::FRESH, true);
            unit.go_stale();
            unit.report_presence(if withdrawn { PresenceChange::Withdrawn } else { PresenceChange::Deployed });
        }
    }

    /// What the unit's sheet was resolved from, and the condition that it is in now.
    #[inline(always)]
    fn condition(&self, at: usize) -> (&SheetKey, Condition) {
        let (sheets, me) = (&self.facts.sheets, &self.rows.selves);
        let (held, extras) = (
            &sheets.get(self.rows.bodies.sheet[at]).key,
            (me.flags[at] & flag::HAS_EXTRAS != 0).then(|| me.extras[at].as_deref()),
        );
        (held, held.condition.updated(&me.buffs[at], extras.flatten(), &self.facts.rules.0, sheets))
    }

    pub fn key(&self, at: usize) -> SheetKey {
        let (held, condition) = self.condition(at);
        SheetKey { loadout: held.loadout.clone(), condition }
    }

    /// Looks the unit's sheet up again if its buffs have changed, and sets its next visit.
    #[inline(always)]
    fn refresh(&mut self, at: usize) {
        if self.rows.selves.flags[at] & flag::STALE == 0 {
            return self.reschedule(at);
        }
        let (held, condition) = self.condition(at);
        match self.facts.sheets.find(&held.loadout, &condition) {
            Some(sheet) => self.adopt(at, sheet),
            None => self.out.sheetless.push((self.rows.bodies.first + at) as u32),
        }
    }

    #[inline(always)]
    fn reschedule(&mut self, at: usize) {
        let mut unit = self.actor(at);
        unit.schedule();
        unit.set_rates();
        if !unit.is_standing() {
            let ends = corpse_ends(unit.kind(), unit.me.died_at[at]);
            ends.into_iter().for_each(|tick| unit.wake_by(tick.max(unit.facts.now + 1)));
        }
    }

    /// Moves a unit to a sheet, and brings all that follows from its sheet and its order up to date.
    pub fn adopt(&mut self, at: usize, id: u32) {
        let (facts, bodies) = (self.facts, &mut self.rows.bodies);
        let old_id = std::mem::replace(&mut bodies.sheet[at], id);
        let (old, new) = (facts.sheets.get(old_id), facts.sheets.get(id));
        let newborn = old_id == crate::state::Sheets::NOBODY;
        let reshaped = old.tags != new.tags || old.kind != new.kind || old.radius != new.radius;
        if newborn || old.kind != new.kind || old.faction != new.faction {
            (bodies.kind[at], bodies.faction[at], bodies.radius[at]) = (new.kind, new.faction, new.radius);
        }

        let mut unit = self.actor(at);
        unit.set(flag::STALE, false);
        if old_id != id {
            fit_pools(&mut unit, (!newborn).then_some(old));
            if old.weapons != new.weapons || old.faction != new.faction || old.detects != new.detects {
                fit_weapons(&mut unit, old);
            }
            if old.auras != new.auras {
                unit.set(flag::FRESH, true);
            }
            if unit.reports(EventKinds::STAT_CHANGES) && !newborn {
                let unit_ref = unit.unit_ref();
                unit.out.events.stat_changes.push(Notice { unit: unit_ref });
            }
        }
        // A cast that this ends asks for the very flags that are being derived.
        let stale = unit.has(flag::STALE);
        unit.derive_flags();
        unit.set(flag::STALE, stale);

        let pinned = if unit.has(flag::PUSHED) { 0 } else { category::PINNED };
        let (standing, held) = (unit.is_standing() && !unit.has(flag::AWAY), &mut self.rows.bodies.category[at]);
        let revision =
            (*held & category::REVISION).wrapping_add(if reshaped && !newborn { category::NEXT_REVISION } else { 0 });
        // Once the count has come full circle, an attacker could take it for unchanged.
        self.out.doubt_targets |= reshaped && !newborn && revision == 0;
        let category = if standing { new.category | pinned | revision } else { 0 };
        // A corpse has no category here, but may be in an index of its own.
        self.out.bodies_changed |= std::mem::replace(held, category) != category || !standing;
        self.reschedule(at);
    }
}

impl Actor<'_, '_> {
    pub(super) fn report_presence(&mut self, change: PresenceChange) {
        if self.reports(EventKinds::PRESENCE) {
            let event = Presence { unit: self.unit_ref(), change, position: self.position() };
            self.out.events.presence.push(event);
        }
    }
}

/// The tick on which a corpse respawns or is cleared away.
fn corpse_ends(kind: &Kind, died_at: u32) -> Option<u32> {
    kind.respawn.map(|respawn| respawn.ticks).or(kind.corpse_ticks).map(|ticks| died_at + ticks)
}
