//! The body of a list of commands, applied in the middle of a battle.
#![no_main]

use maniple::{Command, Snapshot};
use maniple_fuzz::{Skirmish, body, empty_battle, exercise, seal, write_seeds};
use std::sync::LazyLock;

const BATTLE: u64 = 7;
static START: LazyLock<Snapshot> = LazyLock::new(|| Skirmish::new(BATTLE).run(20).snapshot());

fn seed_input(seed: u64) -> Vec<u8> {
    let mut skirmish = Skirmish::new(BATTLE);
    skirmish.run(20 + seed);
    body(&Command::encode(&[(); 6].map(|()| skirmish.command()))).into()
}

libfuzzer_sys::fuzz_target!(init: write_seeds("commands", seed_input), |input: &[u8]| {
    let Ok(commands) = Command::decode(&seal(b"MNPLCMDS", input)) else { return };
    let mut battle = empty_battle();
    battle.rollback(&START).unwrap();
    for command in &commands {
        let before = battle.checksum();
        assert!(battle.apply(command).is_ok() || battle.checksum() == before, "{command:?} changed the battle");
    }
    exercise(&mut battle);
});
