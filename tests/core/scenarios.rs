//! Armies from a file, and the ways in which their fights end.

use crate::common::assert_near;
use crate::stage::{AWKWARD_COUNTS, SKIRMISH};
use maniple::{BuffApplication, Config, Error, Outcome, Relation, Run, Scenario, Workload, limits::MAX_UNITS};

fn skirmish(units: usize) -> Run {
    Scenario::from_toml(SKIRMISH).unwrap().with_units(units).unwrap().start(Config::default()).unwrap()
}

/// Red and blue knights `apart` from each other, under one order.
fn knights(settings: &str, counts: [usize; 2], apart: f32, order: &str) -> Run {
    let army = |faction, count, x: f32| {
        format!("[[armies]]\nfaction = '{faction}'\nunits.knight = {count}\ncenter = [{x}, 0]\norder = {order}\n")
    };
    let text = format!(
        "{settings}
        factions = {{ red = {{}}, blue = {{}} }}
        [units.knight]
        move_speed = 3
        aggro_range = 5
        pools.health.max = 100
        weapons = [{{ damage = 10, range = 0.5 }}]
        {}{}",
        army("red", counts[0], -apart / 2.0),
        army("blue", counts[1], apart / 2.0)
    );
    Scenario::from_toml(&text).unwrap().start(Config::default()).unwrap()
}

fn victory_of(run: &Run, faction: &str) -> Outcome {
    Outcome::Victory(run.battle().rules().faction(faction).unwrap())
}

fn census(run: &Run, faction: &str) -> [usize; 5] {
    let (battle, faction) = (run.battle(), run.battle().rules().faction(faction).unwrap());
    ["swordsman", "cleaver", "archer", "mage", "banner"].map(|name| {
        let kind = battle.rules().unit(name).unwrap();
        battle.units().filter(|unit| (unit.kind(), unit.faction()) == (kind, faction)).count()
    })
}

#[test]
fn the_skirmish_loads_as_written_and_is_fought_to_an_end() {
    let mut run = Scenario::from_toml(SKIRMISH).unwrap().start(Config::default()).unwrap();
    assert_eq!(["red", "blue"].map(|faction| census(&run, faction)), [[400, 100, 300, 150, 50]; 2]);
    let outcome = run.finish();
    let Outcome::Victory(winner) = outcome else { panic!("it ended in {outcome:?}") };
    assert!(run.standings().iter().all(|side| (side.alive > 0) == (side.faction == winner)));
    let alive: usize = run.standings().iter().map(|side| side.alive).sum();
    assert_eq!(alive + run.battle().tally().deaths as usize, 2000);
}

#[test]
fn an_army_stands_in_a_square_around_its_centre() {
    let run = knights("", [9, 0], 40.0, "'hold'");
    let mut places: Vec<_> = run.battle().units().map(|unit| unit.position().to_array()).collect();
    places.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let square = [-21.5, -20.0, -18.5].map(|x| [-1.5, 0.0, 1.5].map(|y| [x, y]));
    assert_eq!(places, square.concat());
}

#[test]
fn rescaling_keeps_proportions_and_density() {
    let run = skirmish(8000);
    assert_eq!(census(&run, "blue"), [1600, 400, 1200, 600, 200]);
    let blue = run.battle().units().map(|unit| f64::from(unit.position().x)).filter(|&x| x > 0.0);
    assert_near(blue.sum::<f64>() / 4000.0, 70.0, 1.5);
    let too_many = Scenario::from_toml(SKIRMISH).unwrap().with_units(MAX_UNITS + 1);
    assert_eq!(too_many.unwrap_err(), Error::TooManyUnits(MAX_UNITS + 1));
}

#[test]
fn a_skirmish_of_any_size_is_decided() {
    for count in AWKWARD_COUNTS {
        let mut run = skirmish(count);
        assert_eq!(run.battle().unit_count(), count);
        let outcome = run.finish();
        assert!(matches!(outcome, Outcome::Victory(_) | Outcome::Draw), "{count} units ended in {outcome:?}");
    }
}

#[test]
fn workloads_run_at_any_size() {
    for &workload in Workload::ALL {
        assert_eq!(Workload::from_name(workload.name()), Some(workload));
        for count in AWKWARD_COUNTS {
            let mut run = workload.scenario(count).unwrap().start(Config::default()).unwrap();
            (0..300).for_each(|_| run.step());
            assert_eq!(run.battle().units().filter(|unit| unit.position().is_finite()).count(), count);
        }
    }
}

#[test]
fn equal_champions_draw() {
    for apart in [4.0, 20.0, 33.3] {
        assert_eq!(knights("", [1, 1], apart, "'hunt'").finish(), Outcome::Draw, "from {apart} apart");
    }
}

#[test]
fn armies_hunt_once_their_order_is_done() {
    // Each army's move ends far from the other's.
    let text = SKIRMISH.replace("attack_move = [35, 0]", "move = [-300, 300]");
    let mut run = Scenario::from_toml(&text).unwrap().with_units(40).unwrap().start(Config::default()).unwrap();
    assert!(matches!(run.finish(), Outcome::Victory(_)));
}

#[test]
fn a_minute_without_harm_or_approach_is_a_stalemate() {
    let mut run = knights("", [4, 4], 40.0, "'hold'");
    assert_eq!(run.finish(), Outcome::Stalemate);
    assert_near(run.battle().tick(), 1800.0, 30.0);
}

#[test]
fn a_long_approach_is_no_stalemate() {
    let mut run = knights("", [4, 1], 1200.0, "'hunt'");
    assert_eq!(run.finish(), victory_of(&run, "red"));
}

#[test]
fn a_time_limit_ends_the_fight() {
    let mut run = knights("time_limit = 3", [4, 4], 40.0, "'hunt'");
    assert_eq!((run.finish(), run.battle().tick()), (Outcome::TimeUp, 90));
}

#[test]
fn a_scenario_needs_an_army() {
    assert!(Scenario::from_toml("[factions.red]").unwrap_err().to_string().contains("[[armies]]"));
}

#[test]
fn a_peace_ends_the_fight_at_once() {
    let mut run = knights("", [2, 1], 40.0, "'hold'");
    assert_eq!(run.outcome(), None);
    let [red, blue] = ["red", "blue"].map(|name| run.battle().rules().faction(name).unwrap());
    run.battle_mut().set_relation(red, blue, Relation::Allied).unwrap();
    assert_eq!(run.outcome(), Some(Outcome::Victory(red)));
}

#[test]
fn charming_the_last_enemy_wins_nothing() {
    let mut run = knights("buffs.love = { control = 'charm', duration = 5 }", [1, 1], 40.0, "'hold'");
    let (love, ids) = (run.battle().rules().buff("love").unwrap(), run.battle().columns().ids().to_vec());
    run.battle_mut().apply_buff(&ids[1..], BuffApplication::new(love).by(ids[0])).unwrap();
    assert_eq!(run.battle().columns().factions()[0], run.battle().columns().factions()[1]);
    assert_eq!(run.outcome(), None);
}

#[test]
fn armies_of_nobody_grow_evenly() {
    let text = SKIRMISH.replace("swordsman = 400, cleaver = 100, archer = 300, mage = 150, banner = 50", "mage = 0");
    let run = Scenario::from_toml(&text).unwrap().with_units(6).unwrap().start(Config::default()).unwrap();
    assert_eq!([census(&run, "red"), census(&run, "blue")], [[0, 0, 0, 3, 0]; 2]);
}
