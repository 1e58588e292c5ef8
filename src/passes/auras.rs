//! Auras. An emitter pulses on its first tick and then on a beat of its own, so that an army's
//! auras spread over the period and need no timers.

use super::{Actor, Scene};
use crate::rules::Time;
use crate::state::{Cause, DamageSource, Purpose, flag};

impl Actor<'_, '_> {
    /// The first tick after `tick` that holds a beat of this period.
    #[inline]
    fn beat_after(&self, tick: u32, every: Time) -> u32 {
        // The golden ratio spreads emitters evenly, even when every twentieth unit is one.
        let phase = ((u128::from(self.ordinal().wrapping_mul(0x9e37_79b9)) * u128::from(every.0)) >> 32) as u64;
        let from = Time::at(tick + 1).0;
        Time(from + (phase + every.0 - from % every.0) % every.0).tick()
    }

    pub(super) fn next_aura_tick(&self) -> u32 {
        let beats = self
            .sheet
            .auras
            .iter()
            .map(|&aura| self.beat_after(self.facts.now, self.tables.auras[aura as usize].every));
        beats.min().filter(|_| !self.has(flag::FRESH)).unwrap_or(self.facts.now + 1)
    }

    pub(super) fn emit_auras(&mut self, scene: Scene<'_>) {
        let (now, here) = (self.facts.now, self.position());
        for (sequence, &aura) in (0..).zip(&self.sheet.auras) {
            let aura = &self.tables.auras[aura as usize];
            if self.has(flag::FRESH) || self.beat_after(now - 1, aura.every) == now {
                let (dealer, dice) = (self.as_dealer(), self.facts.dice(self.id(), Purpose::Aura, sequence));
                scene.run_area(aura.area, &Cause::new(dealer, DamageSource::Pulse, dice, here), self.out);
            }
        }
        self.set(flag::FRESH, false);
    }
}
