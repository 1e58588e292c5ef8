//! Traits, tags, immunities and morphs.

use crate::support::{Arena, assert_near};
use maniple::def::{Control, Movement};
use maniple::events::{BuffChange, HitOutcome};
use maniple::{Damage, DamageSource, DamageTypeId, Immunity, PoolId, Source, Trait};

const RULES: &str = r#"
tags = ["undead"]
attack_types = ["siege"]
matrix.siege.heavy = 3
items.fins.traits = [{ movement = "swim" }]
effects.smite.effects = [{ damage = { amount = 10, bonuses = [{ against = "undead", multiply = 2 }] } }]

[units.druid]
pools = { health.max = 100, mana.max = 50 }
weapons = [{ damage = 10, range = 5 }]

[units.bear]
radius = 2
stats.armor = 5
pools = { health.max = 400, rage = { max = 100, start = 10 } }
weapons = [{ damage = 30, range = 5 }]

[units.wraith]
tags = ["undead"]
pools.health.max = 100
immune_to = { damage = ["poison"], controls = ["stun"], buffs = ["wings"] }

[buffs]
wings.traits = [{ movement = "fly" }]
plated.traits = [{ armor_type = "heavy" }]
cursed.tags = ["undead"]
bash.control = "stun"
firebombs.traits = [{ damage_type = "fire", attack_type = "siege", projectile.speed = 9, splash = { radius = 3 } }]
"#;

#[test]
fn the_trait_of_highest_priority_wins() {
    let (mut arena, druid) = Arena::solo(RULES, "druid");
    let movement = |arena: &Arena| arena.get(druid).stats().movement();
    arena.give(druid, "wings");
    arena.wear(druid, "fins");
    assert_eq!(movement(&arena), Movement::Fly);
    for (priority, expected) in [(201, Movement::Hover), (99, Movement::Fly)] {
        let source = Source::default().with_trait(Trait::Movement(Movement::Hover), priority);
        arena.set_source(&[druid], "raft", source).unwrap();
        assert_eq!(movement(&arena), expected);
    }
    arena.take(druid, "wings");
    assert_eq!(movement(&arena), Movement::Swim);
}

#[test]
fn traits_change_a_weapons_types_projectile_and_splash() {
    let mut arena = Arena::new(RULES);
    let (druid, victims) = (arena.attacker("druid"), [4.0, 6.0].map(|x| arena.add("wraith", "blue", x, 0.0)));
    arena.give(druid, "firebombs");
    arena.give(victims[0], "plated");
    let hit = arena.next_hits()[0];
    assert_eq!((hit.damage_type, hit.source), (DamageTypeId::FIRE, DamageSource::Ranged));
    arena.assert_losses(&victims, &[30.0, 5.0]);
}

#[test]
fn tags_change_at_run_time() {
    let (mut arena, wraith) = Arena::solo(RULES, "wraith");
    let (undead, druid, cursed) = (arena.rules().tag("undead").unwrap(), arena.red("druid"), arena.red("druid"));
    arena.give(cursed, "cursed");
    arena.set_tag(&[wraith, cursed], undead, false).unwrap();
    arena.set_tag(&[druid], undead, true).unwrap();
    let units = [wraith, druid, cursed];
    units.iter().for_each(|&unit| arena.cast("smite", unit, None));
    assert_eq!(units.map(|unit| arena.get(unit).stats().has_tag(undead)), [false, true, true]);
    arena.assert_losses(&units, &[10.0, 20.0, 20.0]);
}

#[test]
fn immunities_stop_damage_control_and_buffs() {
    let (mut arena, wraith) = Arena::solo(RULES, "wraith");
    assert!(!arena.give(wraith, "bash") && !arena.give(wraith, "wings"));
    assert_eq!(arena.buff_changes(0.0), [BuffChange::Immune; 2]);
    let hit = arena.strike(wraith, Damage::new(10.0).of_type(DamageTypeId::POISON));
    assert_eq!((hit.outcome, arena.lost(wraith)), (HitOutcome::Immune, 0.0));
}

#[test]
fn immunities_change_at_run_time() {
    let (mut arena, wraith) = Arena::solo(RULES, "wraith");
    arena.set_immunity(&[wraith], Immunity::Control(Control::Stun), false).unwrap();
    arena.set_immunity(&[wraith], Immunity::Damage(DamageTypeId::PHYSICAL), true).unwrap();
    assert!(arena.give(wraith, "bash"));
    assert_eq!(arena.dealt(wraith, Damage::new(10.0)), 0.0);
}

#[test]
fn a_morph_changes_the_kind_and_keeps_buffs_items_sources_and_ratios() {
    let mut arena = Arena::new(RULES);
    let unit = arena.attacker("druid");
    arena.change(unit, "health", -75.0);
    arena.give(unit, "cursed");
    arena.wear(unit, "fins");
    arena.boost(unit, "armor", 1.0);
    arena.turn_into(unit, "bear");
    let bear = arena.get(unit);
    assert_eq!((bear.kind(), bear.radius(), bear.items().len()), (arena.rules().unit("bear").unwrap(), 2.0, 1));
    assert_near(bear.health(), 100.0, 1e-9);
    assert_eq!((bear.pool(PoolId::MANA), arena.value(unit, "rage")), (None, 10.0));
    assert_eq!((arena.stat(unit, "armor"), arena.buff_names(unit)), (6.0, vec!["cursed"]));
    arena.add("wraith", "blue", 4.0, 0.0);
    assert_eq!(arena.next_swing(), 30.0);
}

#[test]
fn a_morph_does_not_raise_the_dead() {
    let (mut arena, unit) = Arena::solo(RULES, "druid");
    arena.kill(unit);
    arena.turn_into(unit, "bear");
    arena.step();
    assert_eq!((arena.get(unit).is_alive(), arena.get(unit).health()), (false, 0.0));
}
