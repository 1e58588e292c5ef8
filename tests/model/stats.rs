//! Modifiers, their sources, and the views that explain them.

use crate::support::{Arena, assert_near};
use maniple::{Events, Operation, Origin, Source, StatId};

const RULES: &str = r#"
tags = ["infantry"]
stats.luck = { base = 7 }
attributes.strength.per_point = [{ stat = "max_health", add = 10 }, { stat = "luck", increase = "5%" }]
attributes.agility.per_point = [{ stat = "armor", add = 0.5 }]

[units.knight]
tags = ["infantry"]
pools.health.max = 100
stats.armor = 10

[units.tower]
stats.armor = 10

[units.hero]
extends = "knight"
stats.strength = 10
growth = { strength = 2, armor = 1 }
modifiers = [{ stat = "armor", add = 1 }]

[items.mail]
modifiers = [{ stat = "armor", add = 5 }]

[upgrades.plating]
targets.tags = ["infantry"]
modifiers = [{ stat = "armor", add = 2 }]

[buffs]
might.modifiers = [{ stat = "strength", increase = "100%" }]
grace.modifiers = [{ stat = "agility", add = 4 }]
stone.modifiers = [{ stat = "armor", set = 50 }]
frail.modifiers = [{ stat = "max_health", multiply = 0.001 }]
hollow.modifiers = [{ stat = "max_health", set = 0 }]
hardy.modifiers = [{ stat = "max_health", increase = "37%" }]
lesser_ward = { group = "ward", modifiers = [{ stat = "armor", add = 3 }] }
greater_ward = { group = "ward", duration = 1, modifiers = [{ stat = "armor", add = 8 }] }
chill = { group = "cold", modifiers = [{ stat = "armor", increase = "-25%" }] }
freeze = { group = "cold", modifiers = [{ stat = "armor", increase = "-50%" }] }
"#;

#[test]
fn adds_come_first_then_summed_increases_then_each_multiplier() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    for (name, add, increase, factor) in [("a", 4.0, 0.25, 2.0), ("b", 6.0, 0.5, 3.0)] {
        let source = Source::default().multiply(StatId::ARMOR, factor).increase(StatId::ARMOR, increase);
        arena.set_source(&[knight], name, source.plus(StatId::ARMOR, add)).unwrap();
    }
    assert_eq!(arena.stat(knight, "armor"), 20.0 * 1.75 * 6.0);
}

#[test]
fn the_set_of_highest_priority_replaces_everything() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    arena.wear(knight, "mail");
    arena.give(knight, "stone");
    for (priority, expected) in [(199, 50.0), (201, 1.0)] {
        arena.set_source(&[knight], "curse", Source::default().set(StatId::ARMOR, 1.0, priority)).unwrap();
        assert_eq!(arena.stat(knight, "armor"), expected);
    }
}

#[test]
fn a_named_source_is_replaced_and_removed_by_name_on_its_unit_alone() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    let twin = arena.red("knight");
    for amount in [1.0, 4.0] {
        arena.set_source(&[knight], "hill", Source::default().plus(StatId::ARMOR, amount)).unwrap();
    }
    assert_eq!([knight, twin].map(|unit| arena.stat(unit, "armor")), [14.0, 10.0]);
    assert!(arena.get(knight).has_source("hill"));
    arena.remove_source(&[knight, twin], "hill").unwrap();
    assert_eq!((arena.stat(knight, "armor"), arena.get(knight).has_source("hill")), (10.0, false));
}

#[test]
fn a_source_with_a_nan_is_refused() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    assert!(arena.set_source(&[knight], "bad", Source::default().plus(StatId::ARMOR, f32::NAN)).is_err());
    assert_eq!(arena.stat(knight, "armor"), 10.0);
}

#[test]
fn every_core_and_custom_stat_takes_modifiers() {
    let names = "armor evade_chance thorns armor_penetration crit_chance crit_multiplier lifesteal mana_steal \
        damage_bonus physical_power spell_power attack_speed attack_range_bonus cooldown_reduction move_speed \
        vision_radius gathering_speed xp_gain_multiplier targeting_priority threat_multiplier resist_all \
        max_health health_regen luck";
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    assert_eq!(arena.stat(knight, "luck"), 7.0);
    for name in names.split_whitespace() {
        let before = arena.stat(knight, name);
        arena.boost(knight, name, 0.25);
        assert_eq!(arena.stat(knight, name), before + 0.25, "{name}");
    }
}

#[test]
fn an_exclusive_group_gives_its_strongest_and_then_the_next() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    arena.give_all(knight, &["greater_ward", "lesser_ward"]);
    assert_eq!(arena.stat(knight, "armor"), 18.0);
    arena.run(1.0);
    assert_eq!(arena.stat(knight, "armor"), 13.0);
}

#[test]
fn the_strongest_penalty_is_the_deepest_and_groups_do_not_compete() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    arena.give_all(knight, &["freeze", "chill", "greater_ward"]);
    assert_eq!(arena.stat(knight, "armor"), 9.0);
}

#[test]
fn attributes_feed_stats_after_their_own_modifiers() {
    let (mut arena, hero) = Arena::solo(RULES, "hero");
    assert_eq!((arena.get(hero).health(), arena.stat(hero, "luck")), (200.0, 10.5));
    arena.give(hero, "might");
    assert_eq!((arena.get(hero).max_health(), arena.stat(hero, "luck")), (300.0, 14.0));
}

