//! Takes a mitigated hit from its victim's health, and sends off what follows from it.

use super::entry::Entry;
use crate::effects::{Scene, TargetQuery, procs, rewards, spreading};
use crate::lanes::{lesser, prefetch, snap};
use crate::limits::MAX_VALUE;
use crate::passes::Chunk;
use crate::rules::def::{RemoveOn, Trigger};
use crate::rules::tables::{Damage, Grant};
use crate::rules::{Definition, PoolId};
use crate::state::events::{self, EventKinds, HitOutcome};
use crate::state::{Cause, DamageSource, Hit, flag};
use crate::unit::{Actor, buffs, casts, pools, targets};

#[inline(always)]
pub(crate) fn prefetch_for(chunk: &Chunk<'_, '_>, hit: &Hit) {
    let (bodies, row, at) = (chunk.scene.bodies, hit.victim as usize, hit.victim as usize - chunk.me.first);
    prefetch(chunk.me.health, at);
    prefetch(chunk.me.max_health, at);
    prefetch(chunk.me.flags, at);
    prefetch(bodies.x, row);
    prefetch(bodies.y, row);
    prefetch(bodies.combat_ends, row);
    let dealer = chunk.scene.facts.ids.row(hit.dealer.id).unwrap_or(row);
    prefetch(bodies.combat_ends, dealer);
    if chunk.scene.facts.subscribed.contains(EventKinds::HITS) {
        prefetch(bodies.user_data, row);
        prefetch(bodies.user_data, dealer);
    }
}

#[inline(always)]
pub(crate) fn apply(chunk: &mut Chunk<'_, '_>, hit: &Hit, entry: &Entry, amount: f32) {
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
    victim.provenance = hit.provenance;
    let change = pools::change(&mut victim, health, (-amount).into(), hit.dealer.id);
    let applied = -change.made as f32;
    victim.out.tally.count_hit(-change.made);
    let overkill = if victim.is_dead() { (change.made - change.asked) as f32 } else { 0.0 };
    report(&mut victim, hit, entry, applied, overkill);
    if applied + entry.absorbed > 0.0 {
        buffs::break_on(&mut victim, RemoveOn::Damage);
        if victim.is_casting() {
            casts::on_damage(&mut victim);
        }
    }

    let combat_ends = scene.facts.now + scene.tables.tuning.combat_ticks;
    scene.bodies.combat_ends[hit.victim as usize].set(combat_ends);
    if victim.stat_block.offense.follows_combat {
        pools::on_combat(&mut victim);
    }
    if let Some(dealer) = scene.facts.ids.row(hit.dealer.id) {
        scene.bodies.combat_ends[dealer].set(combat_ends);
        answer(scene, &mut victim, hit, dealer as u32, applied);
    }
    if victim.stat_block.responds || !scene.tables.procs.is_empty() {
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
    let offense = &scene.facts.stat_blocks.get(hit.dealer.stat_block).offense;
    let mut send = |grant, scale| {
        victim.out.mail.deliveries.post(Cause { scale, ..hit.cause(hit.origin) }.delivery(dealer, grant))
    };
    // It may have become another kind since it fired.
    if scene.tables.pools_follow_combat && dealer != hit.victim && scene.stat_block(dealer).offense.follows_combat {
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
    let thorns = share_of_applied(victim.stat_block.defense.thorns);
    if thorns > 0.0 && scene.tables.damage_types[hit.form.damage_type.index()].reflected {
        let mut cause = Cause::new(victim.as_dealer(), DamageSource::Reflection, hit.dice, victim.position());
        cause.provenance.depth = hit.provenance.depth;
        victim.out.mail.hits.post(Hit { victim: dealer, amount: thorns, ..scene.hit(Damage::PLAIN, &cause, hit.dice) });
    }
    if victim.me.flags[victim.at] & (flag::SEEKS | flag::HAS_TARGET) == flag::SEEKS
        && scene.bodies.alive[dealer as usize]
        && TargetQuery::new(scene, victim.position(), victim.stat_block).sees(&scene.bodies.body(dealer as usize))
    {
        targets::set_target(victim, hit.dealer.id, dealer);
        victim.set(flag::PROVOKED, true);
    }
}

/// Procs on both sides, threat, yields and flight.
#[inline(never)]
fn respond(scene: Scene<'_>, victim: &mut Actor<'_, '_>, hit: &Hit, applied: f32) {
    let (cause, dealer) = (hit.cause(victim.position()), scene.facts.stat_blocks.get(hit.dealer.stat_block));
    for (trigger, happened) in [(Trigger::DealDamage, true), (Trigger::Kill, victim.is_dead())] {
        if happened && dealer.reacts_to(trigger) {
            scene.trigger(trigger, &cause, Some(hit), victim.out);
        }
    }
    react(scene, victim, hit, Trigger::TakeDamage);
    if victim.stat_block.responds {
        spreading::on_hit(victim, scene, &cause, applied);
        rewards::yield_to(victim, hit);
        if let Some(flee) =
            scene.tables.flee.filter(|_| scene.tables.factions[victim.stat_block.faction.index()].wildlife)
        {
            victim.out.for_victims.push(cause.delivery(hit.victim, flee));
        }
    }
}

/// Offers a hit to its victim's procs, which aim at its dealer.
fn react(scene: Scene<'_>, victim: &mut Actor<'_, '_>, hit: &Hit, trigger: Trigger) {
    if victim.stat_block.reacts_to(trigger) {
        let dealer = scene.facts.ids.row(hit.dealer.id);
        let aim = dealer.map_or(victim.position(), |row| scene.bodies.position(row));
        procs::offer(victim, scene, trigger, &hit.cause(aim).at(aim, dealer.map(|row| row as u32)), Some(hit));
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
            ability: hit.provenance.ability_in(victim.tables),
            position: victim.position(),
        };
        victim.out.events.hits.push(event);
    }
}
