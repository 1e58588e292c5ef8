//! Seconds become ticks without changing what happens in a second, and everyone acts at once.

use crate::common::assert_near;
use crate::stage::{AWKWARD_COUNTS, hit_ticks, run_until, stage, turret};
use maniple::{Damage, Events, Source, StatId, vec2};

const TICK_RATES: [u32; 3] = [8, 20, 30];

fn poison_at(rate: u32, duration: f64, every: f64) -> String {
    format!(
        "[tuning]\ntick_rate = {rate}\n[buffs.poison]\nduration = {duration}\n\
         pulse = {{ every = {every}, effects = [{{ damage = {{ amount = 3, type = 'poison' }} }}] }}"
    )
}

#[test]
fn a_second_has_thirty_ticks_by_default() {
    assert_eq!(stage("").rules().tick_rate(), 30);
}

#[test]
fn damage_per_second_is_the_same_at_any_tick_rate() {
    for (interval, shots) in [(0.12, 833..=834), (0.07, 1428..=1429), (0.7, 142..=143), (1.0, 100..=100)] {
        for rate in TICK_RATES {
            let weapon = format!("damage = 10, range = 5, interval = {interval}");
            let (mut arena, _) = turret(&weapon, &format!("[tuning]\ntick_rate = {rate}"));
            let post = arena.add("post", "blue", 2.0, 0.0);
            let fired = hit_ticks(&mut arena, 100.0).len();
            assert!(shots.contains(&fired), "{fired} shots of a {interval} s weapon at {rate} ticks a second");
            assert_eq!(arena.lost(post), 10.0 * fired as f64);
        }
    }
}

#[test]
fn a_weapon_starts_ready_and_fires_on_the_tick_that_it_finds_a_target() {
    let (mut arena, _) = turret("damage = 10, range = 5", "");
    arena.add("post", "blue", 2.0, 0.0);
    assert_eq!(hit_ticks(&mut arena, 2.5), [1, 31, 61]);
}

#[test]
fn idle_time_banks_no_shots() {
    let (mut arena, turret) = turret("damage = 10, range = 5", "");
    arena.run(10.0);
    let post = arena.add("post", "blue", 2.0, 0.0);
    let found = run_until(&mut arena, |arena| arena.get(turret).target().is_some());
    assert_eq!(arena.lost(post), 10.0);
    assert_eq!(hit_ticks(&mut arena, 2.0), [found + 30, found + 60]);
}

#[test]
fn a_change_of_attack_speed_keeps_the_fraction_of_the_reload_done() {
    let (mut arena, turret) = turret("damage = 10, range = 5, interval = 4", "");
    arena.add("post", "blue", 2.0, 0.0);
    assert_eq!(hit_ticks(&mut arena, 2.0), [1]);
    arena.set_source(&[turret], "haste", Source::default().increase(StatId::ATTACK_SPEED, 1.0)).unwrap();

    // Half of the reload is left, and a whole one now takes 60 ticks.
    let ticks = hit_ticks(&mut arena, 4.0);
    assert_near(ticks[0], 90.5, 0.5);
    assert_eq!(ticks[1..], [ticks[0] + 60]);
}

#[test]
fn a_mirror_duel_is_a_draw() {
    let duels = [
        (9.0, "range = 0.5", 6.0),
        (9.0, "range = 0", 7.3),
        (4.0, "range = 4", 4.9),
        (4.0, "range = 4", 5.0),
        (9.0, "range = 6, projectile = { speed = 15, homing = true }", 9.5),
        (6.0, "range = 6, projectile = { speed = 15 }", 7.0),
    ];
    for (aggro, weapon, apart) in duels {
        // Bystanders shift the duellists' ids, and so the ticks on which they look around.
        for bystanders in 0..9 {
            let mut arena = stage(&format!(
                "[units.twin]\nextends = 'walker'\naggro_range = {aggro}\nweapons = [{{ damage = 30, {weapon} }}]"
            ));
            let red = arena.add("twin", "red", -apart / 2.0, 0.0);
            (0..bystanders).for_each(|nth| _ = arena.add("post", "red", nth as f32, 500.0));
            let blue = arena.add("twin", "blue", apart / 2.0, 0.0);
            run_until(&mut arena, |arena| !arena.events().deaths().is_empty());
            let deaths = arena.events().deaths().iter().map(|death| (death.unit.id, death.killer.unwrap().id));
            assert_eq!(deaths.collect::<Vec<_>>(), [(red, blue), (blue, red)], "{weapon}, {bystanders} bystanders");
        }
    }
}

