//! Who moves a unit, and writing positions and facings.

use crate::stage::{Arena, RULES, assert_at, hosted, obey, play};
use maniple::limits::MAX_COORDINATE;
use maniple::{
    Area, AreaError, Battle, Config, Error, Mover, Order, Playback, Selection, Target, UnitId, Vec2, Workload, vec2,
};

/// Two vectors and a tail.
const ROWS: usize = 19;

/// A row of walkers, of which the host moves the even ones.
fn alternating() -> (Arena, Vec<UnitId>) {
    let mut arena = Arena::new(RULES);
    let ids: Vec<_> = (0..ROWS).map(|nth| arena.add("walker", "red", 2.0 * nth as f32, 0.0)).collect();
    arena.set_mover(&ids.iter().copied().step_by(2).collect::<Vec<_>>(), Mover::Host).unwrap();
    (arena, ids)
}

#[test]
fn the_engine_walks_and_turns_only_its_own_units() {
    let (mut arena, ids) = alternating();
    let facing = arena.get(ids[0]).facing();
    let orders: Vec<_> = ids.iter().map(|&id| (id, Order::Move(arena.get(id).position().with_y(-50.0)))).collect();
    arena.order_each(&orders).unwrap();
    arena.run(1.0);
    for (nth, unit) in ids.iter().map(|&id| arena.get(id)).enumerate() {
        let (mover, y, facing) =
            if nth % 2 == 0 { (Mover::Host, 0.0, facing) } else { (Mover::Engine, -5.0, Vec2::NEG_Y) };
        assert_eq!(unit.mover(), mover);
        assert_at(unit.position(), 2.0 * nth as f32, y);
        assert_at(unit.facing(), facing.x, facing.y);
    }
}

#[test]
fn a_unit_that_is_handed_back_walks_on_from_where_the_host_left_it() {
    let mut arena = hosted();
    let walker = arena.add("walker", "red", 0.0, 0.0);
    arena.order(&[walker], Order::Move(vec2(20.0, 3.0))).unwrap();
    arena.set_positions(&[10.0], &[3.0]).unwrap();
    arena.set_mover(&[walker], Mover::Engine).unwrap();
    arena.run(1.0);
    assert_at(arena.get(walker).position(), 15.0, 3.0);
    assert_eq!(arena.intents().count(), 0);
}

#[test]
fn the_mover_of_all_holds_for_later_spawns_and_summons() {
    let (mut arena, ids) = alternating();
    for mover in [Mover::Host, Mover::Engine] {
        let (before, reinforce) = (arena.unit_count(), arena.rules().find("reinforce").unwrap());
        arena.set_mover_of_all(mover).unwrap();
        arena.add("walker", "red", 0.0, 9.0);
        arena.run_effect(reinforce, &[Target::Caster], Some(ids[0])).unwrap();
        arena.step();
        assert_eq!(arena.unit_count(), before + 3);
        assert!(arena.units().all(|unit| unit.mover() == mover));
    }
}

#[test]
fn a_hosted_body_pushes_the_engines_and_is_never_pushed() {
    let mut arena = hosted();
    let places = [0.0, 0.6, 10.0, 10.6];
    let ids = places.map(|x| arena.add("walker", "red", x, 0.0));
    arena.set_mover(&ids[3..], Mover::Engine).unwrap();
    arena.step();
    // A quarter of an overlap of 0.4.
    for (id, x) in ids.into_iter().zip([0.0, 0.6, 10.0, 10.7]) {
        assert!(arena.get(id).position().abs_diff_eq(vec2(x, 0.0), 1e-3), "{:?}", arena.get(id).position());
    }
}

#[test]
fn bulk_writes_reach_the_hosted_rows_and_do_not_read_the_rest() {
    let (mut arena, ids) = alternating();
    let facing = arena.get(ids[1]).facing();
    let items = |value: fn(f32) -> f32| -> Vec<f32> {
        (0..ROWS).map(|row| if row % 2 == 0 { value(row as f32) } else { f32::NAN }).collect()
    };
    arena.set_positions(&items(|row| -row), &items(|row| 100.0 + row)).unwrap();
    arena.set_facings(&items(|row| -3.0 * (row + 1.0)), &items(|row| 4.0 * (row + 1.0))).unwrap();
    for (row, unit) in arena.units().enumerate() {
        let (position, facing) = match row % 2 {
            0 => (vec2(-(row as f32), 100.0 + row as f32), vec2(-0.6, 0.8)),
            _ => (vec2(2.0 * row as f32, 0.0), facing),
        };
        assert_eq!(unit.position(), position);
        assert_at(unit.facing(), facing.x, facing.y);
    }
}

#[test]
fn queries_and_weapons_find_a_unit_where_the_host_put_it() {
    let mut arena = hosted();
    let (_, post) = (arena.add("archer", "red", 0.0, 0.0), arena.add("post", "blue", 500.0, 0.0));
    let (near, mut found) = (Area::circle(vec2(3.0, 0.0), 1.0).unwrap(), Vec::new());
    arena.space().within(&near, Selection::ALL, &mut found).unwrap();
    assert_eq!(found, []);

    arena.set_positions(&[0.0, 3.0], &[0.0, 0.0]).unwrap();
    arena.space().within(&near, Selection::ALL, &mut found).unwrap();
    assert_eq!(found, [post]);
    arena.step();
    assert_eq!(arena.lost(post), 10.0);
}

