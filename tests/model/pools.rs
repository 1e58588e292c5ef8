//! Pools: their kinds, options and events.

use crate::support::{Arena, assert_near};
use maniple::events::PoolMark::{self, Above, Below, Empty, Full};
use maniple::{Damage, DamageSource, Error, Events, PoolId, PoolSwitch, UnitId};

/// A unit whose mana has a maximum of 100 and these options.
pub fn caster(options: &str) -> (Arena, UnitId) {
    Arena::solo(&format!("[units.caster.pools]\nhealth.max = 1000\nmana = {{ max = 100, {options} }}"), "caster")
}

fn marks(arena: &mut Arena, seconds: f64) -> Vec<PoolMark> {
    arena.record(seconds, Events::pools).iter().map(|event| event.mark).collect()
}

#[test]
fn every_built_in_and_custom_pool_starts_full_and_is_spent_restored_and_regenerated() {
    for name in "health mana stamina rage focus energy combo_points charges hunger thirst shield heat".split(' ') {
        let rules = format!("pools = ['heat']\nunits.unit.pools.{name} = {{ max = 100, regen = 6 }}");
        let (mut arena, unit) = Arena::solo(&rules, "unit");
        let pool = arena.rules().pool(name).unwrap();
        arena.spend(&[unit], pool, 40.5).unwrap();
        assert_eq!(arena.change(unit, name, 10.0), 69.5, "{name}");
        arena.run(1.0);
        assert_near(arena.value(unit, name), 75.5, 1e-3);
        assert_eq!(arena.change(unit, name, 500.0), 100.0, "{name}");
        arena.boost(unit, &format!("max_{name}"), 100.0);
        assert_eq!(arena.value(unit, name), 200.0, "{name}");
    }
}

#[test]
fn spending_is_all_or_nothing() {
    let (mut arena, poor) = caster("start = 30");
    let rich = arena.red("caster");
    arena.change(rich, "mana", 70.0);
    assert!(matches!(arena.spend(&[rich, poor], PoolId::MANA, 31.0), Err(Error::CannotAfford { .. })));
    assert!(matches!(arena.spend(&[rich], PoolId::RAGE, 1.0), Err(Error::NoSuchPool { .. })));
    arena.spend(&[rich, poor], PoolId::MANA, 30.0).unwrap();
    assert_eq!([rich, poor].map(|unit| arena.value(unit, "mana")), [70.0, 0.0]);
}

#[test]
fn a_pool_starts_at_a_value_or_a_share() {
    for (start, expected) in [("start = 12", 12.0), ("start = '25%'", 25.0)] {
        let (arena, unit) = caster(start);
        assert_eq!(arena.value(unit, "mana"), expected);
    }
}

#[test]
fn the_minimum_can_be_neither_drained_nor_spent() {
    let (mut arena, unit) = caster("min = 20");
    assert!(arena.spend(&[unit], PoolId::MANA, 81.0).is_err());
    assert_eq!(arena.change(unit, "mana", -500.0), 20.0);
    assert_eq!(marks(&mut arena, 0.0), [Empty]);
}

#[test]
fn the_multiplier_scales_changes_but_not_regeneration() {
    let (mut arena, unit) = caster("multiplier = 2, regen = 3");
    assert_eq!([-30.0, 5.0].map(|amount| arena.change(unit, "mana", amount)), [40.0, 50.0]);
    arena.run(1.0);
    assert_near(arena.value(unit, "mana"), 53.0, 1e-3);
    arena.boost(unit, "health_multiplier", -0.5);
    assert_eq!(arena.dealt(unit, Damage::new(40.0)), 20.0);
}

#[test]
fn changes_are_ignored_during_the_immune_time() {
    let (mut arena, unit) = caster("immune_time = 1");
    arena.change(unit, "mana", -10.0);
    arena.run(0.9);
    assert_eq!((arena.change(unit, "mana", -10.0), arena.pool(unit, "mana").immune), (90.0, true));
    arena.run(0.1);
    assert_eq!(arena.change(unit, "mana", -10.0), 80.0);
}

