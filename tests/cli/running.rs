//! `run` and `replay`. What the report's page does is tested in a browser, beside its source.

use crate::{Desk, SQUADS};
use maniple::{Battle, Config, Rules, Scenario, Spawn, vec2};

#[test]
fn run_fights_the_battle_that_the_library_does_whatever_it_writes() {
    let desk = Desk::new();
    let mut run = Scenario::from_toml(SQUADS).unwrap().start(Config { seed: 5, ..Config::default() }).unwrap();
    run.finish();
    for options in ["", " --report a.html --record a.replay --threads 2"] {
        let result = desk.json(&format!("run squads.toml --seed 5{options}"));
        assert_eq!(result["checksum"], format!("{:016x}", run.battle().checksum()));
        assert_eq!(result["winner"], "red");
    }
}

#[test]
fn only_an_earlier_report_is_replaced_unasked() {
    let desk = Desk::new();
    desk.write("main.toml", "include = ['squads.toml']");
    desk.write("notes.html", "mine");
    desk.refuses("run main.toml --report ./main.toml --force", "is an input");
    desk.refuses("run main.toml --record squads.toml --force", "is an input");
    desk.refuses("run main.toml --report notes.html", "--force");
    desk.refuses("run main.toml --report same --record ./same", "different names");
    desk.refuses("run main.toml --record a.replay --report nowhere/a.html", "cannot write nowhere/a.html");
    desk.refuses("run main.toml --report nowhere/", "does not name a file");
    desk.refuses("run main.toml --report a.html --units 0", "above 0");
    assert_eq!([desk.read("squads.toml"), desk.read("notes.html")], [SQUADS, "mine"]);
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);

    desk.says("run main.toml --report notes.html --force");
    let first = desk.read("notes.html");
    desk.says("run main.toml --report notes.html --seed 1");
    assert_ne!(desk.read("notes.html"), first);
}

#[test]
fn a_recording_verifies_and_a_damaged_one_does_not() {
    let desk = Desk::new();
    let run = desk.json("run squads.toml --record a.replay --report run.html");
    let replay = desk.json("replay a.replay --report replay.html");
    assert_eq!([&replay["checksum"], &replay["ticks"]], [&run["checksum"], &run["ticks"]]);
    let battle = |page: &str| desk.read(page).split_once("\"tickRate\"").unwrap().1.to_owned();
    assert!(battle("run.html") == battle("replay.html"), "the two reports show different battles");
    desk.refuses("run squads.toml --record a.replay", "--force");
    desk.refuses("replay a.replay --report a.replay --force", "is an input");

    let mut bytes = std::fs::read(desk.path("a.replay")).unwrap();
    let middle = bytes.len() / 2;
    desk.write("cut.replay", &bytes[..middle]);
    bytes[middle] ^= 1;
    desk.write("bent.replay", bytes);
    for file in ["cut.replay", "bent.replay", "squads.toml"] {
        desk.refuses(&format!("replay {file}"), file);
    }
}

#[test]
fn a_long_battle_keeps_fewer_frames_evenly_and_its_last() {
    let desk = Desk::new();
    desk.write("long.toml", format!("time_limit = 450.1\n{}", SQUADS.replace("health.max = 100", "health.max = 1e9")));
    desk.says("run long.toml --report long.html");
    let page = desk.read("long.html");
    let ticks = page.split("{\"tick\":").skip(1).map(|rest| rest.split(',').next().unwrap().parse().unwrap());
    // Ten frames a second would be 4,502, and it takes two halvings to stay within 2,000.
    assert_eq!(ticks.collect::<Vec<u32>>(), (0..=4500).step_by(4).chain([4501]).collect::<Vec<_>>());
}

#[test]
fn armies_that_a_game_spawns_after_it_starts_recording_are_sampled_too() {
    let rules = Rules::from_toml("factions.red = {}\nunits.post = {}").unwrap();
    let post = Spawn::new(rules.unit("post").unwrap(), rules.faction("red").unwrap());
    let mut battle = Battle::new(rules, Config::default()).unwrap();
    battle.start_recording(100).unwrap();
    let spawns: Vec<_> = (0..60_000u16).map(|at| post.at(vec2((at % 250).into(), (at / 250).into()))).collect();
    battle.spawn_all(&spawns).unwrap();
    battle.step();

    let desk = Desk::new();
    desk.write("game.replay", battle.stop_recording().unwrap().to_bytes());
    desk.says("replay game.replay --report game.html");
    let page = desk.read("game.html");
    let shown: u32 = page.split_once("\"shown\":").unwrap().1.split(',').next().unwrap().parse().unwrap();
    assert!(shown.abs_diff(25_000) < 1_000, "{shown}");
}
