//! Who an aura reaches, and for how long.

use crate::common::Arena;
use crate::stage::{kill, run_until, stage};
use maniple::{Events, StatId, UnitId, vec2};

fn banner(options: &str) -> (Arena, UnitId) {
    let mut arena = stage(&format!(
        "tags = ['elite']
        [buffs.rally]
        duration = 1
        modifiers = [{{ stat = 'armor', add = 3 }}]
        [buffs.hush]
        control = 'silence'
        [units.banner]
        extends = 'post'
        auras = [{{ buff = 'rally', radius = 6, {options} }}]
        [units.elite]
        extends = 'post'
        tags = ['elite']"
    ));
    let banner = arena.add("banner", "red", 0.0, 0.0);
    (arena, banner)
}

fn is_rallied(arena: &Arena, unit: UnitId) -> bool {
    arena.get(unit).stat(StatId::ARMOR) == 3.0
}

#[test]
fn an_aura_reaches_from_the_emitters_centre_to_an_edge() {
    let (mut arena, _) = banner("every = 0.5");
    let units = [("post", 6.45), ("post", -6.55), ("giant", 10.95), ("giant", -11.05)];
    let units = units.map(|(kind, x)| arena.add(kind, "red", x, 0.0));
    arena.step();
    assert_eq!(units.map(|unit| is_rallied(&arena, unit)), [true, false, true, false]);
}

#[test]
fn an_aura_filters_by_relation_and_tags() {
    for (filter, expected) in [
        ("every = 0.5", [true, true, true, false]),
        ("affects = 'other_allies'", [false, true, true, false]),
        ("affects = 'enemies'", [false, false, false, true]),
        ("affects = 'others'", [false, true, true, true]),
        ("affects = 'all'", [true; 4]),
        ("targets.tags = ['elite']", [false, false, true, false]),
    ] {
        let (mut arena, banner) = banner(filter);
        let others = [("post", "red"), ("elite", "red"), ("elite", "blue")];
        let [friend, elite, enemy] = others.map(|(kind, faction)| arena.add(kind, faction, 3.0, 0.0));
        arena.step();
        assert_eq!([banner, friend, elite, enemy].map(|unit| is_rallied(&arena, unit)), expected, "{filter}");
    }
}

#[test]
fn emitters_share_one_buff_that_never_flickers() {
    // The last period is longer than the buff's own duration.
    for every in [0.5, 0.37, 1.0, 2.5] {
        let (mut arena, first) = banner(&format!("every = {every}"));
        let (second, friend) = (arena.add("banner", "red", 2.0, 0.0), arena.add("post", "red", 4.0, 0.0));
        for tick in 0..600 {
            if tick == 300 {
                arena.despawn(first).unwrap();
            }
            arena.step();
            assert!(is_rallied(&arena, friend) && is_rallied(&arena, second), "on tick {tick}, every {every} s");
            assert_eq!(arena.get(friend).buffs().len(), 1);
        }
    }
}

#[test]
fn the_buff_lapses_once_the_emitter_is_away_dead_or_silenced() {
    let leave = |arena: &mut Arena, banner| arena.teleport(&[(banner, vec2(50.0, 0.0))]).unwrap();
    let silence = |arena: &mut Arena, banner| {
        let hush = arena.rules().buff("hush").unwrap();
        arena.apply_buff(&[banner], hush).unwrap();
    };
    for stop in [leave, kill, silence] {
        let (mut arena, banner) = banner("every = 0.5");
        let friend = arena.add("post", "red", 3.0, 0.0);
        arena.run(2.0);
        assert!(is_rallied(&arena, friend));
        stop(&mut arena, banner);
        assert!(run_until(&mut arena, |arena| !is_rallied(arena, friend)) <= 91);
        assert!(arena.record(3.0, Events::buffs).iter().all(|event| event.unit.id != friend));
    }
}
