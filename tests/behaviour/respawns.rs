//! Respawn rules.

use crate::stage::{Arena, stage};
use maniple::events::PresenceChange::{Respawned, Revived};
use maniple::{Events, Order, PoolId, UnitId, vec2};

const RULES: &str = r#"
curves.short.experience = [100, 200]
resources = ["gold"]
loot_tables.purse.drops = [{ resource = "gold" }]
buffs.grace = { duration = 1, traits = [{ invulnerable = true }] }

[units.hero]
extends = "brawler"
curve = "short"
loot = "purse"
corpse_time = 1
pools.mana = { max = 50, start = 20 }
"#;

/// A hero that was spawned at (1, 2) and has just died at (9, 9), at level 2 and 80 toward the next.
fn fallen(rule: &str) -> (Arena, UnitId) {
    let mut arena = stage(&format!("{RULES}respawn = {{ after = 2, {rule} }}"));
    let hero = arena.red("hero", 1.0, 2.0);
    arena.teleport(&[(hero, vec2(9.0, 9.0))]).unwrap();
    arena.add_experience(&[hero], 180.0).unwrap();
    arena.drain(&[hero], PoolId::MANA, 20.0).unwrap();
    arena.step();
    arena.kill(hero);
    (arena, hero)
}

fn respawned(rule: &str) -> (Arena, UnitId) {
    let (mut arena, hero) = fallen(rule);
    arena.run_until(|arena| arena.get(hero).is_alive());
    (arena, hero)
}

#[test]
fn by_default_it_returns_on_time_as_it_was_spawned_with_what_it_had_earned() {
    let (arena, hero) = respawned("");
    let unit = arena.get(hero);
    assert_eq!((arena.tick(), unit.position()), (1 + 60, vec2(1.0, 2.0)));
    assert_eq!((unit.health(), unit.pool(PoolId::MANA).unwrap().value), (100.0, 20.0));
    assert_eq!((unit.level(), unit.experience()), (2, Some((80.0, 200.0))));
}

#[test]
fn it_can_return_where_it_fell_with_part_of_its_health() {
    for (health, expected) in [("'25%'", 25.0), ("40", 40.0)] {
        let (arena, hero) = respawned(&format!("in_place = true, health = {health}"));
        assert_eq!((arena.position(hero), arena.get(hero).health()), (vec2(9.0, 9.0), expected));
    }
}

#[test]
fn it_returns_at_a_home_that_was_moved_while_it_lay_dead() {
    let (mut arena, hero) = fallen("");
    arena.set_home(&[(hero, vec2(-7.0, 0.0))]).unwrap();
    arena.run(3.0);
    arena.assert_at(hero, vec2(-7.0, 0.0), 0.0);
}

#[test]
fn a_buff_can_protect_it_for_a_moment() {
    let (mut arena, hero) = respawned("buff = 'grace'");
    arena.blue("turret", 15.0, 0.0);
    arena.run(0.9);
    assert_eq!(arena.lost(hero), 0.0);
    arena.run(0.6);
    assert_eq!(arena.lost(hero), 10.0);
}

#[test]
fn a_penalty_takes_experience_but_never_a_level() {
    for (loss, left) in [("25%", 60.0), ("100%", 0.0)] {
        let (arena, hero) = respawned(&format!("experience_loss = '{loss}'"));
        assert_eq!((arena.get(hero).level(), arena.get(hero).experience()), (2, Some((left, 200.0))));
    }
}

#[test]
fn a_revival_takes_the_place_of_the_respawn_and_its_penalty() {
    let (mut arena, hero) = fallen("experience_loss = '50%'");
    arena.run(1.0);
    arena.revive(&[hero], 5.0).unwrap();
    assert_eq!(arena.comings_and_goings(5.0), [Revived]);
    assert_eq!((arena.get(hero).health(), arena.get(hero).experience()), (5.0, Some((80.0, 200.0))));
}

#[test]
fn each_life_drops_loot_and_ends_in_a_respawn() {
    let (mut arena, hero) = respawned("");
    arena.kill(hero);
    assert_eq!(arena.record(1.0, Events::loot).len(), 1);
    assert_eq!(arena.comings_and_goings(5.0), [Respawned]);
}

#[test]
fn it_takes_up_its_order_again() {
    let (mut arena, hero) = respawned("");
    arena.command(hero, Order::AttackMove(vec2(10.0, 2.0)));
    arena.kill(hero);
    arena.run(5.5);
    arena.assert_at(hero, vec2(10.0, 2.0), 1e-4);
}
