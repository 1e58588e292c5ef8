//! What a host reads: events, user data, columns and the profile.

use crate::common::Arena;
use crate::stage::{AWKWARD_COUNTS, SKIRMISH, kill, stage, turret};
use maniple::events::{BuffChange, HitOutcome, PresenceChange, UnitRef};
use maniple::{Battle, Config, DamageSource, DamageTypeId, EventKinds, Events, Pass, Scenario, UnitId, vec2};
use std::collections::HashMap;

fn skirmish(units: usize, config: Config) -> Battle {
    Scenario::from_toml(SKIRMISH).unwrap().with_units(units).unwrap().start(config).unwrap().into_battle()
}

#[test]
fn a_killing_blow_is_reported_with_the_hosts_numbers() {
    let mut arena = stage("[units.ogre]\nextends = 'brawler'\nweapons = [{ damage = 130, range = 1, type = 'fire' }]");
    let [ogre, victim] =
        [("ogre", "red", 0.0, u64::MAX), ("walker", "blue", 1.5, 42)].map(|(kind, side, x, user_data)| {
            let spawn = arena.recruit(kind, side, x, 0.0).user_data(user_data);
            UnitRef { id: arena.spawn(spawn).unwrap(), user_data }
        });
    arena.step();

    let (&[hit], &[death]) = (arena.events().hits(), arena.events().deaths()) else { panic!("{:?}", arena.events()) };
    assert_eq!((hit.unit, hit.attacker, hit.outcome), (victim, Some(ogre), HitOutcome::Landed));
    assert_eq!((hit.applied, hit.overkill, hit.absorbed, hit.crit), (100.0, 30.0, 0.0, false));
    assert_eq!((hit.damage_type, hit.source), (DamageTypeId::FIRE, DamageSource::Melee));
    assert_eq!((death.unit, death.killer, death.position), (victim, Some(ogre), vec2(1.5, 0.0)));
    assert_eq!((Ok(death.kind), Ok(death.faction)), (arena.rules().unit("walker"), arena.rules().faction("blue")));

    arena.step();
    assert_eq!(arena.events(), &Events::default());
}

#[test]
fn only_subscribed_kinds_are_recorded() {
    let (mut arena, _) = turret("damage = 100, range = 5", "");
    [2.0, 3.0, 4.0].into_iter().for_each(|x| _ = arena.add("walker", "blue", x, 0.0));
    for (kinds, expected) in [(EventKinds::DEATHS, (0, 1)), (EventKinds::empty(), (0, 0)), (EventKinds::HITS, (1, 0))] {
        arena.subscribe(kinds);
        arena.step();
        assert_eq!((arena.events().hits().len(), arena.events().deaths().len()), expected);
        (1..30).for_each(|_| arena.step());
    }
    assert_eq!(arena.tally().deaths, 3);
}

#[test]
fn commands_are_reported_by_the_next_step_in_their_order() {
    let mut arena = stage("[units.hero]\nextends = 'walker'\nrespawn.after = 1");
    let spawn = arena.recruit("hero", "red", 0.0, 0.0).user_data(9);
    let hero = arena.spawn(spawn).unwrap();
    kill(&mut arena, hero);
    arena.revive(&[hero], 5.0).unwrap();
    kill(&mut arena, hero);
    let mut presence = arena.record(2.0, Events::presence);
    arena.despawn(hero).unwrap();
    presence.extend(arena.record(0.0, Events::presence));

    use PresenceChange::{Despawned, Respawned, Revived, Spawned};
    assert_eq!(presence.iter().map(|event| event.change).collect::<Vec<_>>(), [Spawned, Revived, Respawned, Despawned]);
    assert!(presence.iter().all(|event| event.unit == UnitRef { id: hero, user_data: 9 }));
}

