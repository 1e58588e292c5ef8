//! The order of a tick.

use super::worker::Worker;
use super::{Engine, FireCheck, Hooks, Scope};
use crate::effects::Scene;
use crate::passes::movement::crowds::Pushers;
use crate::passes::movement::{advance, blocking, separation, steering};
use crate::passes::upkeep::{abilities, auras, pulses, regeneration};
use crate::passes::weapons::{firing, projectiles};
use crate::passes::{Chunk, targeting};
use crate::state::{ActiveZone, Reads, Rows, Split, State};
use crate::unit::schedule;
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
        self.deliver(state, Scope::Tick, hooks.as_deref_mut());
        self.settle(state, Scope::Tick, hooks);
        #[cfg(feature = "tracy")]
        self.plot(state);
    }

    /// Every unit acts on the battle as it stood when the tick began. What it does to others goes in the mail.
    fn decide(&mut self, state: &mut State) {
        zone!("Decide");
        let all_hosted = state.facts.hosted == state.units.len();
        let mut columns = state.units.borrow();
        self.survey.survey(&state.facts, &columns.rows(), &state.shots);
        let Rows { bodies, mut internals } = columns.rows();
        let scene = Scene::new(&state.facts, &bodies, &self.index, &self.survey);
        let workers = &mut self.workers[..self.active];
        let pushers = if all_hosted { Pushers::unmerged(scene) } else { self.crowds.merge(scene, workers) };
        self.pushes.fit(bodies.x.len());
        if !(all_hosted || self.pushes.are_at_rest()) {
            self.pushes.sum(scene, &pushers, workers);
        }
        pulse_zones(scene, &mut state.zones, workers);
        let (rows_moved, recheck) = (std::mem::take(&mut state.rows_moved), std::mem::take(&mut state.recheck_targets));
        if internals.len() == 0 {
            let chunk = &mut Chunk { scene, me: &mut internals, out: &mut workers[0].out };
            projectiles::fly(chunk, &mut state.shots[0], &mut workers[0].scratch.marks, true);
        }

        let chunks =
            internals.reborrow().chunks(self.chunk_rows).zip(&mut state.shots).zip(self.pushes.chunks(self.chunk_rows));
        share(workers, chunks, |worker, ((mut me, shots), mut pushed)| {
            zone!("Decide chunk");
            let Worker { stopwatch, out, scratch } = worker;
            let chunk = &mut Chunk { scene, me: &mut me, out };
            let due = timed!(stopwatch, Pulses, {
                let due = schedule::due(chunk.me, scene.facts.now, &mut scratch.marks);
                chunk.prefetch(due.iter().map(|&at| at as usize), Reads::BUFFS | Reads::POOLS | Reads::TIMERS);
                due
            });
            timed!(stopwatch, Abilities, abilities::act(chunk, due));
            timed!(stopwatch, Pulses, pulses::pulse(chunk, due));
            timed!(stopwatch, Auras, auras::emit(chunk, due));
            timed!(stopwatch, Regeneration, regeneration::regenerate(chunk));
            timed!(
                stopwatch,
                Targeting,
                targeting::aim(chunk, &mut scratch.marks, &mut scratch.aims, rows_moved, recheck)
            );
            timed!(stopwatch, Separation, separation::start_steps(chunk, &mut pushed));
            timed!(stopwatch, Steering, {
                if scene.facts.hosted > 0 {
                    advance::spare_hosted_from_pushes(chunk.me);
                }
                steering::steer(chunk, &mut scratch.marks, &scratch.aims);
                blocking::stop_at_pinned(chunk, &pushers, pushed.leaning, &mut scratch.marks);
            });
            timed!(stopwatch, Projectiles, projectiles::fly(chunk, shots, &mut scratch.marks, rows_moved));
            timed!(stopwatch, Weapons, {
                firing::fire(chunk, &mut scratch.marks, &scratch.aims);
                chunk.out.launched.drain(..).for_each(|(shot, flight)| shots.push(shot, flight));
            });
        });
        drop(columns);
        self.collect_events(&state.facts);
    }
}

fn pulse_zones(scene: Scene<'_>, zones: &mut Vec<ActiveZone>, workers: &mut [Worker]) {
    const ZONES_PER_TASK: usize = 256;
    share(workers, zones.chunks_mut(ZONES_PER_TASK), |worker, zones| {
        timed!(worker.stopwatch, Pulses, zones.iter_mut().for_each(|zone| scene.pulse_zone(zone, &mut worker.out)));
    });
    zones.retain(|zone| zone.ends.next_tick() > scene.facts.now);
}
