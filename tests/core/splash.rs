//! Who a weapon's splash reaches, and how hard.

use crate::stage::turret;

/// What a turret's one swing of 100 takes from its target, a post at (4, 0), and then from each bystander.
fn losses(splash: &str, bystanders: &[(&str, &str, f32, f32)]) -> Vec<f64> {
    let rules = "[units.bait]\nextends = 'post'\nstats.targeting_priority = 1000";
    let (mut arena, _) = turret(&format!("damage = 100, range = 4, splash = {{ {splash} }}"), rules);
    let everyone = [("bait", "blue", 4.0, 0.0)].into_iter().chain(bystanders.iter().copied());
    let units: Vec<_> = everyone.map(|(kind, faction, x, y)| arena.add(kind, faction, x, y)).collect();
    arena.step();
    units.into_iter().map(|unit| arena.lost(unit)).collect()
}

fn losses_of_posts(splash: &str, places: &[(f32, f32)]) -> Vec<f64> {
    losses(splash, &places.iter().map(|&(x, y)| ("post", "blue", x, y)).collect::<Vec<_>>())
}

#[test]
fn splash_reaches_the_edge_of_a_large_body() {
    let giants = [("giant", "blue", 4.0, 6.0), ("giant", "blue", 4.0, -7.1), ("giant", "blue", 8.0, 0.0)];
    assert_eq!(losses("radius = 2", &giants), [100.0, 50.0, 0.0, 100.0]);
}

#[test]
fn a_circle_weakens_by_its_falloff_from_the_centre_of_the_target() {
    // Their edges are a quarter, a half and three quarters of the way out, and past the rim.
    let places = [(4.0, 1.5), (4.0, -2.5), (7.5, 0.0), (4.0, 4.6)];
    for (falloff, expected) in [
        ("", [100.0, 75.0, 50.0, 25.0, 0.0]),
        (", falloff = 'none'", [100.0, 100.0, 100.0, 100.0, 0.0]),
        (", falloff = 'quadratic'", [100.0, 94.0, 75.0, 44.0, 0.0]),
        (", falloff = { steps = [[1.5, 1], [2.5, '40%'], [4, '10%']] }", [100.0, 100.0, 40.0, 10.0, 0.0]),
        (", falloff = { curve = [[0, 1], [0.5, 0.2], [1, 0.6]] }", [100.0, 60.0, 20.0, 40.0, 0.0]),
    ] {
        assert_eq!(losses_of_posts(&format!("radius = 4{falloff}"), &places), expected, "{falloff}");
    }
}

#[test]
fn a_cone_opens_from_the_attacker_and_judges_direction_by_centres() {
    let places = [(3.0, 2.9), (3.0, -3.1), (6.4, 0.0), (6.6, 1.0), (-2.0, 0.0)];
    assert_eq!(losses_of_posts("radius = 6, cone = 90", &places), [100.0, 100.0, 0.0, 100.0, 0.0, 0.0]);
}

#[test]
fn a_melee_swing_includes_a_target_that_its_cone_falls_short_of() {
    assert_eq!(losses_of_posts("radius = 2, cone = 90", &[(2.0, 0.0), (3.0, 1.0)]), [100.0, 100.0, 0.0]);
}

#[test]
fn a_line_multiplies_its_two_falloffs() {
    let splash = "length = 10, width = 4, falloff = 'linear', side_falloff = 'linear'";
    let places = [(5.5, 1.5), (8.5, -1.5), (5.0, 2.6), (10.6, 0.0), (-1.0, 0.0)];
    assert_eq!(losses_of_posts(splash, &places)[1..], [25.0, 10.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_ring_spares_its_hole() {
    let places = [(4.0, 1.4), (4.0, -1.6), (8.4, 0.0), (4.0, 4.6)];
    assert_eq!(losses_of_posts("radius = 4, inner_radius = 2", &places)[1..], [0.0, 100.0, 100.0, 0.0]);
}

#[test]
fn friendly_fire_is_off_by_default() {
    let friend = [("post", "red", 4.0, 1.5)];
    assert_eq!(losses("radius = 2", &friend), [100.0, 0.0]);
    assert_eq!(losses("radius = 2, friendly_fire = true", &friend), [100.0, 50.0]);
}

#[test]
fn a_splash_with_its_own_damage_comes_beside_the_direct_hit() {
    assert_eq!(losses_of_posts("radius = 2, damage = 20", &[(4.0, 1.5)]), [120.0, 10.0]);
}

#[test]
fn a_splash_can_burst_at_the_edge_of_the_target() {
    assert_eq!(losses_of_posts("radius = 2, at = 'target_edge'", &[(2.0, 0.0), (5.5, 0.0)]), [100.0, 50.0, 25.0]);
}

#[test]
fn each_body_in_a_splash_is_hit_once_and_gets_the_effects() {
    let weapon =
        "damage = 10, range = 4, splash = { radius = 30, falloff = 'none' }, on_hit = [{ apply_buff = 'mark' }]";
    let (mut arena, _) = turret(weapon, "[buffs.mark]\nstacking = 'counted'");
    let kinds = ["post", "giant", "bird"].into_iter().cycle();
    let victims: Vec<_> =
        (0..100).zip(kinds).map(|(nth, kind)| arena.add(kind, "blue", (nth % 10) as f32, (nth / 10) as f32)).collect();
    arena.step();
    let mark = arena.rules().buff("mark").unwrap();
    for victim in victims {
        assert_eq!((arena.lost(victim), arena.get(victim).buff(mark).unwrap().stacks), (10.0, 1));
    }
}
