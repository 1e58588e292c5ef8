//! Builds a battle from an image, working out afresh all that follows from the rules.

use super::image::{Image, StatBlockRecord, UnitRecord, WholeRecord};
use super::vetting::vet;
use super::{Dictionary, LoadError, Translate};
use crate::battle::Battle;
use crate::engine::{Engine, Scope};
use crate::rules::{Definition, PoolId, Rules, Time};
use crate::state::events::EventKinds;
use crate::state::{
    ActiveBuff, Dealer, Facts, Flight, Ids, Loadout, NO_ROW, Outbox, Rows, StatBlocks, StatKey, State, flag,
};
use crate::unit::{Actor, Settler, pools, refit, targets};
use hashbrown::HashMap;
use std::sync::Arc;

impl Battle {
    /// With the `same_rules` as the image was made under, nothing is decided anew.
    pub(crate) fn become_image(
        &mut self,
        mut image: Image,
        dictionary: &Dictionary,
        rules: Rules,
        same_rules: bool,
    ) -> Result<(), LoadError> {
        image.translate(dictionary)?;
        image.units.iter_mut().for_each(|unit| unit.buffs.sort_by_key(|buff| buff.id));
        vet(&image)?;
        let subscribed = self.state.facts.subscribed;
        let (mut state, mut engine) = (blank(&image, rules, subscribed)?, Engine::new(false, None));
        let stat_blocks = resolve_sheets(&mut state, std::mem::take(&mut image.stat_blocks))?;
        let stat_block =
            |number| stat_blocks.get(&number).copied().ok_or(LoadError::invalid("it names a stat_block that it lacks"));
        let dealer =
            |dealer: &mut Dealer| stat_block(dealer.stat_block).map(|stat_block| dealer.stat_block = stat_block);

        for mut record in image.shots {
            dealer(&mut record.shot.dealer)?;
            let chased = if record.homing { 0 } else { NO_ROW };
            state.shots[0]
                .push(record.shot, Flight { position: record.position, aim: record.aim, step: record.step, chased });
        }
        for mut zone in image.zones {
            dealer(&mut zone.cause.dealer)?;
            zone.next_pulse = still_to_come(zone.next_pulse, zone.ends, &state.facts);
            state.zones.push(zone);
        }
        for unit in &mut image.units {
            unit.stat_block = Some(stat_block(unit.stat_block)?)
                .filter(|&it| it != StatBlocks::NOBODY)
                .ok_or(LoadError::invalid("a unit has no kind"))?;
            unit.buffs.iter_mut().try_for_each(|buff| dealer(&mut buff.dealer))?;
            if let Some(link) = unit.link.take() {
                state.facts.ids.row(link.parent).ok_or(LoadError::invalid("a unit's parent is missing"))?;
                state.links.link(unit.id, link.parent).pools = link.pools;
            }
        }
        if state.links.has_circle() {
            return Err(LoadError::invalid("a unit is its own ancestor"));
        }

        state.units.set_len(image.units.len(), 1);
        let mut columns = state.units.borrow();
        let rows = &mut columns.rows();
        for (row, record) in image.units.into_iter().enumerate() {
            seat(&mut state.facts, rows, &mut engine.workers[0].out, row, record, same_rules);
        }
        drop(columns);
        state.tally = image.whole.tally;
        engine.open_budget(&state, false);
        engine.settle(&mut state, if same_rules { Scope::Reached } else { Scope::Links }, None);

        self.state = state;
        self.engine.indexed = false;
        self.engine.published.replace(&image.published, subscribed);
        self.engine.pending.replace(&image.pending, subscribed);
        self.engine.pending.extend(&engine.pending, subscribed);
        Ok(())
    }
}

