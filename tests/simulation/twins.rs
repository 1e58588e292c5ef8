//! Battles that differ from the reference in everything that must not matter.

use crate::chooser::Chooser;
use crate::rule_sets::padded;
use maniple::{
    Battle, Command, Config, Error, EventKinds, Field, FireHook, LineOfFire, Reply, Rules, Snapshot, Threads,
};

/// What a twin does now and then, between any two commands or ticks.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    Queries,
    /// Saves, and goes on in a new battle.
    Loads,
    /// Loads its own save every time, which shows at once any work that a command or a tick has left owing.
    Reloads,
    /// Takes a snapshot, strays, and returns.
    RollsBack,
    /// Swaps to padded rules and back.
    Swaps,
    /// Runs a tick under padded rules. An id that a swap forgets would cancel out on the way back, but not here.
    StepsPadded,
    /// Takes a command under padded rules, with the ids that it had before.
    KeepsIds,
    /// A planted fault: it restores a unit's health through an `f32`, as a careless save would.
    LosesPrecision,
}

pub struct Twin {
    pub name: &'static str,
    pub battle: Battle,
    pub config: Config,
    habits: &'static [Habit],
    padded: Rules,
    snapshot: Snapshot,
}

/// Vetoes about one line in eight, by the state alone.
struct Smoke;

impl FireHook for Smoke {
    fn check(&mut self, field: Field<'_>, lines: &mut [LineOfFire]) {
        let is_blocked = |line: &LineOfFire| (field.tick() / 4 + line.to().x.abs() as u32).is_multiple_of(8);
        lines.iter_mut().filter(|line| is_blocked(line)).for_each(LineOfFire::veto);
    }
}

/// Every other seed has a fire hook.
pub fn new_battle(rules: &Rules, config: &Config) -> Battle {
    let mut battle = Battle::new(rules.clone(), config.clone()).unwrap();
    if config.seed % 2 == 1 {
        battle.set_fire_hook(Smoke);
    }
    battle
}

/// Most differ from the reference in one way, which narrows a failure down. The first one records.
pub fn twins(rules: &Rules, reference: &Config, some_events: EventKinds, planted: &'static [Habit]) -> Vec<Twin> {
    let padded = padded(rules);
    let twin = |name, chunk_rows, threads, events, habits| {
        let config = Config { chunk_rows, threads: Threads::Count(threads), events, ..reference.clone() };
        let (battle, snapshot) = (new_battle(rules, &config), Snapshot::default());
        Twin { name, battle, config, habits, padded: padded.clone(), snapshot }
    };
    let all = EventKinds::all();
    vec![
        twin("rollbacks", None, 1, all, &[Habit::RollsBack]),
        twin("small chunks and queries", Some(8), 1, all, &[Habit::Queries]),
        twin("no events", None, 1, EventKinds::empty(), planted),
        twin("loads", None, 1, all, &[Habit::Loads]),
        twin("a load at every turn", None, 1, all, &[Habit::Reloads]),
        twin("swaps", None, 1, all, &[Habit::Swaps]),
        // The order of a unit's custom effects goes by their ids.
        twin("padded rules", None, 1, all - EventKinds::CUSTOM_EFFECTS, &[Habit::StepsPadded, Habit::KeepsIds]),
        twin("threads and every habit", Some(16), 2, some_events, &[Habit::RollsBack, Habit::Loads, Habit::Swaps]),
    ]
}

impl Twin {
    pub fn fidget(&mut self, any: &mut Chooser, when: &str) {
        let rules = self.battle.rules().clone();
        for habit in self.habits {
            match habit {
                Habit::Queries => _ = self.battle.space(),
                Habit::Reloads => self.battle.load(&self.battle.save()).expect(when),
                _ if !any.one_in(25) => {}
                Habit::Loads => {
                    let save = self.battle.save();
                    self.battle = new_battle(&rules, &self.config);
                    self.battle.load(&save).expect(when);
                }
                Habit::RollsBack => self.stray(any),
                Habit::Swaps => {
                    self.battle.swap_rules(self.padded.clone()).expect(when);
                    self.battle.swap_rules(rules.clone()).expect(when);
                }
                Habit::StepsPadded | Habit::KeepsIds => {}
                Habit::LosesPrecision => {
                    let healths: Vec<_> = self.battle.units().map(|unit| (unit.id(), unit.health())).collect();
                    if let Some((id, health)) = healths.into_iter().find(|it| f64::from(it.1 as f32) != it.1) {
                        self.battle.set_pool(&[id], maniple::PoolId::HEALTH, (health as f32).into()).ok();
                    }
                }
            }
        }
    }

    fn stray(&mut self, any: &mut Chooser) {
        self.battle.snapshot_into(&mut self.snapshot);
        for _ in 0..any.rng.u32(..8) {
            if any.flag() {
                self.battle.step();
            } else {
                self.battle.apply(&any.command(&self.battle).1).ok();
            }
        }
        self.battle.rollback(&self.snapshot).unwrap();
    }

    pub fn apply(&mut self, command: &Command, any: &mut Chooser, when: &str) -> Result<Reply, Error> {
        self.perhaps_padded(Habit::KeepsIds, any, when, |battle| battle.apply(command))
    }

    pub fn step(&mut self, any: &mut Chooser, when: &str) {
        self.perhaps_padded(Habit::StepsPadded, any, when, Battle::step);
    }

    fn perhaps_padded<T>(
        &mut self,
        habit: Habit,
        any: &mut Chooser,
        when: &str,
        act: impl FnOnce(&mut Battle) -> T,
    ) -> T {
        if !(self.habits.contains(&habit) && any.one_in(8)) {
            return act(&mut self.battle);
        }
        let rules = self.battle.rules().clone();
        self.battle.swap_rules(self.padded.clone()).expect(when);
        let result = act(&mut self.battle);
        self.battle.swap_rules(rules).expect(when);
        result
    }
}
