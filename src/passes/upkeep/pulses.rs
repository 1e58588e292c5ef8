//! Runs what timers have made due: the pulses of buffs, empty pools, zones and auras.

use crate::effects::Scene;
use crate::lanes::prefetch;
use crate::passes::Chunk;
use crate::rules::tables::Effects;
use crate::state::{ActiveBuff, Bodies, Cause, DamageSource, Dealer, Internals, Provenance, Purpose, flag, soonest};
use crate::unit::{Actor, pools, rates, schedule};

#[inline(never)]
pub(crate) fn pulse(chunk: &mut Chunk<'_, '_>, rows: &[u32]) {
    let scene = chunk.scene;
    let ahead = |bodies: &Bodies<'_>, row, me: &Internals<'_>, at| {
        prefetch(me.health, at);
        prefetch(me.flags, at);
        prefetch(bodies.id, row);
        prefetch(bodies.ordinal, row);
    };

    chunk.visit(rows, ahead, |unit| {
        if soonest(unit.buffs(), ActiveBuff::next_pulse).is_some_and(|pulse| pulse <= unit.now()) {
            pulse_buffs(scene, unit);
        }
        // A pool's rate, and a corpse's timer, are for the end of the tick to look at.
        if unit.is_dead() || unit.stat_block.watched_pools != 0 {
            tend_pools(scene, unit);
        } else if !unit.has(flag::STALE) {
            schedule::all(unit);
            if pools::is_tended(unit) {
                rates::check_rates(unit);
            }
        }
    });
}

#[inline]
fn pulse_buffs(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let mut sequence = 0;
    for place in 0..unit.buffs().len() {
        loop {
            let now = unit.now();
            let buff = &mut unit.me.buffs[unit.at][place];
            if buff.next_pulse() > now.min(buff.ends()) {
                break;
            }
            let Some(pulse) = scene.tables.buffs[buff.id.index()].pulse else { break };
            buff.set_next_pulse(buff.next_pulse() + pulse.every);
            let (causer, stacks) = ((buff.dealer, buff.provenance()), buff.count().into());
            run_on_self(scene, unit, pulse.effects, causer, stacks, Purpose::Pulse, &mut sequence);
        }
    }
}

fn tend_pools(scene: Scene<'_>, unit: &mut Actor<'_, '_>) {
    let mut sequence = 0;
    for pool in &unit.kind().pools {
        let Some(pulse) = pool.while_empty.filter(|_| unit.has(flag::HAS_POOL_STATES) && !unit.is_dead()) else {
            continue;
        };
        while pools::state_of(unit, pool.id).next_pulse <= unit.now() {
            pools::edit_state(unit, pool.id, |state| state.next_pulse += pulse.every);
            run_on_self(
                scene,
                unit,
                pulse.effects,
                (Dealer::NOBODY, Provenance::default()),
                1.0,
                Purpose::EmptyPool,
                &mut sequence,
            );
        }
    }
    for pool in &unit.kind().pools {
        if pools::watches(unit, pool) {
            rates::foresee_regeneration(unit, pool);
        }
    }
}

#[inline]
fn run_on_self(
    scene: Scene<'_>,
    unit: &mut Actor<'_, '_>,
    effects: Effects,
    (dealer, provenance): (Dealer, Provenance),
    scale: f32,
    purpose: Purpose,
    sequence: &mut u32,
) {
    let (dice, here) = (scene.facts.dice(unit.id(), purpose, *sequence), unit.position());
    *sequence += 1;
    let cause =
        Cause { scale, provenance, ..Cause::new(dealer, DamageSource::Pulse, dice, here).at(here, Some(unit.row())) };
    scene.run(effects, &cause, unit.out);
}
