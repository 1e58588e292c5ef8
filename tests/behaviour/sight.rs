//! Stealth, detection, fog and targeting priority: whom a unit may pick.

use crate::stage::{Arena, stage};
use maniple::{Area, Order, Relation, Selection, UnitId, Vec2, vec2};

const RULES: &str = r#"
factions.green.allies = ["red"]

[units]
spy = { extends = "post", traits = [{ stealth = true }] }
watchtower = { extends = "turret", traits = [{ detection = true }] }
bomber = { extends = "turret", weapons = [{ damage = 10, range = 20, splash = { radius = 3, falloff = "none" } }] }
gun = { extends = "turret", vision_radius = 4 }
hound = { extends = "brawler", vision_radius = 2 }
scout = { extends = "walker", vision_radius = 3 }
wall = { extends = "post", stats.targeting_priority = -1000 }

[buffs]
cloak = { duration = 2, traits = [{ stealth = true }] }
true_sight = { duration = 2, traits = [{ detection = true }] }
flare = { duration = 2, modifiers = [{ stat = "vision_radius", add = 10 }] }
marked = { duration = 2, modifiers = [{ stat = "targeting_priority", add = 1000 }] }
"#;

fn foggy() -> Arena {
    stage(&format!("tuning.fog = true\n{RULES}"))
}

/// Incites a gun against a post that it can reach but not see.
fn assert_holds_fire(incite: fn(&mut Arena, UnitId, UnitId)) {
    let mut arena = foggy();
    let (gun, post) = (arena.red("gun", 0.0, 0.0), arena.blue("post", 15.0, 0.0));
    arena.run(0.1);
    incite(&mut arena, gun, post);
    arena.run(1.0);
    assert_eq!((arena.lost(post), arena.get(gun).order()), (0.0, Order::Stop));
}

#[test]
fn only_a_detector_picks_a_unit_with_stealth() {
    let mut arena = stage(RULES);
    let (turret, watchtower) = (arena.red("turret", 0.0, 2.0), arena.red("watchtower", 0.0, -2.0));
    let (spy, post) = (arena.blue("spy", 3.0, 0.0), arena.blue("post", 10.0, 0.0));
    assert_eq!([turret, watchtower].map(|unit| arena.next_target(unit)), [Some(post), Some(spy)]);
}

#[test]
fn areas_still_hit_a_unit_with_stealth() {
    let mut arena = stage(RULES);
    arena.red("bomber", 0.0, 0.0);
    let victims = [arena.blue("spy", 8.0, 0.0), arena.blue("post", 10.0, 0.0)];
    arena.step();
    assert_eq!(victims.map(|victim| arena.lost(victim)), [10.0; 2]);
}

#[test]
fn a_target_is_lost_at_once_when_it_cloaks_and_found_when_that_ends() {
    let mut arena = stage(RULES);
    let (turret, post) = (arena.red("turret", 0.0, 0.0), arena.blue("post", 5.0, 0.0));
    arena.run(0.9);
    arena.give(post, "cloak");
    arena.run(1.9);
    assert_eq!((arena.get(turret).target(), arena.lost(post)), (None, 10.0));
    arena.run(0.1);
    assert_eq!(arena.next_target(turret), Some(post));
}

#[test]
fn a_target_with_stealth_is_lost_when_detection_ends() {
    let mut arena = stage(RULES);
    let (turret, spy) = (arena.red("turret", 0.0, 0.0), arena.blue("spy", 5.0, 0.0));
    arena.give(turret, "true_sight");
    assert_eq!(arena.next_target(turret), Some(spy));
    arena.run(1.8);
    assert_eq!(arena.get(turret).target(), None);
}

#[test]
fn no_order_and_no_provocation_gets_past_stealth() {
    let mut arena = stage(RULES);
    let (brawler, spy) = (arena.red("brawler", 0.0, 0.0), arena.blue("spy", 3.0, 0.0));
    for order in [Order::Stop, Order::Hunt, Order::Attack(spy)] {
        arena.command(brawler, order);
        arena.strike(brawler, 1.0, spy);
        arena.run(2.0);
        assert_eq!((arena.lost(spy), arena.position(brawler)), (0.0, Vec2::ZERO), "{order:?}");
    }
}

