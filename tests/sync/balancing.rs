//! Swapping rules in the middle of a battle.

use crate::common::{Arena, assert_near};
use crate::stage::{RULES, duel, rules};
use maniple::{Error, Events, LoadError, Order, PoolId, vec2};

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

#[test]
fn an_id_that_was_kept_through_a_swap_means_its_name_or_is_refused() {
    let mut arena = Arena::new(&format!("{RULES}\n[units.monk]"));
    let (knight, monk) = (arena.recruit("knight", "red", 0.0, 0.0), arena.recruit("monk", "red", 0.0, 0.0));
    let (poison, kind) = (arena.rules().buff("poison").unwrap(), arena.rules().unit("knight").unwrap());
    arena.swap_rules(rules(&format!("{RULES}\n[units.ape]\n[buffs.ague]\nduration = 1\n[factions.amber]"))).unwrap();

    let unit = arena.spawn(knight).unwrap();
    arena.apply_buff(&[unit], poison).unwrap();
    let (rules, unit) = (arena.rules(), arena.get(unit));
    let names = [rules.info(unit.kind()), rules.info(unit.faction()), rules.info(unit.buffs().next().unwrap().buff)];
    assert_eq!(names.map(|info| &*info.unwrap().name), ["knight", "red", "poison"]);
    assert_eq!(unit.kind(), kind);
    assert!(matches!(arena.spawn(monk), Err(Error::UnknownDefinition { .. })));
}

#[test]
fn a_shot_in_flight_lands_as_what_was_fired_after_its_unit_s_weapons_are_reordered() {
    let (bow, sling) = (
        "{ damage = 7, range = 9, interval = 99, projectile.speed = 5 }",
        "{ damage = 50, range = 1, interval = 99, projectile.speed = 5 }",
    );
    let armed = |first, second| {
        format!(
            "units.post.pools.health.max = 100\nunits.hunter = {{ aggro_range = 9, weapons = [{first}, {second}] }}"
        )
    };
    let mut arena = Arena::new(&armed(bow, sling));
    let (post, _) = (arena.add("post", "blue", 8.0, 0.0), arena.add("hunter", "red", 0.0, 0.0));
    arena.run(0.5);
    assert_eq!(arena.projectiles().count(), 1);

    let mut loaded = Arena::new(&armed(sling, bow));
    loaded.load(&arena.save()).unwrap();
    arena.swap_rules(loaded.rules().clone()).unwrap();
    for mut arena in [loaded, arena] {
        arena.run(3.0);
        assert_eq!(arena.lost(post), 7.0);
    }
}

#[test]
fn ids_are_in_one_order_under_all_rules() {
    let kinds =
        |names: std::ops::Range<u32>| rules(&names.map(|name| format!("[units.u{name}]\n")).collect::<String>());
    let (old, new) = (kinds(20..60), kinds(0..50));
    let mut all = std::collections::BTreeSet::from_iter(old.all::<maniple::KindId>());
    all.extend(new.all::<maniple::KindId>());
    assert_eq!(all.len(), 60);
}

#[test]
fn what_was_only_switched_off_does_not_stop_a_swap() {
    let extras = "abilities.zap.effects = [{ damage.amount = 1 }]\nbuffs.hex.duration = 1\ntags = ['odd']";
    let mut arena = Arena::new(&format!("{extras}\n{RULES}"));
    let (knight, old) = (arena.add("knight", "red", 0.0, 0.0), arena.rules().clone());
    arena.set_ability(&[knight], old.ability("zap").unwrap(), false).unwrap();
    arena.set_immunity(&[knight], maniple::Immunity::Buff(old.buff("hex").unwrap()), false).unwrap();
    arena.set_tag(&[knight], old.tag("odd").unwrap(), false).unwrap();
    assert_eq!(arena.swap_rules(rules(RULES)), Ok(()));
}
