//! Stepping by seconds: pause, slow motion and catching up.

use crate::stage::{Arena, assert_at, assert_near, hosted, obey};
use maniple::limits::MAX_ADVANCE_TICKS;
use maniple::{Battle, Config, Damage, Error, EventKinds, Events, Order, Workload, vec2};

fn at_rate(rate: u32) -> Arena {
    Arena::new(&format!("tuning.tick_rate = {rate}"))
}

#[test]
fn time_adds_up_to_whole_ticks_and_the_rest_is_the_blend() {
    let mut arena = hosted();
    for (seconds, tick, blend) in [(0.025, 0, 0.25), (0.0, 0, 0.25), (0.05, 0, 0.75), (0.05, 1, 0.25), (0.33, 4, 0.55)]
    {
        assert_near(arena.advance(seconds).unwrap(), blend, 1e-5);
        assert_eq!(arena.tick(), tick);
    }
}

#[test]
fn the_clock_alone_counts_ticks_and_runs_none() {
    let mut arena = hosted();
    for (seconds, ticks, blend) in [(0.075, 0, 0.75), (0.0, 0, 0.75), (0.35, 4, 0.25)] {
        let due = arena.ticks_due(seconds).unwrap();
        assert_eq!((due.0, arena.tick()), (ticks, 0));
        assert_near(due.1, blend, 1e-5);
    }
    assert!(arena.ticks_due(-1.0).is_err());
    assert_near(arena.advance(0.0).unwrap(), 0.25, 1e-5);
}

#[test]
fn the_length_of_whole_ticks_runs_exactly_those() {
    for rate in [7, 25, 30, 60, 144, 240] {
        let mut arena = at_rate(rate);
        for ticks in [1; 50].into_iter().chain(2..80) {
            let before = arena.tick();
            assert_eq!(arena.advance(ticks as f32 / rate as f32), Ok(0.0), "{ticks} ticks at {rate}");
            assert_eq!(arena.tick() - before, ticks);
        }
    }
}

#[test]
fn slow_motion_loses_no_time() {
    let (mut arena, mut blend) = (at_rate(30), 0.0);
    for _ in 0..14_400 {
        blend = arena.advance(0.1 / 144.0).unwrap();
        assert!((0.0..1.0).contains(&blend));
    }
    assert_near(arena.tick() as f32 + blend, 300.0, 1e-3);
}

#[test]
fn any_frame_rate_gives_the_same_battle_and_each_event_once() {
    let start = || {
        let config = Config { events: EventKinds::all(), ..Config::default() };
        Workload::Brawl.scenario(400).unwrap().start(config).unwrap().into_battle()
    };
    let (mut framed, mut stepped, mut rng) = (start(), start(), fastrand::Rng::with_seed(1));
    while framed.tick() < 300 {
        framed.advance([0.0, 0.01, 0.05, 0.3][rng.u8(..4) as usize] * rng.f32()).unwrap();
        let (mut hits, mut deaths, mut shots) = (Vec::new(), Vec::new(), Vec::new());
        while stepped.tick() < framed.tick() {
            stepped.step();
            hits.extend_from_slice(stepped.events().hits());
            deaths.extend_from_slice(stepped.events().deaths());
            shots.extend_from_slice(stepped.events().shots());
        }
        assert_eq!(framed.checksum(), stepped.checksum());
        assert!(
            framed.events().hits() == hits && framed.events().deaths() == deaths && framed.events().shots() == shots
        );
    }
    assert!(framed.tally().deaths > 0);
}

#[test]
fn the_events_of_commands_in_a_pause_come_with_the_next_tick() {
    let mut arena = hosted();
    let post = arena.add("post", "red", 0.0, 0.0);
    arena.damage(&[post], Damage::new(5.0)).unwrap();
    arena.advance(0.0).unwrap();
    assert_eq!((arena.lost(post), arena.events()), (5.0, &Events::default()));
    arena.advance(0.1).unwrap();
    assert_eq!(arena.events().hits().len(), 1);
}

#[test]
fn a_host_moves_its_units_before_each_tick_of_a_long_frame() {
    let mut arena = hosted();
    let walker = arena.add("walker", "red", 0.0, 0.0);
    arena.order(&[walker], Order::Move(vec2(0.0, 100.0))).unwrap();
    assert_near(arena.advance_with(1.05, obey).unwrap(), 0.5, 1e-5);
    assert_at(arena.get(walker).position(), 0.0, 5.0);
}

#[test]
fn a_hosts_error_ends_the_frame_and_keeps_the_events_so_far() {
    let mut arena = hosted();
    arena.add("archer", "red", 0.0, 0.0);
    arena.add("post", "blue", 3.0, 0.0);
    let slip = |battle: &mut Battle| if battle.tick() == 3 { battle.set_positions(&[], &[]) } else { Ok(()) };
    assert_eq!(arena.advance_with(1.0, slip), Err(Error::WrongLength { given: 0, rows: 2 }));
    assert_eq!((arena.tick(), arena.events().hits().len()), (3, 1));
}

#[test]
fn bad_times_are_refused_and_keep_the_blend() {
    let mut arena = hosted();
    let longest = MAX_ADVANCE_TICKS as f32 / 10.0;
    arena.advance(0.05).unwrap();
    for seconds in [-0.01, f32::NAN, f32::INFINITY, longest.next_up()] {
        assert!(matches!(arena.advance(seconds), Err(Error::OutOfRange { what: "time", .. })), "{seconds}");
    }
    assert_near(arena.advance(longest).unwrap(), 0.5, 1e-5);
    assert_eq!(arena.tick(), MAX_ADVANCE_TICKS);
}
