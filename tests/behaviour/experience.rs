//! Experience curves, awards and level-ups.

use crate::stage::{Arena, stage};
use maniple::{Events, StatId, UnitId};

const RULES: &str = r#"
curves.short.experience = [100, 200, 400]

[units]
hero = { extends = "walker", curve = "short", growth = { max_health = 50, armor = 2 } }
scholar = { extends = "hero", stats.xp_gain_multiplier = "50%" }
veteran = { extends = "hero", level = 3 }
rat = { extends = "walker", experience_award = 60 }
pet = { extends = "turret", weapons = [{ damage = 100, range = 20 }] }

[items]
crown = { slots = ["off_hand"], required_level = 2 }

[buffs]
venom.pulse.effects = [{ damage.amount = 100 }]

[effects]
tome.effects = [{ experience = 150 }]
bite.effects = [{ apply_buff = "venom" }]
call.effects = [{ summon.unit = "pet" }]
"#;

fn solo(kind: &str) -> (Arena, UnitId) {
    let mut arena = stage(RULES);
    let unit = arena.red(kind, 0.0, 0.0);
    (arena, unit)
}

fn progress(arena: &Arena, unit: UnitId) -> (u32, Option<(f64, f64)>) {
    (arena.get(unit).level(), arena.get(unit).experience())
}

#[test]
fn experience_climbs_the_curve_carries_its_remainder_and_stops_at_the_top() {
    let (mut arena, hero) = solo("hero");
    let steps = [(99.0, 1, Some((99.0, 100.0))), (1.0, 2, Some((0.0, 200.0))), (250.0, 3, Some((50.0, 400.0)))];
    for (gain, level, experience) in steps.into_iter().chain([(1e9, 4, None); 2]) {
        arena.add_experience(&[hero], gain).unwrap();
        assert_eq!(progress(&arena, hero), (level, experience));
    }
}

#[test]
fn several_levels_at_once_are_one_event_and_bring_their_growth() {
    let (mut arena, hero) = solo("hero");
    arena.add_experience(&[hero], 300.0).unwrap();
    assert_eq!((arena.get(hero).health(), arena.get(hero).stat(StatId::ARMOR)), (200.0, 4.0));
    let ups: Vec<_> = arena.record(1.0, Events::level_ups).iter().map(|up| (up.unit.id, up.from, up.to)).collect();
    assert_eq!(ups, [(hero, 1, 3)]);
}

#[test]
fn a_unit_joins_the_curve_at_its_level_and_gains_nothing_without_one() {
    for (kind, expected) in [("veteran", (3, Some((150.0, 400.0)))), ("walker", (1, None))] {
        let (mut arena, unit) = solo(kind);
        arena.effect("tome", unit, unit);
        assert_eq!(progress(&arena, unit), expected, "{kind}");
    }
}

#[test]
fn only_the_killer_gets_the_award_times_its_multiplier() {
    let (mut arena, hero) = solo("hero");
    let (scholar, rat) = (arena.red("scholar", 3.0, 0.0), arena.blue("rat", 6.0, 0.0));
    arena.strike(rat, 99.0, hero);
    arena.strike(rat, 1.0, scholar);
    assert_eq!([hero, scholar].map(|unit| arena.get(unit).experience()), [Some((0.0, 100.0)), Some((90.0, 100.0))]);
}

#[test]
fn the_awards_of_one_tick_all_count() {
    let (mut arena, hero) = solo("hero");
    let rats: Vec<_> = (1..=6).map(|nth| arena.blue("rat", 2.0 * nth as f32, 0.0)).collect();
    rats.iter().for_each(|&rat| arena.effect("bite", rat, hero));
    assert_eq!(arena.victims(1.5), rats);
    assert_eq!(progress(&arena, hero), (3, Some((60.0, 400.0))));
}

#[test]
fn a_pulse_earns_its_award_for_a_dead_applier_and_never_for_one_in_a_despawned_appliers_place() {
    let (mut arena, dead) = solo("hero");
    let gone = arena.red("hero", 3.0, 0.0);
    for (hero, x) in [(dead, 6.0), (gone, 9.0)] {
        let rat = arena.blue("rat", x, 0.0);
        arena.effect("bite", rat, hero);
    }
    arena.kill(dead);
    arena.despawn(gone).unwrap();
    let newcomer = arena.red("hero", 3.0, 0.0);
    arena.run(2.0);
    assert_eq!([dead, newcomer].map(|unit| arena.get(unit).experience()), [Some((60.0, 100.0)), Some((0.0, 100.0))]);
}

#[test]
fn a_summons_earns_for_its_owner() {
    let (mut arena, hero) = solo("hero");
    let rat = arena.blue("rat", 10.0, 0.0);
    arena.effect("call", hero, hero);
    assert_eq!(arena.victims(1.0), [rat]);
    assert_eq!(progress(&arena, hero), (1, Some((60.0, 100.0))));
}

#[test]
fn an_earned_level_unlocks_items_and_survives_equipping_and_death() {
    let (mut arena, hero) = solo("hero");
    let crown = arena.rules().item("crown").unwrap();
    assert!(arena.equip(&[hero], crown).is_err());
    arena.effect("tome", hero, hero);
    arena.equip(&[hero], crown).unwrap();
    arena.kill(hero);
    arena.revive(&[hero], 1.0).unwrap();
    assert_eq!(progress(&arena, hero), (2, Some((50.0, 200.0))));
}

#[test]
fn setting_the_level_overrules_what_was_earned() {
    let (mut arena, hero) = solo("hero");
    arena.add_experience(&[hero], 350.0).unwrap();
    arena.set_level(&[hero], 1).unwrap();
    assert_eq!((progress(&arena, hero), arena.get(hero).max_health()), ((1, Some((0.0, 100.0))), 100.0));
}
