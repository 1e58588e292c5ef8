//! Brings one unit up to date: expires its buffs, settles its death or return, and finds the stat block that it now has.

use super::refit::fit_pools;
use super::reloads::fit_weapons;
use super::{Actor, buffs, conduct, pools, rates, schedule};
use crate::lanes::{Marks, pipelined, prefetch};
use crate::rules::Definition;
use crate::rules::tables::Kind;
use crate::state::events::{EventKinds, Notice, PresenceChange, Removal};
use crate::state::{
    Cause, Condition, DamageSource, Dealer, Dice, Facts, Outbox, Reads, Reload, Rows, StatKey, category, flag,
};
use crate::work::{Stopwatch, timed};
use std::sync::Arc;

/// Rows in the hands of someone who may also change what other units see.
pub(crate) struct Settler<'a, 'r> {
    pub facts: &'a Facts,
    pub rows: &'a mut Rows<'r>,
    pub out: &'a mut Outbox,
}

impl Outbox {
    pub fn resolve_new_blocks(&mut self, facts: &mut Facts, rows: &mut Rows<'_>) {
        while let Some(row) = self.unresolved.pop() {
            let key = Settler { facts, rows, out: self }.key(row as usize);
            let stat_block = facts.stat_blocks.find_or_resolve(&facts.rules.0, key);
            Settler { facts, rows, out: self }.adopt(row as usize, stat_block);
        }
    }
}