#[test]
fn a_mirror_duel_of_marching_units_is_a_draw_when_they_notice_no_further_than_they_shoot() {
    for bystanders in 0..9 {
        let mut arena =
            stage("[units.twin]\nextends = 'walker'\naggro_range = 4\nweapons = [{ damage = 30, range = 4 }]");
        let mut march = |faction, x: f32, bystanders| {
            let spawn = arena.recruit("twin", faction, x, 0.0).order(maniple::Order::AttackMove(vec2(-x, 0.0)));
            arena.spawn(spawn).unwrap();
            (0..bystanders).for_each(|nth| _ = arena.add("post", "red", nth as f32, 500.0));
        };
        march("red", -10.0, bystanders);
        march("blue", 10.0, 0);
        assert_eq!(arena.record(15.0, Events::deaths).len(), 2, "with {bystanders} bystanders");
    }
}

#[test]
fn every_pair_of_any_number_of_duels_dies_on_the_same_tick() {
    for pairs in AWKWARD_COUNTS {
        let mut arena = stage("");
        for pair in 0..pairs {
            arena.add("brawler", "red", 0.0, 20.0 * pair as f32);
            arena.add("brawler", "blue", 1.25, 20.0 * pair as f32);
        }
        assert_eq!(arena.record(9.0, Events::deaths), []);
        arena.step();
        assert_eq!(arena.events().deaths().len(), 2 * pairs);
        assert_eq!((arena.tally().hits, arena.tally().damage()), (20 * pairs as u64, 200.0 * pairs as f64));
    }
}

#[test]
fn any_number_of_units_regenerate_and_take_pulses() {
    for count in AWKWARD_COUNTS {
        let mut arena = stage(&(poison_at(30, 4.0, 1.0) + "\n[units.troll]\npools.health = { max = 100, regen = 2 }"));
        let trolls: Vec<_> = (0..count).map(|nth| arena.add("troll", "red", 2.0 * nth as f32, 0.0)).collect();
        let poison = arena.rules().buff("poison").unwrap();
        arena.damage(&trolls, Damage::new(50.0)).unwrap();
        assert_eq!(arena.apply_buff(&trolls, poison), Ok(count));
        arena.run(5.0);
        for troll in trolls {
            assert_near(arena.lost(troll), 50.0 + 4.0 * 3.0 - 5.0 * 2.0, 1e-3);
            assert_eq!(arena.get(troll).buff(poison), None);
        }
    }
}

#[test]
fn a_poison_keeps_the_pulse_that_falls_on_its_expiry() {
    for (duration, every, pulses) in [(4.0, 1.0, 4), (0.9, 0.3, 3), (1.0, 0.1, 10), (2.5, 1.0, 2)] {
        for rate in TICK_RATES {
            let mut arena = stage(&poison_at(rate, duration, every));
            let (post, poison) = (arena.add("post", "blue", 0.0, 0.0), arena.rules().buff("poison").unwrap());
            arena.apply_buff(&[post], poison).unwrap();
            assert_eq!(hit_ticks(&mut arena, 6.0).len(), pulses, "{duration} s, every {every} s, at {rate}");
        }
    }
}

#[test]
fn a_poison_that_is_refreshed_faster_than_it_pulses_still_pulses() {
    for rate in TICK_RATES {
        let weapon = "damage = 0, range = 5, interval = 0.25, on_hit = [{ apply_buff = 'poison' }]";
        let (mut arena, _) = turret(weapon, &poison_at(rate, 4.0, 1.0));
        let post = arena.add("post", "blue", 2.0, 0.0);
        arena.run(10.5);
        assert_eq!(arena.lost(post), 30.0, "at {rate} ticks a second");
    }
}

#[test]
fn a_pulse_earns_the_kill_after_its_dealer_was_despawned() {
    let (mut arena, turret) =
        turret("damage = 90, range = 5, on_hit = [{ apply_buff = 'poison' }]", &poison_at(30, 4.0, 1.0));
    arena.add("walker", "blue", 2.0, 0.0);
    arena.step();
    arena.despawn(turret).unwrap();
    let killers = arena.record(5.0, Events::deaths).into_iter().map(|death| death.killer.unwrap().id);
    assert_eq!(killers.collect::<Vec<_>>(), [turret]);
}
