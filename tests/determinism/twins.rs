//! Battles that differ only in what must not matter, compared as they go.

use maniple::{Battle, Config, EventKinds, Events, Spawn, Threads, UnitId, Vec2, Workload, vec2};
use std::sync::Arc;

const SEED: u64 = 1;

fn start(workload: Workload, units: usize, config: Config) -> Battle {
    workload.scenario(units).unwrap().start(config).unwrap().into_battle()
}

fn config(threads: usize, chunk_rows: Option<usize>, events: EventKinds) -> Config {
    Config { seed: SEED, threads: Threads::Count(threads), chunk_rows, events, ..Config::default() }
}

/// The reference, and then others that differ from it in everything that must not matter.
fn configs() -> Vec<Config> {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
    vec![
        config(1, None, EventKinds::all()),
        config(1, Some(8), EventKinds::all()),
        config(2, None, EventKinds::empty()),
        config(5, Some(64), EventKinds::all()),
        Config { threads: Threads::Pool(pool), profile: true, ..config(1, Some(512), EventKinds::DEATHS) },
    ]
}

/// Steps a battle for each config side by side, calling `meddle` on each before every tick. Returns the reference.
fn assert_lockstep(workload: Workload, units: usize, ticks: u32, meddle: impl Fn(&mut Battle)) -> Battle {
    let configs = configs();
    let mut battles: Vec<_> = configs.iter().map(|config| start(workload, units, config.clone())).collect();
    for tick in 1..=ticks {
        for battle in &mut battles {
            meddle(battle);
            battle.step();
        }
        let reference = &battles[0];
        for (battle, config) in battles.iter().zip(&configs).skip(1) {
            let same_events = match config.events {
                EventKinds::DEATHS => battle.events().deaths() == reference.events().deaths(),
                kinds if kinds.is_empty() => battle.events() == &Events::default(),
                _ => battle.events() == reference.events(),
            };
            assert!(same_events, "the events of tick {tick} differ with {config:?}");
            if tick % 10 == 0 {
                assert_eq!(battle.checksum(), reference.checksum(), "by tick {tick} with {config:?}");
                assert_eq!(battle.tally(), reference.tally(), "by tick {tick} with {config:?}");
                assert!(battle.columns().ids() == reference.columns().ids(), "rows differ with {config:?}");
            }
        }
    }
    assert!(battles[0].tally().deaths > 0, "too little happened to compare");
    battles.swap_remove(0)
}

fn sorted_ids(battle: &Battle) -> Vec<UnitId> {
    let mut ids = battle.columns().ids().to_vec();
    ids.sort_unstable();
    ids
}

/// Now and then despawns units, and spawns fresh ones of the same kinds in their places.
fn rotate_troops(battle: &mut Battle) {
    if battle.tick() % 25 == 24 {
        let leaving: Vec<_> = sorted_ids(battle).into_iter().skip(battle.tick() as usize % 7).step_by(19).collect();
        let units = leaving.iter().step_by(2).map(|&id| battle.unit(id).unwrap());
        let relief: Vec<_> =
            units.map(|unit| Spawn::new(unit.kind(), unit.faction()).at(unit.position()).order(unit.order())).collect();
        battle.despawn_all(&leaving).unwrap();
        battle.spawn_all(&relief).unwrap();
    }
}

/// Gives each unit another's position, so that neighbouring rows are far apart.
fn shuffle(battle: &mut Battle) {
    let (ids, mut rng) = (sorted_ids(battle), fastrand::Rng::with_seed(SEED));
    let mut places: Vec<_> = ids.iter().map(|&id| battle.unit(id).unwrap().position()).collect();
    places.sort_by_cached_key(|_| rng.u64(..));
    battle.teleport(&ids.into_iter().zip(places).collect::<Vec<_>>()).unwrap();
}

#[test]
fn a_brawl_with_despawns_stays_in_lockstep() {
    assert_lockstep(Workload::Brawl, 1501, 300, rotate_troops);
}

#[test]
fn a_front_with_despawns_stays_in_lockstep() {
    assert_lockstep(Workload::Front, 1203, 450, rotate_troops);
}

#[test]
fn a_battle_whose_rows_are_sorted_again_stays_in_lockstep() {
    // The second shuffle has rows sorted while targets are held and shots are in the air.
    let battle = assert_lockstep(Workload::Brawl, 9001, 160, |battle| {
        if [0, 120].contains(&battle.tick()) {
            shuffle(battle);
        }
    });
    assert!(!battle.columns().ids().is_sorted(), "the rows never moved");
}

