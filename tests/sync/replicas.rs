//! Following an authority. The simulation compares what replicas show, tick by tick.

use crate::stage::{RULES, duel, rules};
use maniple::{Battle, Error, Feed, LoadError, PoolId, Replica, Rules};

fn assert_shows(replica: &Replica, authority: &Battle) {
    let [ours, theirs] = [replica.battle(), authority].map(|battle| {
        let units =
            battle.units().map(|it| (it.id(), it.position(), it.health(), it.pool(PoolId::MANA), it.buffs().len()));
        (battle.tick(), units.collect::<Vec<_>>(), battle.projectiles().count())
    });
    assert_eq!(ours, theirs);
}

#[test]
fn a_late_joiner_catches_up_and_follows_on_without_having_the_rules() {
    let ((mut arena, _), mut feed) = (duel(), Feed::of_all());
    assert_eq!(feed.catch_up(), None);
    feed.update(&mut arena).unwrap();
    arena.run(1.0);
    let mut replica = Replica::new(Rules::from_toml("").unwrap());
    assert_eq!(replica.apply(&feed.update(&mut arena).unwrap()), Err(LoadError::OutOfSequence));
    replica.apply(&feed.catch_up().unwrap()).unwrap();
    for _ in 0..30 {
        assert_shows(&replica, &arena);
        arena.step();
        replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
        assert_eq!(replica.battle().events(), arena.events());
    }
}

#[test]
fn an_update_that_is_early_or_repeated_is_refused() {
    let ((mut arena, _), mut feed) = (duel(), Feed::of_all());
    let [first, second, third] = [(); 3].map(|()| {
        arena.step();
        feed.update(&mut arena).unwrap()
    });
    let mut replica = Replica::new(arena.rules().clone());
    replica.apply(&first).unwrap();
    assert_eq!((replica.apply(&third), replica.battle().tick()), (Err(LoadError::OutOfSequence), 31));
    replica.apply(&second).unwrap();
    assert_eq!(replica.apply(&second), Err(LoadError::OutOfSequence));
    replica.apply(&third).unwrap();
    assert_shows(&replica, &arena);
}

#[test]
fn an_update_every_few_ticks_carries_the_events_of_all_of_them_once() {
    let ((mut arena, _), mut feed) = (duel(), Feed::of_all());
    let (mut replica, mut hits) = (Replica::new(arena.rules().clone()), Vec::new());
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    for _ in 0..30 {
        arena.step();
        feed.watch(&mut arena).unwrap();
        hits.extend_from_slice(arena.events().hits());
    }
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert!(hits.len() > 3);
    assert_eq!(replica.battle().events().hits(), hits);
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_eq!(replica.battle().events().hits(), []);
}

#[test]
fn units_that_stand_still_cost_an_update_nothing() {
    let [alone, crowded] = [1, 200u8].map(|count| {
        let (mut arena, mut feed) = (crate::common::Arena::new("units.post.pools.health.max = 9"), Feed::of_all());
        (0..count).for_each(|x| _ = arena.add("post", "red", 2.0 * f32::from(x), 0.0));
        feed.update(&mut arena).unwrap();
        arena.subscribe(maniple::EventKinds::empty());
        arena.run(1.0);
        feed.update(&mut arena).unwrap().len()
    });
    // Ids are written in up to ten bytes.
    assert!(crowded <= alone + 2 && crowded < 100, "{crowded} bytes against {alone}");
}

#[test]
fn a_replica_follows_a_rollback_and_a_swap_of_rules() {
    let ((mut arena, _), mut feed) = (duel(), Feed::of_all());
    let (mut replica, snapshot) = (Replica::new(arena.rules().clone()), arena.snapshot());
    arena.run(1.0);
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    arena.rollback(&snapshot).unwrap();
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_shows(&replica, &arena);
    arena.swap_rules(rules(&format!("{}\n[units.adept]", RULES.replace("400", "900")))).unwrap();
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_shows(&replica, &arena);
    assert_eq!(replica.battle().rules().fingerprint(), arena.rules().fingerprint());
}

