//! Takes a mitigated hit from its victim's health, and sends off what follows from it.

use super::Entry;
use crate::lanes::{lesser, snap, warm};
use crate::limits::MAX_VALUE;
use crate::passes::seeker::Seeker;
use crate::passes::{Actor, Chunk, Scene};
use crate::rules::def::{RemoveOn, Trigger};
use crate::rules::tables::{Damage, Grant};
use crate::rules::{Definition, PoolId, StatId};
use crate::state::events::{self, EventKinds, HitOutcome};
use crate::state::{Cause, DamageSource, Hit, flag};

#[inline(always)]
pub(super) fn warm_up(chunk: &Chunk<'_, '_>, hit: &Hit) {
    let (bodies, row, at) = (chunk.scene.bodies, hit.victim as usize, hit.victim as usize - chunk.me.first);
    warm(chunk.me.health, at);
    warm(chunk.me.max_health, at);
    warm(chunk.me.flags, at);
    warm(bodies.x, row);
    warm(bodies.y, row);
    warm(bodies.calm_at, row);
    let dealer = chunk.scene.facts.ids.row(hit.dealer.id).unwrap_or(row);
    warm(bodies.calm_at, dealer);
    if chunk.scene.facts.subscribed.contains(EventKinds::HITS) {
        warm(bodies.user_data, row);
        warm(bodies.user_data, dealer);
    }
}

#[inline(always)]
pub(super) fn apply(chunk: &mut Chunk<'_, '_>, hit: &Hit, entry: &Entry, amount: f32) {
    let scene = chunk.scene;
    let mut victim = chunk.actor(hit.victim as usize - chunk.me.first);
    if victim.is_dead() {
        return;
    }
    let Some(health) = victim.kind().pool(PoolId::HEALTH).filter(|_| entry.outcome == HitOutcome::Landed) else {
        if entry.outcome == HitOutcome::Evaded {
            react(scene, &mut victim, hit, Trigger::Evade);
        }
        return report(&mut victim, hit, entry, 0.0, 0.0);
    };
    victim.trail = hit.trail;
    let change = victim.change_pool(health, (-amount).into(), hit.dealer.id);
    let applied = -change.made as f32;
    victim.out.tally.count_hit(-change.made);
    let overkill = if victim.is_dead() { (change.made - change.asked) as f32 } else { 0.0 };
    report(&mut victim, hit, entry, applied, overkill);
    if applied + entry.absorbed > 0.0 {
        victim.break_buffs(RemoveOn::Damage);
        if victim.has(flag::HAS_EXTRAS) {
            victim.disturb_cast();
        }
    }

    let calm_at = scene.facts.now + scene.tables.tuning.combat_ticks;
    scene.bodies.calm_at[hit.victim as usize].set(calm_at);
    if victim.sheet.offense.heeds_combat {
        victim.heed_combat();
    }
    if let Some(dealer) = scene.facts.ids.row(hit.dealer.id) {
        scene.bodies.calm_at[dealer].set(calm_at);
        answer(scene, &mut victim, hit, dealer as u32, applied);
    }
    if victim.sheet.responds || !scene.tables.procs.is_empty() {
        respond(scene, &mut victim, hit, applied);
    }

    let on_hit = scene.tables.damages[hit.damage as usize].on_hit;
    if hit.runs_on_hit && !on_hit.is_empty() {
        let cause = Cause { dice: hit.dice.against(victim.id()), ..hit.cause(victim.position()) };
        victim.out.victim = Some(hit.victim);
        scene.run(on_hit, &cause, victim.out);
        victim.out.victim = None;
    }
}

