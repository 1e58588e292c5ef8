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
fn a_hook_adds_elevation_after_armor() {
    struct Elevation(f32);

    impl DamageHook for Elevation {
        fn before_dealing(&mut self, _: Field<'_>, hits: &mut [PendingHit]) {
            hits.iter_mut().for_each(|hit| assert!(hit.scale_mitigated(self.0)));
        }
    }

    // Scaled before its 1 pierce armor, the militia would take 4 and 2.
    let uphill = [("spearman", 0.75, 5.25), ("militia", 0.75, 2.25), ("battering_ram", 0.75, 1.0)];
    for (victim, factor, expected) in [("spearman", 1.25, 8.75), ("militia", 1.25, 3.75)].into_iter().chain(uphill) {
        let mut arena = load(AGE_OF_EMPIRES);
        arena.add_hook(Elevation(factor));
        assert_eq!(first_swing(arena, "archer", victim), expected, "{victim} at {factor}");
    }
}