#[test]
fn vision_runs_from_edge_to_edge_and_counts_only_in_fog() {
    for (mut arena, x, seen) in [(foggy(), 4.99, true), (foggy(), 5.01, false), (stage(RULES), 15.0, true)] {
        let (gun, post) = (arena.red("gun", 0.0, 0.0), arena.blue("post", x, 0.0));
        assert_eq!(arena.next_target(gun), seen.then_some(post), "at {x}");
    }
}

#[test]
fn vision_defaults_to_the_aggro_range() {
    let mut arena = foggy();
    let (turret, post) = (arena.red("turret", 0.0, 0.0), arena.blue("post", 20.9, 0.0));
    assert_eq!(arena.next_target(turret), Some(post));
}

#[test]
fn a_faction_and_its_allies_spot_for_each_other_and_enemies_do_not() {
    for (faction, seen) in [("red", true), ("green", true), ("blue", false)] {
        let mut arena = foggy();
        let (gun, post) = (arena.red("gun", 0.0, 0.0), arena.blue("post", 15.0, 0.0));
        arena.add("scout", faction, 15.0, 3.0);
        assert_eq!(arena.next_target(gun), seen.then_some(post), "{faction}");
    }
}

#[test]
fn a_target_is_lost_with_its_spotter() {
    let losses: [fn(&mut Arena, UnitId); 4] = [
        Arena::kill,
        |arena, scout| arena.withdraw(&[scout]).unwrap(),
        |arena, scout| arena.teleport(&[(scout, vec2(50.0, 0.0))]).unwrap(),
        |arena, _| arena.relate("red", "green", Relation::Neutral),
    ];
    for lose in losses {
        let mut arena = foggy();
        let (gun, post) = (arena.red("gun", 0.0, 0.0), arena.blue("post", 15.0, 0.0));
        let scout = arena.add("scout", "green", 15.0, 3.0);
        assert_eq!(arena.next_target(gun), Some(post));
        lose(&mut arena, scout);
        assert_eq!(arena.next_target(gun), None);
    }
}

#[test]
fn a_buff_can_widen_vision() {
    let mut arena = foggy();
    let (gun, post) = (arena.red("gun", 0.0, 0.0), arena.blue("post", 15.0, 0.0));
    let scout = arena.red("scout", 15.0, 13.0);
    assert_eq!(arena.next_target(gun), None);
    arena.give(scout, "flare");
    assert_eq!(arena.next_target(gun), Some(post));
}

#[test]
fn no_order_draws_fire_into_the_fog() {
    assert_holds_fire(|arena, gun, post| arena.command(gun, Order::Attack(post)));
}

#[test]
fn no_provocation_draws_fire_into_the_fog() {
    assert_holds_fire(|arena, gun, post| arena.strike(gun, 1.0, post));
}

#[test]
fn a_hunter_finds_its_way_through_fog() {
    let mut arena = foggy();
    let (hound, prey) = (arena.red("hound", 0.0, 0.0), arena.blue("walker", 30.0, 0.0));
    arena.command(hound, Order::Hunt);
    assert_eq!(arena.victims(25.0), [prey]);
}

#[test]
fn a_query_can_keep_to_what_a_faction_sees() {
    let mut arena = foggy();
    arena.red("scout", 0.0, 0.0);
    let [near, _] = [3.9, -4.1].map(|x| arena.blue("post", x, 0.0));
    let (red, mut found) = (arena.rules().faction("red").unwrap(), Vec::new());
    let area = Area::circle(Vec2::ZERO, 50.0).unwrap();
    arena.space().within(&area, Selection::hostile_to(red).seen_by(red), &mut found).unwrap();
    assert_eq!(found, [near]);
}

#[test]
fn a_low_priority_is_the_last_resort_and_a_buff_can_raise_it() {
    let mut arena = stage(RULES);
    let (turret, wall) = (arena.red("turret", 0.0, 0.0), arena.blue("wall", 2.0, 0.0));
    assert_eq!(arena.next_target(turret), Some(wall));
    let [near, far] = [10.0, 15.0].map(|x| arena.blue("post", x, 0.0));
    assert_eq!(arena.next_target(turret), Some(near));
    arena.give(far, "marked");
    assert_eq!(arena.next_target(turret), Some(far));
}
