//! Bounds the work of a tick or a command, so that rules that multiply effects cannot hang it.
//!
//! A worker stops once it alone has passed the allowance, at a point that depends on how the work was shared. So
//! all that is still on its way is then taken back, which leaves the same state on any number of threads.

use super::Engine;
use crate::limits::{MAX_WORK, MAX_WORK_PER_UNIT};
use crate::state::{Shots, State};
use hashbrown::HashSet;

#[derive(Default)]
pub(crate) struct Budget {
    left: usize,
    /// Whether the shots that bear the present tick's number are this budget's.
    in_tick: bool,
    overrun: bool,
    /// How many custom effects had been reported when the phase began.
    custom_effects: usize,
}

impl Engine {
    pub fn open_budget(&mut self, state: &State, in_tick: bool) {
        let standing = state.zones.len() + state.shots.iter().map(|page| page.shots.len()).sum::<usize>();
        let left = (MAX_WORK + MAX_WORK_PER_UNIT * state.units.len()).saturating_sub(standing);
        self.budget = Budget { left, in_tick, overrun: false, custom_effects: 0 };
        self.start_phase();
    }

    fn start_phase(&mut self) {
        self.budget.custom_effects = self.pending.custom_effects.len();
        self.workers.iter_mut().for_each(|worker| (worker.out.work, worker.out.allowance) = (0, self.budget.left));
    }

    /// Ends a phase, whose events must have been collected.
    pub(crate) fn charge_budget(&mut self, now: u32, shots: &mut [Shots]) {
        let spent = self.workers.iter().map(|worker| worker.out.work.saturating_add(worker.out.mail.len()));
        let spent = spent.fold(0, usize::saturating_add);
        if spent > self.budget.left {
            self.take_back(now, shots);
        }
        self.budget.left = self.budget.left.saturating_sub(spent);
        self.start_phase();
    }

    #[cold]
    fn take_back(&mut self, now: u32, shots: &mut [Shots]) {
        self.workers[0].out.tally.overloads += u64::from(!std::mem::replace(&mut self.budget.overrun, true));
        let mut unmade = HashSet::new();
        for out in self.workers.iter_mut().map(|worker| &mut worker.out) {
            out.mail.clear();
            out.summons.clear();
            unmade.extend(out.launched.drain(..).map(|(shot, _)| shot.id).chain(out.zones.drain(..).map(|it| it.id)));
        }
        for page in shots.iter_mut().filter(|_| self.budget.in_tick) {
            for at in (0..page.shots.len()).rev() {
                if page.shots[at].launched == now {
                    unmade.insert(page.remove(at).0.id);
                }
            }
        }
        self.pending.shots.retain(|event| !unmade.contains(&event.shot));
        self.pending.zones.retain(|event| !unmade.contains(&event.zone));
        self.pending.custom_effects.truncate(self.budget.custom_effects);
    }
}
