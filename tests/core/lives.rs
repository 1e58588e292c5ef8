//! Ids, spawning, death, corpses and respawning.

use crate::common::assert_near;
use crate::stage::{AWKWARD_COUNTS, assert_at, kill, run_until, stage, turret};
use maniple::{Damage, DamageSource, Events, UnitId, vec2};
use std::collections::HashSet;

#[test]
fn an_id_never_names_another_unit() {
    let (mut arena, mut seen) = (stage(""), HashSet::from([UnitId::NONE]));
    for _ in 0..100 {
        let unit = arena.add("post", "red", 0.0, 0.0);
        assert!(seen.iter().all(|&old| arena.unit(old).is_none()));
        assert_eq!((unit.index(), UnitId::from_bits(unit.to_bits())), (0, unit));
        assert!(seen.insert(unit));
        arena.despawn(unit).unwrap();
    }
    assert_eq!(UnitId::NONE.to_bits(), 0);
}

#[test]
fn bulk_spawns_and_despawns_equal_single_ones() {
    for count in AWKWARD_COUNTS {
        let (mut bulk, mut single) = (stage(""), stage(""));
        let recruit = |nth: usize| bulk.recruit("brawler", ["red", "blue"][nth % 2], nth as f32, 0.0);
        let spawns: Vec<_> = (0..count).map(recruit).collect();
        let ids = bulk.spawn_all(&spawns).unwrap();
        assert_eq!(ids, spawns.iter().map(|&spawn| single.spawn(spawn).unwrap()).collect::<Vec<_>>());

        let doomed: Vec<_> = ids.iter().copied().step_by(3).collect();
        bulk.despawn_all(&doomed).unwrap();
        doomed.iter().for_each(|&unit| single.despawn(unit).unwrap());
        assert_eq!(bulk.unit_count(), count - doomed.len());
        for (nth, &id) in ids.iter().enumerate() {
            assert_eq!(bulk.unit(id).map(|unit| unit.position().x), (nth % 3 != 0).then_some(nth as f32));
        }
        bulk.run(2.0);
        single.run(2.0);
        assert_eq!(bulk.checksum(), single.checksum());
    }
}

#[test]
fn naming_a_unit_twice_despawns_only_that_unit() {
    let mut arena = stage("");
    let [twice, other] = [0.0, 2.0].map(|x| arena.add("post", "red", x, 0.0));
    arena.despawn_all(&[twice, twice]).unwrap();
    assert_eq!(arena.columns().ids(), [other]);
    assert_ne!(arena.add("post", "red", 4.0, 0.0).index(), arena.add("post", "red", 6.0, 0.0).index());
}

#[test]
fn a_life_ends_in_one_death_however_many_blows_land_together() {
    let (mut arena, _) = turret("damage = 60, range = 20", "");
    (1..9).for_each(|y| _ = arena.add("turret", "red", 0.0, y as f32));
    arena.add("walker", "blue", 5.0, 0.0);
    assert_eq!(arena.record(3.0, Events::deaths).len(), 1);
    assert_eq!((arena.tally().deaths, arena.tally().damage()), (1, 100.0));
}

#[test]
fn a_corpse_stays_and_neither_acts_nor_heals() {
    let mut arena = stage("[units.troll]\nextends = 'brawler'\npools.health.regen = 5");
    let (troll, post) = (arena.add("troll", "red", 0.0, 0.0), arena.add("post", "blue", 1.2, 0.0));
    kill(&mut arena, troll);
    arena.heal(&[troll], 50.0, None).unwrap();
    arena.run(60.0);
    assert_eq!((arena.get(troll).is_alive(), arena.get(troll).health(), arena.lost(post)), (false, 0.0, 0.0));
}

#[test]
fn a_corpse_is_despawned_when_its_time_ends() {
    let mut arena = stage("[units.mayfly]\nextends = 'walker'\ncorpse_time = 2");
    let [lost, saved] = [0.0, 5.0].map(|x| arena.add("mayfly", "red", x, 0.0));
    arena.damage(&[lost, saved], Damage::new(100.0)).unwrap();
    arena.run(1.0);
    arena.revive(&[saved], 10.0).unwrap();
    assert_eq!(run_until(&mut arena, |arena| arena.unit(lost).is_none()), 60);
    arena.run(5.0);
    assert_eq!(arena.get(saved).health(), 10.0);
}

#[test]
fn a_unit_respawns_where_it_was_spawned_under_the_same_id() {
    for (option, health) in [("", 100.0), (", health = '25%'", 25.0)] {
        let rules = format!("[units.hero]\nextends = 'walker'\ncorpse_time = 1\nrespawn = {{ after = 2{option} }}");
        let mut arena = stage(&rules);
        let hero = arena.add("hero", "red", 3.0, 4.0);
        for life in 1..=3 {
            arena.teleport(&[(hero, vec2(-20.0, 0.0))]).unwrap();
            kill(&mut arena, hero);
            assert_eq!(run_until(&mut arena, |arena| arena.get(hero).is_alive()), 60 * life);
            assert_at(&arena, hero, vec2(3.0, 4.0), 0.0);
            assert_eq!(arena.get(hero).health(), health);
        }
    }
}

#[test]
fn two_thorned_units_do_not_loop() {
    let mut arena = stage("[units.briar]\nextends = 'brawler'\nstats.thorns = '100%'");
    let briars = [("red", 0.0), ("blue", 1.2)].map(|(faction, x)| arena.add("briar", faction, x, 0.0));
    let sources: Vec<_> = arena.record(0.9, Events::hits).iter().map(|hit| hit.source).collect();
    assert_eq!(sources, [DamageSource::Melee, DamageSource::Melee, DamageSource::Reflection, DamageSource::Reflection]);
    assert_eq!(briars.map(|briar| arena.lost(briar)), [20.0, 20.0]);
}

#[test]
fn lifesteal_takes_its_share_of_the_health_removed_and_not_of_overkill() {
    let mut arena = stage("[units.leech]\nextends = 'post'\nstats.lifesteal = '10%'");
    let (leech, victim) = (arena.add("leech", "red", 0.0, 0.0), arena.add("walker", "blue", 5.0, 0.0));
    arena.damage(&[leech], Damage::new(50.0)).unwrap();
    arena.damage(&[victim], Damage::new(300.0).by(leech)).unwrap();
    assert_near(arena.lost(leech), 40.0, 1e-4);
}
