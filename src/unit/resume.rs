//! Makes a loaded unit whole: works out all that a save leaves out, under rules that may have changed since.

use super::reloads::fit_weapons;
use super::{Actor, Settler, pools, refit, reloads, targets};
use crate::rules::{Definition, PoolId, Time};
use crate::state::{Facts, StatBlocks, flag};

/// What the units of a stat block had under the rules that they were saved with.
#[derive(Clone, Default)]
pub(crate) struct Former {
    /// One bit each.
    pub pools: u64,
    /// Each slot's place in today's table of weapons, or none that there is.
    pub weapons: Vec<u32>,
    /// The same block under the upgrades that their faction has by these rules, if that is another.
    pub successor: Option<u32>,
}

/// A buff that was refreshed as it ran out may owe the pulses of the last tick. No battle owes older ones, and one
/// that claimed to could owe billions.
pub(crate) fn still_to_come(pulse: Time, ends: Time, facts: &Facts) -> Time {
    if pulse < Time::at(facts.now.saturating_sub(1)).min(ends + Time(1)) { Time::at(facts.now + 1) } else { pulse }
}

impl Settler<'_, '_> {
    /// Puts its lists in the order of today's ids, and sets the flags that follow from them.
    pub fn tidy_loaded(&mut self, at: usize, former: &Former) {
        former.successor.into_iter().for_each(|id| self.rows.bodies.stat_block[at] = id);
        let (facts, tables, me) = (self.facts, &*self.facts.rules.0, &mut self.rows.internals);
        me.flags[at] |= flag::turn(self.rows.bodies.ordinal[at], tables);
        if !me.buffs[at].is_sorted_by_key(|buff| buff.id) {
            me.buffs[at].sort_by_key(|buff| buff.id);
        }
        for buff in &mut me.buffs[at] {
            buff.set_next_pulse(tables.buffs[buff.id.index()].pulse.map_or(
                Time::NEVER,
                |pulse| match buff.next_pulse() {
                    Time::NEVER => Time::at(facts.now) + pulse.every,
                    time => still_to_come(time, buff.ends(), facts),
                },
            ));
        }
        for cast in &mut me.cast[at] {
            cast.next_pulse = cast.next_pulse.map(|pulse| still_to_come(pulse, cast.until, facts));
            me.flags[at] |= flag::CASTING;
        }
        if !me.pool_states[at].is_empty() {
            me.pool_states[at].sort_by_key(|state| state.pool.number());
            me.flags[at] |= flag::HAS_POOL_STATES;
        }
    }

    /// With the `same_rules` as it was saved under, nothing is decided anew.
    pub fn resume(&mut self, at: usize, stat_block: u32, former: &Former, same_rules: bool) {
        let me = &self.rows.internals;
        let (flags, target, speed) = (me.flags[at] & flag::REMEMBERED, me.target[at], me.speed[at]);
        self.take_body(at, stat_block);
        let mut unit = self.actor(at);
        resume_pools(&mut unit, former, same_rules);
        if !same_rules {
            follow_weapons(&mut unit, &former.weapons);
        }
        let nobody = unit.facts.stat_blocks.get(StatBlocks::NOBODY);
        fit_weapons(&mut unit, nobody);
        self.take_conduct(at, false);

        // Taking up a stat block makes a unit think again, which the saved one did not do. Other rules may have taken
        // away its weapons, though, or its will to use them.
        let mut unit = self.actor(at);
        let fights_on = same_rules || unit.has(flag::SEEKS | flag::HAS_TARGET);
        match target.some().filter(|_| fights_on) {
            None => targets::drop_target(&mut unit),
            Some(target) => targets::bind_to(&mut unit, target),
        }
        unit.set(flag::REMEMBERED, false);
        unit.set(if unit.stat_block.auras.is_empty() { flags & !flag::AURAS_DUE } else { flags }, true);
        // It may not have noticed yet that its pace should change. A speed that is none of its paces is of other rules.
        let (kind, halt) = (unit.kind(), unit.has(flag::ATTACKS_GROUND).then_some(0.0));
        let paces = [Some(1.0), kind.leash.map(|leash| leash.speed), kind.roam.map(|roam| roam.speed), halt];
        if paces.into_iter().flatten().any(|pace| unit.stat_block.speed * pace == speed) {
            unit.me.speed[at] = speed;
        }
        self.settle(at);
    }
}

/// A pool that it did not have starts, and one that it has no more is dropped.
fn resume_pools(unit: &mut Actor<'_, '_>, former: &Former, same_rules: bool) {
    let (at, kind, extra) = (unit.at, unit.kind(), &unit.tables.extra_pools);
    let had_health = unit.me.max_health[at] > 0.0 || unit.me.health[at] > 0.0 || !unit.is_standing();
    let had = |pool: PoolId| if pool == PoolId::HEALTH { had_health } else { former.pools >> pool.index() & 1 == 1 };
    if !unit.stat_block.mortal {
        (unit.me.health[at], unit.me.max_health[at]) = (0.0, 0.0);
    }
    for (slot, _) in extra.iter().enumerate().filter(|(_, pool)| kind.pool(**pool).is_none()) {
        (unit.me.pool_value[at * extra.len() + slot], unit.me.pool_max[at * extra.len() + slot]) = (0.0, 0.0);
    }
    if unit.has(flag::HAS_POOL_STATES) {
        let mut last = None;
        unit.me
            .pool_states
            .retain(at, |state| kind.pool(state.pool).is_some() && last.replace(state.pool) != Some(state.pool));
    }
    for pool in &kind.pools {
        let max = unit.stat_block.max_of(unit.tables, pool);
        let old_max = std::mem::replace(pools::cells(unit, pool).max, max);
        if !had(pool.id) {
            pools::start(unit, pool, pool.start.of(max));
            continue;
        }
        let saved = pools::state_of(unit, pool.id).next_pulse;
        let next_pulse = if saved == Time::NEVER { saved } else { still_to_come(saved, Time::NEVER, unit.facts) };
        if next_pulse != saved {
            pools::edit_state(unit, pool.id, |state| state.next_pulse = next_pulse);
        }
        let value = *pools::cells(unit, pool).value;
        refit::resume_pool(unit, pool, value, old_max);
    }
    if !same_rules || unit.is_dead() {
        kind.pools.iter().for_each(|pool| pools::review_empty_pulses(unit, pool));
    }
}

/// Each reload goes with its weapon, if that has another slot now.
fn follow_weapons(unit: &mut Actor<'_, '_>, former: &[u32]) {
    let weapons = &unit.stat_block.weapons;
    let moved = |slot: usize| former.get(slot) != Some(&weapons[slot].weapon);
    if !(0..weapons.len()).any(moved) {
        return;
    }
    let old: Vec<_> =
        [unit.me.reload[unit.at]].into_iter().chain(unit.me.other_reloads[unit.at].iter().copied()).collect();
    reloads::make_room(unit);
    for slot in (0..weapons.len()).filter(|&slot| moved(slot)) {
        if let Some(&reload) = former.iter().position(|&it| it == weapons[slot].weapon).and_then(|from| old.get(from)) {
            *reloads::of_weapon(unit, slot) = reload;
        }
    }
}
