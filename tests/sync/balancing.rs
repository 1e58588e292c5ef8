//! Swapping rules in the middle of a battle.

use crate::common::{Arena, assert_near};
use crate::stage::{RULES, duel, rules};
use maniple::{Events, LoadError, Order, PoolId, vec2};

#[test]
fn a_weapon_hits_as_the_new_rules_say() {
    let (mut arena, [knight, _]) = duel();
    arena.swap_rules(rules(&RULES.replace("[8, 12]", "50"))).unwrap();
    let hits = arena.record(3.0, Events::hits);
    let swings: Vec<_> = hits.iter().filter(|hit| hit.attacker.is_some_and(|by| by.id == knight)).collect();
    assert!(!swings.is_empty() && swings.iter().all(|hit| hit.applied == 50.0), "{swings:?}");
}

#[test]
fn pools_keep_their_ratio_and_come_and_go() {
    let (mut arena, [knight, _]) = duel();
    arena.set_pool(&[knight], PoolId::HEALTH, 100.0).unwrap();
    let changed = RULES.replace("max = 400", "max = 800").replace("mana = { max = 50, start = 0", "focus = { max = 7");
    arena.swap_rules(rules(&changed)).unwrap();
    let values = [PoolId::HEALTH, PoolId::MANA, PoolId::FOCUS].map(|pool| Some(arena.get(knight).pool(pool)?.value));
    assert_eq!(values, [Some(200.0), None, Some(7.0)]);
}

#[test]
fn a_unit_on_the_march_takes_up_its_new_speed_at_once() {
    let mut arena = Arena::new(RULES);
    let knight = arena.add("knight", "red", 0.0, 0.0);
    arena.order(&[knight], Order::Move(vec2(100.0, 0.0))).unwrap();
    arena.run(1.0);
    arena.swap_rules(rules(&RULES.replace("move_speed = 3", "move_speed = 10"))).unwrap();
    arena.run(1.0);
    assert_near(arena.get(knight).position().x, 13.0, 0.001);
}

#[test]
fn a_unit_that_loses_its_weapons_gives_up_its_target() {
    let (mut arena, [knight, archer]) = duel();
    assert_eq!(arena.get(knight).target(), Some(archer));
    arena.swap_rules(rules(&RULES.replace("[{ damage = [8, 12], range = 0.5, interval = 0.5 }]", "[]"))).unwrap();
    assert_eq!(arena.get(knight).target(), None);
    arena.run(3.0);
    assert_eq!(arena.lost(archer), 0.0);
}

#[test]
fn a_unit_closes_in_when_its_range_is_cut() {
    let rules_with = |range| {
        format!(
            "units.post.pools.health.max = 1000
            units.gun = {{ move_speed = 9, aggro_range = 20, weapons = [{{ damage = 1, range = {range} }}] }}"
        )
    };
    let mut arena = Arena::new(&rules_with(12));
    let (gun, _) = (arena.add("gun", "red", 0.0, 0.0), arena.add("post", "blue", 10.0, 0.0));
    arena.run(1.0);
    assert_eq!(arena.get(gun).position().x, 0.0);
    arena.swap_rules(rules(&rules_with(2))).unwrap();
    arena.run(2.0);
    assert_near(arena.get(gun).position().x, 7.0, 0.3);
}

#[test]
fn a_buff_that_is_on_starts_to_pulse_when_the_rules_give_it_a_pulse() {
    let quiet = "units.post.pools.health.max = 100\nbuffs.curse.duration = 10\n";
    let mut arena = Arena::new(quiet);
    let (post, curse) = (arena.add("post", "red", 0.0, 0.0), arena.rules().buff("curse").unwrap());
    arena.apply_buff(&[post], curse).unwrap();
    arena.run(2.0);
    let pulse = "buffs.curse.pulse = { every = 1, effects = [{ damage.amount = 5 }] }";
    arena.swap_rules(rules(&format!("{quiet}{pulse}"))).unwrap();
    arena.run(3.0);
    assert_eq!(arena.lost(post), 15.0);
}

#[test]
fn rules_that_lack_what_is_on_the_field_are_refused() {
    let (mut arena, _) = duel();
    let before = arena.save();
    let refusal = arena.swap_rules(rules(&RULES.replace("archer", "ranger")));
    assert_eq!(refusal, Err(LoadError::MissingDefinition { sort: "unit", name: "archer".into() }));
    assert_eq!(arena.save(), before);
}

#[test]
fn a_pool_that_has_lost_its_room_is_not_made_empty_by_a_swap() {
    let text = "pools.food = {}
        buffs.fast = { permanent = true, modifiers = [{ stat = 'max_food', multiply = 0 }] }
        [units.monk]
        pools.health.max = 100
        pools.food = { max = 10, while_empty = { every = 0.5, effects = [{ damage.amount = 5 }] } }";
    let mut arena = Arena::new(text);
    let (monk, fast) = (arena.add("monk", "red", 0.0, 0.0), arena.rules().buff("fast").unwrap());
    arena.apply_buff(&[monk], fast).unwrap();
    arena.swap_rules(rules(&format!("{text}\n[units.other]"))).unwrap();
    arena.run(2.0);
    assert_eq!(arena.get(monk).health(), 100.0);
}
