//! How pools change with time, and the combat timer.

use crate::pools::caster;
use crate::support::{Arena, assert_near};
use maniple::{Config, Damage, PoolId, PoolSwitch};

#[test]
fn each_mode_regenerates_in_its_own_time() {
    // Two seconds of peace, a hit, five seconds of combat and three more of peace.
    let modes = [("none", 0.0), ("passive", 30.0), ("in_combat", 15.0), ("out_of_combat", 15.0), ("on_action", 3.0)];
    let early = [0.0, 6.0, 0.0, 6.0, 0.0];
    for ((mode, expected), early) in modes.into_iter().zip(early) {
        let (mut arena, unit) = caster(&format!("start = 0, regen = 3, regen_mode = '{mode}'"));
        arena.run(2.0);
        assert_near(arena.value(unit, "mana"), early, 1e-3);
        arena.dealt(unit, Damage::new(1.0));
        arena.run(8.0);
        assert_near(arena.value(unit, "mana"), expected, 1e-3);
    }
}

#[test]
fn dealing_a_hit_counts_as_combat_and_as_an_action() {
    let (mut arena, dealer) = caster("start = 0, regen = 3, regen_mode = 'on_action'");
    let victim = arena.blue("caster");
    arena.dealt(victim, Damage::new(1.0).by(dealer));
    assert_eq!((arena.value(dealer, "mana"), arena.get(dealer).in_combat()), (3.0, true));
}

#[test]
fn combat_ends_a_set_time_after_it_was_last_marked() {
    for (tuning, seconds) in [("", 5.0), ("out_of_combat_after = 2", 2.0)] {
        let mut arena = Arena::tuned(tuning, "units.post.pools.health.max = 100");
        let post = arena.red("post");
        assert!(!arena.get(post).in_combat());
        arena.dealt(post, Damage::new(1.0));
        arena.run(1.0);
        arena.mark_in_combat(&[post]).unwrap();
        arena.run(seconds - 0.1);
        assert!(arena.get(post).in_combat());
        arena.run(0.1);
        assert!(!arena.get(post).in_combat());
    }
}

#[test]
fn a_change_holds_regeneration_or_degeneration_back_for_its_wait() {
    for (options, expected) in [("regen = 6, regen_wait = 2", 56.0), ("degen = 6, degen_wait = 2", 44.0)] {
        let (mut arena, unit) = caster(options);
        arena.change(unit, "mana", -25.0);
        arena.run(1.0);
        arena.change(unit, "mana", -25.0);
        arena.run(2.0);
        assert_eq!(arena.value(unit, "mana"), 50.0);
        arena.run(1.0);
        assert_near(arena.value(unit, "mana"), expected, 1e-3);
    }
}

#[test]
fn degeneration_takes_the_place_of_regeneration_while_it_is_on() {
    let (mut arena, unit) = caster("min = 10, regen = 5, degen = 30");
    for (degenerating, seconds, expected) in [(true, 2.0, 40.0), (false, 2.0, 50.0), (true, 9.0, 10.0)] {
        arena.switch_pool(&[unit], PoolId::MANA, PoolSwitch::Degenerating, degenerating).unwrap();
        arena.run(seconds);
        assert_near(arena.value(unit, "mana"), expected, 1e-3);
    }
}

#[test]
fn a_modifier_regenerates_a_pool_that_has_no_base_rate() {
    let (mut arena, unit) = caster("start = 0");
    arena.boost(unit, "mana_regen", 4.0);
    arena.run(2.0);
    assert_near(arena.value(unit, "mana"), 8.0, 1e-3);
}

#[test]
fn degenerating_health_kills() {
    let (mut arena, summon) = Arena::solo("units.summon.pools.health = { max = 10, degen = 5 }", "summon");
    arena.run(1.9);
    assert!(arena.get(summon).is_alive());
    assert_eq!(arena.record(1.0, maniple::Events::deaths).len(), 1);
}

#[test]
fn a_hundredth_a_second_is_right_to_a_thousandth_on_a_pool_of_a_billion() {
    for tick_rate in [8, 30, 144] {
        let pool = "{ max = 1e9, start = 999999000, regen = 0.01 }";
        let rules = format!("tuning.tick_rate = {tick_rate}\nunits.titan.pools = {{ health = {pool}, mana = {pool} }}");
        let mut arena = Arena::with(&rules, Config::default());
        let titan = arena.red("titan");
        arena.run(60.0);
        for pool in ["health", "mana"] {
            assert_near(arena.value(titan, pool) - 999_999_000.0, 0.6, 0.0006);
        }
    }
}

#[test]
fn a_second_of_regeneration_pays_a_cost_of_its_rate_at_any_tick_rate() {
    for tick_rate in 1..=maniple::limits::MAX_TICK_RATE {
        let mage = "units.mage.pools.mana = { max = 100, start = 0, regen = 5 }";
        let mut arena = Arena::tuned(&format!("tick_rate = {tick_rate}"), mage);
        let mage = arena.red("mage");
        arena.run(1.0);
        assert_eq!(arena.spend(&[mage], PoolId::MANA, 5.0), Ok(()), "at {tick_rate} ticks a second");
    }
}
