//! Applies the effects that are not damage. They follow the hits of their wave.

use super::sorting::{Key, Sorter};
use crate::effects::grants;
use crate::lanes::{pipelined, prefetch};
use crate::passes::Chunk;
use crate::rules::tables::Grant;
use crate::rules::{BuffId, Definition, Time};
use crate::state::events::{BuffChange, BuffEvent, EventKinds};
use crate::state::{Delivery, Mail, Message, Reads, Split, find_buff};
use crate::unit::buffs;

/// One worker's memory.
#[derive(Default)]
pub(crate) struct Grants {
    deliveries: Vec<Delivery>,
    /// Each is an inbox, and a place among its broadcasts.
    broadcasts: Vec<(usize, usize)>,
    /// The units that an aura must do more for than keep its buff up.
    newcomers: Vec<usize>,
}

#[inline(never)]
pub(crate) fn deliver<'m>(
    chunk: &mut Chunk<'_, '_>,
    bins: impl Iterator<Item = &'m [Delivery]>,
    scratch: &mut Grants,
    sorter: &mut Sorter,
) {
    let (deliveries, first) = (&mut scratch.deliveries, chunk.me.first);
    deliveries.clear();
    deliveries.append(&mut chunk.out.for_victims);
    bins.for_each(|bin| deliveries.extend_from_slice(bin));
    let (scene, stat_blocks) = (chunk.scene, &chunk.scene.facts.stat_blocks);
    let reads_lists = |message: &&Delivery| !matches!(scene.tables.grants[message.grant as usize], Grant::Leech(_));
    let rows = deliveries.iter().filter(reads_lists).map(|message| message.target as usize - first);
    chunk.prefetch(rows, Reads::BUFFS | Reads::TIMERS);
    let ahead = |chunk: &Chunk<'_, '_>, key: &Key| {
        prefetch(scene.bodies.stat_block, first + key.at());
        prefetch(chunk.me.flags, key.at());
        prefetch(chunk.me.health, key.at());
    };
    pipelined(chunk, sorter.order(deliveries, first..first + chunk.me.len(), stat_blocks), ahead, |chunk, key| {
        let delivery = &deliveries[key.place()];
        grants::receive(&mut chunk.actor(key.at()), scene, delivery);
    });
}

/// Broadcasts come last, one after another in an order that does not depend on who sent them when.
#[inline(never)]
pub(crate) fn broadcast(chunk: &mut Chunk<'_, '_>, inboxes: &[Mail], number: usize, scratch: &mut Grants) {
    let (scene, first, Grants { broadcasts: order, newcomers, .. }) = (chunk.scene, chunk.me.first, scratch);
    let get = |&(inbox, place): &(usize, usize)| inboxes[inbox].broadcasts.get(number, place);
    order.clear();
    order.extend(
        inboxes
            .iter()
            .enumerate()
            .flat_map(|(inbox, mail)| (0..mail.broadcasts.count_for(number)).map(move |place| (inbox, place))),
    );
    order.sort_unstable_by(|a, b| get(a).0.precedence(get(b).0, &scene.facts.stat_blocks));
    let is_buff = |message: &Delivery| matches!(scene.tables.grants[message.grant as usize], Grant::Buff { .. });
    for (message, rows) in order.iter().map(get) {
        let rows = rows.iter().map(|&row| row as usize - first);
        if is_buff(message) {
            for at in rows {
                chunk.me.buffs.prefetch_span(at);
                prefetch(chunk.me.health, at);
            }
        } else {
            chunk.prefetch(rows, Reads::THREAT);
        }
    }
    for (_, rows) in order.iter().map(get).filter(|(message, _)| is_buff(message)) {
        rows.iter().for_each(|&row| chunk.me.buffs.prefetch_ends(row as usize - first));
    }
    for (message, rows) in order.iter().map(get) {
        match scene.tables.grants[message.grant as usize] {
            Grant::Buff { buff, duration, from_aura: true } => {
                let (def, ends) = (&scene.tables.buffs[buff.index()], Time::at(scene.facts.now) + duration);
                let is_plain = def.only_lasts()
                    && !(scene.facts.stat_blocks.any_resists_buffs() || scene.tables.buffs_grant_immunity);
                let rows = rows.iter().map(|&row| row as usize - first);
                newcomers.clear();
                if is_plain {
                    prolong(chunk, rows, buff, ends, message, newcomers)
                } else {
                    newcomers.extend(rows)
                }
                newcomers.iter().for_each(|&at| _ = buffs::apply(&mut chunk.actor(at), buff, duration, true, message));
            }
            ref grant => {
                for &target in rows {
                    grants::receive_other(
                        &mut chunk.actor(target as usize - first),
                        scene,
                        grant,
                        &Delivery { target, ..*message },
                    );
                }
            }
        }
    }
}

/// Keeps an aura's buff up on the living units that have it, which is nearly all that auras do. Lists the others.
#[inline(always)]
fn prolong(
    Chunk { scene, me, out }: &mut Chunk<'_, '_>,
    rows: impl ExactSizeIterator<Item = usize>,
    buff: BuffId,
    ends: Time,
    message: &Delivery,
    newcomers: &mut Vec<usize>,
) {
    let (count, buffs, health) = (rows.len(), &mut me.buffs, &*me.health);
    for at in rows {
        match find_buff(&mut buffs[at], buff.into()).filter(|_| health[at] > 0.0) {
            Some(held) => {
                held.renew(held.ends().max(ends), message);
                if scene.facts.subscribed.contains(EventKinds::BUFFS) {
                    let (unit, stacks) = (scene.bodies.unit_ref(me.first + at), held.count());
                    out.events.buffs.push(BuffEvent { unit, buff, change: BuffChange::Refreshed, stacks });
                }
            }
            None => newcomers.push(at),
        }
    }
    out.tally.buff_applications += (count - newcomers.len()) as u64;
}