impl<'r> Settler<'_, 'r> {
    #[inline(always)]
    pub fn actor(&mut self, at: usize) -> Actor<'_, 'r> {
        Actor::new(self.facts, &self.rows.bodies, &mut self.rows.internals, self.out, at)
    }

    pub fn settle_due(&mut self, stopwatch: &mut Stopwatch, marks: &mut Marks) {
        let due = timed!(stopwatch, Expiry, {
            let due = schedule::due(&self.rows.internals, self.facts.now, marks);
            let Rows { bodies, internals } = &*self.rows;
            internals.prefetch(
                self.facts,
                bodies,
                due.iter().map(|&at| at as usize),
                Reads::BUFFS | Reads::POOLS | Reads::TIMERS | Reads::NUMBERS,
            );
            pipelined(
                self,
                due,
                |settler, &at| settler.prefetch_for(at as usize),
                |settler, &at| settler.expire(at as usize),
            );
            due
        });
        timed!(stopwatch, Modifiers, due.iter().for_each(|&at| self.refresh(at as usize)));
    }

    #[inline(always)]
    fn prefetch_for(&self, at: usize) {
        let Rows { bodies, internals } = &self.rows;
        prefetch(bodies.stat_block, at);
        prefetch(bodies.alive, at);
        prefetch(bodies.category, at);
        prefetch(bodies.ordinal, at);

        prefetch(internals.health, at);
        prefetch(internals.max_health, at);
        prefetch(internals.health_rate, at);
        prefetch(internals.flags, at);
        prefetch(internals.speed, at);
        prefetch(internals.order_kind, at);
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
        buffs::remove(&mut unit, Removal::Expired, |buff, _| buff.ends() <= now);
        match (unit.is_standing(), unit.is_dead()) {
            (true, false) => {}
            (true, true) => self.become_corpse(at),
            (false, false) => self.bring_to_life(at, PresenceChange::Revived),
            (false, true) => self.tend_corpse(at),
        }
        let me = &mut self.rows.internals;
        if me.summoned.one(at).and_then(|it| it.vanishes_at).is_some_and(|tick| tick <= self.facts.now) {
            self.out.corpses.push(self.rows.bodies.id[at]);
        }
        me.blink.set_one(at, None).into_iter().for_each(|to| self.jump(at, to));
    }

    /// A jump is no step, so that a renderer does not draw the unit on its way.
    fn jump(&mut self, at: usize, to: glam::Vec2) {
        let Rows { bodies, internals } = &mut *self.rows;
        ((bodies.x[at], bodies.y[at]), internals.step_x[at], internals.step_y[at]) = (to.into(), 0.0, 0.0);
        internals.flags[at] |= if internals.flags[at] & flag::HOSTED == 0 { 0 } else { flag::JUMPED };
        self.out.bodies_changed = true;
    }

    #[cold]
    fn become_corpse(&mut self, at: usize) {
        self.rows.bodies.alive[at] = false;
        let mut unit = self.actor(at);
        unit.me.died_at[at] = unit.facts.now;
        buffs::remove(&mut unit, Removal::CarrierGone, |_, def| !def.keep_on_death);
        for pool in &unit.kind().pools {
            pools::review_empty_pulses(&mut unit, pool);
        }
        unit.me.threat.clear(at);
        unit.set(flag::RETURNING, false);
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
            let level = respawn.health.filter(|_| pool.is_health()).unwrap_or(pool.start);
            let max = *pools::cells(&mut unit, pool).max;
            pools::start(&mut unit, pool, level.of(max));
        }
        unit.me.progress[at].iter_mut().for_each(|progress| progress.experience *= respawn.experience_kept);
        if let Some(buff) = respawn.buff {
            let delivery =
                Cause::new(Dealer::NOBODY, DamageSource::Environment, Dice(0), unit.position()).delivery(unit.row(), 0);
            let duration = unit.tables.buffs[buff.index()].duration;
            buffs::apply(&mut unit, buff, duration, false, &delivery);
        }
        if !respawn.in_place {
            self.jump(at, self.rows.bodies.home[at]);
        }
        self.bring_to_life(at, PresenceChange::Respawned);
    }

    pub(crate) fn bring_to_life(&mut self, at: usize, change: PresenceChange) {
        self.rows.bodies.alive[at] = true;
        self.rows.bodies.combat_ends[at].set(0);
        let mut unit = self.actor(at);
        (unit.me.reload[at], unit.me.ready[at], unit.me.died_at[at]) = (Reload::default(), 0, 0);
        unit.me.other_reloads[at].fill(Reload::default());

        for pool in &unit.kind().pools {
            let value = *pools::cells(&mut unit, pool).value;
            pools::time_empty_pulses(&mut unit, pool, value);
        }
        unit.set(flag::LOOK | flag::AURAS_DUE, true);
        unit.go_stale();
        unit.report_presence(change);
    }

    pub fn set_withdrawn(&mut self, at: usize, withdrawn: bool) {
        if std::mem::replace(&mut self.rows.bodies.withdrawn[at], withdrawn) != withdrawn {
            let mut unit = self.actor(at);

            unit.set(flag::AURAS_DUE, true);
            unit.go_stale();
            unit.report_presence(if withdrawn { PresenceChange::Withdrawn } else { PresenceChange::Deployed });
        }
    }

    /// The condition that it is in now, but for what it inherits.
    #[inline(always)]
    fn condition(&self, at: usize) -> Condition {
        let (tables, me) = (&self.facts.rules.0, &self.rows.internals);
        let level = me.progress.one(at).and_then(|progress| progress.level);
        Condition::of(&me.buffs[at], level, me.flags[at] & flag::RETURNING != 0, tables, &self.facts.stat_blocks)
    }

    pub fn key(&self, at: usize) -> StatKey {
        let held = self.facts.stat_blocks.get(self.rows.bodies.stat_block[at]).key();
        StatKey {
            loadout: held.loadout.clone(),
            condition: Condition { inherited: held.condition.inherited.clone(), ..self.condition(at) },
        }
    }

    /// The one that it should have now, if any unit has had that.
    #[inline(always)]
    pub fn find_stat_block(&self, at: usize) -> Option<u32> {
        self.facts.stat_blocks.find(self.rows.bodies.stat_block[at], &self.condition(at))
    }

    /// Looks the unit's stat block up again if its buffs have changed, and sets its next visit.
    #[inline(always)]
    fn refresh(&mut self, at: usize) {
        if self.rows.internals.flags[at] & flag::STALE == 0 {
            return self.reschedule(at);
        }
        match self.find_stat_block(at) {
            Some(stat_block) => self.adopt(at, stat_block),
            None => self.out.unresolved.push((self.rows.bodies.first + at) as u32),
        }
    }

    #[inline(always)]
    fn reschedule(&mut self, at: usize) {
        let mut unit = self.actor(at);
        schedule::all(&mut unit);
        rates::set_rates(&mut unit);
        if !unit.is_standing() {
            let ends = corpse_ends(unit.kind(), unit.me.died_at[at]);
            ends.into_iter().for_each(|tick| unit.wake_by(tick.max(unit.facts.now + 1)));
        }
    }

    /// Moves a unit to a stat block, and brings all that follows from its stat block and its order up to date.
    pub fn adopt(&mut self, at: usize, id: u32) {
        let (facts, old_id) = (self.facts, self.rows.bodies.stat_block[at]);
        let (old, new) = (facts.stat_blocks.get(old_id), facts.stat_blocks.get(id));
        let newborn = old_id == crate::state::StatBlocks::NOBODY;
        let reshaped = old.tags != new.tags || old.kind != new.kind || old.radius != new.radius;
        if newborn || old.kind != new.kind || old.faction != new.faction {
            self.take_body(at, id);
        }
        self.rows.bodies.stat_block[at] = id;

        let mut unit = self.actor(at);
        unit.set(flag::STALE, false);
        if old_id != id {
            fit_pools(&mut unit, (!newborn).then_some(old));
            let same_repertoire = Arc::ptr_eq(&old.repertoire, &new.repertoire);
            if !same_repertoire && old.weapons != new.weapons
                || old.faction != new.faction
                || old.detects != new.detects
            {
                fit_weapons(&mut unit, old);
            }
            if !same_repertoire && old.auras != new.auras {
                unit.set(flag::AURAS_DUE, true);
            }
            if unit.reports(EventKinds::STAT_CHANGES) && !newborn {
                let unit_ref = unit.unit_ref();
                unit.out.events.stat_changes.push(Notice { unit: unit_ref });
            }
        }
        self.take_conduct(at, reshaped && !newborn);
        self.reschedule(at);
    }

    #[inline(always)]
    pub(super) fn take_body(&mut self, at: usize, id: u32) {
        let (bodies, block) = (&mut self.rows.bodies, self.facts.stat_blocks.get(id));
        (bodies.stat_block[at], bodies.kind[at], bodies.faction[at], bodies.radius[at]) =
            (id, block.kind, block.faction, block.radius);
    }

    /// Works out its flags, and its category. It is `reshaped` if attackers must check it again for what that does not show.
    #[inline(always)]
    pub(super) fn take_conduct(&mut self, at: usize, reshaped: bool) {
        let mut unit = self.actor(at);
        let own_category = unit.stat_block.category;
        if unit.stat_block.auras.is_empty() {
            unit.set(flag::AURAS_DUE, false);
        }
        // A cast that this ends asks for the very flags that are being derived.
        let stale = unit.has(flag::STALE);
        conduct::derive_flags(&mut unit);
        unit.set(flag::STALE, stale);

        let pinned = if unit.has(flag::PUSHED) { 0 } else { category::PINNED };
        let (standing, held) = (unit.is_standing() && !unit.is_withdrawn(), &mut self.rows.bodies.category[at]);
        let revision = (*held & category::REVISION).wrapping_add(if reshaped { category::NEXT_REVISION } else { 0 });
        // Once the count has come full circle, an attacker could take it for unchanged.
        self.out.recheck_targets |= reshaped && revision == 0;
        let category = if standing { own_category | pinned | revision } else { 0 };
        // A corpse has no category here, but may be in an index of its own.
        self.out.bodies_changed |= std::mem::replace(held, category) != category || !standing;
    }
}

/// The tick on which a corpse respawns or is cleared away.
fn corpse_ends(kind: &Kind, died_at: u32) -> Option<u32> {
    kind.respawn.map(|respawn| respawn.ticks).or(kind.corpse_ticks).map(|ticks| died_at + ticks)
}
