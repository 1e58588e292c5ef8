//! Visits the units whose timers have run out: buff pulses, empty pools and auras.

use super::{Actor, Cause, Chunk, Scene};
use crate::lanes::{Marks, Mask, has_any, load, warm};
use crate::rules::Definition;
use crate::rules::tables::Effects;
use crate::state::{Bodies, DamageSource, Dealer, Purpose, Selves, flag};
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

/// Returns the rows that it visited.
#[inline(never)]
pub(super) fn pulse<'m>(chunk: &mut Chunk<'_, '_>, marks: &'m mut Marks) -> &'m [u32] {
    let scene = chunk.scene;
    let rows = due(chunk.me, scene.facts.now, marks);
    let ahead = |bodies: &Bodies<'_>, row, me: &Selves<'_>, at| {
        warm(me.buffs, at);
        warm(me.health, at);
        warm(me.flags, at);
        warm(bodies.id, row);
    };
    chunk.visit(rows, ahead, |unit| {
        pulse_buffs(scene, unit);
        // A pool's rate, and a corpse's timer, are for the end of the tick to look at.
        if unit.is_dead() || unit.is_tended() { tend_pools(scene, unit) } else { unit.schedule() }
    });
    rows
}

#[inline(never)]
pub(super) fn emit_auras(chunk: &mut Chunk<'_, '_>, due: &[u32]) {
    let scene = chunk.scene;
    for &at in due.iter().filter(|_| !scene.tables.auras.is_empty()) {
        let mut unit = chunk.actor(at as usize);
        if !unit.sheet.auras.is_empty() && !unit.is_dead() {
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
            let (dealer, stacks) = (buff.dealer, buff.count().into());
            run_on_self(scene, unit, pulse.effects, dealer, stacks, Purpose::Pulse, &mut sequence);
        }
    }
}

fn tend_pools(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let mut sequence = 0;
    for pool in &unit.kind().pools {
        let Some(pulse) = pool.while_empty.filter(|_| unit.has(flag::TENDED) && !unit.is_dead()) else { continue };
        while unit.pool_state(pool.id).next_pulse <= unit.now() {
            unit.edit_pool_state(pool.id, |state| state.next_pulse += pulse.every);
            run_on_self(scene, unit, pulse.effects, Dealer::NOBODY, 1.0, Purpose::EmptyPool, &mut sequence);
        }
    }
    for pool in &unit.kind().pools {
        unit.foresee_regeneration(pool);
    }
}

#[inline]
fn run_on_self(
    scene: Scene<'_>,
    unit: &mut Actor<'_, '_>,
    effects: Effects,
    dealer: Dealer,
    scale: f32,
    purpose: Purpose,
    sequence: &mut u32,
) {
    let (dice, here) = (scene.facts.dice(unit.id(), purpose, *sequence), unit.position());
    *sequence += 1;
    let cause =
        Cause { dealer, source: DamageSource::Pulse, dice, scale, origin: here, aim: here, target: Some(unit.row()) };
    scene.run(effects, &cause, unit.out);
}
