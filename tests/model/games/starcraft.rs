//! Brood War's rules are from github.com/OpenBW/openbw and its units from github.com/bwapi/bwapi. StarCraft II's are
//! from github.com/BurnySc2/python-sc2, github.com/BurnySc2/sc2-techtree and github.com/Talv/sc2-data.
//! A model worked the figures through.

use super::{STARCRAFT, duel, first_swing, load, load_edited, swings_to_kill, weapon};
use crate::support::assert_near;
use maniple::def::{Rounding, Stage};

const SEQUEL: &str = include_str!("starcraft_2.toml");

#[test]
fn brood_war_marine_kills_zergling_in_six_hits() {
    assert_eq!(swings_to_kill(load(STARCRAFT), "marine", "zergling"), 6);
}

#[test]
fn brood_war_zealot_kills_zergling_in_three_swings_or_two_with_an_upgrade() {
    for (level, damage, swings) in [(0, 16.0, 3), (1, 18.0, 2)] {
        let (mut arena, zergling) = duel(load(STARCRAFT), "zealot", "zergling");
        arena.research("red", "ground_weapons", level);
        assert_eq!(arena.next_swing(), damage);
        assert_eq!(1 + arena.swings_to_kill(zergling), swings);
    }
}

#[test]
fn brood_war_vulture_takes_dragoon_shields_in_full_and_health_at_a_quarter() {
    let (mut arena, dragoon) = duel(load(STARCRAFT), "vulture", "dragoon");
    for shield in [60.0, 40.0, 20.0, 0.0] {
        assert_eq!((arena.next_swing(), arena.value(dragoon, "shield")), (0.0, shield));
    }
    assert_eq!(arena.next_swing(), 4.75);
    assert_eq!(5 + arena.swings_to_kill(dragoon), 26);
}

#[test]
fn brood_war_vulture_on_dragoon_depends_on_stage_order_and_rounding() {
    let order = vec![Stage::Absorb, Stage::Matrix, Stage::Armor];
    let matrix_first = load_edited(STARCRAFT, |def| def.tuning.stage_order = Some(order));
    assert_eq!(swings_to_kill(matrix_first, "vulture", "dragoon"), 29);
    let rounded = load_edited(STARCRAFT, |def| def.tuning.rounding = Some(Rounding::Nearest));
    assert_eq!(swings_to_kill(rounded, "vulture", "dragoon"), 24);
}

#[test]
fn brood_war_tank_splash_is_divided_before_armor_and_hits_friends() {
    let cases = [("sieged_tank", 16.0, [69.0, 34.0, 16.5, 0.0]), ("marine", 8.0, [35.0, 17.5, 8.75, 0.0])];
    for (kind, radius, expected) in cases {
        for faction in ["blue", "red"] {
            let mut arena = load(STARCRAFT);
            arena.attacker("sieged_tank");
            arena.passive("sieged_tank", "blue", 200.0, 0.0);
            let victims = [9.0, 24.0, 39.0, 41.0].map(|edge| arena.passive(kind, faction, 200.0 + edge + radius, 0.0));
            arena.next_hits();
            arena.assert_losses(&victims, &expected);
        }
    }
}

#[test]
fn brood_war_mutalisk_glaive_keeps_a_third_at_each_bounce() {
    let mut arena = load(include_str!("mutalisk.toml"));
    arena.attacker("mutalisk");
    let victims = [3.0, 5.0, 7.0, 9.0].map(|x| arena.add("armored", "blue", x, 0.0));
    arena.run(1.0);
    arena.assert_losses(&victims, &[8.0, 2.0, 0.5, 0.0]);
}

#[test]
fn sequel_scv_on_town_hall_with_and_without_armor() {
    assert_eq!(first_swing(load(SEQUEL), "scv", "town_hall"), 4.0);
    let piercing = load_edited(SEQUEL, |def| weapon(def, "scv").ignore_armor = true);
    assert_eq!(first_swing(piercing, "scv", "town_hall"), 5.0);
}

#[test]
fn sequel_zergling_regeneration_costs_a_marine_a_seventh_hit() {
    assert_eq!(swings_to_kill(load(SEQUEL), "marine", "zergling"), 6);
    let mut arena = load(SEQUEL);
    arena.attacker("marine");
    let zergling = arena.passive("zergling", "blue", 3.0, 0.0);
    (0..6).for_each(|_| drop(arena.next_hits()));
    assert_near(arena.get(zergling).health(), 35.0 - 36.0 + 1.18, 0.02);
    assert_eq!(arena.swings_to_kill(zergling), 1);
}

#[test]
fn sequel_hit_that_breaks_a_zealots_shield_carries_on_through_armor() {
    let (mut arena, zealot) = duel(load(SEQUEL), "marine", "zealot");
    (0..9).for_each(|_| drop(arena.next_hits()));
    assert_near(arena.get(zealot).health(), 97.0, 1e-4);
    assert_eq!(9 + arena.swings_to_kill(zealot), 29);
}

#[test]
fn sequel_armor_counts_against_each_hit_of_a_swing_down_to_a_half() {
    assert_eq!(first_swing(load(SEQUEL), "zealot", "ultralisk"), 12.0);
    assert_eq!(swings_to_kill(load(SEQUEL), "zealot", "ultralisk"), 42);
    assert_eq!(first_swing(load(SEQUEL), "zergling", "upgraded_ultralisk"), 0.5);
}
