//! A rules file. One that loads must read back from its own text, and fight.
#![no_main]

use maniple::{Battle, Order, Rules, Scenario, Spawn, vec2};
use maniple_fuzz::{config, exercise, rule_sets, write_seeds};

const FILES: [&str; 5] = [
    rule_sets::EVERY_FEATURE,
    include_str!("../../scenarios/age_of_empires.toml"),
    include_str!("../../scenarios/skirmish.toml"),
    include_str!("../../scenarios/starcraft.toml"),
    include_str!("../../scenarios/warcraft.toml"),
];

libfuzzer_sys::fuzz_target!(init: write_seeds("rules", |seed| FILES[seed as usize % FILES.len()].into()), |text: &str| {
    let Ok(rules) = Scenario::from_toml(text).map(|it| it.rules().clone()).or_else(|_| Rules::from_toml(text)) else {
        return;
    };
    fight(rules);
});

fn fight(rules: Rules) {
    assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap().fingerprint(), rules.fingerprint());
    let mut battle = Battle::new(rules.clone(), config()).unwrap();
    for (x, faction) in (0u8..2).zip(rules.all()) {
        for (y, kind) in (0u8..12).zip(rules.all()) {
            battle.spawn(Spawn::new(kind, faction).at(vec2(x.into(), y.into())).order(Order::Hunt)).unwrap();
        }
    }
    (0..4).for_each(|_| exercise(&mut battle));
}
