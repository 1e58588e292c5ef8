//! The twelve categories of crowd control, judged by what the unit then does.

use crate::support::{Arena, assert_near};
use maniple::{BuffApplication, Damage, Error, Events, Order, UnitId, vec2};

const UNITS: &str = r#"
[units]
post.pools.health.max = 1000
soldier = { extends = "post", move_speed = 2, aggro_range = 20, weapons = [{ damage = 1, interval = 0.2, range = 3 }] }
"#;

/// A red soldier at the origin, with `hex` defined as two seconds of a control.
fn soldier_facing(control: &str, options: &str) -> (Arena, UnitId) {
    Arena::solo(&format!("{UNITS}[buffs.hex]\nduration = 2\ncontrol = '{control}'\n{options}"), "soldier")
}

fn victims(arena: &mut Arena, seconds: f64) -> Vec<UnitId> {
    let mut victims: Vec<_> = arena.record(seconds, Events::hits).iter().map(|hit| hit.unit.id).collect();
    victims.dedup();
    victims
}

/// Whether a unit under a control moves, attacks and casts.
const FREEDOMS: [(&str, [bool; 3]); 8] = [
    ("stun", [false, false, false]),
    ("sleep", [false, false, false]),
    ("polymorph", [false, false, false]),
    ("knockup", [false, false, false]),
    ("root", [false, true, true]),
    ("silence", [true, true, false]),
    ("disarm", [true, false, true]),
    ("slow", [true, true, true]),
];

#[test]
fn controls_stop_movement_until_they_end() {
    for (control, [moves, ..]) in FREEDOMS {
        let (mut arena, soldier) = soldier_facing(control, "");
        arena.order(&[soldier], Order::Move(vec2(50.0, 0.0))).unwrap();
        arena.give(soldier, "hex");
        arena.run(3.0);
        assert_near(arena.get(soldier).position().x, if moves { 6.0 } else { 2.0 }, 1e-3);
    }
}

#[test]
fn controls_stop_attacks_and_casts_until_they_end() {
    for (control, [_, attacks, casts]) in FREEDOMS {
        let (mut arena, soldier) = soldier_facing(control, "");
        let post = arena.blue("post");
        arena.give(soldier, "hex");
        assert_eq!(arena.get(soldier).stats().can_cast(), casts, "{control}");
        assert_eq!(!victims(&mut arena, 2.0).is_empty(), attacks, "{control}");
        assert_eq!(victims(&mut arena, 0.5), [post], "{control}");
    }
}

#[test]
fn a_slow_slows_by_its_modifiers() {
    let (mut arena, soldier) = soldier_facing("slow", "modifiers = [{ stat = 'move_speed', increase = '-50%' }]");
    arena.order(&[soldier], Order::Move(vec2(50.0, 0.0))).unwrap();
    arena.give(soldier, "hex");
    arena.run(2.0);
    assert_near(arena.get(soldier).position().x, 2.0, 1e-3);
}

#[test]
fn damage_ends_sleep_but_not_a_stun() {
    for (control, wakes) in [("sleep", true), ("stun", false)] {
        let (mut arena, soldier) = soldier_facing(control, "");
        let post = arena.blue("post");
        arena.give(soldier, "hex");
        arena.dealt(soldier, Damage::new(1.0));
        assert_eq!(victims(&mut arena, 1.0).contains(&post), wakes, "{control}");
    }
}

#[test]
fn fear_runs_from_its_cause_whatever_the_orders() {
    let (mut arena, soldier) = soldier_facing("fear", "");
    let post = arena.add("post", "blue", 0.0, 2.0);
    arena.give_by(soldier, "hex", post);
    arena.order(&[soldier], Order::AttackMove(vec2(0.0, 9.0))).unwrap();
    assert_eq!(victims(&mut arena, 2.0), []);
    assert_near(arena.get(soldier).position().distance(vec2(0.0, -4.0)), 0.0, 1e-3);
    assert_eq!(victims(&mut arena, 2.0), [post]);
}

#[test]
fn charm_changes_sides_and_back() {
    let (mut arena, soldier) = soldier_facing("charm", "");
    let (friend, enemy) = (arena.add("post", "red", -2.0, 0.0), arena.add("post", "blue", 2.0, 0.0));
    assert_eq!(victims(&mut arena, 1.0), [enemy]);
    arena.give_by(soldier, "hex", enemy);
    assert_eq!(arena.get(soldier).faction(), arena.get(enemy).faction());
    assert_eq!(arena.get(soldier).own_faction(), arena.get(friend).faction());
    assert_eq!(victims(&mut arena, 2.0), [friend]);
    assert_eq!(victims(&mut arena, 1.0), [enemy]);
}

#[test]
fn knockback_throws_or_pulls_its_distance_and_stops_attacks_meanwhile() {
    for (options, expected) in [("", -3.0), ("distance = 5", -5.0), ("distance = -1", 1.0)] {
        let (mut arena, soldier) = soldier_facing("knockback", options);
        let post = arena.add("post", "blue", 3.0, 0.0);
        arena.give_by(soldier, "hex", post);
        assert_eq!(victims(&mut arena, 2.0), []);
        assert_near(arena.get(soldier).position().distance(vec2(expected, 0.0)), 0.0, 1e-3);
    }
}

#[test]
fn taunt_forces_the_target_until_the_taunter_dies() {
    let (mut arena, soldier) = soldier_facing("taunt", "");
    let (near, taunter) = (arena.add("post", "blue", 2.0, 0.0), arena.add("post", "blue", -5.0, 0.0));
    assert_eq!(victims(&mut arena, 1.0), [near]);
    arena.give_by(soldier, "hex", taunter);
    assert_eq!(victims(&mut arena, 1.0), [taunter]);
    arena.kill(taunter);
    arena.step();
    assert_eq!(victims(&mut arena, 0.8), [near]);
}

#[test]
fn a_knockback_ignores_an_overridden_duration() {
    let rules = r#"
        buffs.shove = { control = "knockback", duration = 0.5, distance = 4 }
        effects.long_shove.effects = [{ apply_buff = { buff = "shove", duration = 5 } }]
    "#;
    for by_host in [None, Some(0.1), Some(5.0), Some(f32::INFINITY)] {
        let (mut arena, thrower) = Arena::solo(&format!("{rules}{UNITS}"), "post");
        let (soldier, shove) = (arena.blue("soldier"), arena.rules().buff("shove").unwrap());
        arena.order(&[soldier], Order::Hold).unwrap();
        match by_host.map(|seconds| BuffApplication::new(shove).by(thrower).lasting(seconds)) {
            Some(shove) => assert_eq!(arena.apply_buff(&[soldier], shove), Ok(1)),
            None => arena.cast("long_shove", soldier, Some(thrower)),
        }
        arena.run(0.6);
        assert_eq!(arena.get(soldier).buffs().len(), 0, "{by_host:?}");
        assert_near(arena.get(soldier).position().x, 5.0, 1e-3);
    }
}

#[test]
fn the_hosts_charm_or_taunt_is_refused_without_an_applier() {
    for control in ["charm", "taunt"] {
        let (mut arena, soldier) = Arena::solo(&format!("buffs.spell.control = '{control}'{UNITS}"), "soldier");
        let spell = arena.rules().buff("spell").unwrap();
        assert_eq!(arena.apply_buff(&[soldier], spell), Err(Error::NeedsCauser));
        assert_eq!(arena.get(soldier).buffs().len(), 0);
    }
}