#[test]
fn a_disabled_or_immune_pool_is_frozen() {
    for (switch, frozen) in [(PoolSwitch::Enabled, false), (PoolSwitch::Immune, true)] {
        let (mut arena, unit) = caster("start = 50, regen = 5");
        arena.switch_pool(&[unit], PoolId::MANA, switch, frozen).unwrap();
        arena.run(1.0);
        assert_eq!(arena.change(unit, "mana", -10.0), 50.0);
        arena.switch_pool(&[unit], PoolId::MANA, switch, !frozen).unwrap();
        assert_eq!(arena.change(unit, "mana", -10.0), 40.0);
    }
}

#[test]
fn changes_round_to_the_pools_decimals() {
    for (options, expected) in [("decimals = 0", 99.0), ("decimals = 1", 98.7)] {
        let (mut arena, unit) = caster(options);
        assert_near(arena.change(unit, "mana", -1.26), expected, 1e-9);
    }
}

#[test]
fn a_rounded_pool_still_regenerates_slowly() {
    let (mut arena, unit) = caster("decimals = 0, start = 0, regen = 0.5");
    arena.run(6.0);
    assert_eq!(arena.value(unit, "mana"), 3.0);
}

#[test]
fn a_pool_that_is_disabled_when_empty_stays_so_until_reset() {
    let (mut arena, unit) = caster("disable_when_empty = true, regen = 5");
    arena.change(unit, "mana", -100.0);
    arena.run(1.0);
    assert_eq!((arena.change(unit, "mana", 10.0), arena.pool(unit, "mana").enabled), (0.0, false));
    arena.reset_pool(&[unit], PoolId::MANA).unwrap();
    assert_eq!(arena.change(unit, "mana", -10.0), 90.0);
}

#[test]
fn a_reset_goes_to_the_start_the_maximum_or_the_minimum() {
    for (to, expected) in [("start", 40.0), ("max", 100.0), ("min", 5.0)] {
        let (mut arena, unit) = caster(&format!("min = 5, start = 40, reset_to = '{to}'"));
        arena.change(unit, "mana", 7.0);
        arena.reset_pool(&[unit], PoolId::MANA).unwrap();
        assert_eq!(arena.value(unit, "mana"), expected);
    }
}

#[test]
fn thresholds_report_once_until_the_other_is_crossed() {
    let (mut arena, unit) = caster("below = '30%', above = 60");
    let path: [(f64, &[PoolMark]); 9] = [
        (31.0, &[]),
        (30.0, &[Below]),
        (59.0, &[]),
        (10.0, &[]),
        (60.0, &[Above]),
        (31.0, &[]),
        (100.0, &[Full]),
        (0.0, &[Below, Empty]),
        (0.0, &[]),
    ];
    for (value, expected) in path {
        arena.set_pool(&[unit], PoolId::MANA, value).unwrap();
        assert_eq!(marks(&mut arena, 0.0), expected, "at {value}");
    }
}

#[test]
fn regeneration_and_degeneration_report_marks_as_they_pass_them() {
    for (options, expected) in [("start = 0, regen = 10", [Above, Full]), ("degen = 10", [Below, Empty])] {
        let (mut arena, _) = caster(&format!("below = 40, above = 60, {options}"));
        let spans = [5.9, 0.2, 3.8, 0.2, 5.0].map(|seconds| marks(&mut arena, seconds));
        assert_eq!(spans, [vec![], vec![expected[0]], vec![], vec![expected[1]], vec![]]);
    }
}

