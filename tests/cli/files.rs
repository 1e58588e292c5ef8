//! `new`, `check` and `schema`, and the ways in which people save files.

use crate::{Desk, SQUADS};
use serde_json::{Value, json};

#[test]
fn the_commands_that_new_offers_work() {
    let desk = Desk::new();
    let advice = desk.says("new");
    let commands: Vec<_> = advice.lines().filter_map(|line| line.strip_prefix("  maniple ")).collect();
    assert_eq!(commands.len(), 3);
    for command in commands {
        desk.says(&format!("{command}{}", if command.starts_with("run") { "" } else { " --seeds 1" }));
    }
    assert!(desk.read("battle.html").contains("wins after"));
    assert!(desk.read("battle.toml").starts_with("#:schema ./maniple.schema.json"));
    assert_eq!(desk.read("maniple.schema.json"), desk.says("schema"));
}

#[test]
fn new_replaces_a_file_only_when_forced() {
    let desk = Desk::new();
    desk.refuses("new squads.toml", "--force");
    assert_eq!(desk.read("squads.toml"), SQUADS);
    desk.says("new squads.toml --force");
    assert_eq!(desk.json("check squads.toml")["kinds"], 5);
}

#[test]
fn the_schema_in_the_manual_is_current() {
    let schema: Value = serde_json::from_str(include_str!("../../docs/maniple.schema.json")).unwrap();
    assert!(Desk::new().json("schema") == schema, "run `maniple schema > docs/maniple.schema.json`");
}

#[test]
fn check_shows_every_problem_with_its_line_and_a_suggestion() {
    let desk = Desk::new();
    desk.write("main.toml", "include = ['squads.toml']\ntime_limit = '9'");
    desk.write("squads.toml", SQUADS.replace("\"10%\"", "10").replace("range = 6", "rnage = 6"));
    let shown = desk.refuses("check main.toml", "found 3 problems");
    for part in ["main.toml:2:14", "squads.toml:8:", "crit_chance = 10 }", "`\"10%\"`", "rnage = 6", "`range`"] {
        assert!(shown.contains(part), "no {part} in {shown}");
    }

    let output = desk.run("check main.toml --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let problem = |at: usize| json!(["file", "line", "suggestion"].map(|key| &report["problems"][at][key]));
    assert_eq!(output.status.code(), Some(1));
    assert_eq!([problem(0), problem(2)], [json!(["main.toml", 2, "9"]), json!(["squads.toml", 20, "range"])]);
}

#[test]
fn files_that_cannot_be_read_or_deployed_are_refused() {
    let desk = Desk::new();
    desk.write("latin.toml", b"\n# caf\xe9");
    desk.write("main.toml", "include = ['gone.toml']");
    desk.write("wide.toml", format!("{SQUADS}spacing = 999999\nfiles = 4"));
    desk.refuses("check wide.toml", "past the world's edge");
    desk.refuses("check latin.toml", "line 2 is not UTF-8");
    desk.refuses("check main.toml", "cannot read gone.toml");
    desk.refuses("run nothing.toml", "cannot read nothing.toml");
}

#[test]
fn other_ways_to_save_a_file_fight_the_same_battle() {
    let desk = Desk::new();
    let result = |text: &str| {
        desk.write("variant.toml", text);
        let run = desk.json("run variant.toml");
        json!(["winner", "ticks", "damage", "deaths", "factions"].map(|key| &run[key]))
    };
    let priority = |number| format!("version = {number}\n{SQUADS}[items.ring]\ntraits = [{{ priority = {number} }}]");
    for variant in [
        format!("\u{feff}{SQUADS}"),
        SQUADS.replace('\n', "\r\n"),
        SQUADS.replace(".0", ""),
        SQUADS.replace("0\n", "0.0\n").replace(".0.0", ".0").replace("= 9,", "= 9.0,"),
        priority("1.0"),
        // These names sort the other way round.
        SQUADS.replace("guard", "\"衛兵\"").replace("witch", "\"ведьма\""),
    ] {
        assert_ne!(variant, SQUADS);
        assert_eq!(result(&variant), result(SQUADS), "{variant}");
    }
}
