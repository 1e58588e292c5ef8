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
        self.advance_with(seconds, |_| Ok(()))
    }

    /// [`Self::advance`] for a host that moves units, and so must act before every tick. An error from
    /// `before_tick` ends the call: the ticks that have run stand, with their events, and the rest are dropped.
    pub fn advance_with<E: From<Error>>(
        &mut self,
        seconds: f32,
        mut before_tick: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<f32, E> {
        let (ticks, blend) = self.ticks_due(seconds)?;
        let mut has_run = false;
        let outcome = (0..ticks).try_for_each(|_| {
            before_tick(self)?;
            self.run_tick();
            has_run = true;
            Ok(())
        });
        if has_run {
            self.engine.publish_events()
        } else {
            self.engine.published.clear()
        }
        outcome.map(|()| blend)
    }

    /// The clock of [`Self::advance`] alone: lets time pass, and returns how many ticks fall due and the blend factor.
    /// It runs none of them. Call [`Self::step`] for each, and read the events after each.
    pub fn ticks_due(&mut self, seconds: f32) -> Result<(u32, f32), Error> {
        let rate = f64::from(self.rules().tick_rate());
        let due = self.blend + Error::check("time", seconds, 0.0, f64::from(MAX_ADVANCE_TICKS) / rate)? * rate;
        // Forgives the rounding of whole ticks to an `f32` of seconds, so that passing those always runs them.
        let rounding = 1e-6 + due * f64::from(f32::EPSILON);
        let ticks = (due + rounding) as u32;
        self.blend = if ticks > 0 && due - f64::from(ticks) < rounding { 0.0 } else { due - f64::from(ticks) };
        Ok((ticks, self.blend as f32))
    }

    fn run_tick(&mut self) {
        if self.tick() == MAX_TICKS {
            return;
        }
        let Self { state, engine, pool, hooks, fire_control, .. } = self;
        fire_control.vetoes.clear();
        let checks_fire = fire_control.hook.is_some();
        let mut check = |state: &_, lines: &mut _| fire_control.check(state, lines);
        pool.run_if(engine.is_worth_sharing(state.units.len()), |workers| {
            engine.tick(state, workers, hooks.if_any(), checks_fire.then_some(&mut check))
        });
        self.record_tick();
    }
}
