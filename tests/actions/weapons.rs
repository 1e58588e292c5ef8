//! Several weapons, minimum range, wind-up, filters, arcs, bursts, scatter, bounces and overkill.

use crate::common::assert_near;
use crate::stage::{stage, turret};
use maniple::events::{BuffChange, Removal, ShotChange};
use maniple::{Events, Order, vec2};

#[test]
fn each_weapon_keeps_its_own_interval() {
    let (mut arena, _) = turret("weapons = [{ damage = 10, range = 5 }, { damage = 1, range = 5, interval = 0.25 }]");
    let [foe] = arena.posts([3.0]);
    arena.run(4.0);
    assert_eq!(arena.lost(foe), 4.0 * 10.0 + 16.0);
}

#[test]
fn a_unit_closes_to_the_first_weapon_that_can_hit_its_target() {
    for (kind, range) in [("post", 1.0), ("bird", 6.0)] {
        let (mut arena, tank) = turret(
            "move_speed = 3
            weapons = [{ damage = 10, range = 1, targets.layers = ['ground'] }, { damage = 1, range = 6 }]",
        );
        arena.add(kind, "blue", 12.0, 0.0);
        arena.run(6.0);
        assert_near(11.0 - arena.get(tank).position().x, range, 0.11);
    }
}

#[test]
fn other_weapons_fire_at_what_they_can_reach() {
    let (mut arena, _) = turret(
        "weapons = [
            { damage = 10, range = 5, targets.layers = ['ground'] },
            { damage = 1, range = 5, targets.layers = ['air'] },
        ]",
    );
    let foes = [arena.add("post", "blue", 2.0, 0.0), arena.add("bird", "blue", 4.0, 0.0)];
    arena.run(3.0);
    assert_eq!(arena.losses(foes), [30.0, 3.0]);
}

const ARTILLERY: &str = "weapons = [{ damage = 10, range = 20, min_range = 4, projectile.speed = 60 }]";

#[test]
fn artillery_passes_over_an_enemy_inside_its_minimum_range() {
    let (mut arena, gun) = turret(ARTILLERY);
    // The gaps between edges are 3.8 and 4.2.
    let [near, far] = arena.posts([4.8, -5.2]);
    arena.run(2.0);
    assert_eq!((arena.get(gun).target(), arena.losses([near, far])), (Some(far), [0.0, 20.0]));
}

#[test]
fn artillery_holds_fire_once_its_target_is_too_close_even_under_orders() {
    for ordered in [false, true] {
        let (mut arena, gun) = turret(ARTILLERY);
        let [foe] = arena.posts([10.0]);
        if ordered {
            arena.order(&[gun], Order::Attack(foe)).unwrap();
        }
        arena.run(0.5);
        arena.put(foe, 2.0, 0.0);
        arena.run(3.0);
        assert_eq!(arena.lost(foe), 10.0, "ordered: {ordered}");
    }
}

#[test]
fn a_sidearm_covers_the_minimum_range() {
    let (mut arena, _) = turret("weapons = [{ damage = 10, range = 20, min_range = 4 }, { damage = 1, range = 2 }]");
    let foes = arena.posts([2.0, -10.0]);
    arena.run(3.0);
    assert_eq!(arena.losses(foes), [3.0, 30.0]);
}

#[test]
fn anti_air_ignores_the_ground_even_with_its_splash() {
    let (mut arena, flak) = turret(
        "weapons = [{ damage = 10, range = 10, targets.layers = ['air'], splash = { radius = 9, falloff = 'none' } }]",
    );
    let [post] = arena.posts([2.0]);
    arena.run(1.0);
    assert_eq!(arena.get(flak).target(), None);
    let bird = arena.add("bird", "blue", 6.0, 0.0);
    arena.run(1.0);
    assert_eq!(arena.losses([post, bird]), [0.0, 10.0]);
}

#[test]
fn a_weapon_filters_by_tag() {
    for (filter, expected) in [("tags", [0.0, 10.0]), ("without_tags", [10.0, 0.0])] {
        let (mut arena, _) =
            turret(&format!("weapons = [{{ damage = 10, range = 9, targets.{filter} = ['undead'] }}]"));
        let foes = [arena.add("post", "blue", 3.0, 0.0), arena.add("ghoul", "blue", -3.0, 0.0)];
        arena.step();
        assert_eq!(arena.losses(foes), expected, "{filter}");
    }
}