#[test]
fn a_feed_keeps_to_its_faction_by_name() {
    let (mut arena, [knight, _]) = duel();
    arena.withdraw(&[knight]).unwrap();
    let (mut feed, mut replica) = (Feed::seen_by("red"), Replica::new(rules("")));
    feed.update(&mut arena).unwrap();
    arena.swap_rules(rules(&format!("{RULES}\n[factions.amber]"))).unwrap();
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_eq!(replica.battle().columns().ids(), [knight]);

    let mut other = Battle::new(Rules::from_toml("factions.blue = {}").unwrap(), Default::default()).unwrap();
    assert_eq!(feed.update(&mut other), Err(Error::NoSuchFaction("red".into())));
}

#[test]
fn a_whole_update_that_comes_late_is_refused() {
    let ((mut arena, _), mut feed) = (duel(), Feed::of_all());
    let (first, mut replica) = (feed.update(&mut arena).unwrap(), Replica::new(arena.rules().clone()));
    replica.apply(&first).unwrap();
    arena.step();
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_eq!(replica.apply(&first), Err(LoadError::OutOfSequence));
    assert_shows(&replica, &arena);
}

#[test]
fn neither_a_feed_nor_a_replay_reports_what_was_rolled_back() {
    let ((mut arena, [leaver, _]), mut feed) = (duel(), Feed::of_all());
    arena.step();
    let before = arena.snapshot();
    arena.start_recording(100).unwrap();
    arena.despawn(leaver).unwrap();
    arena.step();
    feed.watch(&mut arena).unwrap();
    arena.rollback(&before).unwrap();
    arena.step();

    let mut replica = Replica::new(arena.rules().clone());
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    let mut playback = maniple::Playback::new(arena.stop_recording().unwrap(), crate::stage::watching()).unwrap();
    assert_eq!(playback.step(), Ok(true));
    for shown in [replica.battle(), playback.battle()] {
        assert!(shown.unit(leaver).is_some() && shown.events().presence().is_empty());
    }
}

#[test]
fn a_definition_that_only_events_name_does_not_stop_a_swap() {
    let mut arena =
        crate::common::Arena::with("units.post.pools.health.max = 1\nbuffs.fad = {}", crate::stage::watching());
    let (post, fad) = (arena.add("post", "red", 0.0, 0.0), arena.rules().buff("fad").unwrap());
    arena.apply_buff(&[post], fad).and(arena.remove_buff(&[post], fad)).unwrap();
    arena.step();
    assert_eq!(arena.events().buffs().len(), 2);
    let without = crate::common::Arena::with("units.post.pools.health.max = 1", crate::stage::watching());
    assert_eq!(arena.swap_rules(without.rules().clone()), Ok(()));
    assert!(arena.events().buffs().is_empty());
}

#[test]
fn a_battle_can_go_on_from_a_snapshot_of_a_replica() {
    let (mut arena, [knight, _]) = duel();
    let mut replica = Replica::new(arena.rules().clone());
    replica.apply(&Feed::of_all().update(&mut arena).unwrap()).unwrap();
    let mut predicted = crate::common::Arena::new("");
    predicted.rollback(&replica.battle().snapshot()).unwrap();
    let lost = predicted.lost(knight);
    assert_eq!(lost, arena.lost(knight));
    predicted.run(2.0);
    assert!(predicted.lost(knight) > lost);
}

#[test]
fn the_events_that_a_rollback_brings_back_are_not_sent_again() {
    let (mut arena, [knight, _]) = duel();
    let (mut feed, mut replica) = (Feed::of_all(), Replica::new(arena.rules().clone()));
    arena.damage(&[knight], maniple::Damage::new(9999.0)).unwrap();
    arena.step();
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_eq!(replica.battle().events().deaths().len(), 1);
    let told = arena.snapshot();
    arena.run(0.1);
    arena.rollback(&told).unwrap();
    replica.apply(&feed.update(&mut arena).unwrap()).unwrap();
    assert_eq!(replica.battle().events().deaths(), []);
}
