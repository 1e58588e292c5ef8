//! Auras. An emitter pulses on its first tick and then on a beat of its own, so that an army's
//! auras spread over the period and need no timers.

use crate::effects::Scene;
use crate::passes::Chunk;
use crate::state::{Cause, DamageSource, Purpose, flag};
use crate::unit::{Actor, schedule};

#[inline(never)]
pub(crate) fn emit(chunk: &mut Chunk<'_, '_>, due: &[u32]) {
    let scene = chunk.scene;
    for &at in due.iter().filter(|_| !scene.tables.auras.is_empty()) {
        let mut unit = chunk.actor(at as usize);
        if !unit.stat_block.auras.is_empty() && !unit.is_dead() && !unit.is_withdrawn() {
            emit_own(&mut unit, scene);
        }
    }
}

pub(crate) fn emit_own(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    let (now, here) = (unit.facts.now, unit.position());
    for (sequence, &aura) in (0..).zip(&unit.stat_block.auras) {
        let aura = &unit.tables.auras[aura as usize];
        if unit.has(flag::AURAS_DUE) || schedule::beat_after(unit, now - 1, aura.every) == now {
            let (dealer, dice) = (unit.as_dealer(), unit.facts.dice(unit.id(), Purpose::Aura, sequence));
            scene.run_area(aura.area, &Cause::new(dealer, DamageSource::Pulse, dice, here), unit.out);
        }
    }
    unit.set(flag::AURAS_DUE, false);
}
