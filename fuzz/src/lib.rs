//! What the fuzz targets share. Each writes its seed inputs into its corpus as it starts.

#[path = "../../tests/simulation/chooser.rs"]
mod chooser;
#[path = "../../tests/simulation/commands.rs"]
mod commands;
#[path = "../../tests/simulation/invariants.rs"]
pub mod invariants;
#[path = "../../tests/simulation/rule_sets.rs"]
pub mod rule_sets;

use chooser::Chooser;
use maniple::{Battle, Command, Config, EventKinds, Rules, Spawn};
use std::path::Path;
use std::sync::LazyLock;

/// The rules that saves, replays, updates and commands are read under.
pub static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::from_toml(rule_sets::EVERY_FEATURE).unwrap());

const TICKS: usize = 4;
/// Past this, a battle is slow only because it is large.
const MOST_UNITS: usize = 2_000;

pub fn config() -> Config {
    Config { events: EventKinds::all(), ..Config::default() }
}

pub fn empty_battle() -> Battle {
    Battle::new(RULES.clone(), config()).unwrap()
}

/// A small battle under random commands, to make seed inputs from.
pub struct Skirmish {
    pub battle: Battle,
    any: Chooser,
}

impl Skirmish {
    pub fn new(seed: u64) -> Self {
        let (mut battle, mut any) = (empty_battle(), Chooser::new(fastrand::Rng::with_seed(seed), RULES.clone()));
        let army: Vec<_> = (0..3 + seed % 8).map(|_| Spawn::new(any.id(), any.id()).at(any.point() / 3.0)).collect();
        battle.spawn_all(&army).unwrap();
        Self { battle, any }
    }

    pub fn command(&mut self) -> Command {
        self.any.survey(&self.battle);
        self.any.command(&self.battle).1
    }

    /// Runs some ticks, with a command before each.
    pub fn run(&mut self, ticks: u64) -> &mut Battle {
        for _ in 0..ticks {
            let command = self.command();
            self.battle.apply(&command).ok();
            self.battle.step();
        }
        &mut self.battle
    }
}

pub fn write_seeds(target: &str, input: impl Fn(u64) -> Vec<u8>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&folder).unwrap();
    (0..48).for_each(|seed| std::fs::write(folder.join(format!("seed-{seed}")), input(seed)).unwrap());
}

/// Without the letters and the hash.
pub fn body(sealed: &[u8]) -> &[u8] {
    &sealed[8..sealed.len() - 8]
}

/// The inverse of [`body`], so that a mutated input gets past the hash.
pub fn seal(letters: &[u8; 8], body: &[u8]) -> Vec<u8> {
    let mut sealed = [letters, body, &[0; 8]].concat();
    rehash(&mut sealed);
    sealed
}

pub fn rehash(sealed: &mut [u8]) {
    if let Some((hashed, hash)) = sealed.split_last_chunk_mut() {
        *hash = xxhash_rust::xxh3::xxh3_64(hashed).to_le_bytes();
    }
}

/// Whether a battle is still quick to run.
pub fn is_modest(battle: &Battle) -> bool {
    battle.unit_count() <= MOST_UNITS && battle.tally().overloads == 0
}

/// Whatever was accepted must run, stay sound, and save to bytes that load again.
pub fn exercise(battle: &mut Battle) {
    for _ in 0..TICKS {
        if !is_modest(battle) {
            return;
        }
        invariants::assert_sound(battle, "before a tick");
        battle.intents().for_each(drop);
        battle.step();
    }
    battle.checksum();
    battle.load(&battle.save()).unwrap();
}
