//! Warcraft III 1.27.1. Inputs are from the game files in github.com/sumneko/w3x2lni, and the armor formula is
//! Liquipedia's, at second hand. A model worked the figures through, and inferred the splash rings from column names.

use super::{WARCRAFT, duel, load, load_edited, swings_to_kill, through_armor, weapon};
use crate::support::{Arena, assert_near};
use maniple::def::Rounding;
use maniple::{Damage, Events, Order, Source, Trait};

fn with_post() -> String {
    format!("{WARCRAFT}\n[units.post]\nradius = 0\narmor_type = \"heavy\"\npools.health.max = 1000")
}

fn attack(arena: &Arena, attack_type: &str) -> Damage {
    Damage::new(100.0).attack_type(arena.rules().attack_type(attack_type).unwrap())
}

#[test]
fn positive_armor_is_worth_six_percent_a_point() {
    let mut arena = load(&with_post());
    for (armor, expected) in [(1.0, 94.34), (5.0, 76.92), (10.0, 62.5)] {
        assert_near(through_armor(&mut arena, armor), expected, 0.005);
    }
}

#[test]
fn negative_armor_follows_its_own_curve_down_to_minus_twenty() {
    let mut arena = load(&with_post());
    for (armor, expected) in [(-1.0, 106.0), (-20.0, 170.99), (-50.0, 170.99)] {
        assert_near(through_armor(&mut arena, armor), expected, 0.005);
    }
}

#[test]
fn every_cell_of_the_damage_table() {
    let armor_types = ["light", "medium", "heavy", "fortified", "normal", "hero", "divine", "unarmored"];
    let table = [
        ("normal", [100, 150, 100, 70, 100, 100, 5, 100]),
        ("pierce", [200, 75, 100, 35, 100, 50, 5, 150]),
        ("siege", [100, 50, 100, 150, 100, 50, 5, 150]),
        ("magic", [125, 75, 200, 35, 100, 50, 5, 100]),
        ("chaos", [100; 8]),
        ("spells", [100, 100, 100, 100, 100, 70, 5, 100]),
        ("hero", [100, 100, 100, 50, 100, 100, 5, 100]),
    ];
    let mut arena = load(&with_post());
    for (attack_type, row) in table {
        for (armor_type, expected) in armor_types.into_iter().zip(row) {
            let (post, worn) = (arena.blue("post"), Trait::ArmorType(arena.rules().armor_type(armor_type).unwrap()));
            arena.set_source(&[post], "type", Source::default().with_trait(worn, 1)).unwrap();
            assert_near(arena.dealt(post, attack(&arena, attack_type)), expected.into(), 1e-3);
        }
    }
}

#[test]
fn pierce_on_medium_armor_with_and_without_the_armor_stage() {
    let mut arena = load(WARCRAFT);
    let (rifleman, pierce) = (arena.blue("rifleman"), attack(&arena, "pierce"));
    arena.boost(rifleman, "armor", 10.0);
    assert_near(arena.dealt(rifleman, pierce), 46.875, 1e-3);
    assert_near(arena.dealt(rifleman, pierce.ignoring_armor()), 75.0, 1e-3);
}

#[test]
fn footman_kills_footman_in_forty_low_rolls_or_thirty_seven_high() {
    let cases = [(Rounding::None, [40, 37]), (Rounding::Nearest, [39, 35])];
    for (rounding, expected) in cases {
        let swings = [12, 13].map(|roll| {
            let arena = load_edited(WARCRAFT, |def| {
                weapon(def, "footman").damage = Some(roll.into());
                def.tuning.rounding = Some(rounding);
            });
            swings_to_kill(arena, "footman", "footman")
        });
        assert_eq!(swings, expected, "{rounding:?}");
    }
}

#[test]
fn footman_rolls_twelve_or_thirteen() {
    let (mut arena, _) = duel(load(WARCRAFT), "footman", "footman");
    let mut thousandths: Vec<_> = (0..30).map(|_| (arena.next_swing() * 1000.0).round() as u32).collect();
    thousandths.sort_unstable();
    thousandths.dedup();
    assert_eq!(thousandths, [10_714, 11_607]);
}

#[test]
fn mortar_shell_falls_off_in_three_rings() {
    let mut arena = load_edited(&with_post(), |def| weapon(def, "mortar_team").damage = Some(58.into()));
    arena.attacker("mortar_team");
    let posts = [0.0, 10.0, 100.0, 200.0, 300.0].map(|beyond| arena.add("post", "blue", 600.0 + beyond, 0.0));
    arena.next_hits();
    arena.assert_losses(&posts, &[58.0, 58.0, 23.2, 5.8, 0.0]);
}

#[test]
fn mortar_fires_every_three_and_a_half_seconds_but_not_within_its_minimum_range() {
    for (gap, expected) in [(240.0, 0), (260.0, 10)] {
        let mut arena = load(&with_post());
        let mortar = arena.red("mortar_team");
        arena.order(&[mortar], Order::Hold).unwrap();
        let edge = arena.get(mortar).radius();
        arena.add("post", "blue", edge + gap, 0.0);
        assert_eq!(arena.record(34.0, Events::hits).len(), expected);
    }
}