#[test]
fn piles_and_outliers_stay_in_lockstep() {
    const PLACES: [Vec2; 3] = [vec2(10.0, 10.0), vec2(-3.0, 25.5), vec2(50_000.0, -50_000.0)];
    assert_lockstep(Workload::Brawl, 1000, 150, |battle| {
        if battle.tick() % 60 == 0 {
            let moves = sorted_ids(battle).into_iter().step_by(2).zip(PLACES.into_iter().cycle());
            battle.teleport(&moves.collect::<Vec<_>>()).unwrap();
        }
    });
}

#[test]
fn the_order_of_rows_changes_nothing() {
    let [mut plain, mut churned] = [(); 2].map(|()| start(Workload::Brawl, 800, config(1, None, EventKinds::all())));
    let ids = sorted_ids(&plain);
    // Both free the same ids, but each gap is filled by a different row.
    let leaving: Vec<_> = ids[..400].iter().copied().step_by(3).collect();
    plain.despawn_all(&leaving).unwrap();
    leaving.iter().for_each(|&id| churned.despawn(id).unwrap());
    assert!(plain.columns().ids() != churned.columns().ids());
    plain.step();
    churned.step();
    for tick in 2..=300 {
        plain.step();
        churned.step();
        assert!(plain.events() == churned.events(), "the events of tick {tick} differ");
    }
    let states = |battle: &Battle| {
        let units = ids.iter().filter_map(|&id| battle.unit(id));
        units.map(|unit| (unit.position(), unit.health(), unit.target())).collect::<Vec<_>>()
    };
    assert_eq!(states(&plain), states(&churned));
}

#[test]
fn queries_and_changing_subscriptions_change_nothing() {
    let [mut quiet, mut watched] = [(); 2].map(|()| start(Workload::Brawl, 600, config(1, None, EventKinds::empty())));
    for tick in 0..300 {
        watched.subscribe(EventKinds::from_bits_truncate(tick * 37));
        watched.space().nearest(Vec2::ZERO, f32::INFINITY, maniple::Selection::ALL).unwrap();
        quiet.step();
        watched.step();
        assert_eq!(watched.checksum(), quiet.checksum(), "after {tick} ticks");
    }
}

#[test]
fn another_seed_gives_another_battle() {
    let damage = [1, 2].map(|seed| {
        let mut battle = start(Workload::Brawl, 600, Config { seed, ..Config::default() });
        (0..90).for_each(|_| battle.step());
        battle.tally().damage()
    });
    assert_ne!(damage[0], damage[1]);
}

#[test]
fn the_checksum_notices_the_least_nudge() {
    let mut battle = start(Workload::Brawl, 600, Config::default());
    let (before, unit) = (battle.checksum(), sorted_ids(&battle)[333]);
    let position = battle.unit(unit).unwrap().position();
    battle.teleport(&[(unit, position.with_x(position.x.next_up()))]).unwrap();
    assert_ne!(battle.checksum(), before);
    battle.teleport(&[(unit, position)]).unwrap();
    assert_eq!(battle.checksum(), before);
}

#[test]
fn a_cast_that_changes_its_linked_caster_does_not_depend_on_chunks() {
    let rules = "factions.red = {}
        buffs.focus = { remove_on = ['cast'], modifiers = [{ stat = 'max_health', add = 500 }] }
        buffs.ward.modifiers = [{ stat = 'armor', add = 1 }]
        abilities.mend = { range = 99, affects = 'allies', effects = [{ heal.amount = 30 }, { apply_buff = 'ward' }] }
        units.tank.pools.health = { max = 100, start = 40 }
        [units.turret]
        abilities = ['mend']
        pools.health = { max = 500, start = 5 }
        links = [{ pool = 'health', mode = 'add' }]";
    let rules = maniple::Rules::from_toml(rules).unwrap();
    let [together, apart] = [None, Some(8)].map(|chunk_rows| {
        let config = Config { chunk_rows, events: EventKinds::all(), ..Config::default() };
        let (mut battle, red) = (Battle::new(rules.clone(), config).unwrap(), rules.faction("red").unwrap());
        let spawn = |kind| Spawn::new(rules.unit(kind).unwrap(), red);
        let turret = battle.spawn(spawn("turret")).unwrap();
        let tank = battle.spawn_all(&[spawn("tank"); 20]).unwrap()[19];
        battle.set_parent(&[turret], Some(tank)).unwrap();
        battle.apply_buff(&[turret], rules.buff("focus").unwrap()).unwrap();
        battle.cast(turret, rules.ability("mend").unwrap(), maniple::Target::Unit(tank)).unwrap();
        battle.step();
        (battle.checksum(), battle.events().clone())
    });
    assert_eq!(together, apart);
}
