//! Applies the effects that are not damage. They follow the hits of their wave.

use super::engine::Scratch;
use super::sorting::Key;
use super::{Actor, Chunk, Scene};
use crate::lanes::{lesser, pipelined, warm};
use crate::limits::MAX_VALUE;
use crate::rules::def::Trigger;
use crate::rules::tables::{Grant, Level};
use crate::rules::{BuffId, Definition, PoolId, Time};
use crate::space::within_world;
use crate::state::events::EventKinds;
use crate::state::{DamageSource, Delivery, Letter, Mail, Split, flag};

#[inline(never)]
pub(super) fn deliver<'m>(
    chunk: &mut Chunk<'_, '_>,
    bins: impl Iterator<Item = &'m [Delivery]>,
    scratch: &mut Scratch,
) {
    let (Scratch { deliveries, sorter, .. }, first) = (scratch, chunk.me.first);
    deliveries.clear();
    deliveries.append(&mut chunk.out.for_victims);
    bins.for_each(|bin| deliveries.extend_from_slice(bin));
    let (scene, sheets) = (chunk.scene, &chunk.scene.facts.sheets);
    chunk.me.warm_buffs(scene.tables, deliveries.iter().map(|letter| letter.target as usize - first));
    let ahead = |chunk: &Chunk<'_, '_>, key: &Key| {
        warm(chunk.scene.bodies.sheet, first + key.at());
        warm(chunk.me.buffs, key.at());
        warm(chunk.me.health, key.at());
    };
    pipelined(chunk, sorter.order(deliveries, first..first + chunk.me.len(), sheets), ahead, |chunk, key| {
        let delivery = &deliveries[key.place()];
        chunk.actor(key.at()).receive(scene, delivery);
    });
}

/// Broadcasts come last, one after another in an order that does not depend on who sent them when.
#[inline(never)]
pub(super) fn broadcast(chunk: &mut Chunk<'_, '_>, inboxes: &[Mail], number: usize, scratch: &mut Scratch) {
    let (scene, first, Scratch { broadcasts: order, newcomers, .. }) = (chunk.scene, chunk.me.first, scratch);
    let get = |&(inbox, place): &(usize, usize)| inboxes[inbox].broadcasts.get(number, place);
    order.clear();
    order.extend(
        inboxes
            .iter()
            .enumerate()
            .flat_map(|(inbox, mail)| (0..mail.broadcasts.count_for(number)).map(move |place| (inbox, place))),
    );
    order.sort_unstable_by(|a, b| get(a).0.precedence(get(b).0, &scene.facts.sheets));
    let rows_of = |of_buffs: bool| {
        let is_buff = move |letter: &Delivery| matches!(scene.tables.grants[letter.grant as usize], Grant::Buff { .. });
        let letters = order.iter().map(get).filter(move |(letter, _)| is_buff(letter) == of_buffs);
        letters.flat_map(|(_, rows)| rows).map(|&row| row as usize - first)
    };
    chunk.me.warm_buffs(scene.tables, rows_of(true));
    chunk.me.warm_threat(scene.tables, rows_of(false));
    for (place, (letter, rows)) in order.iter().map(get).enumerate() {
        for &row in order.get(place + 1).map_or(&[][..], |next| get(next).1) {
            warm(chunk.me.buffs, row as usize - first);
            warm(chunk.me.health, row as usize - first);
        }
        match scene.tables.grants[letter.grant as usize] {
            Grant::Buff { buff, duration, from_aura: true } => {
                let (def, ends) = (&scene.tables.buffs[buff.index()], Time::at(scene.facts.now) + duration);
                let is_plain = def.only_lasts()
                    && !(scene.facts.sheets.any_resists_buffs() || scene.tables.buffs_grant_immunity)
                    && !scene.facts.subscribed.contains(EventKinds::BUFFS);
                let rows = rows.iter().map(|&row| row as usize - first);
                newcomers.clear();
                if is_plain {
                    prolong(chunk, rows, buff, ends, letter, newcomers)
                } else {
                    newcomers.extend(rows)
                }
                newcomers.iter().for_each(|&at| _ = chunk.actor(at).apply_buff(buff, duration, true, letter));
            }
            ref grant => {
                for &target in rows {
                    chunk.actor(target as usize - first).receive_other(scene, grant, &Delivery { target, ..*letter });
                }
            }
        }
    }
}