/// What comes back to the dealer: leech, thorns, and the victim's anger.
#[inline(always)]
fn answer(scene: Scene<'_>, victim: &mut Actor<'_, '_>, hit: &Hit, dealer: u32, applied: f32) {
    let offense = &scene.facts.sheets.get(hit.dealer.sheet).offense;
    let mut send = |grant, scale| {
        victim.out.mail.deliveries.post(Cause { scale, ..hit.cause(hit.origin) }.delivery(dealer, grant))
    };
    if offense.heeds_combat && dealer != hit.victim {
        send(Grant::FOUGHT, 1.0);
    }
    if matches!(hit.source, DamageSource::Pulse | DamageSource::Reflection | DamageSource::Environment)
        || dealer == hit.victim
    {
        return;
    }
    let share_of_applied = |share: f32| snap(lesser(applied * share, MAX_VALUE));
    if offense.lifesteal + offense.mana_steal > 0.0 {
        for (grant, share) in [(Grant::LIFESTEAL, offense.lifesteal), (Grant::MANA_STEAL, offense.mana_steal)] {
            if share_of_applied(share) > 0.0 {
                send(grant, share_of_applied(share));
            }
        }
    }
    let thorns = share_of_applied(victim.sheet.stat(StatId::THORNS));
    if thorns > 0.0 && scene.tables.damage_types[hit.form.damage_type.index()].reflected {
        let mut cause = Cause::new(victim.as_dealer(), DamageSource::Reflection, hit.dice, victim.position());
        cause.trail.depth = hit.trail.depth;
        victim.out.mail.hits.post(Hit { victim: dealer, amount: thorns, ..scene.hit(Damage::PLAIN, &cause, hit.dice) });
    }
    if victim.me.flags[victim.at] & (flag::SEEKS | flag::HAS_TARGET) == flag::SEEKS
        && scene.bodies.alive[dealer as usize]
        && Seeker::new(scene, victim.position(), victim.sheet).sees(&scene.bodies.body(dealer as usize))
    {
        victim.set_target(hit.dealer.id, dealer);
        victim.set(flag::PROVOKED, true);
    }
}

/// Procs on both sides, threat, yields and flight.
#[inline(never)]
fn respond(scene: Scene<'_>, victim: &mut Actor<'_, '_>, hit: &Hit, applied: f32) {
    let (cause, dealer) = (hit.cause(victim.position()), scene.facts.sheets.get(hit.dealer.sheet));
    for (trigger, happened) in [(Trigger::DealDamage, true), (Trigger::Kill, victim.is_dead())] {
        if happened && dealer.reacts_to(trigger) {
            scene.trigger(trigger, &cause, Some(hit), victim.out);
        }
    }
    react(scene, victim, hit, Trigger::TakeDamage);
    if victim.sheet.responds {
        victim.resent(scene, &cause, applied);
        victim.yield_to(hit);
        if let Some(flee) = scene.tables.flee.filter(|_| scene.tables.factions[victim.sheet.faction.index()].wildlife) {
            victim.out.for_victims.push(cause.delivery(hit.victim, flee));
        }
    }
}

/// Offers a hit to its victim's procs, which aim at its dealer.
fn react(scene: Scene<'_>, victim: &mut Actor<'_, '_>, hit: &Hit, trigger: Trigger) {
    if victim.sheet.reacts_to(trigger) {
        let dealer = scene.facts.ids.row(hit.dealer.id);
        let aim = dealer.map_or(victim.position(), |row| scene.bodies.position(row));
        victim.trigger(scene, trigger, &hit.cause(aim).at(aim, dealer.map(|row| row as u32)), Some(hit));
    }
}

#[inline(always)]
fn report(victim: &mut Actor<'_, '_>, hit: &Hit, entry: &Entry, applied: f32, overkill: f32) {
    if victim.reports(EventKinds::HITS) {
        let event = events::Hit {
            unit: victim.unit_ref(),
            attacker: victim.other_ref(hit.dealer.id),
            outcome: entry.outcome,
            applied: applied + 0.0,
            absorbed: entry.absorbed,
            overkill,
            crit: entry.crit && entry.outcome == HitOutcome::Landed,
            damage_type: hit.form.damage_type,
            channel: hit.form.channel,
            source: hit.source,
            ability: hit.trail.ability(),
            position: victim.position(),
        };
        victim.out.events.hits.push(event);
    }
}
