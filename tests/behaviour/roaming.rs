//! Wandering, and the leash.

use crate::stage::{Arena, assert_near, stage};
use maniple::{Events, Order, UnitId, Vec2, vec2};

const RULES: &str = r#"
[units]
deer = { extends = "walker", roam.radius = 4 }
hare = { extends = "walker", roam = { radius = 4, pause = 1, speed = "200%" } }
prowler = { extends = "brawler", roam.radius = 4, leash.radius = 10 }
guard = { extends = "brawler", leash.radius = 10, threat = {} }
plain_guard = { extends = "brawler", leash.radius = 10 }
scarred = { extends = "brawler", leash = { radius = 10, heals = false, speed = "100%" } }
far_guard = { extends = "brawler", leash = {} }
"#;

/// A blue unit at the origin that a red post far away has hit for 30.
fn lured(kind: &str) -> (Arena, UnitId, UnitId) {
    let mut arena = stage(RULES);
    let (unit, lure) = (arena.blue(kind, 0.0, 0.0), arena.red("post", 60.0, 0.0));
    arena.strike(unit, 30.0, lure);
    (arena, unit, lure)
}

fn returning(kind: &str) -> (Arena, UnitId, UnitId) {
    let (mut arena, unit, lure) = lured(kind);
    arena.run_until(|arena| arena.get(unit).is_returning());
    (arena, unit, lure)
}

fn longest(strides: &[f32]) -> f32 {
    strides.iter().copied().max_by(f32::total_cmp).unwrap()
}

#[test]
fn roaming_and_the_leash_are_off_unless_set() {
    let (mut arena, brawler, lure) = lured("brawler");
    let idler = arena.blue("walker", 0.0, 20.0);
    arena.run(30.0);
    assert_eq!((arena.get(brawler).target(), arena.position(idler)), (Some(lure), vec2(0.0, 20.0)));
    assert!(arena.lost(lure) > 0.0);
}

#[test]
fn a_roamer_visits_every_side_of_its_home_stays_within_its_radius_and_reports_no_arrivals() {
    let mut arena = stage(RULES);
    let (home, mut quadrants) = (vec2(50.0, -20.0), [false; 4]);
    let deer = arena.blue("deer", home.x, home.y);
    for _ in 0..300 {
        assert_eq!(arena.record(1.0, Events::arrivals), []);
        arena.assert_at(deer, home, 4.001);
        let offset = arena.position(deer) - home;
        quadrants[usize::from(offset.x > 0.0) + 2 * usize::from(offset.y > 0.0)] = true;
    }
    assert_eq!((quadrants, arena.get(deer).order()), ([true; 4], Order::Stop));
}

#[test]
fn a_roamer_keeps_to_its_pace_and_its_pauses() {
    for (kind, pace, pause_ticks) in [("deer", 0.05, 59..=152), ("hare", 0.2, 29..=32)] {
        let mut arena = stage(RULES);
        let roamer = arena.blue(kind, 0.0, 0.0);
        let strides = arena.strides(roamer, 120.0);
        assert_near(longest(&strides), pace, 1e-4);
        let mut pauses: Vec<_> = strides.split(|&stride| stride > 0.0).map(<[_]>::len).filter(|&it| it > 0).collect();
        pauses.pop();
        assert!(pauses.len() > 8 && pauses.iter().all(|ticks| pause_ticks.contains(ticks)), "{kind}: {pauses:?}");
    }
}

#[test]
fn roamers_go_their_own_ways() {
    let mut arena = stage(RULES);
    let [first, second] = [0.0, 100.0].map(|x| arena.blue("deer", x, 0.0));
    arena.run(20.0);
    assert!(arena.position(first).distance(arena.position(second) - vec2(100.0, 0.0)) > 0.01);
}

#[test]
fn a_roamer_obeys_orders_at_full_speed_and_stands_still_when_it_holds() {
    let mut arena = stage(RULES);
    let deer = arena.blue("deer", 0.0, 0.0);
    arena.command(deer, Order::Move(vec2(30.0, 0.0)));
    arena.queue_order(&[deer], Order::Hold).unwrap();
    arena.run(10.1);
    arena.assert_at(deer, vec2(30.0, 0.0), 1e-4);
    assert_eq!(longest(&arena.strides(deer, 20.0)), 0.0);
}