/// A state with everything but units, shots and zones.
fn blank(image: &Image, rules: Rules, subscribed: EventKinds) -> Result<State, LoadError> {
    let WholeRecord { tick, seed, commands, hosts_new_units, slots, .. } = image.whole;
    // Targets and shots look their rows up on the next tick.
    let mut state = State { commands, hosts_new_units, rows_moved: true, ..State::new(rules, seed, subscribed) };
    let (facts, whole) = (&mut state.facts, &image.whole);
    facts.set_tick(tick);
    facts.ids = Ids::assemble(image.units.iter().map(|unit| unit.id), &whole.vacancies, slots)
        .ok_or(LoadError::invalid("its unit ids contradict each other"))?;
    whole.spawned.iter().for_each(|&(faction, count)| state.spawned[faction.index()] = count);
    whole.relations.iter().filter(|(a, b, _)| a != b).for_each(|&(a, b, relation)| facts.relations.set(a, b, relation));
    whole.upgrades.iter().for_each(|&(faction, upgrade, level)| facts.stat_blocks.set_upgrade(faction, upgrade, level));
    whole.sight.iter().for_each(|(faction, mask)| facts.sight[faction.index()] = Some(mask.clone()));
    Ok(state)
}

/// Returns the state's id for each number in the image.
fn resolve_sheets(
    state: &mut State,
    records: impl IntoIterator<Item = (u32, StatBlockRecord)>,
) -> Result<HashMap<u32, u32>, LoadError> {
    let (mut ids, mut loadouts) = (HashMap::new(), HashMap::<u64, Arc<Loadout>>::new());
    for (number, StatBlockRecord { mut loadout, mut condition, mut upgrades }) in records {
        for (_, source) in &mut loadout.sources {
            *source = state.checked_source((**source).clone()).map_err(LoadError::invalid)?;
        }
        condition.buffs.sort_unstable();
        upgrades.sort_unstable();
        // Equal loadouts that are one are quicker to compare.
        let loadout = loadout.seal();
        let shared = loadouts.entry(loadout.digest()).or_insert_with(|| loadout.clone());
        let key = StatKey { loadout: if *shared == loadout { shared.clone() } else { loadout }, condition };
        ids.insert(number, state.facts.stat_blocks.recall(&state.facts.rules.0, upgrades.into(), key));
    }
    ids.insert(StatBlocks::NOBODY, StatBlocks::NOBODY);
    Ok(ids)
}

/// A buff that was refreshed as it ran out may owe the pulses of the last tick. No battle owes older ones, and one
/// that claimed to could owe billions.
fn still_to_come(pulse: Time, ends: Time, facts: &Facts) -> Time {
    if pulse < Time::at(facts.now.saturating_sub(1)).min(ends + Time(1)) { Time::at(facts.now + 1) } else { pulse }
}

fn seat(facts: &mut Facts, rows: &mut Rows<'_>, out: &mut Outbox, row: usize, mut unit: UnitRecord, same_rules: bool) {
    let (Rows { bodies, internals: me }, tables, now) = (&mut *rows, &*facts.rules.0, Time::at(facts.now));
    (bodies.id[row], bodies.user_data[row], bodies.ordinal[row]) = (unit.id, unit.user_data, unit.ordinal);
    ((bodies.x[row], bodies.y[row]), bodies.home[row]) = (unit.position.into(), unit.home);
    (bodies.alive[row], bodies.withdrawn[row]) = (unit.alive, unit.flags & flag::WITHDRAWN != 0);
    bodies.combat_ends[row].set(unit.combat_ends);
    (me.facing_x[row], me.facing_y[row]) = unit.facing.into();
    (me.step_x[row], me.step_y[row]) = unit.step.into();
    ((me.goal_x[row], me.goal_y[row]), me.order_kind[row], me.died_at[row]) =
        (unit.goal.into(), unit.order_kind, unit.died_at);
    me.queued[row].extend_from_slice(&unit.queued);
    me.reload[row] = unit.reloads[0];
    me.other_reloads[row].extend_from_slice(&unit.reloads[1..]);
    me.flags[row] =
        flag::turn(unit.ordinal, tables) | unit.flags | (u32::from(unit.extras.is_some()) * flag::HAS_EXTRAS);
    facts.hosted += usize::from(unit.flags & flag::HOSTED != 0);

    for buff in &unit.buffs {
        let next_pulse = tables.buffs[buff.id.index()].pulse.map_or(Time::NEVER, |pulse| match buff.next_pulse {
            Time::NEVER => now + pulse.every,
            time => still_to_come(time, buff.ends, facts),
        });
        let mut active = ActiveBuff::new(buff.id, buff.stacks, buff.ends, next_pulse, buff.dealer, buff.provenance);
        active.charge = buff.charge;
        me.buffs[row].push(active);
    }
    me.extras[row] = unit.extras.take();
    if let Some(cast) = me.extras[row].as_mut().and_then(|extras| extras.cast.as_mut()) {
        cast.next_pulse = cast.next_pulse.map(|pulse| still_to_come(pulse, cast.until, facts));
    }

    let held = &facts.stat_blocks.get(unit.stat_block).key;
    let condition = held.condition.updated(&me.buffs[row], me.extras[row].as_deref(), tables, &facts.stat_blocks);
    let stat_block = facts.stat_blocks.find(&held.loadout, &condition).ok_or_else(|| held.loadout.clone());
    let stat_block =
        stat_block.unwrap_or_else(|loadout| facts.stat_blocks.find_or_resolve(tables, StatKey { loadout, condition }));
    let mut settler = Settler { facts, rows, out };
    settler.adopt(row, stat_block);
    let mut actor = settler.actor(row);
    resume_pools(&mut actor, &unit, same_rules);
    resume_mind(&mut actor, &unit, same_rules);
    settler.settle(row);
}

