//! Cooldowns, their classes, the global cooldown, charges and refreshes.

use crate::common::{Arena, assert_near};
use crate::stage::{HURT, duel, duel_with, point};
use maniple::{CastRefusal, CastStart, Countdown, Target, UnitId, vec2};

#[test]
fn a_cooldown_runs_from_the_end_of_the_cast_time_and_shows_its_fraction() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\ncast_time = 1\ncooldown = 4\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    for (remaining, fraction) in [(4.0, 1.0), (3.0, 0.75), (2.0, 0.5), (1.0, 0.25), (0.0, 0.0)] {
        arena.run(1.0);
        let cooldown = arena.status(mage, "spell").cooldown;
        assert_eq!((cooldown.remaining, cooldown.fraction), (remaining, fraction));
    }
    arena.spell(mage, Target::Unit(foe));
}

#[test]
fn the_global_cooldown_holds_back_the_next_cast() {
    for (tuning, tick) in [("", 30), ("[tuning]\nglobal_cooldown = 0.4", 12)] {
        let (mut arena, mage, foe) = duel(&format!("range = 9\n{HURT}\n{tuning}"));
        arena.spell(mage, Target::Unit(foe));
        assert_eq!(arena.status(mage, "jab").global_cooldown.fraction, 1.0);
        assert_eq!(arena.try_cast(mage, "jab", Target::Unit(foe)), Ok(CastStart::Queued));
        assert_eq!(arena.hit_ticks(2.0), [1, tick]);
    }
}

#[test]
fn an_ability_off_the_global_cooldown_neither_starts_it_nor_waits() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\nglobal_cooldown = false\n{HURT}"));
    for ability in ["spell", "jab", "spell"] {
        assert_eq!(arena.try_cast(mage, ability, Target::Unit(foe)), Ok(CastStart::Started));
    }
    assert_eq!((arena.lost(foe), arena.status(mage, "spell").global_cooldown), (21.0, Countdown::default()));
}

/// What a cooldown and a charge time of 10 s come to.
#[track_caller]
fn assert_shortened(stats: &str, keys: &str, expected: f64) {
    let (mut arena, mage, foe) = duel_with(
        &format!("stats = {{ {stats} }}"),
        &format!("range = 9\ncooldown = 10\ncharges = 2\ncharge_time = 10\n{HURT}\n{keys}"),
    );
    arena.spell(mage, Target::Unit(foe));
    let status = arena.status(mage, "spell");
    assert_near(status.cooldown.remaining, expected, 1e-4);
    assert_near(status.next_charge.remaining, expected, 1e-4);
    arena.run(expected);
    arena.spell(mage, Target::Unit(foe));
}

#[test]
fn each_cooldown_class_heeds_only_its_own_stat() {
    let stats = "attack_speed = '100%', cooldown_reduction = '30%', potion_cooldown_reduction = '10%'";
    assert_shortened(stats, "cooldown_class = 'attack'", 5.0);
    assert_shortened(stats, "", 7.0);
    assert_shortened(stats, "cooldown_class = 'potion'", 9.0);
}

#[test]
fn cooldown_reduction_is_capped() {
    assert_shortened("cooldown_reduction = '95%'", "", 2.0);
    assert_shortened("potion_cooldown_reduction = '100%'", "cooldown_class = 'potion'", 2.0);
    assert_shortened("cooldown_reduction = '95%'", "[tuning]\ncaps.cooldown_reduction = '40%'", 6.0);
}

#[test]
fn a_blink_has_three_charges_that_return_each_on_its_own() {
    let (mut arena, mage, _) = duel(
        "target = 'point'\nrange = 8\ncharges = 3\ncharge_time = 5\nglobal_cooldown = false\neffects = [{ blink = {} }]",
    );
    for y in [8.0, 16.0, 24.0] {
        arena.spell(mage, point(0.0, y));
        assert_eq!(arena.get(mage).position(), vec2(0.0, y));
        arena.run(1.0);
    }
    assert_eq!(arena.try_cast(mage, "spell", point(0.0, 30.0)), Err(CastRefusal::NoCharges(2.0)));
    assert_near(arena.status(mage, "spell").next_charge.fraction, 0.4, 1e-6);
    for charges in [0, 1, 2, 3, 3] {
        arena.run(1.0);
        assert_eq!(arena.status(mage, "spell").charges, Some(charges));
    }
    assert_eq!(arena.status(mage, "jab").charges, None);
}

#[test]
fn charges_can_all_be_spent_in_one_tick() {
    let (mut arena, mage, foe) =
        duel(&format!("range = 9\ncharges = 3\ncharge_time = 5\nglobal_cooldown = false\n{HURT}"));
    (0..3).for_each(|_| arena.spell(mage, Target::Unit(foe)));
    assert_eq!(arena.try_cast(mage, "spell", Target::Unit(foe)), Err(CastRefusal::NoCharges(5.0)));
    arena.run(5.0);
    assert_eq!(arena.status(mage, "spell").charges, Some(3));
}

#[test]
fn a_cooldown_survives_revoking_and_granting() {
    let (mut arena, mage, foe) = duel(&format!("range = 9\ncooldown = 5\n{HURT}"));
    arena.spell(mage, Target::Unit(foe));
    arena.grant(mage, "spell", false);
    arena.run(2.0);
    arena.grant(mage, "spell", true);
    assert_eq!(arena.try_cast(mage, "spell", Target::Unit(foe)), Err(CastRefusal::OnCooldown(3.0)));
}

/// Spends a skill's cooldown and a potion's charge, and then casts a refresh. All take 10 s.
fn refreshed(refresh: &str) -> (Arena, UnitId) {
    let common = "target = 'self'\nglobal_cooldown = false";
    let (mut arena, mage, _) = duel(&format!(
        "{common}\ncooldown = 10\neffects = [{{ refresh_cooldowns = {{ {refresh} }} }}]
        [abilities.skill]\n{common}\ncooldown = 10\n{HURT}
        [abilities.potion]\n{common}\ncharges = 1\ncharge_time = 10\ncooldown_class = 'potion'\n{HURT}"
    ));
    for ability in ["skill", "potion", "spell"] {
        arena.grant(mage, ability, true);
        arena.try_cast(mage, ability, Target::Caster).unwrap();
    }
    (arena, mage)
}

#[test]
fn a_refresh_shortens_the_timers_that_it_matches_but_not_its_own() {
    for (refresh, expected) in [
        ("", [0.0, 0.0, 10.0]),
        ("seconds = 4", [6.0, 6.0, 10.0]),
        ("abilities = ['skill']", [0.0, 10.0, 10.0]),
        ("cooldown_class = 'potion'", [10.0, 0.0, 10.0]),
        ("abilities = ['spell'], seconds = 1", [10.0, 10.0, 9.0]),
    ] {
        let (arena, mage) = refreshed(refresh);
        let statuses = ["skill", "potion", "spell"].map(|ability| arena.status(mage, ability));
        assert_eq!(statuses.map(|it| it.cooldown.remaining + it.next_charge.remaining), expected, "{refresh}");
    }
}
