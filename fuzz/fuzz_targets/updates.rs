//! The bodies of some updates, which follow the first update of an empty battle.
#![no_main]

use maniple::{Feed, Replica};
use maniple_fuzz::{RULES, Skirmish, body, empty_battle, exercise, invariants, seal, write_seeds};
use std::sync::LazyLock;

static FIRST: LazyLock<Vec<u8>> = LazyLock::new(|| Feed::of_all().update(&mut empty_battle()).unwrap());

fn seed_input(seed: u64) -> Vec<u8> {
    let mut feed = if seed.is_multiple_of(2) { Feed::of_all() } else { Feed::seen_by("red") };
    feed.update(&mut empty_battle()).unwrap();
    let mut skirmish = Skirmish::new(seed);
    let updates = [3 * seed, 1].map(|ticks| feed.update(skirmish.run(ticks)).unwrap());
    let mut replica = Replica::new(RULES.clone());
    [&*FIRST].into_iter().chain(&updates).for_each(|update| replica.apply(update).unwrap());
    postcard::to_stdvec(&updates.each_ref().map(|update| body(update))[..]).unwrap()
}

libfuzzer_sys::fuzz_target!(init: write_seeds("updates", seed_input), |input: &[u8]| {
    let mut replica = Replica::new(RULES.clone());
    replica.apply(&FIRST).unwrap();
    for update in postcard::from_bytes::<Vec<&[u8]>>(input).unwrap_or_default() {
        let before = replica.battle().checksum();
        assert!(replica.apply(&seal(b"MNPLFEED", update)).is_ok() || replica.battle().checksum() == before);
        invariants::assert_sound(replica.battle(), "after an update");
        replica.space();
    }
    // A host can go on from what a replica shows.
    let mut battle = empty_battle();
    battle.rollback(&replica.battle().snapshot()).unwrap();
    exercise(&mut battle);
});
