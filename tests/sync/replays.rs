//! Recording and playing back.

use crate::stage::{BODY, RULES, duel, forged, future, rules, watching};
use maniple::{
    Battle, Damage, DamageHook, Field, Order, PendingHit, Playback, PlaybackError, Replay, SIMULATION_VERSION,
};

fn playback_of(battle: &mut Battle) -> Playback {
    Playback::new(Replay::from_bytes(&battle.stop_recording().unwrap().to_bytes()).unwrap(), watching()).unwrap()
}

/// Plays to the end, and returns each tick's checksum.
fn play(playback: &mut Playback) -> Vec<u64> {
    std::iter::from_fn(|| playback.step().unwrap().then(|| playback.battle().checksum())).collect()
}

/// Doubles every hit from a tick on.
struct Frenzy(u32);

impl DamageHook for Frenzy {
    fn before_taking(&mut self, field: Field<'_>, hits: &mut [PendingHit]) {
        hits.iter_mut().filter(|_| field.tick() >= self.0).for_each(|hit| _ = hit.scale(2.0));
    }
}

#[test]
fn a_replay_plays_and_seeks_to_every_tick() {
    let (mut arena, [knight, _]) = duel();
    arena.start_recording(16).unwrap();
    let mut checksums = vec![arena.checksum()];
    for order in [Order::Hold, Order::Hunt] {
        arena.order(&[knight], order).unwrap();
        checksums.extend(future(&mut arena, 25));
    }
    arena.damage(&[knight], Damage::new(5.0)).unwrap();

    let mut playback = playback_of(&mut arena);
    assert_eq!((playback.replay().ticks(), playback.replay().is_exact()), (30..=80, true));
    assert_eq!(play(&mut playback), checksums[1..]);
    assert_eq!(playback.battle().checksum(), arena.checksum(), "the command after the last tick");
    for tick in (30..=80).rev().chain(30..=80) {
        playback.seek(tick).unwrap();
        assert_eq!(playback.battle().checksum(), checksums[tick as usize - 30], "tick {tick}");
    }
    assert_eq!([29, 81].map(|tick| playback.seek(tick)), [29, 81].map(|tick| Err(PlaybackError::NoSuchTick(tick))));
}

#[test]
fn a_replay_that_diverges_names_the_first_tick_that_differs() {
    let ((mut arena, _), (mut plain, _)) = (duel(), duel());
    arena.add_hook(Frenzy(55));
    arena.start_recording(10).unwrap();
    let (recorded, found) = (future(&mut arena, 60), future(&mut plain, 60));
    let first = recorded.iter().zip(&found).position(|(ours, theirs)| ours != theirs).unwrap();

    let mut playback = playback_of(&mut arena);
    let error = (0..60).find_map(|_| playback.step().err());
    let expected = PlaybackError::Diverged { tick: 31 + first as u32, recorded: recorded[first], found: found[first] };
    assert_eq!(error, Some(expected));

    playback.add_hook(Frenzy(55));
    playback.seek(30).unwrap();
    assert_eq!(play(&mut playback), recorded);
}

#[test]
fn a_replay_of_an_older_simulation_says_so_and_is_put_right_at_each_keyframe() {
    // The hook stands for what the older release did otherwise.
    let (mut arena, _) = duel();
    arena.add_hook(Frenzy(0));
    arena.start_recording(30).unwrap();
    let recorded = future(&mut arena, 90);
    let bytes = forged(&arena.stop_recording().unwrap().to_bytes(), |bytes| bytes[BODY] -= 1);

    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!((replay.simulation_version(), replay.is_exact()), (SIMULATION_VERSION - 1, false));
    let played = play(&mut Playback::new(replay, watching()).unwrap());
    assert_eq!(played.len(), 90);
    for keyframe in [29, 59, 89] {
        assert_ne!(played[keyframe - 1], recorded[keyframe - 1]);
        assert_eq!(played[keyframe], recorded[keyframe]);
    }
}

#[test]
fn a_rollback_or_a_load_takes_back_what_was_recorded_since() {
    for by_load in [false, true] {
        let (mut arena, [knight, archer]) = duel();
        arena.start_recording(8).unwrap();
        let mut kept = future(&mut arena, 10);
        let (snapshot, save) = (arena.snapshot(), arena.save());
        arena.despawn(archer).unwrap();
        arena.run(1.0);
        if by_load {
            arena.load(&save).unwrap()
        } else {
            arena.rollback(&snapshot).unwrap()
        }
        arena.order(&[knight], Order::Hold).unwrap();
        kept.extend(future(&mut arena, 10));
        assert_eq!(play(&mut playback_of(&mut arena)), kept);
    }
}

#[test]
fn a_rollback_into_a_future_that_was_taken_back_is_a_jump() {
    let (mut arena, [knight, _]) = duel();
    arena.start_recording(100).unwrap();
    let start = arena.snapshot();
    arena.run(1.0);
    let abandoned = arena.snapshot();
    arena.rollback(&start).unwrap();
    arena.order(&[knight], Order::Hold).unwrap();
    let mut kept = future(&mut arena, 5);
    arena.rollback(&abandoned).unwrap();
    kept.extend(future(&mut arena, 5));

    let mut playback = playback_of(&mut arena);
    assert_eq!(play(&mut playback), kept);
    assert_eq!((playback.replay().ticks(), playback.seek(40)), (30..=65, Err(PlaybackError::NoSuchTick(40))));
}

#[test]
fn a_rollback_to_before_the_recording_starts_it_there() {
    let (mut arena, _) = duel();
    let early = arena.snapshot();
    arena.run(1.0);
    arena.start_recording(100).unwrap();
    arena.run(1.0);
    arena.rollback(&early).unwrap();
    let kept = future(&mut arena, 5);
    assert_eq!(play(&mut playback_of(&mut arena)), kept);
}

#[test]
fn a_replay_holds_each_rule_set_that_it_ran_by() {
    let (mut arena, _) = duel();
    arena.start_recording(100).unwrap();
    let mut kept = future(&mut arena, 10);
    arena.swap_rules(rules(&format!("{RULES}\n[units.adept]\nextends = 'knight'"))).unwrap();
    arena.add("knight", "blue", 3.0, 1.0);
    kept.extend(future(&mut arena, 30));

    let mut playback = playback_of(&mut arena);
    assert_eq!(play(&mut playback), kept);
    playback.seek(35).unwrap();
    assert!(playback.battle().rules().unit("adept").is_err());
}
