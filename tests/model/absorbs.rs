//! Shield pools, and buffs that absorb.

use crate::support::{Arena, assert_near};
use maniple::events::{BuffChange, Removal};
use maniple::{Damage, DamageTypeId};

const RULES: &str = r#"
[units]
post.pools.health.max = 100
shielded = { extends = "post", pools.shield = { max = 30, regen = 10, regen_wait = 2 } }
mage = { extends = "post", pools.mana = { max = 30, absorbs = true } }

[buffs]
barrier.absorb.amount = 25
fire_ward.absorb = { amount = 25, types = ["fire"] }
layers = { stacking = "counted", absorb.amount = 10 }
"#;

#[test]
fn a_shield_absorbs_first_and_the_hit_that_breaks_it_carries_on() {
    for kind in ["shielded", "mage"] {
        let (mut arena, unit) = Arena::solo(RULES, kind);
        let hits = [(); 3].map(|()| arena.strike(unit, Damage::new(20.0))).map(|hit| (hit.absorbed, hit.applied));
        assert_eq!(hits, [(20.0, 0.0), (10.0, 10.0), (0.0, 20.0)], "{kind}");
    }
}

#[test]
fn hits_in_one_batch_share_one_shield() {
    let (mut arena, unit) = Arena::solo(RULES, "shielded");
    arena.damage(&[unit; 11], Damage::new(4.0)).unwrap();
    assert_eq!((arena.value(unit, "shield"), arena.lost(unit)), (0.0, 14.0));
}

#[test]
fn a_shield_has_armor_of_its_own() {
    let mut arena = Arena::tuned("armor.model = 'flat'\nstage_order = ['absorb', 'matrix', 'armor']", RULES);
    let unit = arena.red("shielded");
    arena.boost(unit, "shield_armor", 3.0);
    arena.boost(unit, "armor", 1.0);
    assert_eq!([(); 3].map(|()| arena.dealt(unit, Damage::new(20.0))), [0.0, 20.0 - 3.0 - 13.0 - 1.0, 19.0]);
}

#[test]
fn a_shield_recharges_after_its_wait() {
    let (mut arena, unit) = Arena::solo(RULES, "shielded");
    arena.dealt(unit, Damage::new(50.0));
    arena.run(3.0);
    assert_near(arena.value(unit, "shield"), 10.0, 1e-3);
}

#[test]
fn an_absorbing_buff_goes_before_the_shield_and_ends_when_used_up() {
    let (mut arena, unit) = Arena::solo(RULES, "shielded");
    arena.give(unit, "barrier");
    arena.dealt(unit, Damage::new(20.0));
    assert_eq!((arena.held(unit, "barrier").absorb_left, arena.value(unit, "shield")), (5.0, 30.0));
    assert_eq!(arena.dealt(unit, Damage::new(40.0)), 5.0);
    assert_eq!(arena.buff_changes(0.0), [BuffChange::Added, BuffChange::Removed(Removal::Broken)]);
}

#[test]
fn a_typed_absorb_lets_other_types_through() {
    let (mut arena, unit) = Arena::solo(RULES, "post");
    arena.give(unit, "fire_ward");
    let dealt = [DamageTypeId::COLD, DamageTypeId::FIRE].map(|it| arena.dealt(unit, Damage::new(10.0).of_type(it)));
    assert_eq!(dealt, [10.0, 0.0]);
}

#[test]
fn each_stack_absorbs() {
    let (mut arena, unit) = Arena::solo(RULES, "post");
    arena.give_all(unit, &["layers"; 3]);
    assert_eq!(arena.dealt(unit, Damage::new(35.0)), 5.0);
}

#[test]
fn a_typed_absorb_takes_only_the_matching_parts_of_a_hit() {
    for (first, second) in [("fire", "cold"), ("cold", "fire")] {
        let hit = format!("{{ amount = 10, type = '{first}', parts = [{{ amount = 10, type = '{second}' }}] }}");
        let (mut arena, unit) =
            Arena::solo(&format!("effects.frostfire.effects = [{{ damage = {hit} }}]{RULES}"), "post");
        arena.give(unit, "fire_ward");
        arena.cast("frostfire", unit, None);
        assert_eq!((arena.lost(unit), arena.held(unit, "fire_ward").absorb_left), (10.0, 15.0), "{first} first");
    }
}