const SLOW_SWING: &str = "weapons = [{ damage = 10, range = 5, windup = 0.3 }]";

#[test]
fn a_wind_up_delays_each_swing_within_the_interval() {
    let (mut arena, _) = turret(SLOW_SWING);
    arena.posts([3.0]);
    assert_eq!(arena.hit_ticks(3.0), [10, 40, 70]);
}

#[test]
fn a_wind_up_starts_over_when_its_target_steps_away() {
    let (mut arena, turret) = turret(SLOW_SWING);
    let [foe] = arena.posts([3.0]);
    // Under orders it keeps the target, so no wait for its next scan blurs the timing.
    arena.order(&[turret], Order::Attack(foe)).unwrap();
    arena.run(0.2);
    arena.put(foe, 20.0, 0.0);
    assert_eq!(arena.hit_ticks(0.8), [0; 0]);
    arena.put(foe, 3.0, 0.0);
    assert_eq!(arena.hit_ticks(1.0), [40]);
}

#[test]
fn a_stun_spoils_a_wind_up() {
    let (mut arena, turret) = turret(SLOW_SWING);
    arena.posts([3.0]);
    arena.run(0.2);
    arena.give(turret, "stun");
    // The stun ends on tick 156, and a whole wind-up follows it.
    let ticks = arena.hit_ticks(5.5);
    assert!(matches!(ticks[..], [165..=166]), "{ticks:?}");
}

#[test]
fn turning_is_instant_without_a_rate() {
    let (mut arena, turret) = turret("weapons = [{ damage = 10, range = 5, arc = 20 }]");
    arena.posts([-3.0]);
    assert_eq!(arena.hit_ticks(0.5), [1]);
    assert!(arena.get(turret).facing().abs_diff_eq(vec2(-1.0, 0.0), 1e-5));
}

#[test]
fn a_weapon_waits_until_the_turn_brings_its_arc_to_bear() {
    // At 3 degrees a tick, with 31 degrees of arc on each side.
    for (x, y, first) in [(3.0, 0.0, 1), (0.0, 3.0, 20), (0.0, -3.0, 20), (-3.0, 0.0, 50)] {
        let (mut arena, _) = turret("turn_rate = 90\nweapons = [{ damage = 10, range = 5, arc = 62 }]");
        arena.add("post", "blue", x, y);
        assert_eq!(arena.hit_ticks(2.0).first(), Some(&first), "at {x}, {y}");
    }
}

#[test]
fn a_weapon_without_an_arc_fires_while_the_unit_turns() {
    let (mut arena, turret) = turret("turn_rate = 90\nweapons = [{ damage = 10, range = 5 }]");
    arena.add("post", "blue", 0.0, 3.0);
    assert_eq!(arena.hit_ticks(0.5), [1]);
    assert_near(arena.get(turret).facing().to_angle().to_degrees(), 45.0, 0.01);
}

#[test]
fn a_burst_spaces_its_shots_within_the_interval() {
    for (keys, expected) in [
        ("burst = { count = 3, every = 0.1 }", [1, 4, 7, 31, 34, 37]),
        ("burst = { count = 3 }", [1, 1, 1, 31, 31, 31]),
        ("burst = { count = 3, every = 0.1 }, windup = 0.2", [7, 10, 13, 37, 40, 43]),
    ] {
        let (mut arena, _) = turret(&format!("weapons = [{{ damage = 10, range = 5, {keys} }}]"));
        arena.posts([3.0]);
        assert_eq!(arena.hit_ticks(2.0), expected, "{keys}");
    }
}

#[test]
fn scatter_spreads_shots_evenly_and_only_those_on_the_body_hit() {
    let (mut arena, _) =
        turret("weapons = [{ damage = 1, range = 20, interval = 0.1, scatter = 2, projectile.speed = 600 }]");
    let [foe] = arena.posts([10.0]);
    let landings = arena.record(100.0, Events::shots).into_iter().filter(|shot| shot.change == ShotChange::Landed);
    let misses: Vec<f32> = landings.map(|shot| shot.position.distance(vec2(10.0, 0.0))).collect();
    let within = |radius| misses.iter().filter(|&&miss| miss <= radius).count() as f64;
    assert_eq!((misses.len(), within(2.001)), (1000, 1000.0));
    // Half the radius is a quarter of the disc. The tolerance is four standard deviations.
    assert_near(within(1.0), 250.0, 55.0);
    assert_eq!(arena.lost(foe), within(0.6));
}

