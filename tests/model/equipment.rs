//! Items and their slots.

use crate::support::Arena;
use maniple::def::Movement;
use maniple::{EquipRefusal, Error, Rules, SlotId, UnitId};

const RULES: &str = r#"
slots.finger = 2
attributes.strength.per_point = [{ stat = "max_health", add = 10 }]

[items]
sword = { slots = ["main_hand"], weapons = [{ damage = 20 }] }
buckler = { slots = ["off_hand"], modifiers = [{ stat = "armor", add = 4 }] }
claymore = { slots = ["main_hand", "off_hand"], weapons = [{ damage = 50 }] }
dagger = { slots = ["off_hand"], keeps_own_weapons = true, weapons = [{ damage = 7 }] }
ring = { slots = ["finger"], modifiers = [{ stat = "strength", add = 3 }] }
carpet = { required_level = 5, traits = [{ movement = "fly" }] }

[units]
post.pools.health.max = 10000
squire = { pools.health.max = 100, weapons = [{ damage = 2 }] }
knight = { extends = "squire", equipment = ["sword", "buckler", "ring"] }
"#;

fn refusal(arena: &mut Arena, unit: UnitId, item: &str) -> EquipRefusal {
    let item = arena.rules().item(item).unwrap();
    match arena.equip(&[unit], item) {
        Err(Error::CannotEquip(_, refusal)) => refusal,
        other => panic!("expected a refusal, not {other:?}"),
    }
}

#[test]
fn starting_equipment_acts_from_the_spawn() {
    let mut arena = Arena::new(RULES);
    let (knight, _) = (arena.attacker("knight"), arena.blue("post"));
    assert_eq!((arena.get(knight).health(), arena.stat(knight, "armor")), (130.0, 4.0));
    assert_eq!(arena.next_swing(), 20.0);
}

#[test]
fn an_items_weapon_replaces_the_units_own_or_joins_it() {
    for (item, expected) in [("sword", 20.0), ("dagger", 9.0)] {
        let mut arena = Arena::new(RULES);
        let (squire, _) = (arena.attacker("squire"), arena.blue("post"));
        arena.wear(squire, item);
        assert_eq!(arena.next_swing(), expected);
        arena.take_off(squire, item);
        assert_eq!(arena.next_swing(), 2.0);
    }
}

#[test]
fn a_two_handed_item_needs_and_fills_both_hands() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    let off_hand_full = EquipRefusal::SlotFull { slot: SlotId::OFF_HAND, name: "off_hand".into() };
    arena.take_off(knight, "sword");
    assert_eq!(refusal(&mut arena, knight, "claymore"), off_hand_full);
    arena.take_off(knight, "buckler");
    arena.wear(knight, "claymore");
    assert_eq!(refusal(&mut arena, knight, "buckler"), off_hand_full);
    assert_eq!(arena.stat(knight, "armor"), 0.0);
}

#[test]
fn a_slot_holds_as_many_items_as_the_rules_say() {
    let (mut arena, knight) = Arena::solo(RULES, "knight");
    arena.wear(knight, "ring");
    assert!(matches!(refusal(&mut arena, knight, "ring"), EquipRefusal::SlotFull { .. }));
    assert_eq!(arena.get(knight).max_health(), 160.0);
    arena.take_off(knight, "ring");
    assert_eq!(arena.get(knight).max_health(), 130.0);
}

#[test]
fn an_item_can_need_a_level_and_grant_a_trait() {
    let (mut arena, squire) = Arena::solo(RULES, "squire");
    assert_eq!(refusal(&mut arena, squire, "carpet"), EquipRefusal::LevelTooLow(5));
    arena.set_level(&[squire], 5).unwrap();
    arena.wear(squire, "carpet");
    assert_eq!(arena.get(squire).stats().movement(), Movement::Fly);
}

#[test]
fn one_refusal_leaves_the_whole_group_as_it_was() {
    let (mut arena, squire) = Arena::solo(RULES, "squire");
    let (knight, sword) = (arena.red("knight"), arena.rules().item("sword").unwrap());
    assert!(arena.equip(&[squire, knight], sword).is_err());
    assert_eq!(arena.unequip(&[knight, squire], sword), Err(Error::NotEquipped(squire)));
    assert_eq!([squire, knight].map(|unit| arena.get(unit).items().len()), [0, 3]);
}

#[test]
fn starting_equipment_must_fit() {
    let error = Rules::from_toml(&format!("{RULES}juggler.equipment = ['claymore', 'buckler']")).unwrap_err();
    assert!(error.to_string().contains("off_hand"), "{error}");
}

#[test]
fn equipping_a_weapon_again_does_not_reset_its_reload() {
    for (item, two_seconds) in [("sword", 2.0 * 20.0), ("dagger", 2.0 * (2.0 + 7.0))] {
        let mut arena = Arena::new(RULES);
        let (squire, post) = (arena.attacker("squire"), arena.blue("post"));
        for _ in 0..arena.ticks(1.9) {
            arena.wear(squire, item);
            arena.step();
            arena.take_off(squire, item);
        }
        assert_eq!(arena.lost(post), two_seconds, "{item}");
    }
}
