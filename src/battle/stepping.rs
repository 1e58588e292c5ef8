//! Running ticks, one at a time or by the clock.

use super::{Battle, Error};
use crate::limits::{MAX_ADVANCE_TICKS, MAX_TICKS};

impl Battle {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.run_tick();
        self.engine.publish_events();
    }

    /// Lets time pass, and runs the ticks that fall due. Pass 0 to pause, and less than a frame took for slow
    /// motion. [`Self::events`] then has those of all these ticks, and none if there was no tick.
    ///
    /// Returns the blend factor: the share of the next tick that has passed, from 0 up to 1.
    pub fn advance(&mut self, seconds: f32) -> Result<f32, Error> {
        /// Forgives the rounding of a tick's length to an `f32`, so that passing that always runs a tick.
        const ROUNDING: f64 = 1e-6;
        let rate = f64::from(self.rules().tick_rate());
        let due = self.blend + Error::check("time", seconds, 0.0, f64::from(MAX_ADVANCE_TICKS) / rate)? * rate;
        let ticks = (due + ROUNDING) as u32;
        self.blend = if due - f64::from(ticks) < ROUNDING { 0.0 } else { due - f64::from(ticks) };
        (0..ticks).for_each(|_| self.run_tick());
        if ticks > 0 {
            self.engine.publish_events()
        } else {
            self.engine.published.clear()
        }
        Ok(self.blend as f32)
    }

    fn run_tick(&mut self) {
        if self.tick() == MAX_TICKS {
            return;
        }
        let Self { state, engine, pool, hooks, gunnery, .. } = self;
        gunnery.vetoes.clear();
        let checks_fire = gunnery.hook.is_some();
        let mut check = |state: &_, lines: &mut _| gunnery.check(state, lines);
        pool.run_if(engine.is_worth_sharing(state.units.len()), |workers| {
            engine.tick(state, workers, hooks.if_any(), checks_fire.then_some(&mut check))
        });
        self.record_tick();
    }
}
