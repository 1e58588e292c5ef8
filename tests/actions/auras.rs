//! Aura filters, exclusion, and switching at run time.

use crate::common::Arena;
use crate::stage::turret;
use maniple::UnitId;

/// Long enough for a grant to arrive, and for one that is no longer renewed to lapse.
const SETTLED: f64 = 2.0;

const SONGS: [&str; 3] = ["march", "hymn", "glow"];

fn emitter(auras: &str) -> (Arena, UnitId) {
    let buffs = SONGS.map(|song| format!("[buffs.{song}]\nduration = 1\n")).concat();
    turret(&format!("auras = [{auras}]\n{buffs}"))
}

/// `march` and `hymn` exclude each other.
fn bard() -> (Arena, UnitId) {
    emitter(
        "{ buff = 'march', radius = 5, group = 'song' },
        { buff = 'hymn', radius = 5, group = 'song' },
        { buff = 'glow', radius = 5 }",
    )
}

fn switch(arena: &mut Arena, unit: UnitId, song: &str, on: bool) {
    let buff = arena.rules().buff(song).unwrap();
    arena.switch_aura(&[unit], buff, on).unwrap();
}

fn heard(arena: &mut Arena, unit: UnitId) -> [bool; 3] {
    arena.run(SETTLED);
    SONGS.map(|song| arena.has(unit, song))
}

#[test]
fn an_aura_filters_by_layer_and_tag_within_its_relation() {
    for (filter, expected) in [
        ("targets.layers = ['air']", [false, true, false, false]),
        ("targets.layers = ['ground']", [true, false, true, false]),
        ("targets.without_tags = ['undead']", [true, true, false, false]),
        ("affects = 'enemies', targets.tags = ['undead']", [false, false, false, true]),
    ] {
        let (mut arena, _) = emitter(&format!("{{ buff = 'glow', radius = 5, {filter} }}"));
        let units = [("post", "red"), ("bird", "red"), ("ghoul", "red"), ("ghoul", "blue")];
        let units = units.map(|(kind, faction)| arena.add(kind, faction, 3.0, 0.0));
        arena.step();
        assert_eq!(units.map(|unit| arena.has(unit, "glow")), expected, "{filter}");
    }
}

#[test]
fn of_a_group_only_the_last_listed_starts_on() {
    let (mut arena, bard) = bard();
    assert_eq!(heard(&mut arena, bard), [false, true, true]);
    assert_eq!(arena.get(bard).stats().auras().len(), 2);
}

#[test]
fn switching_one_on_switches_off_the_rest_of_its_group() {
    let (mut arena, bard) = bard();
    for (song, expected) in [("march", [true, false, true]), ("hymn", [false, true, true])].repeat(2) {
        switch(&mut arena, bard, song, true);
        assert_eq!(heard(&mut arena, bard), expected, "{song}");
    }
}

#[test]
fn switching_one_off_does_not_bring_back_the_one_that_it_displaced() {
    let (mut arena, bard) = bard();
    switch(&mut arena, bard, "march", true);
    switch(&mut arena, bard, "march", false);
    assert_eq!(heard(&mut arena, bard), [false, false, true]);
}

#[test]
fn exclusion_holds_on_one_owner_only() {
    let (mut arena, first) = bard();
    let second = arena.add("turret", "red", 2.0, 0.0);
    switch(&mut arena, second, "march", true);
    assert_eq!(heard(&mut arena, first), [true; 3]);
}

#[test]
fn an_aura_that_starts_off_can_be_toggled() {
    let (mut arena, unit) = emitter("{ buff = 'glow', radius = 5, enabled = false }");
    assert_eq!(heard(&mut arena, unit), [false; 3]);
    for on in [true, false, true] {
        switch(&mut arena, unit, "glow", on);
        assert_eq!(heard(&mut arena, unit), [false, false, on]);
    }
}

#[test]
fn an_aura_resumes_after_silence_death_and_withdrawal() {
    type Change = fn(&mut Arena, UnitId);
    let pauses: [(Change, Change); 3] = [
        (|arena, bard| arena.give(bard, "silence"), |arena, _| arena.run(3.0)),
        (Arena::kill, |arena, bard| arena.revive(&[bard], 10.0).unwrap()),
        (
            |arena, bard| arena.withdraw(&[bard]).unwrap(),
            |arena, bard| arena.deploy(&[(bard, maniple::Vec2::ZERO)]).unwrap(),
        ),
    ];
    for (pause, resume) in pauses {
        let (mut arena, bard) = bard();
        let friend = arena.add("post", "red", 3.0, 0.0);
        switch(&mut arena, bard, "march", true);
        assert_eq!(heard(&mut arena, friend), [true, false, true]);
        pause(&mut arena, bard);
        assert_eq!(heard(&mut arena, friend), [false; 3]);
        resume(&mut arena, bard);
        assert_eq!(heard(&mut arena, friend), [true, false, true]);
    }
}

#[test]
fn a_buff_can_carry_an_aura() {
    let (mut arena, unit) =
        turret("[buffs.glow]\nduration = 1\n[buffs.torch]\nduration = 3\nauras = [{ buff = 'glow', radius = 5 }]");
    let friend = arena.add("post", "red", 3.0, 0.0);
    arena.run(1.0);
    arena.give(unit, "torch");
    for (seconds, glows) in [(1.0, true), (4.0, false)] {
        arena.run(seconds);
        assert_eq!(arena.has(friend, "glow"), glows);
    }
}
