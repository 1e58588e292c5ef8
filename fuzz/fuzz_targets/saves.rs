//! The version and body of a save.
#![no_main]

use maniple_fuzz::{Skirmish, body, empty_battle, exercise, seal, write_seeds};

fn seed_input(seed: u64) -> Vec<u8> {
    match seed {
        0 => body(include_bytes!("../../tests/simulation/kept/version-1.save")).into(),
        _ => body(&Skirmish::new(seed).run(3 * seed).save()).into(),
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds("saves", seed_input), |input: &[u8]| {
    let mut battle = empty_battle();
    let before = battle.checksum();
    match battle.load(&seal(b"MNPLSAVE", input)) {
        Ok(()) => exercise(&mut battle),
        Err(_) => assert_eq!(battle.checksum(), before),
    }
});