#[test]
fn a_weapon_with_an_arc_waits_for_the_host_to_turn_its_unit() {
    let mut arena = hosted();
    let (cannon, post) = (arena.add("cannon", "red", 0.0, 0.0), arena.add("post", "blue", 0.0, 3.0));
    arena.face(&[(cannon, vec2(0.0, -7.0))]).unwrap();
    arena.run(2.0);
    assert_eq!((arena.get(cannon).facing(), arena.lost(post)), (Vec2::NEG_Y, 0.0));
    arena.set_facings(&[0.5, 1.0], &[1.0, 0.0]).unwrap();
    arena.step();
    assert_eq!(arena.lost(post), 10.0);
}

#[track_caller]
fn refusal(battle: &mut Battle, call: impl FnOnce(&mut Battle) -> Result<(), Error>) -> Error {
    let before = battle.checksum();
    let error = call(battle).unwrap_err();
    assert_eq!(battle.checksum(), before, "{error} changed the battle");
    error
}

#[test]
fn slices_of_the_wrong_length_are_refused() {
    let (mut arena, _) = alternating();
    for given in [0, ROWS - 1, ROWS + 1] {
        let (right, wrong) = (vec![1.0; ROWS], vec![1.0; given]);
        for write in [Battle::set_positions, Battle::set_facings] {
            for (x, y) in [(&right, &wrong), (&wrong, &right)] {
                assert_eq!(refusal(&mut arena, |it| write(it, x, y)), Error::WrongLength { given, rows: ROWS });
            }
        }
    }
    assert_eq!(hosted().set_positions(&[], &[]), Ok(()));
}

#[test]
fn one_bad_item_refuses_the_whole_write() {
    let (mut arena, _) = alternating();
    for row in [0, 8, ROWS - 1] {
        let with = |value| (0..ROWS).map(|at| if at == row { value } else { 1.0 }).collect::<Vec<f32>>();
        for bad in [f32::NAN, f32::NEG_INFINITY, MAX_COORDINATE.next_up()] {
            for (x, y) in [(with(bad), with(0.0)), (with(0.0), with(bad))] {
                let error = refusal(&mut arena, |battle| battle.set_positions(&x, &y));
                assert!(matches!(error, Error::Geometry(AreaError::Position(_))), "{error}");
            }
        }
        for bad in [f32::NAN, f32::INFINITY, 0.0, 1e-40] {
            let error = refusal(&mut arena, |battle| battle.set_facings(&with(bad), &with(0.0)));
            assert!(matches!(error, Error::Geometry(AreaError::Direction(_))), "{error}");
        }
    }
    assert_eq!(arena.set_positions(&[MAX_COORDINATE; ROWS], &[-MAX_COORDINATE; ROWS]), Ok(()));
}

#[test]
fn stale_ids_and_empty_directions_are_refused() {
    let (mut arena, ids) = alternating();
    let (live, stale) = (ids[1], ids[2]);
    arena.despawn(stale).unwrap();
    assert_eq!(refusal(&mut arena, |battle| battle.set_mover(&[live, stale], Mover::Host)), Error::StaleUnit(stale));
    assert_eq!(refusal(&mut arena, |it| it.face(&[(live, Vec2::NEG_X), (stale, Vec2::X)])), Error::StaleUnit(stale));
    assert_eq!(refusal(&mut arena, |it| it.face(&[(live, Vec2::ZERO)])), AreaError::Direction(Vec2::ZERO).into());
}

fn hosted_brawl() -> Battle {
    let mut battle = Workload::Hosted.scenario(500).unwrap().start(Config::default()).unwrap().into_battle();
    play(&mut battle, 100);
    battle
}

#[test]
fn a_save_and_a_rollback_keep_who_is_hosted_and_what_they_want() {
    let mut unbroken = hosted_brawl();
    let [mut loaded, mut rolled] = [(); 2].map(|()| Battle::new(unbroken.rules().clone(), Config::default()).unwrap());
    loaded.load(&unbroken.save()).unwrap();
    rolled.rollback(&unbroken.snapshot()).unwrap();
    for _ in 0..100 {
        for copy in [&mut loaded, &mut rolled] {
            assert_eq!(copy.checksum(), unbroken.checksum());
            assert!(copy.intents().eq(unbroken.intents()), "at tick {}", copy.tick());
            play(copy, 1);
        }
        play(&mut unbroken, 1);
    }
    assert!(unbroken.tally().deaths > 0);
}

#[test]
fn a_replay_plays_without_the_host() {
    let mut battle = hosted_brawl();
    battle.start_recording(1000).unwrap();
    battle.advance_with(2.0, obey).unwrap();
    let mut playback = Playback::new(battle.stop_recording().unwrap(), Config::default()).unwrap();
    while playback.step().unwrap() {}
    assert_eq!((playback.battle().tick(), playback.battle().checksum()), (160, battle.checksum()));
}