#[test]
fn a_roamer_chases_at_full_speed_and_then_strolls_again() {
    let mut arena = stage(RULES);
    let (prowler, prey) = (arena.blue("prowler", 0.0, 0.0), arena.red("walker", 5.5, 0.0));
    assert_near(longest(&arena.strides(prowler, 1.0)), 0.1, 1e-4);
    assert_eq!(arena.victims(12.0), [prey]);
    assert_near(longest(&arena.strides(prowler, 20.0)), 0.05, 1e-4);
}

#[test]
fn a_roamer_follows_its_home() {
    let mut arena = stage(RULES);
    let deer = arena.blue("deer", 0.0, 0.0);
    arena.set_home(&[(deer, vec2(20.0, 0.0))]).unwrap();
    arena.run(30.0);
    arena.assert_at(deer, vec2(20.0, 0.0), 4.001);
}

#[test]
fn a_chase_is_given_up_within_a_scan_of_the_leash_radius() {
    for (kind, radius) in [("guard", 10.0), ("plain_guard", 10.0), ("prowler", 10.0), ("far_guard", 25.0)] {
        let (arena, unit, _) = returning(kind);
        assert_near(arena.position(unit).x, radius + 0.3, 0.6);
        assert_eq!((arena.get(unit).target(), arena.get(unit).threat()), (None, vec![]), "{kind}");
    }
}

#[test]
fn a_returning_unit_is_invulnerable_and_neither_fights_nor_is_picked() {
    let (mut arena, guard, lure) = returning("guard");
    let turret = arena.red("turret", 5.0, 2.0);
    arena.strike(guard, 50.0, lure);
    arena.run(1.0);
    assert!(arena.get(guard).stats().is_invulnerable());
    assert_eq!([guard, turret].map(|unit| arena.get(unit).target()), [None; 2]);
    assert_eq!((arena.lost(guard), arena.get(guard).threat()), (30.0, vec![]));
}

#[test]
fn the_run_home_has_its_own_speed_and_heals_unless_the_data_says_not() {
    for (kind, pace, lost) in [("guard", 0.25, 0.0), ("prowler", 0.25, 0.0), ("scarred", 0.1, 30.0)] {
        let (mut arena, unit, _) = returning(kind);
        arena.strides(unit, 1.0).into_iter().for_each(|stride| assert_near(stride, pace, 1e-4));
        arena.run_until(|arena| !arena.get(unit).is_returning());
        arena.assert_at(unit, Vec2::ZERO, 1e-4);
        assert_eq!((arena.lost(unit), arena.get(unit).stats().is_invulnerable()), (lost, false), "{kind}");
    }
}

#[test]
fn back_home_it_has_forgotten_the_fight_and_can_be_lured_again() {
    let (mut arena, guard, lure) = returning("guard");
    arena.run(10.0);
    arena.assert_at(guard, Vec2::ZERO, 1e-4);
    arena.strike(guard, 1.0, lure);
    arena.run(1.0);
    arena.assert_at(guard, vec2(3.0, 0.0), 0.11);
}

#[test]
fn the_return_ends_even_if_a_building_stands_on_its_home() {
    let (mut arena, guard, _) = returning("guard");
    arena.blue("post", 0.0, 0.0);
    arena.run(10.0);
    assert!(!arena.get(guard).is_returning(), "stuck at {}", arena.position(guard));
}

#[test]
fn a_leashed_unit_walks_home_after_a_fight_that_it_wins() {
    let mut arena = stage(RULES);
    let (guard, prey) = (arena.blue("guard", 0.0, 0.0), arena.red("walker", 5.5, 0.0));
    assert_eq!(arena.victims(20.0), [prey]);
    arena.assert_at(guard, Vec2::ZERO, 1e-4);
}

#[test]
fn an_order_outranks_the_leash() {
    let (mut arena, guard, lure) = returning("guard");
    arena.command(guard, Order::Attack(lure));
    assert!(!arena.get(guard).stats().is_invulnerable());
    arena.run(20.0);
    assert!(arena.lost(lure) > 0.0);
}
