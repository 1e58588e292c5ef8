//! Rules that multiply work without end.

use crate::common::Arena;
use crate::stage::watching;
use maniple::{Config, EventKinds, Events, Target, Threads, UnitId};

/// With 40 bodies in reach, five levels of areas would make 10^8 of the innermost effect.
fn nested(innermost: &str) -> String {
    (0..5).fold(innermost.into(), |inner, _| {
        format!("{{ area = {{ radius = 99, affects = 'all', effects = [{inner}] }} }}")
    })
}

/// Runs two ticks, which must be alike however the work is shared.
fn overload(rules: &str, start: impl Fn(&mut Arena, &[UnitId])) -> Arena {
    let [(ours, arena), (theirs, _)] = [(1, None), (3, Some(8))].map(|(threads, chunk_rows)| {
        let rules = format!("units.post.pools.health.max = 1e9\n{rules}");
        let mut arena = Arena::with(&rules, Config { threads: Threads::Count(threads), chunk_rows, ..watching() });
        arena.subscribe(EventKinds::all() - EventKinds::CUSTOM_EFFECTS);
        let posts: Vec<_> =
            (0..40u8).map(|x| arena.add("post", ["red", "blue"][usize::from(x % 2)], x.into(), 0.0)).collect();
        start(&mut arena, &posts);
        let step = |_| -> (u64, maniple::Tally, Events) {
            arena.step();
            (arena.checksum(), arena.tally(), arena.events().clone())
        };
        ([(); 2].map(step), arena)
    });
    assert!(ours == theirs, "{:?} against {:?}", ours.map(|it| (it.0, it.1)), theirs.map(|it| (it.0, it.1)));
    assert_eq!(arena.tally().overloads, 1);
    arena
}

fn armed_with(effect: &str) -> String {
    format!("units.post.aggro_range = 9\nunits.post.weapons = [{{ damage = 1, range = 5, on_hit = [{effect}] }}]")
}

#[test]
fn a_tick_of_nested_areas_is_cut_short_after_the_hits_that_had_landed() {
    let arena = overload(&armed_with(&nested("{ damage.amount = 1 }")), |_, _| ());
    assert_eq!((arena.tally().hits, arena.tally().damage()), (40, 40.0));
}

#[test]
fn summons_of_a_tick_that_is_cut_short_are_taken_back() {
    let arena = overload(&armed_with(&nested("{ summon = { unit = 'post', count = 1000 } }")), |_, _| ());
    assert_eq!(arena.unit_count(), 40);
}

#[test]
fn pulses_that_run_away_leave_no_shots_or_zones() {
    let zone = "{ zone = { duration = 9, every = 9, area = { radius = 1, effects = [{ damage.amount = 1 }] } } }";
    let volley = "{ volley = { count = 9, projectile.speed = 1, effects = [{ damage.amount = 1 }] } }";
    let effects = format!("{zone}, {volley}, {}", nested("{ heal.amount = 1 }"));
    let arena = overload(
        &format!("buffs.plague = {{ duration = 0.03, pulse = {{ every = 0.03, effects = [{effects}] }} }}"),
        |arena, posts| {
            let plague = arena.rules().buff("plague").unwrap();
            arena.apply_buff(posts, maniple::BuffApplication::new(plague).by(posts[0])).unwrap();
        },
    );
    assert_eq!((arena.projectiles().count(), arena.zones().len()), (0, 0));
}

#[test]
fn a_command_is_cut_short_too() {
    let arena = overload(&format!("effects.doom.effects = [{}]", nested("{ damage.amount = 1 }")), |arena, posts| {
        let doom = arena.rules().effect("doom").unwrap();
        arena.run_effect(doom, &[Target::Unit(posts[0])], None).unwrap();
    });
    assert_eq!(arena.tally().hits, 0);
}