/// A pool that the record lacks stays as it starts, and one that the kind lacks is passed over.
fn resume_pools(actor: &mut Actor<'_, '_>, unit: &UnitRecord, same_rules: bool) {
    let health = (unit.max_health > 0.0 || unit.health > 0.0 || !unit.alive).then_some((
        PoolId::HEALTH,
        unit.health,
        unit.max_health,
    ));
    for (id, value, max) in health.into_iter().chain(unit.pools.iter().copied()) {
        let Some(pool) = actor.kind().pool(id) else { continue };
        actor.me.pool_states[actor.at].retain(|state| state.pool != id);
        if let Some(mut saved) = unit.pool_states.iter().copied().find(|state| state.pool == id) {
            saved.next_pulse = match pool.while_empty {
                None => Time::NEVER,
                Some(_) if actor.is_dead() => saved.next_pulse,
                Some(_) => still_to_come(saved.next_pulse, Time::NEVER, actor.facts),
            };
            pools::edit_state(actor, id, |state| *state = saved);
        }
        refit::resume_pool(actor, pool, value, max);
        // A pool that has only lost its room keeps its ratio, and does not count as empty.
        let state = pools::state_of(actor, id);
        if !same_rules && state.next_pulse == Time::NEVER && state.share_put_by == 0.0 {
            let value = *pools::cells(actor, pool).value;
            pools::time_empty_pulses(actor, pool, value);
        }
    }
}

/// Taking up a stat block makes a unit think again, which the saved one did not do.
fn resume_mind(actor: &mut Actor<'_, '_>, unit: &UnitRecord, same_rules: bool) {
    // Other rules may have taken away its weapons, or its will to use them.
    let fights_on = same_rules || actor.has(flag::SEEKS | flag::HAS_TARGET);
    match unit.target.some().filter(|_| fights_on) {
        None => targets::drop_target(actor),
        Some(target) => targets::bind_to(actor, target),
    }
    actor.set(flag::REMEMBERED, false);
    actor.set(unit.flags, true);
    actor.me.reach[actor.at] = unit.reach;
    // It may not have noticed yet that its pace should change. A speed that is none of its paces is of other rules.
    let (kind, halt) = (actor.kind(), actor.has(flag::ATTACKS_GROUND).then_some(0.0));
    let paces = [Some(1.0), kind.leash.map(|leash| leash.speed), kind.roam.map(|roam| roam.speed), halt];
    if paces.into_iter().flatten().any(|pace| actor.stat_block.speed * pace == unit.speed) {
        actor.me.speed[actor.at] = unit.speed;
    }
}