#[test]
fn hunger_and_thirst_hurt_while_empty() {
    for name in ["hunger", "thirst"] {
        let pool = "{ max = 10, degen = 5, while_empty = { every = 1, effects = [{ damage.amount = 4 }] } }";
        let (mut arena, unit) = Arena::solo(&format!("[units.unit.pools]\nhealth.max = 100\n{name} = {pool}"), "unit");
        let sources: Vec<_> = arena.record(5.5, Events::hits).iter().map(|hit| hit.source).collect();
        assert_eq!((sources, arena.lost(unit)), (vec![DamageSource::Environment; 3], 12.0));
        arena.change(unit, name, 10.0);
        arena.run(2.5);
        assert_eq!(arena.lost(unit), 12.0);
    }
}

#[test]
fn effects_restore_and_drain_values_and_shares() {
    let rules = r#"
        units.mage.pools.mana = { max = 200, start = 100 }
        effects.potion.effects = [{ restore = { pool = "mana", amount = "25%" } }]
        effects.burn.effects = [{ drain = { pool = "mana", amount = 30 } }]
    "#;
    let (mut arena, mage) = Arena::solo(rules, "mage");
    for (effect, expected) in [("potion", 150.0), ("burn", 120.0)] {
        arena.cast(effect, mage, None);
        assert_eq!(arena.value(mage, "mana"), expected);
    }
}

#[test]
fn a_pools_ratio_is_taken_between_its_minimum_and_its_maximum() {
    for (start, expected) in [(20, 20.0), (60, 110.0)] {
        let (mut arena, unit) = caster(&format!("min = 20, start = {start}"));
        arena.boost(unit, "max_mana", 100.0);
        assert_near(arena.value(unit, "mana"), expected, 1e-9);
    }
}

#[test]
fn a_pools_ratio_survives_a_maximum_of_zero() {
    let (mut arena, unit) = caster("start = 25");
    for (change, expected) in [(-100.0, 0.0), (100.0, 50.0)] {
        arena.boost(unit, "max_mana", change);
        arena.run(1.0);
        assert_near(arena.value(unit, "mana"), expected, 1e-6);
    }
}

#[test]
fn maximum_health_stops_at_one() {
    let (mut arena, unit) = caster("");
    arena.change(unit, "health", -500.0);
    arena.boost(unit, "max_health", -5000.0);
    assert_eq!((arena.get(unit).max_health(), arena.get(unit).health(), arena.get(unit).is_alive()), (1.0, 0.5, true));
}

#[test]
fn a_negative_multiplier_counts_as_zero() {
    let (mut arena, unit) = caster("start = 50");
    ["mana_multiplier", "health_multiplier"].into_iter().for_each(|stat| arena.boost(unit, stat, -3.0));
    assert_eq!([-10.0, 10.0].map(|amount| arena.change(unit, "mana", amount)), [50.0; 2]);
    assert_eq!(arena.dealt(unit, Damage::new(10.0)), 0.0);
}

#[test]
fn a_revived_unit_owes_no_pulses_for_a_pool_that_was_empty_while_it_lay_dead() {
    let (mut arena, unit) = caster("start = 0, while_empty = { every = 1, effects = [{ damage.amount = 4 }] }");
    arena.kill(unit);
    arena.run(10.0);
    arena.revive(&[unit], 1000.0).unwrap();
    for (seconds, lost) in [(0.9, 0.0), (0.2, 4.0)] {
        arena.run(seconds);
        assert_eq!(arena.lost(unit), lost);
    }
}

#[test]
fn a_pool_is_shown_within_bounds_that_are_no_whole_steps() {
    let rules = "units.mage.pools = { mana = { max = 60.3, decimals = 1 }, rage = { max = 9, min = 0.5, start = 0.5, decimals = 0 } }";
    let (arena, unit) = Arena::solo(rules, "mage");
    let [mana, rage] = [PoolId::MANA, PoolId::RAGE].map(|pool| arena.unit(unit).unwrap().pool(pool).unwrap());
    assert_eq!((mana.value, rage.value), (mana.max, 0.5));
}
