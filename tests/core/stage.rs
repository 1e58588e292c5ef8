//! The stock units and shorthands of this suite.

use crate::common::{Arena, STOCK};
use maniple::{Damage, UnitId, Vec2};
use proptest::test_runner::{Config, RngSeed};

pub const SKIRMISH: &str = include_str!("../../scenarios/skirmish.toml");

/// Counts on both sides of a vector's eight lanes, and of several vectors.
pub const AWKWARD_COUNTS: [usize; 9] = [0, 1, 7, 8, 9, 15, 17, 64, 65];

const OWN_STOCK: &str = r#"
[units.giant]
extends = "post"
radius = 5
[units.bird]
extends = "walker"
movement = "fly"
"#;

/// An arena with the stock units beside those of `rules`.
pub fn stage(rules: &str) -> Arena {
    Arena::new(&format!("{rules}\n{STOCK}{OWN_STOCK}"))
}

/// A stage with a red `turret` of radius 0.5 at the origin. `weapon` is the inside of its weapon's table.
pub fn turret(weapon: &str, rules: &str) -> (Arena, UnitId) {
    let mut arena = stage(&format!(
        "{rules}\n[units.turret]\naggro_range = 50\npools.health.max = 100\nweapons = [{{ {weapon} }}]"
    ));
    let turret = arena.add("turret", "red", 0.0, 0.0);
    (arena, turret)
}

pub fn kill(arena: &mut Arena, unit: UnitId) {
    arena.damage(&[unit], Damage::new(1e9)).unwrap();
}

/// Steps until `done`, and returns that tick.
#[track_caller]
pub fn run_until(arena: &mut Arena, done: impl Fn(&Arena) -> bool) -> u32 {
    for _ in 0..arena.ticks(120.0) {
        arena.step();
        if done(arena) {
            return arena.tick();
        }
    }
    panic!("it did not happen within two minutes");
}

/// Runs, and lists the tick of each hit.
pub fn hit_ticks(arena: &mut Arena, seconds: f64) -> Vec<u32> {
    let mut ticks = Vec::new();
    for _ in 0..arena.ticks(seconds) {
        arena.step();
        ticks.extend(arena.events().hits().iter().map(|_| arena.tick()));
    }
    ticks
}

#[track_caller]
pub fn assert_at(arena: &Arena, unit: UnitId, expected: Vec2, tolerance: f32) {
    let position = arena.get(unit).position();
    assert!(position.distance(expected) <= tolerance, "{position} is not within {tolerance} of {expected}");
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