/// Keeps an aura's buff up on the living units that have it, which is nearly all that auras do. Lists the others.
#[inline(always)]
fn prolong(
    Chunk { me, out, .. }: &mut Chunk<'_, '_>,
    rows: impl ExactSizeIterator<Item = usize>,
    buff: BuffId,
    ends: Time,
    letter: &Delivery,
    newcomers: &mut Vec<usize>,
) {
    let (count, buffs) = (rows.len(), &mut *me.buffs);
    let health = &me.health[..buffs.len()];
    for at in rows {
        match buffs[at].find_mut(buff).filter(|_| health[at] > 0.0) {
            Some(held) => held.renew(held.ends().max(ends), letter),
            None => newcomers.push(at),
        }
    }
    out.tally.buff_applications += (count - newcomers.len()) as u64;
}

impl Actor<'_, '_> {
    #[inline(always)]
    fn receive(&mut self, scene: Scene<'_>, delivery: &Delivery) {
        match scene.tables.grants[delivery.grant as usize] {
            Grant::Buff { buff, duration, from_aura } => {
                if self.apply_buff(buff, duration, from_aura, delivery) && scene.tables.buffs[buff.index()].dodge {
                    self.trigger(scene, Trigger::Dodge, &delivery.cause(self.position()), None);
                }
            }
            ref grant => self.receive_other(scene, grant, delivery),
        }
    }

    #[inline(never)]
    fn receive_other(&mut self, scene: Scene<'_>, grant: &Grant, delivery: &Delivery) {
        let dealer = delivery.dealer.id;
        self.trail = delivery.trail;
        match *grant {
            Grant::Buff { .. } => self.receive(scene, delivery),
            Grant::Leech(PoolId::HEALTH) => _ = self.heal(delivery.scale, dealer, false, false),
            Grant::Leech(pool) => self.restore(pool, Level { value: 1.0, share: 0.0 }, delivery),
            Grant::Restore { pool, amount } => self.restore(pool, amount, delivery),
            Grant::Heal { amount, can_crit } => {
                let (offense, pulse) =
                    (&self.facts.sheets.get(delivery.dealer.sheet).offense, delivery.source == DamageSource::Pulse);
                let crit =
                    can_crit.unwrap_or(!pulse) && delivery.dice.against(self.id()).chances()[0] < offense.crit_chance;
                let amount = lesser(delivery.dice.amount(amount) * delivery.scale, MAX_VALUE);
                let healed = self.heal(if crit { amount * offense.crit_factor } else { amount }, dealer, crit, pulse);
                if scene.tables.has_threat {
                    scene.resent_healing(&delivery.cause(self.position()), healed as f32, self.out);
                }
            }
            Grant::Dispel(ref dispel) => _ = self.dispel(dispel),
            Grant::Revive(health) => _ = self.revive(health),
            Grant::Fought => self.heed_combat(),
            Grant::Blink(_) if self.is_dead() || self.has(flag::AWAY) => {}
            Grant::Blink(_) => {
                self.extras_mut().blink = Some(within_world(delivery.origin));
                self.go_stale();
            }
            Grant::Refresh { ref abilities, class, by } => {
                self.refresh_cooldowns(abilities, class, by, delivery.trail.ability())
            }
            Grant::Taunt(buff) => {
                if let Grant::Buff { buff, duration, .. } = scene.tables.grants[buff as usize]
                    && self.apply_buff(buff, duration, false, delivery)
                {
                    self.put_on_top(dealer);
                }
            }
            Grant::Threat { engaged: true, .. } if !self.has_quarrel() => {}
            Grant::Threat { amount, .. } => self.add_threat(delivery.dealer, amount * delivery.scale),
            Grant::ShedThreat(_) if !self.has_quarrel() => {}
            Grant::ShedThreat(share) => self.change_threat(dealer, |held| held * (1.0 - share)),
            Grant::Experience(amount) => self.receive_experience(amount, delivery),
            Grant::Proc(proc) => self.run_proc(scene, proc, delivery),
            Grant::Died => self.bequeath(scene, delivery),
        }
    }

    fn restore(&mut self, pool: PoolId, amount: Level, delivery: &Delivery) {
        if let Some(pool) = self.kind().pool(pool) {
            let amount = amount.of(*self.cells(pool).max) * f64::from(delivery.scale);
            if !(amount < 0.0 && pool.id == PoolId::HEALTH && self.sheet.invulnerable) {
                self.change_pool(pool, amount, delivery.dealer.id);
            }
        }
    }

    /// Gives a corpse health, so that it stands up when the tick settles. Returns whether it was one.
    /// A unit that died in this very tick is not yet a corpse: health that reaches 0 is final.
    pub fn revive(&mut self, health: Level) -> bool {
        let Some(pool) = self.kind().pool(PoolId::HEALTH).filter(|_| self.is_dead() && !self.is_standing()) else {
            return false;
        };
        let max = *self.cells(pool).max;
        self.start_pool(pool, crate::lanes::greater(health.of(max), 1.0));
        self.unsettle();
        true
    }
}
