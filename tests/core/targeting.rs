//! Whom a unit picks, when, and from how far.

use crate::common::assert_near;
use crate::stage::{assert_at, kill, run_until, stage, turret};
use maniple::{Damage, Order, Relation, Rules, Vec2, vec2};

const GUN: &str = "damage = 1, range = 20";
const RANKS: &str = "[units.prize]\nextends = 'post'\nstats.targeting_priority = 1000\n\
                     [units.wall]\nextends = 'post'\nstats.targeting_priority = -1000";

/// The place in `enemies` of the one that a turret picks on its first tick.
fn pick(weapon: &str, rules: &str, enemies: &[(&str, f32, f32)]) -> Option<usize> {
    let (mut arena, turret) = turret(weapon, rules);
    let enemies: Vec<_> = enemies.iter().map(|&(kind, x, y)| arena.add(kind, "blue", x, y)).collect();
    arena.step();
    enemies.iter().position(|&enemy| arena.get(turret).target() == Some(enemy))
}

#[test]
fn it_picks_by_priority_then_by_the_nearest_edge_then_by_the_lowest_id() {
    assert_eq!(pick(GUN, RANKS, &[("post", 3.0, 0.0), ("prize", 15.0, 0.0), ("prize", 0.0, 12.0)]), Some(2));
    assert_eq!(pick(GUN, RANKS, &[("wall", 3.0, 0.0), ("post", 15.0, 0.0)]), Some(1));
    assert_eq!(pick(GUN, RANKS, &[("wall", 9.0, 0.0), ("wall", 3.0, 0.0)]), Some(1));
    assert_eq!(pick(GUN, "", &[("post", 5.0, 0.0), ("giant", -9.0, 0.0)]), Some(1));
    for kind in ["post", "prize", "wall"] {
        assert_eq!(
            pick(GUN, RANKS, &[(kind, 9.0, 0.0), (kind, 0.0, 5.0), (kind, -5.0, 0.0), (kind, 0.0, -5.0)]),
            Some(1)
        );
    }
}

#[test]
fn it_picks_only_what_it_can_hit() {
    let enemies = [("bird", 2.0, 0.0), ("post", 4.0, 0.0), ("ghost", 8.0, 0.0)];
    let rules = "tags = ['undead']\n[units.ghost]\nextends = 'post'\ntags = ['undead']";
    for (limit, expected) in [
        ("targets.layers = ['ground']", Some(1)),
        ("targets.layers = ['water']", None),
        ("targets.tags = ['undead']", Some(2)),
        ("min_range = 2", Some(1)),
        ("min_range = 4, targets.without_tags = ['undead']", None),
    ] {
        assert_eq!(pick(&format!("{GUN}, {limit}"), rules, &enemies), expected, "{limit}");
    }
}

#[test]
fn range_runs_from_edge_to_edge_with_padding() {
    for (tuning, reach) in [("", 3.1), ("[tuning]\nrange_padding = 0", 3.0)] {
        for (kind, radius) in [("post", 0.5), ("giant", 5.0), ("dot", 0.0)] {
            for (beyond, lost) in [(-0.01, 1.0), (0.01, 0.0)] {
                let rules = format!("{tuning}\n[units.dot]\nextends = 'post'\nradius = 0");
                let (mut arena, _) = turret("damage = 1, range = 3", &rules);
                let enemy = arena.add(kind, "blue", 0.5 + reach + radius + beyond, 0.0);
                arena.step();
                assert_eq!(arena.lost(enemy), lost, "a {kind} at {beyond} from a reach of {reach}");
            }
        }
    }
}

#[test]
fn aggro_runs_from_edge_to_edge() {
    for (x, noticed) in [(10.45, true), (10.7, false)] {
        let mut arena = stage("");
        let (brawler, giant) = (arena.add("brawler", "red", 0.0, 0.0), arena.add("giant", "blue", x, 0.0));
        arena.run(1.0);
        assert_eq!(arena.get(brawler).target(), noticed.then_some(giant));
    }
}

#[test]
fn a_chaser_stops_where_it_can_fire() {
    for range in [0.0, 0.5, 3.0] {
        let mut arena =
            stage(&format!("[units.chaser]\nextends = 'brawler'\nweapons = [{{ damage = 1, range = {range} }}]"));
        let (chaser, post) = (arena.add("chaser", "red", 0.0, 0.0), arena.add("post", "blue", 5.55, 0.0));
        run_until(&mut arena, |arena| arena.lost(post) > 0.0);
        let stop = arena.get(chaser).position();
        assert_near(4.55 - stop.x, range + 0.05, 0.051);
        arena.run(3.0);
        assert_at(&arena, chaser, stop, 0.0);
        assert_eq!(arena.lost(post), 4.0);
    }
}

#[test]
fn a_newcomer_is_noticed_within_eight_ticks() {
    for wait in 1..=8 {
        let (mut arena, turret) = turret(GUN, "");
        (0..wait).for_each(|_| arena.step());
        arena.add("post", "blue", 5.0, 0.0);
        assert!(run_until(&mut arena, |arena| arena.get(turret).target().is_some()) <= wait + 8);
    }
}

#[test]
fn a_target_in_reach_is_kept_against_a_nearer_one_but_not_a_higher_priority() {
    let (mut arena, turret) = turret(GUN, RANKS);
    let first = arena.add("post", "blue", 10.0, 0.0);
    arena.step();
    arena.add("post", "blue", 2.0, 0.0);
    arena.run(1.0);
    assert_eq!(arena.get(turret).target(), Some(first));
    let prize = arena.add("prize", "blue", 15.0, 0.0);
    (0..8).for_each(|_| arena.step());
    assert_eq!(arena.get(turret).target(), Some(prize));
}

