//! Runs what timers have made due: the pulses of buffs, empty pools, zones and auras.

use super::engine::Worker;
use super::{Actor, Chunk, Scene};
use crate::lanes::{Marks, Mask, has_any, load, warm};
use crate::rules::Definition;
use crate::rules::tables::Effects;
use crate::state::{ActiveBuff, ActiveZone, Bodies, Cause, DamageSource, Dealer, Purpose, Selves, Trail, flag};
use crate::work::{share, timed};
use wide::u32x8;

/// The rows that are due by this tick.
#[inline]
pub(super) fn due<'m>(me: &Selves<'_>, now: u32, marks: &'m mut Marks) -> &'m [u32] {
    let (later, due) = (u32x8::splat(now.max(1) + 1), &*me.due);
    marks.select(due.len(), |at| {
        let due = load(due, at);
        has_any(due, u32::MAX) & Mask::below(due, later)
    })
}

#[inline(never)]
pub(super) fn pulse(chunk: &mut Chunk<'_, '_>, rows: &[u32]) {
    let scene = chunk.scene;
    let ahead = |bodies: &Bodies<'_>, row, me: &Selves<'_>, at| {
        warm(me.buffs, at);
        warm(me.health, at);
        warm(me.flags, at);
        warm(bodies.id, row);
    };
    chunk.visit(rows, ahead, |unit| {
        if unit.me.buffs[unit.at].soonest(ActiveBuff::next_pulse).is_some_and(|pulse| pulse <= unit.now()) {
            pulse_buffs(scene, unit);
        }
        // A pool's rate, and a corpse's timer, are for the end of the tick to look at.
        if unit.is_dead() || unit.is_tended() {
            tend_pools(scene, unit);
        } else if !unit.has(flag::STALE) {
            unit.schedule();
        }
    });
}

pub(super) fn pulse_zones(scene: Scene<'_>, zones: &mut Vec<ActiveZone>, workers: &mut [Worker]) {
    const ZONES_PER_TASK: usize = 256;
    share(workers, zones.chunks_mut(ZONES_PER_TASK), |worker, zones| {
        timed!(worker.stopwatch, Pulses, zones.iter_mut().for_each(|zone| scene.pulse_zone(zone, &mut worker.out)));
    });
    zones.retain(|zone| zone.ends.next_tick() > scene.facts.now);
}

#[inline(never)]
pub(super) fn emit_auras(chunk: &mut Chunk<'_, '_>, due: &[u32]) {
    let scene = chunk.scene;
    for &at in due.iter().filter(|_| !scene.tables.auras.is_empty()) {
        let mut unit = chunk.actor(at as usize);
        if !unit.sheet.auras.is_empty() && !unit.is_dead() && !unit.has(flag::AWAY) {
            unit.emit_auras(scene);
        }
    }
}

#[inline]
fn pulse_buffs(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let mut sequence = 0;
    for place in 0..unit.me.buffs[unit.at].len() {
        loop {
            let now = unit.now();
            let buff = &mut unit.me.buffs[unit.at][place];
            if buff.next_pulse() > now.min(buff.ends()) {
                break;
            }
            let Some(pulse) = scene.tables.buffs[buff.id.index()].pulse else { break };
            buff.set_next_pulse(buff.next_pulse() + pulse.every);
            let (causer, stacks) = ((buff.dealer, buff.trail()), buff.count().into());
            run_on_self(scene, unit, pulse.effects, causer, stacks, Purpose::Pulse, &mut sequence);
        }
    }
}

fn tend_pools(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let mut sequence = 0;
    for pool in &unit.kind().pools {
        let Some(pulse) = pool.while_empty.filter(|_| unit.has(flag::TENDED) && !unit.is_dead()) else { continue };
        while unit.pool_state(pool.id).next_pulse <= unit.now() {
            unit.edit_pool_state(pool.id, |state| state.next_pulse += pulse.every);
            run_on_self(
                scene,
                unit,
                pulse.effects,
                (Dealer::NOBODY, Trail::default()),
                1.0,
                Purpose::EmptyPool,
                &mut sequence,
            );
        }
    }
    for pool in &unit.kind().pools {
        if unit.watches(pool) {
            unit.foresee_regeneration(pool);
        }
    }
}

#[inline]
fn run_on_self(
    scene: Scene<'_>,
    unit: &mut Actor<'_, '_>,
    effects: Effects,
    (dealer, trail): (Dealer, Trail),
    scale: f32,
    purpose: Purpose,
    sequence: &mut u32,
) {
    let (dice, here) = (scene.facts.dice(unit.id(), purpose, *sequence), unit.position());
    *sequence += 1;
    let cause =
        Cause { scale, trail, ..Cause::new(dealer, DamageSource::Pulse, dice, here).at(here, Some(unit.row())) };
    scene.run(effects, &cause, unit.out);
}
