//! Shots in flight, and what becomes of them when an owner or a target is gone.

use crate::common::Arena;
use crate::stage::{AWKWARD_COUNTS, assert_at, hit_ticks, kill, run_until, turret};
use maniple::{Events, Source, StatId, UnitId, vec2};

/// An archer that has just loosed its only arrow, which covers 0.5 a tick, at a victim 10 away.
fn loosed(homing: bool, victim: &str) -> (Arena, UnitId, UnitId) {
    let weapon = format!("damage = 100, range = 20, interval = 1000, projectile = {{ speed = 15, homing = {homing} }}");
    let (mut arena, archer) = turret(&weapon, "");
    let victim = arena.add(victim, "blue", 10.0, 0.0);
    arena.step();
    (arena, archer, victim)
}

#[test]
fn a_shot_moves_from_the_tick_after_its_launch() {
    let (mut arena, archer, _) = loosed(true, "post");
    let flights = |arena: &Arena| arena.projectiles().map(|shot| (shot.owner, shot.position)).collect::<Vec<_>>();
    assert_eq!(flights(&arena), [(archer, vec2(0.0, 0.0))]);
    arena.step();
    assert_eq!(flights(&arena), [(archer, vec2(0.5, 0.0))]);
    assert_eq!(hit_ticks(&mut arena, 2.0), [21]);
    assert_eq!(flights(&arena), []);
}

#[test]
fn an_arrow_lands_and_earns_the_kill_after_its_archer_died_or_was_despawned() {
    let despawn = |arena: &mut Arena, unit| arena.despawn(unit).unwrap();
    for remove in [kill, despawn] {
        for homing in [true, false] {
            let (mut arena, archer, victim) = loosed(homing, "walker");
            remove(&mut arena, archer);
            // This one may take over the archer's slot, but not its credit.
            arena.add("post", "blue", 0.0, 0.0);
            let deaths = arena.record(1.0, Events::deaths);
            let death = deaths.iter().find(|death| death.unit.id == victim).unwrap();
            assert_eq!(death.killer.unwrap().id, archer);
        }
    }
}

#[test]
fn a_shot_keeps_the_numbers_and_the_faction_of_its_launch() {
    let (mut arena, archer, victim) = loosed(false, "post");
    let blue = arena.rules().faction("blue").unwrap();
    arena.set_source(&[archer], "rage", Source::default().increase(StatId::PHYSICAL_POWER, 1.0)).unwrap();
    arena.set_faction(&[archer], blue).unwrap();
    arena.run(1.0);
    assert_eq!(arena.lost(victim), 100.0);
}

#[test]
fn a_homing_shot_follows_its_target_for_as_long_as_it_takes() {
    let (mut arena, _, victim) = loosed(true, "post");
    arena.teleport(&[(victim, vec2(-900.0, 1200.0))]).unwrap();
    run_until(&mut arena, |arena| arena.lost(victim) == 100.0);
    assert!(arena.tick().abs_diff(3001) <= 1, "it landed on tick {}", arena.tick());
}

#[test]
fn a_homing_shot_whose_target_is_gone_flies_to_its_last_position() {
    let (mut arena, _, victim) = loosed(true, "post");
    arena.teleport(&[(victim, vec2(0.0, 8.0))]).unwrap();
    arena.step();
    arena.despawn(victim).unwrap();
    let heir = arena.add("post", "blue", -5.0, 0.0);
    let landings = arena
        .record(1.0, Events::shots)
        .into_iter()
        .map(|shot| (shot.change == maniple::events::ShotChange::Landed, shot.position));
    assert_eq!(landings.collect::<Vec<_>>(), [(true, vec2(0.0, 8.0))]);
    assert_eq!(arena.lost(heir), 0.0);
}

#[test]
fn an_unguided_shot_hits_only_what_is_there_when_it_arrives() {
    for (faction, lost) in [("blue", 100.0), ("red", 0.0)] {
        let (mut arena, _, dodger) = loosed(false, "post");
        arena.teleport(&[(dodger, vec2(10.0, 3.0))]).unwrap();
        let (in_the_way, newcomer) = (arena.add("post", "blue", 5.0, 0.0), arena.add("post", faction, 10.2, 0.0));
        arena.run(1.0);
        assert_at(&arena, dodger, vec2(10.0, 3.0), 0.0);
        assert_eq!([dodger, in_the_way, newcomer].map(|unit| arena.lost(unit)), [0.0, 0.0, lost]);
    }
}

#[test]
fn a_shot_ends_even_in_a_battle_that_has_been_emptied() {
    let (mut arena, archer, victim) = loosed(true, "post");
    arena.despawn_all(&[archer, victim]).unwrap();
    assert_eq!(arena.record(1.0, Events::shots).len(), 1);
    assert_eq!(arena.projectiles().count(), 0);
}

#[test]
fn any_number_of_shots_land_once_each() {
    for count in AWKWARD_COUNTS {
        let (mut arena, first, victim) = loosed(true, "post");
        arena.despawn(first).unwrap();
        (0..count).for_each(|nth| _ = arena.add("turret", "red", 0.0, 0.2 * nth as f32));
        arena.run(2.0);
        assert_eq!(arena.lost(victim), 100.0 * (count + 1) as f64);
    }
}
