//! What must hold for any sequence of changes.

use crate::support::Arena;
use maniple::{Operation, Source, StatId, UnitId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// None of these numbers is exact in binary, so undoing a change by arithmetic would leave a trace.
const RULES: &str = r#"
attributes.strength.per_point = [{ stat = "armor", add = 0.17 }, { stat = "max_health", increase = 0.013 }]
items.mail.modifiers = [{ stat = "armor", add = 1e6 }, { stat = "strength", add = 0.7 }]
upgrades.plating.modifiers = [{ stat = "armor", increase = 0.11, multiply = 1.07 }]

[units.hero]
pools.health.max = 123.4
stats = { armor = 3.3, strength = 5.1, move_speed = 2.7 }
growth = { strength = 1.9 }

[buffs]
a = { stacking = "counted", modifiers = [{ stat = "armor", multiply = 0.93 }] }
b = { stacking = "independent", modifiers = [{ stat = "strength", increase = 0.31 }] }
c = { group = "g", modifiers = [{ stat = "move_speed", increase = -0.3 }] }
d = { group = "g", modifiers = [{ stat = "move_speed", increase = -0.7 }, { stat = "armor", multiply = 0 }] }
"#;

const STATS: [&str; 4] = ["armor", "strength", "move_speed", "max_health"];
const BUFFS: [&str; 4] = ["a", "b", "c", "d"];
const NAMES: [&str; 5] = ["v", "w", "x", "y", "z"];

type Modifier = (&'static str, Operation, f32);

#[derive(Clone, Debug)]
enum Change {
    Set(&'static str, Modifier),
    Remove(&'static str),
    Give(&'static str),
    Take(&'static str),
    ToggleItem,
    Upgrade(u32),
    Level(u32),
    Step,
}

fn one_of(names: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop::sample::select(names)
}

fn modifier() -> impl Strategy<Value = Modifier> {
    prop_oneof![
        (one_of(&STATS), Just(Operation::Add), -1e3f32..1e7),
        (one_of(&STATS), Just(Operation::Increase), -1f32..3.0),
        (one_of(&STATS), Just(Operation::Multiply), 0f32..3.0),
        (one_of(&STATS), (0..3).prop_map(|priority| Operation::Set { priority }), 0f32..99.0),
    ]
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        4 => (one_of(&NAMES), modifier()).prop_map(|(name, modifier)| Change::Set(name, modifier)),
        2 => one_of(&NAMES).prop_map(Change::Remove),
        2 => one_of(&BUFFS).prop_map(Change::Give),
        1 => one_of(&BUFFS).prop_map(Change::Take),
        1 => Just(Change::ToggleItem),
        1 => (0..4u32).prop_map(Change::Upgrade),
        1 => (1..9u32).prop_map(Change::Level),
        1 => Just(Change::Step),
    ]
}

fn make(arena: &mut Arena, hero: UnitId, change: &Change) {
    match *change {
        Change::Set(name, (stat, operation, value)) => {
            let source = Source::default().modifier(arena.rules().stat(stat).unwrap(), operation, value);
            arena.set_source(&[hero], name, source).unwrap();
        }
        Change::Remove(name) => arena.remove_source(&[hero], name).unwrap(),
        Change::Give(buff) => arena.give_all(hero, &[buff]),
        Change::Take(buff) => arena.take(hero, buff),
        Change::ToggleItem if arena.get(hero).items().is_empty() => arena.wear(hero, "mail"),
        Change::ToggleItem => arena.take_off(hero, "mail"),
        Change::Upgrade(level) => arena.research("red", "plating", level),
        Change::Level(level) => arena.set_level(&[hero], level).unwrap(),
        Change::Step => arena.step(),
    }
}

fn bits(arena: &Arena, hero: UnitId) -> Vec<u32> {
    arena.rules().all::<StatId>().map(|stat| arena.get(hero).stat(stat).to_bits()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn removing_every_source_returns_each_stat_to_its_exact_bits(changes in vec(change(), 1..60)) {
        let (mut arena, hero) = Arena::solo(RULES, "hero");
        let before = bits(&arena, hero);
        changes.iter().for_each(|change| make(&mut arena, hero, change));
        let worn = (!arena.get(hero).items().is_empty()).then_some(Change::ToggleItem);
        let undo = NAMES.map(Change::Remove).into_iter().chain(BUFFS.map(Change::Take)).chain(worn);
        undo.chain([Change::Upgrade(0), Change::Level(1)]).for_each(|change| make(&mut arena, hero, &change));
        prop_assert_eq!(bits(&arena, hero), before);
        prop_assert!(arena.get(hero).is_alive());
    }

    #[test]
    fn the_order_in_which_sources_arrive_changes_no_bit(modifiers in vec(modifier(), NAMES.len())) {
        let sets = NAMES.into_iter().zip(modifiers).map(|(name, modifier)| Change::Set(name, modifier));
        let mut changes: Vec<_> = sets.chain(BUFFS.map(Change::Give)).chain([Change::ToggleItem]).collect();
        let [forward, backward] = [(); 2].map(|()| {
            let (mut arena, hero) = Arena::solo(RULES, "hero");
            changes.iter().for_each(|change| make(&mut arena, hero, change));
            changes.reverse();
            bits(&arena, hero)
        });
        prop_assert_eq!(forward, backward);
    }

    #[test]
    fn a_hundred_buffs_on_one_unit_all_modify_pulse_and_expire(buffs in vec((1..50u16, 1..4u16), 100)) {
        let mut rules = String::from("units.post.pools.health.max = 1000\n");
        for (number, (armor, seconds)) in buffs.iter().enumerate() {
            rules += &format!("[buffs.b{number}]\nduration = {seconds}\n");
            rules += &format!("modifiers = [{{ stat = 'armor', add = {armor} }}]\n");
            rules += "pulse.effects = [{ damage = { amount = 1, type = 'fire' } }]\n";
        }
        let (mut arena, post) = Arena::solo(&rules, "post");
        (0..buffs.len()).for_each(|number| arena.give_all(post, &[&format!("b{number}")]));
        for now in 0..4 {
            let armor: u16 = buffs.iter().filter(|buff| buff.1 > now).map(|buff| buff.0).sum();
            let pulses: u16 = buffs.iter().map(|buff| buff.1.min(now)).sum();
            prop_assert_eq!((arena.stat(post, "armor"), arena.lost(post)), (armor.into(), pulses.into()));
            arena.run(1.0);
        }
    }
}
