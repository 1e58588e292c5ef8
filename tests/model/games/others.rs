//! Games with a case or a few each. A model worked the figures through from the source that each group names.

use super::{first_swing, load, swings_to_kill, through_armor};
use crate::support::assert_near;

// From the simulation scripts, templates and damage tests of github.com/0ad/0ad.
const ZERO_AD: &str = include_str!("zero_ad.toml");

#[test]
fn zero_ad_spearman_deals_two_types_and_triple_to_cavalry() {
    assert_near(first_swing(load(ZERO_AD), "spearman", "spearman"), 3.247695, 1e-5);
    assert_near(first_swing(load(ZERO_AD), "spearman", "horseman"), 9.743085, 1e-5);
}

#[test]
fn zero_ad_circular_splash_adds_to_the_direct_hit() {
    let mut arena = load(ZERO_AD);
    arena.attacker("catapult");
    let victims = [20.0, 25.0, 30.0].map(|x| arena.add("point", "blue", x, 0.0));
    arena.next_hits();
    arena.assert_losses(&victims, &[300.0, 150.0, 0.0]);
}

#[test]
fn zero_ad_line_splash_falls_off_both_ways() {
    let mut arena = load(ZERO_AD);
    arena.attacker("bolt_shooter");
    let victims = [(0.0, 0.0), (2.2, -0.4), (5.0, 2.0)].map(|(x, y)| arena.add("point", "blue", 20.0 + x, y));
    arena.next_hits();
    arena.assert_losses(&victims, &[100.0, 91.3536, 0.0]);
}

#[test]
fn zero_ad_health_keeps_its_ratio_when_the_maximum_changes() {
    let mut arena = load(ZERO_AD);
    let spearman = arena.red("spearman");
    arena.change(spearman, "health", -60.0);
    arena.give(spearman, "hardy");
    assert_near(arena.get(spearman).health(), 60.0, 1e-9);
    arena.take(spearman, "hardy");
    assert_near(arena.get(spearman).health(), 40.0, 1e-9);
}

// From the Red Alert rules and the warheads of github.com/OpenRA/OpenRA.
#[test]
fn openra_medium_tank_dies_to_exactly_ten_shells() {
    let rules = include_str!("openra.toml");
    assert_eq!(first_swing(load(rules), "medium_tank", "medium_tank"), 4600.0);
    assert_eq!(swings_to_kill(load(rules), "medium_tank", "medium_tank"), 10);
}

// From a custom game's scripts, github.com/EarthSalamander42/x_hero_siege. Other patches had other constants.
#[test]
fn dota_armor_is_symmetric_about_zero() {
    let mut arena = load(include_str!("dota.toml"));
    for (armor, expected) in [(10.0, 62.5), (-10.0, 137.5), (-32.0, 165.75)] {
        assert_near(through_armor(&mut arena, armor), expected, 0.005);
    }
}

// From the page on armor penetration at leagueoflegends.fandom.com.
#[test]
fn league_penetration_lowers_sixty_armor_to_forty_two() {
    assert_near(first_swing(load(include_str!("league.toml")), "marksman", "tank"), 70.42, 0.005);
}