#[test]
fn it_looks_again_as_soon_as_it_loses_its_target() {
    let (mut arena, turret) = turret(GUN, "");
    let [first, second, third] = [3.0, 5.0, 7.0].map(|x| arena.add("post", "blue", x, 0.0));
    arena.step();
    kill(&mut arena, first);
    arena.step();
    assert_eq!(arena.get(turret).target(), Some(second));
    arena.despawn(second).unwrap();
    arena.step();
    assert_eq!(arena.get(turret).target(), Some(third));
}

#[test]
fn a_unit_with_no_target_answers_whoever_hit_it() {
    let mut arena = stage("");
    let (brawler, sniper) = (arena.add("brawler", "red", 0.0, 0.0), arena.add("post", "blue", 20.0, 0.0));
    arena.run(1.0);
    assert_at(&arena, brawler, Vec2::ZERO, 0.0);
    arena.damage(&[brawler], Damage::new(1.0).by(sniper)).unwrap();
    arena.run(8.0);
    assert!(arena.lost(sniper) > 0.0);
}

#[test]
fn a_unit_that_is_blocked_takes_an_enemy_in_reach() {
    let mut arena = stage(RANKS);
    let brawler = arena.add("brawler", "red", 0.0, 0.0);
    let fence: Vec<_> = (-20..=20).map(|y| arena.add("post", "blue", 2.0, y as f32 + 0.5)).collect();
    arena.add("prize", "blue", 5.0, 0.0);
    arena.run(5.0);
    assert!(arena.get(brawler).position().x < 2.0);
    assert!(fence.iter().any(|&post| arena.lost(post) > 0.0), "it stands at the fence and strikes nobody");
}

#[test]
fn a_unit_without_aggro_range_starts_no_fight() {
    let mut arena = stage("[units.pacifist]\nextends = 'brawler'\naggro_range = 0");
    let (pacifist, post) = (arena.add("pacifist", "red", 0.0, 0.0), arena.add("post", "blue", 1.2, 0.0));
    arena.run(2.0);
    assert_eq!(arena.lost(post), 0.0);
    arena.order(&[pacifist], Order::AttackMove(vec2(0.0, 1.0))).unwrap();
    arena.step();
    assert_eq!(arena.lost(post), 10.0);
}

#[test]
fn it_closes_to_its_first_weapon_while_the_others_fire_at_what_they_reach() {
    let mut arena = stage(
        "[units.tank]\nextends = 'brawler'\nweapons = [{ damage = 1000, range = 1, targets.layers = ['ground'] },\
         { damage = 1, range = 8, targets.layers = ['air'] }]",
    );
    arena.add("tank", "red", 0.0, 0.0);
    let (post, bird) = (arena.add("post", "blue", 4.0, 0.0), arena.add("bird", "blue", 0.0, 7.0));
    arena.run(1.5);
    assert_eq!([arena.lost(post), arena.lost(bird)], [1000.0, 2.0]);
}

#[test]
fn neutrals_and_allies_are_left_alone_and_targets_follow_relations() {
    let (mut arena, turret) = turret(GUN, "[factions.deer]\nneutral = true\n[factions.pink]\nallies = ['red']");
    let [deer, _, enemy] =
        [("deer", 2.0), ("pink", 4.0), ("blue", 6.0)].map(|(side, x)| arena.add("post", side, x, 0.0));
    let [red, blue, wild] = ["red", "blue", "deer"].map(|name| arena.rules().faction(name).unwrap());
    arena.step();
    assert_eq!(arena.get(turret).target(), Some(enemy));

    arena.set_relation(red, blue, Relation::Neutral).unwrap();
    arena.step();
    assert_eq!(arena.get(turret).target(), None);

    arena.set_relation(wild, red, Relation::Hostile).unwrap();
    arena.run(0.3);
    assert_eq!(arena.get(turret).target(), Some(deer));

    arena.set_faction(&[deer], red).unwrap();
    arena.step();
    assert_eq!(arena.get(turret).target(), None);
}

#[test]
fn a_fast_chaser_stops_outside_its_minimum_range() {
    for (speed, min_range) in [(60, 6.0), (900, 6.0), (900, 7.0), (900, 7.9)] {
        let weapon = format!("{{ damage = 1, range = 8, min_range = {min_range} }}");
        let mut arena = stage(&format!("[units.racer]\nmove_speed = {speed}\naggro_range = 50\nweapons = [{weapon}]"));
        let (racer, post) = (arena.add("racer", "red", 0.0, 0.0), arena.add("post", "blue", 40.0, 0.0));
        arena.run(1.0);
        let gap = 39.0 - arena.get(racer).position().x;
        assert!(gap >= min_range && arena.lost(post) > 0.0, "at speed {speed} it stopped {gap} away");
    }
}

#[test]
fn the_scan_interval_is_at_most_four_seconds() {
    let tuning = |seconds| format!("[tuning]\ntick_rate = 240\nscan_interval = {seconds}");
    assert_eq!(Rules::from_toml(&tuning(4.01)).unwrap_err().problems()[0].path(), "tuning.scan_interval");
    let (mut arena, turret) = turret(GUN, &tuning(4.0));
    arena.step();
    let post = arena.add("post", "blue", 5.0, 0.0);
    arena.run(4.0);
    assert_eq!(arena.get(turret).target(), Some(post));
}