#[test]
fn each_level_past_the_first_adds_growth() {
    let (mut arena, promoted) = Arena::solo(RULES, "hero");
    arena.set_level(&[promoted], 4).unwrap();
    let spawn = arena.recruit("hero", "red", 0.0, 0.0).level(4);
    for hero in [promoted, arena.spawn(spawn).unwrap()] {
        assert_eq!(["strength", "armor", "max_health"].map(|stat| arena.stat(hero, stat)), [16.0, 14.0, 260.0]);
    }
}

#[test]
fn an_upgrade_reaches_its_factions_tagged_units_now_and_later() {
    let (mut arena, veteran) = Arena::solo(RULES, "knight");
    let (tower, enemy) = (arena.red("tower"), arena.blue("knight"));
    arena.research("red", "plating", 3);
    let units = [veteran, arena.red("knight"), tower, enemy];
    assert_eq!(units.map(|unit| arena.stat(unit, "armor")), [16.0, 16.0, 10.0, 10.0]);
    arena.research("red", "plating", 0);
    assert_eq!(units.map(|unit| arena.stat(unit, "armor")), [10.0; 4]);
}

#[test]
fn a_unit_that_changes_faction_has_its_new_factions_upgrades() {
    let (mut arena, knight) = Arena::solo(&format!("{RULES}[factions.gold]\nupgrades.plating = 1"), "knight");
    let gold = arena.rules().faction("gold").unwrap();
    arena.set_faction(&[knight], gold).unwrap();
    assert_eq!(arena.stat(knight, "armor"), 12.0);
}

#[test]
fn a_preview_tells_what_a_change_would_do_and_changes_nothing() {
    let (arena, hero) = Arena::solo(RULES, "hero");
    let (rules, before, preview) = (arena.rules(), arena.checksum(), || arena.get(hero).preview());
    let mail = rules.item("mail").unwrap();
    let cases = [
        (preview().equip(mail), 16.0),
        (preview().equip(mail).unequip(mail), 11.0),
        (preview().buff(rules.buff("grace").unwrap(), 1), 13.0),
        (preview().level(3).source("hill", Source::default().multiply(StatId::ARMOR, 2.0)), 26.0),
        (preview().morph(rules.unit("tower").unwrap()), 10.0),
    ];
    for (preview, expected) in cases {
        assert_eq!(preview.stats().unwrap().get(StatId::ARMOR), expected);
    }
    assert_eq!((arena.stat(hero, "armor"), arena.checksum()), (11.0, before));
}

#[test]
fn a_breakdown_names_every_source_and_marks_the_outranked() {
    let (mut arena, hero) = Arena::solo(RULES, "hero");
    arena.set_level(&[hero], 4).unwrap();
    arena.wear(hero, "mail");
    arena.boost(hero, "armor", 7.0);
    arena.research("red", "plating", 2);
    arena.give_all(hero, &["lesser_ward", "greater_ward", "grace"]);
    let rules = arena.rules();
    let expected = [
        (Origin::Innate, 1.0, true),
        (Origin::Level, 3.0, true),
        (Origin::Item(rules.item("mail").unwrap()), 5.0, true),
        (Origin::Host("armor".into()), 7.0, true),
        (Origin::Upgrade(rules.upgrade("plating").unwrap()), 4.0, true),
        (Origin::Buff(rules.buff("greater_ward").unwrap()), 8.0, true),
        (Origin::Buff(rules.buff("lesser_ward").unwrap()), 3.0, false),
        (Origin::Attribute(rules.stat("agility").unwrap()), 2.0, true),
    ];
    let breakdown = arena.get(hero).stats().breakdown(StatId::ARMOR);
    assert_eq!((breakdown.base, breakdown.value, breakdown.contributions.len()), (10.0, 40.0, expected.len()));
    for (origin, value, acts) in expected {
        let found = breakdown.contributions.iter().find(|it| it.origin == origin).unwrap();
        assert_eq!((found.operation, found.value, found.acts), (Operation::Add, value, acts), "{origin:?}");
    }
}

#[test]
fn a_breakdown_under_a_set_shows_only_that_acting() {
    let (mut arena, hero) = Arena::solo(RULES, "hero");
    arena.give_all(hero, &["stone", "grace"]);
    let breakdown = arena.get(hero).stats().breakdown(StatId::ARMOR);
    let acting: Vec<_> = breakdown.contributions.iter().filter(|it| it.acts).map(|it| it.value).collect();
    assert_eq!((acting, breakdown.value), (vec![50.0], 50.0));
}

#[test]
fn a_change_of_stats_is_reported() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    arena.step();
    arena.wear(knight, "mail");
    let changed: Vec<_> = arena.record(1.0, Events::stat_changes).iter().map(|notice| notice.unit.id).collect();
    assert_eq!(changed, [knight]);
}

#[test]
fn toggling_a_maximum_neither_kills_nor_heals() {
    for buff in ["hardy", "frail", "hollow"] {
        let (mut arena, knight) = Arena::solo(RULES, "knight");
        arena.change(knight, "health", -99.75);
        for _ in 0..200 {
            arena.give(knight, buff);
            arena.step();
            assert!(arena.get(knight).is_alive(), "{buff}");
            arena.take(knight, buff);
        }
        assert_near(arena.get(knight).health(), 0.25, 1e-9);
    }
}
