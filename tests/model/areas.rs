//! The shapes and falloffs of areas.

use crate::support::Arena;
use maniple::{DamageSource, Target, vec2};

const UNITS: &str = r#"
tuning = { rounding = "none", armor.model = "flat" }
units.point = { radius = 0, pools.health.max = 1000 }
units.boulder = { extends = "point", radius = 2 }
units.armored = { extends = "point", stats.armor = 10 }
"#;

/// Aims 100 damage in an area from (-20, 0) at the origin, and checks what units of a kind at some places lose.
#[track_caller]
fn assert_blast(area: &str, kind: &str, expected: &[(f32, f32, f64)]) {
    let effect = format!("effects.blast.effects = [{{ area = {{ {area}, effects = [{{ damage.amount = 100 }}] }} }}]");
    let mut arena = Arena::new(&format!("{UNITS}{effect}"));
    let (caster, blast) = (arena.add("point", "red", -20.0, 0.0), arena.rules().effect("blast").unwrap());
    let (victims, losses): (Vec<_>, Vec<_>) =
        expected.iter().map(|&(x, y, loss)| (arena.add(kind, "blue", x, y), loss)).unzip();
    arena.run_effect(blast, &[Target::Point(vec2(0.0, 0.0))], Some(caster)).unwrap();
    arena.assert_losses(&victims, &losses);
}

#[test]
fn every_falloff_of_a_circle() {
    let cases = [
        ("", [100.0, 80.0, 50.0, 20.0]),
        (", falloff = 'none'", [100.0; 4]),
        (", falloff = 'linear'", [100.0, 80.0, 50.0, 20.0]),
        (", falloff = 'quadratic'", [100.0, 96.0, 75.0, 36.0]),
        (", falloff.steps = [[2, 1], [6, '50%'], [10, 0.1]]", [100.0, 100.0, 50.0, 10.0]),
        (", falloff.curve = [[0, 0.5], [0.5, 1], [1, 0]]", [50.0, 70.0, 100.0, 40.0]),
    ];
    for (falloff, [a, b, c, d]) in cases {
        let expected = [(0.0, 0.0, a), (2.0, 0.0, b), (3.0, -4.0, c), (0.0, 8.0, d), (10.5, 0.0, 0.0)];
        assert_blast(&format!("radius = 10{falloff}"), "point", &expected);
    }
}

#[test]
fn falloff_is_measured_to_a_bodys_edge_and_comes_before_armor() {
    assert_blast("radius = 10", "boulder", &[(1.0, 0.0, 100.0), (11.0, 0.0, 10.0), (12.5, 0.0, 0.0)]);
    assert_blast("radius = 10", "armored", &[(5.0, 0.0, 40.0)]);
}

#[test]
fn a_ring_spares_its_hole_but_not_a_body_that_reaches_out_of_it() {
    let ring = "radius = 10, inner_radius = 6";
    assert_blast(ring, "point", &[(0.0, 0.0, 0.0), (5.5, 0.0, 0.0), (0.0, 6.5, 100.0), (-10.5, 0.0, 0.0)]);
    assert_blast(ring, "boulder", &[(3.5, 0.0, 0.0), (4.5, 0.0, 100.0), (11.5, 0.0, 100.0)]);
    assert_blast(&format!("{ring}, falloff = 'linear'"), "point", &[(7.0, 0.0, 75.0)]);
}

#[test]
fn a_line_runs_from_the_attacker_toward_the_aim() {
    let line = "length = 10, width = 4";
    assert_blast(line, "point", &[(-21.0, 0.0, 0.0), (-11.0, 1.9, 100.0), (-11.0, -2.1, 0.0), (-9.0, 0.0, 0.0)]);
    assert_blast(line, "boulder", &[(-15.0, 3.5, 100.0), (-8.5, 0.0, 100.0), (-15.0, 4.5, 0.0)]);
}

#[test]
fn a_line_multiplies_its_two_falloffs() {
    let line = "length = 10, width = 4, falloff = 'linear', side_falloff = 'quadratic'";
    assert_blast(line, "point", &[(-18.0, 0.0, 80.0), (-15.0, 1.0, 37.5), (-15.0, -1.0, 37.5)]);
}

#[test]
fn a_cone_has_no_falloff_by_default() {
    assert_blast("radius = 10, cone = 90", "point", &[(-11.0, 0.0, 100.0), (-15.0, 4.0, 100.0), (-16.0, 5.0, 0.0)]);
}

#[test]
fn a_splash_hits_each_enemy_once_and_runs_on_hit_for_each() {
    let weapon = "{ damage = 100, range = 5, splash.radius = 4, on_hit = [{ apply_buff = 'mark' }] }";
    let mut arena = Arena::new(&format!("{UNITS}buffs.mark = {{}}\nunits.ogre.weapons = [{weapon}]"));
    arena.attacker("ogre");
    let units = [("blue", 3.0), ("blue", 5.0), ("red", 4.0)].map(|(faction, x)| arena.add("point", faction, x, 0.0));
    let sources: Vec<_> = arena.next_hits().iter().map(|hit| hit.source).collect();
    assert_eq!(sources, [DamageSource::Melee, DamageSource::Splash]);
    arena.assert_losses(&units, &[100.0, 50.0, 0.0]);
    assert_eq!(units.map(|unit| arena.buff_names(unit).len()), [1, 1, 0]);
}
