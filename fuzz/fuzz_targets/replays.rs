//! A replay's simulation version and entries. Its rules are fixed, or their text would take most mutations.
#![no_main]

use maniple::{Playback, Replay};
use maniple_fuzz::{Skirmish, body, config, exercise, is_modest, rehash, rule_sets, seal, write_seeds};

fn seed_input(seed: u64) -> Vec<u8> {
    let mut skirmish = Skirmish::new(seed);
    skirmish.run(seed).start_recording(8).unwrap();
    let bytes = skirmish.run(8).stop_recording().unwrap().to_bytes();
    let (_, entries) = postcard::take_from_bytes::<(u32, Vec<&str>)>(&body(&bytes)[2..]).unwrap();
    [&[(seed % 2) as u8], entries].concat()
}

/// Each keyframe is a save with a hash of its own, after its length.
fn rehash_keyframes(bytes: &mut [u8]) {
    for start in 1..bytes.len() {
        if bytes[start..].starts_with(b"MNPLSAVE") {
            let digits = 1 + bytes[..start - 1].iter().rev().take_while(|&&byte| byte >= 0x80).count();
            let length: u32 = postcard::from_bytes(&bytes[start - digits..start]).unwrap_or_default();
            bytes[start..].get_mut(..length as usize).into_iter().for_each(rehash);
        }
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds("replays", seed_input), |input: &[u8]| {
    let Some((&version, entries)) = input.split_first() else { return };
    let mut bytes = postcard::to_extend(&(u32::from(version), vec![rule_sets::EVERY_FEATURE]), vec![2, 0]).unwrap();
    bytes.extend(entries);
    rehash_keyframes(&mut bytes);
    let replay = Replay::from_bytes(&seal(b"MNPLPLAY", &bytes));
    let Ok(mut playback) = replay.and_then(|replay| Playback::new(replay, config())) else { return };
    // Most mutations make it diverge, and it must bear going on from there.
    while is_modest(playback.battle()) && playback.step() != Ok(false) {}
    playback.seek(playback.replay().ticks().start().saturating_add(2)).ok();
    exercise(&mut playback.into_battle());
});
