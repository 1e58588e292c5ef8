//! Blinks, slams, dodge rolls and knockbacks.

use crate::common::Arena;
use crate::stage::{HURT, duel, point};
use maniple::{Target, UnitId, vec2};

#[track_caller]
fn assert_at(arena: &Arena, unit: UnitId, x: f32, y: f32) {
    let position = arena.get(unit).position();
    assert!(position.abs_diff_eq(vec2(x, y), 1e-3), "it is at {position}, not at [{x}, {y}]");
}

#[test]
fn a_blink_at_a_unit_ends_beside_it() {
    let (mut arena, mage, foe) = duel("range = 9\neffects = [{ blink = {} }]");
    arena.spell(mage, Target::Unit(foe));
    assert_at(&arena, mage, 4.0, 0.0);
}

#[test]
fn a_blink_goes_no_further_than_its_distance() {
    let (mut arena, mage, _) =
        duel("target = 'point'\nrange = 99\ncast_time = 0.5\neffects = [{ blink.distance = 5 }]");
    arena.spell(mage, point(-30.0, 40.0));
    arena.run(1.0);
    assert_at(&arena, mage, -3.0, 4.0);
}

/// What a slam at 20 along y deals to posts beside the start, beside 8, and beside the aim point.
fn slam(blink: &str, anchor: &str) -> [f64; 3] {
    let (mut arena, mage, _) = duel(&format!(
        "target = 'point'
        range = 20
        effects = [{{ blink = {{ {blink} }} }}, {{ area = {{ radius = 3, falloff = 'none', at = '{anchor}', {HURT} }} }}]"
    ));
    let posts = [0.0, 8.0, 20.0].map(|y| arena.add("post", "blue", 2.0, y));
    arena.spell(mage, point(0.0, 20.0));
    arena.losses(posts)
}

#[test]
fn a_slam_strikes_where_the_blink_ends() {
    assert_eq!(slam("", "target"), [0.0, 0.0, 10.0]);
}

#[test]
fn a_slam_that_falls_short_strikes_around_the_caster() {
    assert_eq!(slam("distance = 8", "attacker"), [0.0, 10.0, 0.0]);
}

const ROLL: &str = "target = 'direction'\neffects = [{ dodge = { distance = 4, duration = 0.4 } }]";

#[test]
fn a_dodge_roll_dashes_and_is_invulnerable_only_meanwhile() {
    let (mut arena, mage, _) = duel(ROLL);
    arena.spell(mage, Target::Direction(vec2(0.0, 1.0)));
    arena.run(0.2);
    assert_at(&arena, mage, 0.0, 2.0);
    arena.hurt(mage, 100.0);
    arena.run(0.3);
    assert_at(&arena, mage, 0.0, 4.0);
    arena.hurt(mage, 7.0);
    assert_eq!(arena.lost(mage), 7.0);
}

#[test]
fn immunity_to_knockback_does_not_stop_a_roll() {
    let (mut arena, mage, _) = duel(&format!("{ROLL}\n[buffs.steady]\nimmune_to.controls = ['knockback']"));
    arena.give(mage, "steady");
    arena.spell(mage, Target::Direction(vec2(-1.0, 0.0)));
    arena.run(1.0);
    assert_at(&arena, mage, -4.0, 0.0);
}

#[test]
fn a_knockback_throws_away_from_the_caster_or_pulls() {
    for (distance, cast_time, y) in [(3, 0.0, 9.0), (-3, 0.0, 3.0), (3, 0.5, 9.0)] {
        let (mut arena, mage, _) =
            duel(&format!("range = 9\ncast_time = {cast_time}\neffects = [{{ knockback.distance = {distance} }}]"));
        let victim = arena.add("walker", "blue", 0.0, 6.0);
        arena.spell(mage, Target::Unit(victim));
        arena.run(2.0);
        assert_at(&arena, victim, 0.0, y);
    }
}

#[test]
fn a_blast_throws_outward_from_its_centre() {
    let (mut arena, mage, _) = duel(
        "target = 'point'
        range = 20
        effects = [{ area = { radius = 3, falloff = 'none', effects = [{ knockback.distance = 2 }] } }]",
    );
    let [near, far] = [9.0, 11.0].map(|y| arena.add("walker", "blue", 0.0, y));
    arena.spell(mage, point(0.0, 10.0));
    arena.run(1.0);
    assert_at(&arena, near, 0.0, 7.0);
    assert_at(&arena, far, 0.0, 13.0);
}
