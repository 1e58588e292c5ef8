//! Age of Empires II. The rule is from the notes in github.com/SFTtech/openage, and the units are from
//! github.com/SiegeEngineers/aoe2techtree. A model worked the figures through.

use super::{AGE_OF_EMPIRES, first_swing, load, swings_to_kill};
use maniple::{DamageHook, Field, PendingHit};

fn damage_and_hits(attacker: &str, victim: &str) -> (f64, usize) {
    (first_swing(load(AGE_OF_EMPIRES), attacker, victim), swings_to_kill(load(AGE_OF_EMPIRES), attacker, victim))
}

#[test]
fn archer_adds_its_bonus_against_spearman() {
    assert_eq!(damage_and_hits("archer", "spearman"), (7.0, 7));
}

#[test]
fn cataphract_has_armor_against_the_spearmans_bonus() {
    assert_eq!(first_swing(load(AGE_OF_EMPIRES), "spearman", "cataphract"), 4.0);
}

#[test]
fn ram_takes_the_minimum_from_arrows_and_extra_from_swords() {
    assert_eq!(damage_and_hits("archer", "battering_ram"), (1.0, 175));
    assert_eq!(damage_and_hits("militia", "battering_ram"), (7.0, 25));
}

#[test]
fn a_hook_adds_elevation_against_an_unarmored_victim() {
    struct Elevation(f32);

    impl DamageHook for Elevation {
        fn before_dealing(&mut self, _: Field<'_>, hits: &mut [PendingHit]) {
            hits.iter_mut().for_each(|hit| assert!(hit.scale(self.0)));
        }
    }

    for (factor, expected) in [(1.25, 8.75), (0.75, 5.25)] {
        let mut arena = load(AGE_OF_EMPIRES);
        arena.add_hook(Elevation(factor));
        assert_eq!(first_swing(arena, "archer", "spearman"), expected);
    }
}
