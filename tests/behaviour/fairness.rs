//! Neither side of a mirror match has an edge, whichever has the lower ids.

use maniple::{Config, Outcome, Scenario};

const SKIRMISH: &str = include_str!("../../scenarios/skirmish.toml");

fn army(faction: &str, x: i32) -> String {
    format!(
        "[[armies]]
        faction = '{faction}'
        units = {{ swordsman = 5, cleaver = 1, archer = 3, mage = 2, banner = 1 }}
        center = [{x}, 0]
        spacing = 1.5
        order.attack_move = [{}, 0]
        ",
        -x
    )
}

#[test]
fn over_a_thousand_seeds_mirrored_armies_win_equally_often() {
    let rules = SKIRMISH.split("\n[[armies]]").next().unwrap();
    let scenario = Scenario::from_toml(&format!("{rules}\n{}{}", army("red", -8), army("blue", 8))).unwrap();
    let winners =
        (0..1000).filter_map(|seed| match scenario.start(Config { seed, ..Config::default() }).unwrap().finish() {
            Outcome::Victory(faction) => Some(faction),
            _ => None,
        });
    let (winners, red): (Vec<_>, _) = (winners.collect(), scenario.rules().faction("red").unwrap());
    let (red_wins, decided) = (winners.iter().filter(|&&winner| winner == red).count(), winners.len());
    assert!(decided >= 900, "only {decided} battles were decided");
    assert!((0.45..=0.55).contains(&(red_wins as f64 / decided as f64)), "red won {red_wins} of {decided}");
}
