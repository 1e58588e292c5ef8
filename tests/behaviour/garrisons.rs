//! Taking a unit off the field and putting it back.

use crate::stage::{assert_near, stage};
use maniple::events::PresenceChange::{Deployed, Withdrawn};
use maniple::{Error, Order, PoolId, Selection, Target, Vec2, vec2};

const RULES: &str = r#"
[units]
troll.pools.health = { max = 100, start = 50, regen = 5 }
drummer = { extends = "post", auras = [{ buff = "cheer", radius = 10 }] }
archer = { extends = "turret", weapons = [{ damage = 10, range = 20, projectile = { speed = 10, homing = true } }] }
mage = { extends = "post", abilities = ["bolt"] }

[abilities]
bolt = { range = 20, cast_time = 1, effects = [{ damage.amount = 10 }] }

[buffs]
cheer.duration = 1

[effects]
blast.effects = [{ area = { radius = 5, effects = [{ damage.amount = 10 }] } }]
"#;

#[test]
fn a_withdrawn_unit_neither_fights_nor_is_fought_until_it_is_deployed() {
    let mut arena = stage(RULES);
    let pair = [arena.red("turret", 0.0, 0.0), arena.blue("turret", 5.0, 0.0)];
    arena.run(0.5);
    arena.withdraw(&pair[..1]).unwrap();
    arena.run(3.0);
    assert_eq!(pair.map(|unit| (arena.lost(unit), arena.get(unit).target())), [(10.0, None); 2]);
    assert_eq!(pair.map(|unit| arena.get(unit).is_on_field()), [false, true]);

    arena.deploy(&[(pair[0], vec2(5.0, 8.0))]).unwrap();
    arena.run(0.5);
    assert_eq!(pair.map(|unit| arena.lost(unit)), [20.0; 2]);
    arena.assert_at(pair[0], vec2(5.0, 8.0), 0.0);
}

#[test]
fn no_area_aura_query_or_body_meets_a_withdrawn_unit() {
    let mut arena = stage(RULES);
    let (passenger, walker) = (arena.red("post", 0.0, 0.0), arena.blue("walker", -3.0, 0.0));
    arena.withdraw(&[passenger]).unwrap();
    arena.red("drummer", 0.0, 5.0);
    arena.effect("blast", walker, walker);
    arena.command(walker, Order::Move(vec2(3.0, 0.0)));
    arena.run(1.0);
    arena.assert_at(walker, Vec2::ZERO, 1e-4);
    assert_eq!((arena.lost(passenger), arena.get(passenger).buffs().len()), (0.0, 0));
    let except_walker = Selection::ALL.except(walker);
    assert_eq!(arena.space().nearest(Vec2::ZERO, 2.0, except_walker), Ok(None));
}

#[test]
fn a_shot_in_the_air_misses_a_target_that_is_withdrawn() {
    let mut arena = stage(RULES);
    arena.red("archer", 0.0, 0.0);
    let post = arena.blue("post", 10.0, 0.0);
    arena.run(0.3);
    assert_eq!(arena.projectiles().count(), 1);
    arena.withdraw(&[post]).unwrap();
    arena.run(2.0);
    assert_eq!((arena.lost(post), arena.projectiles().count()), (0.0, 0));
}

#[test]
fn a_cast_comes_to_nothing_if_its_caster_or_its_target_is_withdrawn() {
    for leaver in 0..2 {
        let mut arena = stage(RULES);
        let (pair, bolt) = ([arena.red("mage", 0.0, 0.0), arena.blue("post", 5.0, 0.0)], arena.rules().ability("bolt"));
        let bolt = bolt.unwrap();
        arena.cast(pair[0], bolt, Target::Unit(pair[1])).unwrap();
        arena.withdraw(&[pair[leaver]]).unwrap();
        arena.run(2.0);
        assert_eq!(arena.lost(pair[1]), 0.0);
        assert!(matches!(arena.cast(pair[0], bolt, Target::Unit(pair[1])), Err(Error::CannotCast(..))));
    }
}

#[test]
fn an_aura_stops_while_its_owner_is_away() {
    let mut arena = stage(RULES);
    let (drummer, post) = (arena.red("drummer", 0.0, 0.0), arena.red("post", 3.0, 0.0));
    arena.run(1.0);
    arena.withdraw(&[drummer]).unwrap();
    arena.run(2.0);
    assert_eq!(arena.get(post).buffs().len(), 0);
    arena.deploy(&[(drummer, Vec2::ZERO)]).unwrap();
    arena.run(0.6);
    assert_eq!(arena.get(post).buffs().len(), 1);
}

#[test]
fn pools_and_buffs_run_on_off_the_field_and_the_host_can_kill_there() {
    let mut arena = stage(RULES);
    let troll = arena.red("troll", 0.0, 0.0);
    arena.withdraw(&[troll]).unwrap();
    arena.give(troll, "cheer");
    arena.run(2.0);
    assert_near(arena.get(troll).pool(PoolId::HEALTH).unwrap().value, 60.0, 1e-3);
    assert_eq!(arena.get(troll).buffs().len(), 0);
    arena.kill(troll);
    assert_eq!(arena.victims(1.0), [troll]);
}

#[test]
fn an_order_waits_until_its_unit_is_deployed() {
    let mut arena = stage(RULES);
    let walker = arena.red("walker", 0.0, 0.0);
    arena.command(walker, Order::Move(vec2(9.0, 0.0)));
    arena.withdraw(&[walker]).unwrap();
    arena.run(1.0);
    arena.assert_at(walker, Vec2::ZERO, 0.0);
    arena.deploy(&[(walker, vec2(9.0, 6.0))]).unwrap();
    arena.run(1.0);
    arena.assert_at(walker, vec2(9.0, 3.0), 1e-3);
}

#[test]
fn leaving_and_returning_are_each_reported_once() {
    let mut arena = stage(RULES);
    let post = arena.red("post", 0.0, 0.0);
    arena.step();
    arena.withdraw(&[post, post]).unwrap();
    arena.deploy(&[(post, Vec2::X), (post, Vec2::X)]).unwrap();
    assert_eq!(arena.comings_and_goings(1.0), [Withdrawn, Deployed]);
}
