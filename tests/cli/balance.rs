//! `duel` and `matchup`.

use crate::{Desk, SQUADS};
use serde_json::json;

#[test]
fn a_duel_gives_each_side_its_stages_and_figures() {
    let desk = Desk::new();
    let duel = desk.json("duel squads.toml witch guard --seeds 2");
    let (witch, guard) = (&duel["attacks"][0]["measured"], &duel["attacks"][1]["weapons"][0]);
    assert_eq!(witch["damage_per_second"], 12.5);
    assert_eq!([&witch["hits_to_kill"]["mean"], &witch["seconds_to_kill"]["mean"]], [4.0, 6.0]);
    assert_eq!(["lowest", "highest", "critical"].map(|case| &guard[case]["damage"]), [10.0, 14.0, 28.0]);

    assert_eq!(guard["crit_chance"], 0.1);

    let text = desk.says("duel squads.toml guard guard --seeds 1");
    let armor = text.lines().find(|line| line.starts_with("armor")).unwrap();
    assert_eq!(armor.split_whitespace().collect::<Vec<_>>(), ["armor", "2", "8", "12", "26"]);
    desk.refuses("duel squads.toml guard wich", "did you mean `witch`?");
}

#[test]
fn a_matchup_is_at_equal_count_or_cost_on_any_threads() {
    let desk = Desk::new();
    let units = |options: &str| {
        let sides = &desk.json(&format!("matchup squads.toml --seeds 1{options}"))["matchups"][0]["sides"];
        json!([sides[0]["name"], sides[0]["units"], sides[1]["units"]])
    };
    assert_eq!(units(""), json!(["guard", 20, 20]));
    assert_eq!(units(" --cost"), json!(["guard", 50, 20]));
    assert_eq!(units(" witch guard --cost 110"), json!(["witch", 2, 5]));
    assert_eq!(units(" witch witch guard --cost 110"), json!(["witch", 2, 5]));
    assert_eq!(units(" --armies"), json!(["red", 12, 4]));
    assert_eq!(units(" --armies --count 7"), json!(["red", 7, 7]));
    let [one, two] = [1, 2].map(|it| desk.says(&format!("matchup squads.toml --count 3 --seeds 9 --threads {it}")));
    assert_eq!(one, two);
}

#[test]
fn the_larger_army_wins_every_seed() {
    let table = Desk::new().says("matchup squads.toml --armies --seeds 10");
    assert!(table.contains("100%  72.2% to 100%") && table.contains("0%    0% to 27.8%"), "{table}");
}

#[test]
fn a_matchup_that_cannot_be_fought_says_why() {
    let desk = Desk::new();
    desk.write("free.toml", SQUADS.replace("cost = 50", ""));
    desk.write("empty.toml", "");
    desk.refuses("matchup free.toml --cost", "`witch` has no `cost`");
    desk.refuses("matchup squads.toml --cost 30", "too small to field `witch`");
    desk.refuses("matchup squads.toml --count 99999999", "more than the limit");
    desk.refuses("matchup squads.toml --count 0", "above 0");
    desk.refuses("matchup squads.toml --seeds 0", "--seeds");
    desk.refuses("matchup empty.toml", "nothing to pair");
    desk.refuses("matchup empty.toml --armies", "[[armies]]");
}

#[test]
fn names_stay_text_in_csv_and_in_a_terminal() {
    let desk = Desk::new();
    desk.write("odd.toml", SQUADS.replace("guard", "\"=1+1\"").replace("witch", r#""</script><b>\u001b,\"""#));
    let csv = desk.says("matchup odd.toml --count 1 --seeds 1 --csv");
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    let names: Vec<_> = rows.iter().map(|row| [&row[0], &row[1]]).collect();
    let markup = r#"</script><b>\u{1b},""#;
    assert_eq!(names, [[markup, "'=1+1"], ["'=1+1", markup]]);
    assert!(desk.says("matchup odd.toml --count 1 --seeds 1").contains(markup));
}
