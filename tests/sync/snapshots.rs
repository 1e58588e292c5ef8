//! Rolling back.

use crate::common::Arena;
use crate::stage::{duel, future};
use maniple::{Error, Snapshot};

#[test]
fn a_rollback_brings_back_the_same_future_any_number_of_times() {
    let (mut arena, [knight, _]) = duel();
    let (snapshot, events, tally) = (arena.snapshot(), arena.events().clone(), arena.tally());
    assert_eq!(snapshot.tick(), Some(30));
    let expected = future(&mut arena, 60);
    for _ in 0..2 {
        arena.despawn(knight).unwrap();
        arena.rollback(&snapshot).unwrap();
        assert_eq!((arena.tick(), arena.events(), arena.tally()), (30, &events, tally));
        assert_eq!(future(&mut arena, 60), expected);
    }
}

#[test]
fn a_unit_that_was_rolled_back_is_gone_and_its_id_is_given_out_again() {
    let (mut arena, _) = duel();
    let snapshot = arena.snapshot();
    let recruit = arena.add("knight", "red", 3.0, 3.0);
    arena.rollback(&snapshot).unwrap();
    assert!(arena.unit(recruit).is_none());
    assert_eq!(arena.add("knight", "red", 3.0, 3.0), recruit);
}

#[test]
fn a_snapshot_carries_its_rules_into_another_battle() {
    let (mut arena, _) = duel();
    let mut other = Arena::new("units.slug.pools.rage.max = 1\nunits.slug.pools.focus.max = 1");
    for x in 0..20u8 {
        other.add("slug", "red", x.into(), 0.0);
    }
    other.run(0.5);
    other.rollback(&arena.snapshot()).unwrap();
    assert_eq!(future(&mut other, 60), future(&mut arena, 60));
}

#[test]
fn an_empty_snapshot_is_refused() {
    let (mut arena, _) = duel();
    let before = arena.checksum();
    assert_eq!(arena.rollback(&Snapshot::default()), Err(Error::EmptySnapshot));
    assert_eq!(arena.checksum(), before);
}
