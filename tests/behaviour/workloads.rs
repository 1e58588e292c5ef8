//! Each benchmark workload does its kind of work.
//!
//! The least rates are those that the benchmarks ask of 100,000 units, halved: a small field is mostly rim.

use maniple::{Battle, Config, FactionId, Mover, Outcome, PoolId, Run, Tally, Vec2, Workload};
use std::collections::{HashMap, HashSet};

const UNITS: usize = 2000;
const WARM_UP: u32 = 600;
const MEASURED: u32 = 300;

fn start(workload: Workload) -> Run {
    let run = workload.scenario(UNITS).unwrap().start(Config::default()).unwrap();
    assert_eq!(run.battle().unit_count(), UNITS);
    run
}

fn advance(run: &mut Run, ticks: u32) -> Tally {
    let before = run.battle().tally();
    (0..ticks).for_each(|_| run.step());
    run.battle().tally().since(&before)
}

fn measure(workload: Workload) -> (Battle, Tally) {
    let mut run = start(workload);
    advance(&mut run, WARM_UP);
    let work = advance(&mut run, MEASURED);
    (run.into_battle(), work)
}

#[track_caller]
fn assert_rate(count: u64, at_full_size: f64) {
    let scaled = count as f64 / f64::from(MEASURED) * 100_000.0 / UNITS as f64;
    assert!(scaled >= at_full_size / 2.0, "{scaled:.0} a tick for 100,000 units, against {at_full_size}");
}

fn count_of(battle: &Battle, kind: &str) -> usize {
    let kind = battle.rules().unit(kind).unwrap();
    battle.units().filter(|unit| unit.kind() == kind).count()
}

#[test]
fn every_workload_has_a_test_here() {
    let names: Vec<_> = Workload::ALL.iter().map(|workload| workload.name()).collect();
    assert_eq!(names, ["brawl", "front", "idle", "hosted", "siege", "blob", "churn", "arcana"]);
}

#[test]
fn the_brawl_keeps_hitting_killing_and_buffing() {
    let (_, work) = measure(Workload::Brawl);
    assert_rate(work.hits, 5300.0);
    assert_rate(work.deaths, 167.0);
    assert_rate(work.buff_applications, 10_600.0);
}

#[test]
fn the_front_meets_within_ten_seconds_and_fights_to_the_end() {
    let mut run = start(Workload::Front);
    assert!(advance(&mut run, 300).hits > 0);
    assert!(matches!(run.finish(), Outcome::Victory(_)));
    assert!(run.battle().tally().deaths >= UNITS as u64 / 2);
}

#[test]
fn idle_armies_neither_move_nor_fight() {
    let mut run = start(Workload::Idle);
    let places = |run: &Run| run.battle().units().map(|unit| (unit.id(), unit.position())).collect::<HashMap<_, _>>();
    let before = places(&run);
    assert_eq!(advance(&mut run, WARM_UP).hits, 0);
    assert!(places(&run) == before);
    assert_eq!(count_of(run.battle(), "lookout"), UNITS / 10);
}

#[test]
fn hosted_units_keep_fighting_and_move_only_by_their_host() {
    let (mut battle, work) = measure(Workload::Hosted);
    assert_rate(work.hits, 4500.0);
    assert!(battle.units().all(|unit| unit.mover() == Mover::Host));

    let places: HashMap<_, _> =
        battle.units().filter(|unit| unit.is_alive()).map(|unit| (unit.id(), unit.position())).collect();
    battle.step();
    assert!(battle.intents().count() > UNITS / 10);
    assert!(places.iter().all(|(&id, &place)| battle.unit(id).unwrap().position() == place));
}

#[test]
fn the_siege_has_artillery_at_work_keeps_and_distant_scouts() {
    let (battle, work) = measure(Workload::Siege);
    assert_rate(work.hits, 5000.0);
    let artillery = battle.rules().unit("artillery").unwrap();
    assert!(battle.projectiles().any(|shot| shot.kind == artillery && shot.height > 0.0));
    assert!(count_of(&battle, "artillery").abs_diff(UNITS / 10) < UNITS / 50);
    assert_eq!(count_of(&battle, "keep"), UNITS / 500);
    assert_eq!(battle.units().filter(|unit| unit.position().length() > 49_000.0).count(), 10);
}

#[test]
fn the_blob_keeps_pressing_on_one_point() {
    let mut run = start(Workload::Blob);
    let spread = |run: &Run| run.battle().units().map(|unit| unit.position().length()).sum::<f32>();
    assert!(run.battle().units().filter(|unit| unit.position() == Vec2::ZERO).count() >= UNITS / 10);
    let before = spread(&run);
    assert_eq!(advance(&mut run, WARM_UP).hits, 0);
    assert!(spread(&run) < 0.8 * before);
    let walking = run.battle().units().filter(|unit| unit.order() == maniple::Order::Move(Vec2::ZERO)).count();
    assert_eq!(walking + run.battle().events().arrivals().len(), UNITS);
}

#[test]
fn churn_replaces_a_hundredth_each_tick_and_keeps_fighting() {
    let mut run = start(Workload::Churn);
    advance(&mut run, WARM_UP);
    let before: HashSet<_> = run.battle().units().map(|unit| unit.id()).collect();
    run.step();
    assert_eq!(run.battle().units().filter(|unit| !before.contains(&unit.id())).count(), UNITS / 100);
    assert_rate(advance(&mut run, MEASURED).hits, 3500.0);
    assert_eq!(run.battle().unit_count(), UNITS);
}

#[test]
fn arcana_casts_procs_and_carries_buffs_gear_and_threat() {
    let (battle, work) = measure(Workload::Arcana);
    assert_rate(work.hits, 8000.0);
    assert_rate(work.casts, 300.0);
    assert_rate(work.procs, 500.0);
    assert_eq!(battle.units().map(|unit| unit.faction()).collect::<HashSet<FactionId>>().len(), 4);
    assert_eq!(battle.units().filter(|unit| unit.has_source("gear")).count(), UNITS / 10);

    let living: Vec<_> = battle.units().filter(|unit| unit.is_alive()).collect();
    for unit in &living {
        assert!(unit.pool(PoolId::MANA).and(unit.pool(PoolId::SHIELD)).is_some() && !unit.abilities().is_empty());
    }
    let buffs = living.iter().map(|unit| unit.buffs().len()).sum::<usize>() as f64 / living.len() as f64;
    assert!((4.5..=7.5).contains(&buffs), "{buffs} buffs a unit");
    assert!(living.iter().filter(|unit| !unit.threat().is_empty()).count() > living.len() / 4);
}