#[test]
fn every_start_has_an_end_and_events_add_up_to_the_tally() {
    let mut battle = skirmish(200, Config { events: EventKinds::all(), ..Config::default() });
    let (mut shots, mut buffs) = (HashMap::new(), HashMap::new());
    let (mut hits, mut deaths) = (0, 0);
    for tick in 0..600 {
        if tick == 450 {
            let everyone = battle.columns().ids().to_vec();
            battle.despawn_all(&everyone).unwrap();
        }
        battle.step();
        let events = battle.events();
        events.shots().iter().for_each(|shot| {
            shots.entry(shot.shot).or_insert_with(Vec::new).push(shot.change == maniple::events::ShotChange::Landed)
        });
        for event in events.buffs() {
            let held = buffs.entry((event.unit.id, event.buff)).or_insert(false);
            assert_eq!(*held, event.change != BuffChange::Added, "{event:?}");
            *held = !matches!(event.change, BuffChange::Removed(_));
        }
        hits += events.hits().iter().filter(|hit| hit.outcome == HitOutcome::Landed).count() as u64;
        deaths += events.deaths().len() as u64;
    }
    assert!(!shots.is_empty() && shots.values().all(|ends| ends == &[false, true]));
    assert!(!buffs.is_empty() && buffs.values().all(|held| !held));
    assert_eq!((hits, deaths), (battle.tally().hits, battle.tally().deaths));
    assert!(deaths > 0);
}

#[test]
fn user_data_changes_no_result() {
    let fight = |user_data: u64| {
        let mut arena = Arena::new(&SKIRMISH.replace("[factions.red]", "").replace("[factions.blue]", ""));
        for (faction, x) in [("red", 0.0), ("blue", 3.0)] {
            let spawn = arena.recruit("swordsman", faction, x, 0.0).user_data(user_data);
            arena.spawn(spawn).unwrap();
        }
        arena.run(5.0);
        arena.checksum()
    };
    assert_eq!(fight(0), fight(0xdead_beef));
}

#[test]
fn columns_have_one_item_for_each_unit_and_agree_with_its_view() {
    for count in AWKWARD_COUNTS {
        let mut battle = skirmish(count, Config::default());
        (0..300).for_each(|_| battle.step());
        let columns = battle.columns();
        let floats = [columns.x(), columns.y(), columns.facing_x(), columns.facing_y(), columns.radii()];
        let others = [columns.ids().len(), columns.alive().len(), columns.health().len(), columns.targets().len()];
        assert!(floats.map(<[f32]>::len).iter().chain(&others).all(|&len| len == count));
        for (row, &id) in columns.ids().iter().enumerate() {
            let unit = battle.unit(id).unwrap();
            let (position, facing) = (unit.position(), unit.facing());
            assert_eq!(floats.map(|column| column[row]), [position.x, position.y, facing.x, facing.y, 0.5]);
            assert_eq!((columns.kinds()[row], columns.factions()[row]), (unit.kind(), unit.faction()));
            assert_eq!((columns.health()[row], columns.max_health()[row]), (unit.health(), unit.max_health()));
            assert_eq!((columns.alive()[row], row), (unit.health() > 0.0, unit.row()));
            assert_eq!(columns.targets()[row], unit.target().unwrap_or(UnitId::NONE));
        }
    }
}

#[test]
fn user_data_follows_a_unit_to_its_new_row() {
    let mut arena = stage("");
    let spawns: Vec<_> = (0..20).map(|nth| arena.recruit("post", "red", nth as f32, 0.0).user_data(nth)).collect();
    let ids = arena.spawn_all(&spawns).unwrap();
    arena.despawn_all(&ids[2..9]).unwrap();
    let columns = arena.columns();
    assert_eq!(columns.user_data().len(), 13);
    for (row, &nth) in columns.user_data().iter().enumerate() {
        assert_eq!((columns.ids()[row], columns.x()[row]), (ids[nth as usize], nth as f32));
    }
}

#[test]
fn passes_are_timed_only_on_request() {
    for profile in [false, true] {
        let mut battle = skirmish(2000, Config { profile, ..Config::default() });
        battle.step();
        assert_eq!(battle.profile().total().is_zero(), !profile);
        assert_eq!(battle.profile().total(), Pass::ALL.iter().map(|&pass| battle.profile().time(pass)).sum());
    }
}
