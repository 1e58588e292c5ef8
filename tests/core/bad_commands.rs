//! A refused command names its cause and leaves the battle as it was.

use crate::common::Arena;
use crate::stage::{SKIRMISH, stage};
use maniple::{
    Area, Battle, Config, Damage, Error, Order, PoolId, Rules, Selection, Spawn, Threads, UnitId, Vec2, vec2,
};

const BAD_POINTS: [(Vec2, &str); 3] =
    [(vec2(f32::NAN, 0.0), "NaN"), (vec2(0.0, f32::NEG_INFINITY), "-inf"), (vec2(2e6, 0.0), "2000000")];

/// A fight under way, with a living unit and a stale id whose slot has been reused.
fn fight() -> (Arena, UnitId, UnitId) {
    let mut arena = stage("[buffs.mark]\n[units.gambler]\nextends = 'brawler'\nweapons = [{ damage = [1, 9] }]");
    let (living, stale) = (arena.add("gambler", "red", 0.0, 0.0), arena.add("post", "red", 9.0, 0.0));
    arena.despawn(stale).unwrap();
    arena.add("gambler", "blue", 2.0, 0.0);
    arena.run(1.0);
    (arena, living, stale)
}

/// Compares with an untouched twin, also later on, in case the harm is not in the checksum yet.
#[track_caller]
fn assert_refused<T: std::fmt::Debug>(cause: &str, command: impl FnOnce(&mut Arena, UnitId) -> Result<T, Error>) {
    let ((mut arena, living, _), (mut twin, ..)) = (fight(), fight());
    let message = command(&mut arena, living).unwrap_err().to_string();
    assert!(message.contains(cause), "`{message}` does not name `{cause}`");
    assert_eq!(arena.checksum(), twin.checksum());
    assert_eq!(arena.add("post", "red", 9.0, 9.0), twin.add("post", "red", 9.0, 9.0));
    for _ in 0..40 {
        arena.step();
        twin.step();
        assert_eq!((arena.checksum(), arena.events()), (twin.checksum(), twin.events()));
    }
}

fn spawn_second(arena: &mut Arena, spoil: impl FnOnce(Spawn) -> Spawn) -> Result<Vec<UnitId>, Error> {
    let good = arena.recruit("post", "red", 5.0, 5.0);
    arena.spawn_all(&[good, spoil(good)])
}

#[test]
fn an_unusable_position_is_refused() {
    for (point, cause) in BAD_POINTS {
        assert_refused(cause, |arena, _| spawn_second(arena, |spawn| spawn.at(point)));
        assert_refused(cause, |arena, _| spawn_second(arena, |spawn| spawn.order(Order::Move(point))));
        assert_refused(cause, |arena, unit| arena.teleport(&[(unit, Vec2::ONE), (unit, point)]));
        assert_refused(cause, |arena, unit| arena.order(&[unit], Order::Move(point)));
        assert_refused(cause, |arena, unit| arena.queue_order(&[unit], Order::AttackMove(point)));
        assert_refused(cause, |arena, unit| arena.order_each(&[(unit, Order::Hold), (unit, Order::Move(point))]));
        assert_refused(cause, |arena, _| arena.space().nearest(point, 1.0, Selection::ALL));
        assert_refused(cause, |_, _| Ok(Area::circle(point, 1.0)?));
    }
    assert_refused("direction", |arena, _| spawn_second(arena, |spawn| spawn.facing(Vec2::ZERO)));
}

#[test]
fn a_stale_id_is_refused_even_beside_a_good_one() {
    let (arena, _, despawned) = fight();
    let mark = arena.rules().buff("mark").unwrap();
    for stale in [despawned, UnitId::NONE, UnitId::from_bits(u64::MAX)] {
        let cause = &format!("{stale} is stale");
        assert!(arena.unit(stale).is_none());
        assert_refused(cause, |arena, unit| arena.despawn_all(&[unit, stale]));
        assert_refused(cause, |arena, unit| arena.order(&[unit, stale], Order::Hold));
        assert_refused(cause, |arena, unit| arena.queue_order(&[unit, stale], Order::Hold));
        assert_refused(cause, |arena, unit| arena.teleport(&[(unit, Vec2::ONE), (stale, Vec2::ONE)]));
        assert_refused(cause, |arena, unit| arena.damage(&[unit, stale], Damage::new(5.0)));
        assert_refused(cause, |arena, unit| arena.damage(&[unit], Damage::new(5.0).by(stale)));
        assert_refused(cause, |arena, unit| arena.heal(&[unit, stale], 5.0, None));
        assert_refused(cause, |arena, unit| arena.apply_buff(&[unit, stale], mark));
        assert_refused(cause, |arena, unit| arena.drain(&[unit, stale], PoolId::HEALTH, 5.0));
    }
}

#[test]
fn an_unusable_amount_is_refused() {
    for (amount, cause) in [(f32::NAN, "NaN"), (-1.0, "-1"), (f32::INFINITY, "inf")] {
        assert_refused(cause, |arena, unit| arena.damage(&[unit], Damage::new(amount)));
        assert_refused(cause, |arena, unit| arena.heal(&[unit], amount, None));
        assert_refused(cause, |_, _| Ok(Area::circle(Vec2::ZERO, amount)?));
    }
}

#[test]
fn an_id_from_other_rules_is_refused() {
    let foreign = Rules::from_toml(SKIRMISH).unwrap().buff("slow").unwrap();
    assert_refused("other rules", |arena, unit| arena.apply_buff(&[unit], foreign));
}

#[test]
fn an_unusable_config_is_refused() {
    let start = |config| Battle::new(Rules::from_toml(SKIRMISH).unwrap(), config).unwrap_err();
    for rows in [0, 4, 100] {
        assert_eq!(start(Config { chunk_rows: Some(rows), ..Config::default() }), Error::ChunkRows(rows));
    }
    assert!(matches!(start(Config { threads: Threads::Count(0), ..Config::default() }), Error::Threads(_)));
}
