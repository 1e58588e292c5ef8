//! Telling two battles apart.

use crate::stage::{RULES, duel, rules};
use maniple::{PoolId, Relation, UnitId, vec2};

/// The unit and field of each difference that a change to one of two equal duels makes.
fn after(change: impl FnOnce(&mut maniple::Battle, [UnitId; 2])) -> Vec<(Option<UnitId>, &'static str)> {
    let ((mut changed, units), (original, _)) = (duel(), duel());
    change(&mut changed, units);
    original.diff(&changed).into_iter().map(|difference| (difference.unit, difference.field)).collect()
}

#[test]
fn equal_battles_have_no_differences() {
    assert_eq!(after(|_, _| ()), []);
    assert_eq!(after(|battle, _| battle.load(&battle.save()).unwrap()), []);
}

#[test]
fn a_difference_names_the_unit_and_the_field() {
    let [knight, archer] = duel().1.map(Some);
    assert_eq!(
        after(|battle, [id, _]| battle.teleport(&[(id, vec2(0.0, 9.0))]).unwrap()),
        [(knight, "x"), (knight, "y")]
    );
    assert_eq!(after(|battle, [_, id]| battle.set_level(&[id], 3).unwrap()), [(archer, "stat_block")]);
    assert!(
        after(|battle, [_, id]| battle.set_pool(&[id], PoolId::MANA, 9.0).unwrap()).contains(&(archer, "pool_value"))
    );
    assert!(after(|battle, [_, id]| battle.despawn(id).unwrap()).contains(&(archer, "exists")));
    assert!(after(|battle, _| battle.step()).contains(&(archer, "shots")));
}

#[test]
fn a_difference_of_the_whole_battle_has_no_unit() {
    let truce = after(|battle, _| {
        let [red, blue] = ["red", "blue"].map(|name| battle.rules().faction(name).unwrap());
        battle.set_relation(red, blue, Relation::Neutral).unwrap();
    });
    assert_eq!(truce, [(None, "relations")]);
    let other_rules = rules(&format!("{RULES}\n[units.zebra]"));
    assert_eq!(after(|battle, _| battle.swap_rules(other_rules).unwrap()), [(None, "rules")]);
}

#[test]
fn a_difference_reads_as_a_sentence() {
    let [(ours, knight), (theirs, _)] = [100.0, 99.5].map(|health| {
        let (mut arena, [knight, _]) = duel();
        arena.set_pool(&[knight], PoolId::HEALTH, health).unwrap();
        (arena, knight)
    });
    let sentences: Vec<_> = ours.diff(&theirs).iter().map(ToString::to_string).collect();
    assert_eq!(sentences, [format!("unit {knight}: health is 100.0 against 99.5")]);
}

#[test]
fn speed_and_reach_are_compared_and_hashed() {
    let [mut ours, mut theirs] = [(); 2].map(|()| duel().0);
    theirs
        .swap_rules(rules(&RULES.replace("move_speed = 3", "move_speed = 4").replace("range = 7", "range = 8")))
        .unwrap();
    ours.step();
    theirs.step();
    let fields: Vec<_> = ours.diff(&theirs).iter().map(|difference| difference.field).collect();
    assert!(fields.contains(&"speed") && fields.contains(&"reach"), "{fields:?}");
    assert_ne!(ours.checksum(), theirs.checksum());
}
