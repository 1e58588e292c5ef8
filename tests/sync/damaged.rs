//! Bytes that are not as they were written.

use crate::common::Arena;
use crate::stage::{BODY, RULES, duel, forged, overwrite};
use maniple::{Command, Feed, LoadError, Order, Replay, Replica};

/// `open` must refuse every truncation and every flipped bit, and then take the real thing.
fn assert_refuses_all_damage(bytes: &[u8], mut open: impl FnMut(&[u8]) -> Result<(), LoadError>) {
    let mut assert_refused = |damaged: &[u8], at: usize| match open(damaged) {
        Err(LoadError::WrongFormat { .. }) if at < 8 => {}
        other => assert_eq!(other, Err(LoadError::Damaged), "at byte {at}"),
    };
    let mut flipped = bytes.to_vec();
    for at in 0..bytes.len() {
        assert_refused(&bytes[..at], at);
        for bit in 0..8 {
            flipped[at] ^= 1 << bit;
            assert_refused(&flipped, at);
            flipped[at] = bytes[at];
        }
    }
    assert_refused(&[bytes, &[0]].concat(), bytes.len());
    open(bytes).unwrap();
}

#[test]
fn a_damaged_save_is_refused() {
    let mut arena = Arena::new(RULES);
    assert_refuses_all_damage(&duel().0.save(), |bytes| {
        arena.load(bytes).inspect_err(|_| assert_eq!((arena.tick(), arena.unit_count()), (0, 0)))
    });
}

#[test]
fn a_damaged_replay_is_refused() {
    let (mut arena, _) = duel();
    arena.start_recording(100).unwrap();
    assert_refuses_all_damage(&arena.stop_recording().unwrap().to_bytes(), |bytes| Replay::from_bytes(bytes).map(drop));
}

#[test]
fn a_damaged_update_is_refused_and_the_whole_one_still_follows() {
    let (mut arena, _) = duel();
    let (mut feed, mut replica) = (Feed::of_all(), Replica::new(arena.rules().clone()));
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    arena.step();
    assert_refuses_all_damage(&feed.update(&mut arena).unwrap(), |bytes| replica.apply(bytes));
}

#[test]
fn damaged_commands_are_refused() {
    let bytes = Command::encode(&[Command::Order { units: duel().1.into(), order: Order::Hold }]);
    assert_refuses_all_damage(&bytes, |bytes| Command::decode(bytes).map(drop));
}

#[test]
fn one_format_is_not_taken_for_another_or_for_a_later_one() {
    let (mut arena, _) = duel();
    let save = arena.save();
    assert_eq!(Replay::from_bytes(&save).unwrap_err().to_string(), "this is not a Maniple replay, but a Maniple save");
    assert_eq!(arena.load(RULES.as_bytes()).unwrap_err().to_string(), "this is not a Maniple save");
    assert_eq!(arena.load(&forged(&save, |bytes| bytes[8] = 3)), Err(LoadError::NewerFormat(3)));
}

#[test]
fn a_forged_number_is_refused_with_its_unit_and_field() {
    let mut arena = Arena::new(RULES);
    let (knight, save) = (arena.add("knight", "red", 123.5, 0.0), arena.save());
    let nan_x = forged(&save, |bytes| overwrite(bytes, &123.5f32.to_le_bytes(), &f32::NAN.to_le_bytes()));
    let overfull = forged(&save, |bytes| overwrite(bytes, &400f64.to_le_bytes(), &401f64.to_le_bytes()));
    // Fuzzing found that a facing could be a little too long.
    let stretched = forged(&save, |bytes| overwrite(bytes, &1f32.to_le_bytes(), &1.004f32.to_le_bytes()));
    for (bytes, field) in [(nan_x, "x"), (overfull, "health"), (stretched, "facing")] {
        assert_eq!(arena.load(&bytes), Err(LoadError::Invalid(format!("unit {knight} is out of range: its {field}"))));
        assert_eq!(arena.save(), save);
    }
}

#[test]
fn a_length_that_the_bytes_cannot_hold_is_refused_without_allocating_it() {
    let huge = forged(&Command::encode(&[]), |bytes| _ = bytes.splice(BODY.., [0xff, 0xff, 0xff, 0xff, 0x0f]));
    assert!(matches!(Command::decode(&huge), Err(LoadError::Invalid(_))));
}

#[test]
fn a_replay_with_invalid_rules_names_the_fault() {
    let (mut arena, _) = duel();
    arena.start_recording(100).unwrap();
    let bytes = forged(&arena.stop_recording().unwrap().to_bytes(), |bytes| overwrite(bytes, b"= 400", b"= -40"));
    let error = Replay::from_bytes(&bytes).unwrap_err();
    assert!(matches!(error, LoadError::Rules(_)) && error.to_string().contains("health.max"), "{error}");
}
