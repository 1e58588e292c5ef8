//! Saving, and loading under the same rules and under others.

use crate::common::Arena;
use crate::stage::{RULES, duel, future, watching};
use maniple::{Battle, Config, Definition, LoadError, Rules, Scenario, Threads, Workload};

#[test]
fn every_workload_goes_on_from_a_save_bit_for_bit_on_other_threads() {
    for workload in Workload::ALL {
        let mut run = workload.scenario(100).unwrap().start(watching()).unwrap();
        (0..90).for_each(|_| run.step());
        let mut battle = run.into_battle();
        let config = Config { seed: 99, threads: Threads::Count(2), chunk_rows: Some(32), ..watching() };
        let mut loaded = Battle::new(battle.rules().clone(), config).unwrap();
        loaded.load(&battle.save()).unwrap();
        assert_eq!((loaded.events(), loaded.tally()), (battle.events(), battle.tally()), "{workload:?}");
        assert_eq!(future(&mut loaded, 30), future(&mut battle, 30), "{workload:?}");
        assert_eq!(loaded.tally(), battle.tally(), "{workload:?}");
    }
}

#[test]
fn a_save_opens_after_definitions_were_added_and_reordered() {
    let (mut arena, [knight, archer]) = duel();
    let (units, buffs) = RULES.split_at(RULES.find("[buffs").unwrap());
    let added =
        "[factions.amber]\n[buffs.ague]\n[units.adept]\nweapons = [{ damage = 99, range = 9, projectile.speed = 1 }]";
    let mut patched = Arena::new(&format!("{buffs}\n{added}\n{units}"));
    assert_ne!(patched.rules().unit("knight").unwrap().index(), arena.rules().unit("knight").unwrap().index());
    patched.load(&arena.save()).unwrap();

    let (rules, unit) = (patched.rules(), patched.get(knight));
    assert_eq!((Ok(unit.kind()), Ok(unit.faction())), (rules.unit("knight"), rules.faction("red")));
    assert!(unit.buff(rules.buff("poison").unwrap()).is_some());
    let [ours, theirs] = [&mut arena, &mut patched].map(|arena| {
        arena.run(4.0);
        [knight, archer].map(|id| (arena.get(id).health(), arena.get(id).position()))
    });
    assert_eq!(ours, theirs);
}

#[test]
fn a_save_opens_without_definitions_that_it_does_not_use() {
    let mut arena = Arena::new(RULES);
    let knight = arena.add("knight", "red", 1.0, 2.0);
    let rules = Rules::from_toml("factions.red = {}\nunits.knight.pools.health.max = 400").unwrap();
    let mut battle = Battle::new(rules, Config::default()).unwrap();
    battle.load(&arena.save()).unwrap();
    assert_eq!(battle.unit(knight).unwrap().health(), 400.0);
}

#[test]
fn a_load_that_fails_says_why_and_changes_nothing() {
    let save = duel().0.save();
    let cases = [
        (RULES.replace("\"poison\" }]", "\"venom\" }]").replace("buffs.poison", "buffs.venom"), "the buff `poison`"),
        (RULES.replace("archer", "ranger"), "the unit `archer`"),
        (RULES.replace("projectile = { speed = 9, homing = true }", ""), "the projectile `units.archer."),
        (format!("tuning.tick_rate = 60\n{RULES}"), "30 ticks a second, and these rules at 60"),
    ];
    for (rules, cause) in cases {
        let mut arena = Arena::new(&rules);
        arena.add("knight", "blue", 5.0, 5.0);
        arena.step();
        let before = arena.save();
        let error: LoadError = arena.load(&save).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(arena.save(), before);
    }
}

#[test]
fn the_rules_of_every_scenario_read_back_from_their_own_text() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap();
    let files = files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "toml"));
    let bundled = files.map(|path| Scenario::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap());
    for scenario in bundled.chain(Workload::ALL.iter().map(|workload| workload.scenario(40).unwrap())) {
        let (rules, text) = (scenario.rules(), scenario.rules().to_toml());
        let again = Rules::from_toml(&text).unwrap();
        assert_eq!((again.fingerprint(), again.to_toml()), (rules.fingerprint(), text));

        let mut battle = scenario.with_units(40).unwrap().start(Config::default()).unwrap().into_battle();
        let mut twin = Battle::new(again, Config::default()).unwrap();
        twin.load(&battle.save()).unwrap();
        assert_eq!(future(&mut twin, 150), future(&mut battle, 150));
    }
}

#[test]
fn a_corpse_with_no_time_lasts_until_the_next_tick_whether_or_not_the_battle_is_loaded() {
    let rules = "units.wisp = { pools.health.max = 1, corpse_time = 0 }";
    let (mut arena, mut loaded) = (Arena::new(rules), Arena::new(rules));
    let wisp = arena.add("wisp", "red", 0.0, 0.0);
    arena.damage(&[wisp], maniple::Damage::new(5.0)).unwrap();
    loaded.load(&arena.save()).unwrap();
    for mut peer in [arena, loaded] {
        assert!(!peer.get(wisp).is_alive());
        peer.step();
        assert!(peer.unit(wisp).is_none());
    }
}

#[test]
fn a_buff_refreshed_as_it_runs_out_pulses_alike_after_a_load() {
    // The buff ends early in the tick of the next swing, and its pulse falls later in that tick.
    let rules = "
        buffs.rot = { duration = 0.98, pulse = { every = 0.99, effects = [{ damage.amount = 5 }] } }
        units.post.pools.health.max = 1000
        [units.wasp]
        aggro_range = 5
        weapons = [{ damage = 1, range = 5, interval = 1, on_hit = [{ apply_buff = 'rot' }] }]";
    let (mut arena, mut loaded) = (Arena::new(rules), Arena::new(rules));
    let post = arena.add("post", "red", 0.0, 0.0);
    arena.add("wasp", "blue", 3.0, 0.0);
    for _ in 0..70 {
        arena.step();
        loaded.load(&arena.save()).unwrap();
        assert_eq!(loaded.checksum(), arena.checksum(), "at tick {}", arena.tick());
    }
    assert!(arena.get(post).health() < 1000.0 - 5.0, "it never pulsed");
}

#[test]
fn a_killer_that_was_despawned_is_reported_with_its_user_data_after_a_load_too() {
    let mut arena = Arena::new(RULES);
    let (archer, knight) =
        (arena.recruit("archer", "blue", 7.0, 0.0).user_data(77), arena.add("knight", "red", 0.0, 0.0));
    let archer = arena.spawn(archer).unwrap();
    arena.set_pool(&[knight], maniple::PoolId::HEALTH, 1.0).unwrap();
    arena.run(0.2);
    arena.despawn(archer).unwrap();
    let mut loaded = Arena::new(RULES);
    loaded.load(&arena.save()).unwrap();
    for mut arena in [loaded, arena] {
        let killers: Vec<_> = arena.record(2.0, maniple::Events::deaths).iter().map(|death| death.killer).collect();
        assert!(matches!(killers[..], [Some(killer)] if (killer.id, killer.user_data) == (archer, 77)), "{killers:?}");
    }
}
