//! What the test suites share.
#![allow(dead_code, reason = "each suite uses its own part")]

use maniple::{Battle, Config, EventKinds, Events, Rules, Spawn, Unit, UnitId, vec2};
use std::ops::{Deref, DerefMut};

/// A battle between `red` and `blue` that records every event, with shorthands that take names.
pub struct Arena(pub Battle);

impl Arena {
    /// The two factions are added to `rules`.
    pub fn new(rules: &str) -> Self {
        Self::with(rules, Config { events: EventKinds::all(), ..Config::default() })
    }

    pub fn with(rules: &str, config: Config) -> Self {
        let rules = Rules::from_toml(&format!("{rules}\n[factions.red]\n[factions.blue]\n")).unwrap();
        Self(Battle::new(rules, config).unwrap())
    }

    pub fn recruit(&self, kind: &str, faction: &str, x: f32, y: f32) -> Spawn {
        Spawn::new(self.rules().unit(kind).unwrap(), self.rules().faction(faction).unwrap()).at(vec2(x, y))
    }

    pub fn add(&mut self, kind: &str, faction: &str, x: f32, y: f32) -> UnitId {
        let spawn = self.recruit(kind, faction, x, y);
        self.spawn(spawn).unwrap()
    }

    pub fn get(&self, id: UnitId) -> Unit<'_> {
        self.unit(id).unwrap()
    }

    /// The health that a unit is short of its maximum.
    pub fn lost(&self, id: UnitId) -> f64 {
        f64::from(self.get(id).max_health()) - self.get(id).health()
    }

    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * f64::from(self.rules().tick_rate())).round() as u32
    }

    pub fn run(&mut self, seconds: f64) {
        (0..self.ticks(seconds)).for_each(|_| self.step());
    }

    /// Runs, and collects one kind of event, such as `Events::hits`.
    pub fn record<Event: Copy>(&mut self, seconds: f64, kind: impl Fn(&Events) -> &[Event]) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..self.ticks(seconds).max(1) {
            self.step();
            events.extend_from_slice(kind(self.events()));
        }
        events
    }
}

impl Deref for Arena {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.0
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.0
    }
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// A `post` never moves or fights back, and outlasts any test. A `walker` covers 0.1 a tick.
pub const STOCK: &str = r#"
[units.post]
pools.health.max = 1000000
[units.walker]
move_speed = 3
pools.health.max = 100
[units.brawler]
extends = "walker"
aggro_range = 5
weapons = [{ damage = 10, range = 0.5 }]
"#;
