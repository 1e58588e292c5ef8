//! The order of a tick.

use super::crowds::Pushers;
use super::engine::Worker;
use super::{
    Chunk, Engine, FireCheck, Hooks, Scene, agenda, blocking, movement, projectiles, regeneration, separation,
    steering, targeting, upkeep, weapons,
};
use crate::state::{Rows, Split, State};
use crate::work::{share, timed, zone};

impl Engine {
    pub fn tick(
        &mut self,
        state: &mut State,
        workers: usize,
        mut hooks: Option<&mut (dyn Hooks + '_)>,
        fire_check: Option<FireCheck<'_>>,
    ) {
        zone!("Tick");
        self.reset_profile();
        state.facts.set_tick(state.facts.now + 1);
        (state.commands, state.facts.fire_is_checked) = (0, fire_check.is_some());
        self.plan(state, workers);
        self.open_budget(state, true);
        self.reorder(state);
        self.index(state);
        self.decide(state);
        self.settle_claims(state, fire_check);
        self.resolve(state, hooks.as_deref_mut());
        self.settle(state);
        self.conclude(state, hooks);
        #[cfg(feature = "tracy")]
        self.plot(state);
    }

    /// Every unit acts on the battle as it stood when the tick began. What it does to others goes in the mail.
    fn decide(&mut self, state: &mut State) {
        zone!("Decide");
        let all_hosted = state.facts.hosted == state.units.len();
        let mut columns = state.units.borrow();
        self.intel.survey(&state.facts, &columns.rows(), &state.shots);
        let Rows { bodies, mut selves } = columns.rows();
        let scene = Scene::new(&state.facts, &bodies, &self.index, &self.intel);
        let workers = &mut self.workers[..self.active];
        let pushers = if all_hosted { Pushers::unmerged(scene) } else { self.crowds.merge(scene, workers) };
        self.pushes.fit(bodies.x.len());
        if !(all_hosted || self.pushes.are_at_rest()) {
            self.pushes.sum(scene, &pushers, workers);
        }
        upkeep::pulse_zones(scene, &mut state.zones, workers);
        let (rows_moved, doubt) = (std::mem::take(&mut state.rows_moved), std::mem::take(&mut state.doubt_targets));
        if selves.len() == 0 {
            let chunk = &mut Chunk { scene, me: &mut selves, out: &mut workers[0].out };
            projectiles::fly(chunk, &mut state.shots[0], &mut workers[0].scratch.marks, true);
        }

        let chunks =
            selves.reborrow().chunks(self.chunk_rows).zip(&mut state.shots).zip(self.pushes.chunks(self.chunk_rows));
        share(workers, chunks, |worker, ((mut me, shots), mut pushed)| {
            zone!("Decide chunk");
            let Worker { stopwatch, out, scratch } = worker;
            let chunk = &mut Chunk { scene, me: &mut me, out };
            let due = timed!(stopwatch, Pulses, upkeep::due(chunk.me, scene.facts.now, &mut scratch.marks));
            chunk.me.warm_timers(scene.tables, due.iter().map(|&at| at as usize));
            timed!(stopwatch, Abilities, agenda::act(chunk, due));
            timed!(stopwatch, Pulses, upkeep::pulse(chunk, due));
            timed!(stopwatch, Auras, upkeep::emit_auras(chunk, due));
            timed!(stopwatch, Regeneration, regeneration::regenerate(chunk.me));
            timed!(stopwatch, Targeting, targeting::aim(chunk, scratch, rows_moved, doubt));
            timed!(stopwatch, Separation, separation::start_steps(chunk, &mut pushed));
            timed!(stopwatch, Steering, {
                if scene.facts.hosted > 0 {
                    movement::spare_hosted_from_pushes(chunk.me);
                }
                steering::steer(chunk, scratch);
                blocking::stop_at_pinned(chunk, &pushers, pushed.leaning, &mut scratch.marks);
            });
            timed!(stopwatch, Projectiles, projectiles::fly(chunk, shots, &mut scratch.marks, rows_moved));
            timed!(stopwatch, Weapons, {
                weapons::fire(chunk, scratch);
                chunk.out.launched.drain(..).for_each(|(shot, flight)| shots.push(shot, flight));
            });
        });
        drop(columns);
        self.collect_events(&state.facts);
    }
}