const GLAIVE: &str = "damage = 80, range = 3, bounce = { count = 2, radius = 3, multiplier = 0.5 }";

#[test]
fn a_bounce_weakens_with_each_jump_and_stops_at_its_count() {
    for flight in ["", ", projectile = { speed = 30, homing = true }"] {
        let (mut arena, _) = turret(&format!("weapons = [{{ {GLAIVE}{flight} }}]"));
        let foes = arena.posts([3.0, 6.0, 9.0, 12.0]);
        arena.run(0.5);
        assert_eq!(arena.losses(foes), [80.0, 40.0, 20.0, 0.0], "{flight}");
    }
}

#[test]
fn a_bounce_skips_friends_the_filtered_the_struck_and_the_distant() {
    let (mut arena, _) = turret(&format!("weapons = [{{ {GLAIVE}, targets.layers = ['ground'] }}]"));
    let [first, second, distant] = arena.posts([3.0, 6.4, 10.0]);
    let (friend, bird) = (arena.add("post", "red", 3.0, 1.5), arena.add("bird", "blue", 4.0, 0.0));
    arena.step();
    assert_eq!(arena.losses([first, second, distant, friend, bird]), [80.0, 40.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_bounces_multiplier_comes_before_mitigation() {
    let (mut arena, _) = turret(&format!(
        "weapons = [{{ {GLAIVE} }}]
        [tuning]
        armor.model = 'flat'
        [units.knight]
        extends = 'post'
        stats.armor = 10"
    ));
    let foes = [3.0, 6.0].map(|x| arena.add("knight", "blue", x, 0.0));
    arena.step();
    assert_eq!(arena.losses(foes), [70.0, 30.0]);
}

/// Ten archers of 10 damage face some mice of 30 health. Returns the shots fired and the deaths.
fn mouse_hunt(prevent_overkill: bool, mice: u8) -> (usize, u64) {
    let mut arena = stage(&format!(
        "[units.archer]
        extends = 'post'
        aggro_range = 40
        [[units.archer.weapons]]
        damage = 10
        range = 40
        interval = 10
        projectile = {{ speed = 10, homing = true }}
        prevent_overkill = {prevent_overkill}"
    ));
    (0..10u8).for_each(|place| _ = arena.add("archer", "red", 0.0, place.into()));
    (0..mice).for_each(|place| _ = arena.add("mouse", "blue", 20.0 + 3.0 * f32::from(place), 5.0));
    let shots = arena.record(5.0, Events::shots);
    (shots.iter().filter(|shot| shot.change == ShotChange::Launched).count(), arena.tally().deaths)
}

#[test]
fn overkill_prevention_fires_only_the_shots_that_a_kill_takes() {
    assert_eq!([mouse_hunt(false, 1), mouse_hunt(true, 1)], [(10, 1), (3, 1)]);
}

#[test]
fn overkill_prevention_turns_spare_shots_on_other_enemies() {
    assert_eq!([mouse_hunt(false, 3), mouse_hunt(true, 3)], [(10, 1), (9, 3)]);
}

#[test]
fn stealth_breaks_on_attack() {
    let mut arena = stage(
        "[buffs.cloak]
        permanent = true
        traits = [{ stealth = true }]
        remove_on = ['attack']
        [units.rogue]
        extends = 'post'
        weapons = [{ damage = 10, range = 3 }]
        [units.guard]
        extends = 'rogue'
        aggro_range = 10",
    );
    let (rogue, guard) = (arena.add("rogue", "red", 0.0, 0.0), arena.add("guard", "blue", 2.0, 0.0));
    arena.give(rogue, "cloak");
    assert_eq!(arena.hit_ticks(2.0), [0; 0]);
    arena.order(&[rogue], Order::Attack(guard)).unwrap();
    let changes: Vec<_> = arena.record(0.5, Events::buffs).iter().map(|event| event.change).collect();
    assert_eq!(changes, [BuffChange::Removed(Removal::Broken)]);
    assert_eq!(arena.losses([rogue, guard]), [10.0, 10.0]);
}
