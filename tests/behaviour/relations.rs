//! Who fights whom: fighting back, wildlife, neutrals, and relations that change mid-battle.

use crate::stage::{assert_near, stage};
use maniple::{Config, Error, Order, Relation, Rules, Vec2, vec2};

const RULES: &str = r#"
[factions]
nature.wildlife = true
town.neutral = true

[units]
barrel = { extends = "walker", attackable_on_command = true }
drummer = { extends = "post", auras = [{ buff = "cheer", radius = 10 }] }

[buffs]
cheer.duration = 1
"#;

#[test]
fn a_unit_chases_whoever_hit_it_from_beyond_its_aggro_range_to_the_end() {
    let mut arena = stage(RULES);
    let (brawler, sniper) = (arena.red("brawler", 0.0, 0.0), arena.blue("walker", 30.0, 0.0));
    arena.strike(brawler, 1.0, sniper);
    assert_eq!(arena.victims(20.0), [sniper]);
}

#[test]
fn a_unit_that_has_a_target_does_not_turn_on_whoever_hit_it() {
    let mut arena = stage(RULES);
    let brawler = arena.red("brawler", 0.0, 0.0);
    let [first, second] = [1.2, -4.0].map(|x| arena.blue("post", x, 0.0));
    arena.step();
    arena.strike(brawler, 1.0, second);
    assert_eq!(arena.next_target(brawler), Some(first));
}

#[test]
fn a_hit_from_a_friend_or_a_neutral_is_not_answered() {
    for faction in ["red", "town"] {
        let mut arena = stage(RULES);
        let (brawler, clumsy) = (arena.red("brawler", 0.0, 0.0), arena.add("post", faction, 1.2, 0.0));
        arena.strike(brawler, 1.0, clumsy);
        assert_eq!((arena.next_target(brawler), arena.lost(clumsy)), (None, 0.0), "{faction}");
    }
}

#[test]
fn wildlife_starts_no_fight_even_when_armed() {
    let mut arena = stage(RULES);
    let (boar, post) = (arena.add("brawler", "nature", 0.0, 0.0), arena.red("post", 1.2, 0.0));
    arena.run(3.0);
    assert_eq!((arena.lost(post), arena.position(boar)), (0.0, Vec2::ZERO));
}

#[test]
fn wildlife_runs_straight_from_whoever_hit_it_for_the_flee_time() {
    for (tuning, distance) in [("", 9.0), ("tuning.flee_time = 1", 3.0)] {
        let mut arena = stage(&format!("{tuning}\n{RULES}"));
        let (boar, hunter) = (arena.add("brawler", "nature", 0.0, 0.0), arena.red("post", -0.9, -1.2));
        arena.strike(boar, 1.0, hunter);
        arena.run(6.0);
        arena.assert_at(boar, vec2(0.6, 0.8) * distance, 0.15);
        assert_eq!(arena.lost(hunter), 0.0);
    }
}

#[test]
fn wildlife_turns_away_from_its_latest_attacker() {
    let mut arena = stage(RULES);
    let deer = arena.add("walker", "nature", 0.0, 0.0);
    let [west, east] = [-20.0, 20.0].map(|x| arena.red("post", x, 0.0));
    arena.strike(deer, 1.0, west);
    arena.run(1.0);
    arena.strike(deer, 1.0, east);
    arena.run(4.0);
    assert_near(arena.position(deer).x, 3.0 - 9.0, 0.15);
}

#[test]
fn a_neutral_is_attacked_only_on_command_and_only_if_its_kind_allows() {
    let mut arena = stage(RULES);
    let brawler = arena.red("brawler", 0.0, 0.0);
    let (barrel, vendor) = (arena.add("barrel", "town", 3.0, 0.0), arena.add("walker", "town", -3.0, 0.0));
    arena.command(brawler, Order::Hunt);
    assert_eq!(arena.next_target(brawler), None);
    assert_eq!(arena.order(&[brawler], Order::Attack(vendor)), Err(Error::NotAttackable(vendor)));
    arena.command(brawler, Order::Attack(barrel));
    assert_eq!(arena.victims(15.0), [barrel]);
}

#[test]
fn peace_ends_an_attack_order_and_war_starts_a_fight() {
    let mut arena = stage(RULES);
    let (turret, post) = (arena.red("turret", 0.0, 0.0), arena.blue("post", 5.0, 0.0));
    arena.command(turret, Order::Attack(post));
    arena.run(1.0);
    let lost = arena.lost(post);
    arena.relate("blue", "red", Relation::Neutral);
    arena.run(2.0);
    assert_eq!((arena.lost(post), arena.get(turret).order()), (lost, Order::Stop));
    arena.relate("red", "blue", Relation::Hostile);
    assert_eq!(arena.next_target(turret), Some(post));
}

#[test]
fn a_unit_that_changes_sides_swaps_its_friends_and_enemies_at_once() {
    let mut arena = stage(RULES);
    let (traitor, comrade) = (arena.red("turret", 0.0, 0.0), arena.red("post", -5.0, 0.0));
    let enemy = arena.blue("turret", 3.0, 0.0);
    assert_eq!(arena.next_target(enemy), Some(traitor));
    let blue = arena.rules().faction("blue").unwrap();
    arena.set_faction(&[traitor], blue).unwrap();
    arena.step();
    assert_eq!([traitor, enemy].map(|unit| arena.get(unit).target()), [Some(comrade); 2]);
}

#[test]
fn auras_follow_an_alliance() {
    let mut arena = stage(RULES);
    arena.red("drummer", 0.0, 0.0);
    let post = arena.blue("post", 3.0, 0.0);
    for (relation, buffs) in [(Relation::Allied, 1), (Relation::Neutral, 0)] {
        arena.relate("red", "blue", relation);
        arena.run(2.0);
        assert_eq!(arena.get(post).buffs().len(), buffs, "{relation:?}");
    }
}

#[test]
fn each_of_64_factions_has_relations_of_its_own() {
    let factions = |count| (0..count).map(|nth| format!("factions.f{nth:02} = {{}}\n")).collect::<String>();
    assert!(Rules::from_toml(&factions(65)).is_err());
    let rules = Rules::from_toml(&factions(64)).unwrap();
    assert!(maniple::Battle::new(rules, Config::default()).is_ok());

    let mut arena = stage(&factions(62));
    let names: Vec<_> = (0..62).map(|nth| format!("f{nth:02}")).collect();
    let turret = arena.red("turret", 0.0, 0.0);
    let posts: Vec<_> = names.iter().map(|name| arena.add("post", name, 5.0, 0.0)).collect();
    names.iter().for_each(|name| arena.relate("red", name, Relation::Neutral));
    for (name, post) in names.iter().zip(posts) {
        arena.relate("red", name, Relation::Hostile);
        assert_eq!(arena.next_target(turret), Some(post), "{name}");
        arena.relate("red", name, Relation::Allied);
    }
}
