//! A small fight, and ways to tamper with bytes.

use crate::common::Arena;
use maniple::{Battle, Config, EventKinds, Rules, UnitId};

pub const RULES: &str = r#"
[units.knight]
move_speed = 3
aggro_range = 20
vision_radius = 8
pools.health.max = 400
pools.mana = { max = 50, start = 0, regen = 1 }
weapons = [{ damage = [8, 12], range = 0.5, interval = 0.5 }]

[units.archer]
extends = "knight"

[[units.archer.weapons]]
damage = [4, 6]
range = 7
interval = 0.3
projectile = { speed = 9, homing = true }
on_hit = [{ apply_buff = "poison" }]

[buffs.poison]
duration = 3
pulse = { every = 0.5, effects = [{ damage = { amount = 1, type = "poison" } }] }
"#;

/// With the factions `red` and `blue`.
pub fn rules(text: &str) -> Rules {
    Arena::new(text).rules().clone()
}

pub fn watching() -> Config {
    Config { events: EventKinds::all(), ..Config::default() }
}

/// A red knight and a blue archer, one second in: an arrow is in the air, and the knight is poisoned.
pub fn duel() -> (Arena, [UnitId; 2]) {
    let mut arena = Arena::new(RULES);
    let units = [arena.add("knight", "red", 0.0, 0.0), arena.add("archer", "blue", 7.0, 0.0)];
    arena.run(1.0);
    assert!(arena.projectiles().count() > 0 && arena.get(units[0]).buffs().len() == 1);
    (arena, units)
}

/// Runs, and returns each tick's checksum.
pub fn future(battle: &mut Battle, ticks: usize) -> Vec<u64> {
    let step = |_| {
        battle.step();
        battle.checksum()
    };
    (0..ticks).map(step).collect()
}

/// Where the body begins, after the letters and the version.
pub const BODY: usize = 10;

/// Changes bytes, and mends the hash at their end.
pub fn forged(bytes: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut forged = bytes[..bytes.len() - 8].to_vec();
    change(&mut forged);
    forged.extend(xxhash_rust::xxh3::xxh3_64(&forged).to_le_bytes());
    forged
}

/// Replaces the first run of some bytes with as many others.
pub fn overwrite(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    let at = bytes.windows(old.len()).position(|run| run == old).expect("the bytes are there");
    bytes[at..at + old.len()].copy_from_slice(new);
}
