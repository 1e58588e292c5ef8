//! The tick in order, delivery in waves, and settling. The engine's own memory decides no result, so none of it is state.

mod budget;
mod claims;
mod explain;
mod hooks;
mod links;
mod pending_hit;
#[cfg(feature = "tracy")]
mod plots;
mod reorder;
mod resume;
mod roster;
mod settle;
mod summons;
mod tick;
mod upgrade;
mod waves;
mod worker;

pub(crate) use claims::FireCheck;
pub(crate) use hooks::Hooks;
pub use pending_hit::PendingHit;
pub(crate) use roster::{NewUnit, Whereabouts, despawn, spawn};
pub(crate) use settle::Scope;

use self::reorder::Reorder;
use self::worker::Worker;
use crate::effects::Survey;
use crate::lanes::LANES;
use crate::passes::movement::crowds::Crowds;
use crate::passes::movement::separation::Pushes;
use crate::space::Index;
use crate::state::events::Events;
use crate::state::{Facts, LineOfFire, Mail, Outbox, Shots, State, UnitId};
use crate::work::{Profile, Stopwatch, timed};

/// Enough chunks for workers to end a pass together, each large enough to stream.
const CHUNKS_PER_WORKER: usize = 16;
const CHUNK_ROWS: std::ops::RangeInclusive<usize> = 1024..=4096;

#[derive(Default)]
pub(crate) struct Engine {
    pub workers: Vec<Worker>,
    /// How many of the workers take part. Commands, and battles too small to share, use one.
    active: usize,
    /// What each worker sent in the previous wave.
    inboxes: Vec<Mail>,
    /// The rows that a command has acted through or sent mail to, until they are settled.
    pub reached: Vec<u32>,
    /// The units whose descendants have yet to follow them.
    pub changed_parents: Vec<UnitId>,
    pub index: Index,
    pub survey: Survey,
    /// Whether the index holds the bodies as they now stand.
    pub indexed: bool,
    crowds: Crowds,
    pushes: Pushes,
    reorder: Reorder,
    /// The rows that fill those that a despawn leaves, each with the row that it fills.
    gaps: Vec<(u32, u32)>,
    /// A power of two.
    chunk_rows: usize,
    fixed_chunk_rows: Option<usize>,
    /// Events since the last step ended.
    pub pending: Events,
    pub published: Events,
    /// The units that were despawned during each of those two.
    pub departures: [Vec<Whereabouts>; 2],
    /// How many times events were published.
    pub publications: u64,
    /// How many rollbacks and loads there have been, and whether the published events are those that the last brought.
    pub returns: u64,
    pub has_just_returned: bool,

    budget: budget::Budget,
    lines: Vec<LineOfFire>,
    event_order: Vec<u64>,
    #[cfg(feature = "tracy")]
    plotted: crate::state::Tally,
    hook_memory: hooks::HookMemory,
}

impl Engine {
    pub fn new(profiled: bool, fixed_chunk_rows: Option<usize>) -> Self {
        let mut engine = Self { fixed_chunk_rows, ..Self::default() };
        engine.first_workers(1)[0].stopwatch.running = profiled;
        engine
    }

    /// The first few workers, who are hired if need be.
    pub(crate) fn first_workers(&mut self, workers: usize) -> &mut [Worker] {
        let profiled = self.workers.first().is_some_and(|worker| worker.stopwatch.running);
        while self.workers.len() < workers {
            self.workers.push(Worker {
                stopwatch: Stopwatch { running: profiled, ..Stopwatch::default() },
                ..Worker::default()
            });
            self.inboxes.push(Mail::default());
        }
        &mut self.workers[..workers]
    }

    /// Whether a tick over this many rows gains from more than one thread.
    pub fn is_worth_sharing(&self, rows: usize) -> bool {
        rows > self.fixed_chunk_rows.unwrap_or(4 * CHUNK_ROWS.start())
    }

    /// Chooses the chunks for a tick or a command.
    pub fn plan(&mut self, state: &mut State, workers: usize) {
        self.active = self.first_workers(workers).len();
        let rows = state.units.padded_len();
        let even = (rows / (self.workers.len() * CHUNKS_PER_WORKER)).next_power_of_two();
        let chosen = if self.workers.len() == 1 {
            *CHUNK_ROWS.end()
        } else {
            even.clamp(*CHUNK_ROWS.start(), *CHUNK_ROWS.end())
        };
        self.chunk_rows = self.fixed_chunk_rows.map_or(chosen, |rows| rows.max(LANES));
        state.units.fit_pages(self.chunk_rows);
        let chunks = rows.div_ceil(self.chunk_rows);
        for mail in self.workers.iter_mut().map(|worker| &mut worker.out.mail).chain(&mut self.inboxes) {
            mail.fit(chunks, self.chunk_rows);
        }
        // A battle with no units keeps one page, so that its last shots still land.
        while state.shots.len() > chunks.max(1) {
            let surplus = state.shots.pop().unwrap_or_default();
            let page = state.shots.len() % chunks.max(1);
            surplus.iter().for_each(|(shot, flight)| state.shots[page].push(shot, flight));
        }
        state.shots.resize_with(chunks.max(1), Shots::default);
    }

    /// Brings the spatial index up to date.
    pub fn index(&mut self, state: &mut State) {
        if !std::mem::replace(&mut self.indexed, true) {
            let (units, workers) = (&mut state.units, &mut self.workers[..self.active.max(1)]);
            self.pushes.disturb();
            units.with_discs(|discs| self.index.build(discs, workers));
            if state.facts.rules.0.seeks_corpses {
                self.survey.index_corpses(&state.facts, &units.borrow().rows(), workers);
            }
        }
    }

    /// Puts in order what the workers recorded in the pass that just ended.
    pub fn collect_events(&mut self, facts: &Facts) {
        if !facts.subscribed.is_empty() {
            let (workers, order) = (&mut self.workers, &mut self.event_order);
            timed!(workers[0].stopwatch, Events, self.pending.collect(workers, |worker| &mut worker.out.events, order));
        }
    }

    /// Everyone's list in one, in the memory of the first worker's, which the caller puts back.
    pub(crate) fn take_all<T>(&mut self, list: impl Fn(&mut Outbox) -> &mut Vec<T>) -> Vec<T> {
        let mut all = std::mem::take(list(&mut self.workers[0].out));
        self.workers.iter_mut().for_each(|worker| all.append(list(&mut worker.out)));
        all
    }

    pub fn publish_events(&mut self) {
        (self.publications, self.has_just_returned) = (self.publications + 1, false);
        std::mem::swap(&mut self.pending, &mut self.published);
        self.pending.clear();
        self.departures.swap(0, 1);
        self.departures[0].clear();
    }

    pub fn note_return(&mut self) {
        (self.returns, self.has_just_returned) = (self.returns + 1, true);
    }

    pub fn profile(&self) -> Profile {
        let mut sum = Profile::default();
        self.workers.iter().for_each(|worker| sum += &worker.stopwatch.profile);
        sum
    }

    pub(crate) fn reset_profile(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.stopwatch.profile = Profile::default());
    }
}
