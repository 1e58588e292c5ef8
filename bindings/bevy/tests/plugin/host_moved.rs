//! Units that the game moves.

use crate::game::{Game, assert_near, battle, spawn};
use bevy_app::{FixedUpdate, Last};
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::{Damage, Mover, Order, vec2};
use bevy_maniple::{CombatSystems, HostMoved, Plane, Refused};
use bevy_math::Vec3;
use bevy_transform::components::Transform;

#[test]
fn transforms_reach_the_battle_and_orders_move_nobody() {
    for plane in [Plane::Xy, Plane::Xz] {
        let mut game = Game::of(battle(), plane);
        let (entity, id) = game.recruit(spawn("red", "walker", 1.0).order(Order::Move(vec2(50.0, 0.0))), HostMoved);
        game.frame(2.0);
        assert_eq!(game.unit(id).position(), vec2(1.0, 0.0));

        let pose = match plane {
            Plane::Xy => Transform::from_xyz(3.0, 4.0, 9.0).looking_to(Vec3::NEG_Z, Vec3::NEG_X),
            Plane::Xz => Transform::from_xyz(3.0, 9.0, 4.0).looking_to(Vec3::Z, Vec3::Y),
        };
        *game.transform(entity) = pose;
        game.frame(1.5);
        assert_eq!(game.unit(id).position(), vec2(3.0, 4.0));
        assert!(game.unit(id).facing().abs_diff_eq(vec2(0.0, 1.0), 1e-5));
        assert_eq!(*game.transform(entity), pose);
    }
}

#[test]
fn a_walk_by_transform_has_the_checksum_of_the_same_calls() {
    let spawns = [spawn("red", "walker", 0.0), spawn("blue", "tower", 10.0)];
    let mut plain = battle();
    let ids = plain.spawn_all(&spawns).unwrap();
    plain.set_mover(&ids[..1], Mover::Host).unwrap();
    for tick in 1..=9 {
        plain.teleport(&[(ids[0], vec2(tick as f32, 0.0))]).unwrap();
        plain.step();
    }

    let mut game = Game::new();
    let walk = |mut walker: Single<&mut Transform, With<HostMoved>>| walker.translation.x += 1.0;
    game.0.add_systems(FixedUpdate, walk.before(CombatSystems::Step));
    game.recruit(spawns[0], HostMoved);
    game.recruit(spawns[1], ());
    [0.5, 4.0, 4.5].into_iter().for_each(|ticks| game.frame(ticks));
    assert!(plain.tally().hits > 0);
    assert_eq!(game.combat().checksum(), plain.checksum());
}

#[test]
fn the_transform_follows_blinks_and_respawns() {
    let mut game = Game::new();
    let (walker, walker_id) = game.recruit(spawn("red", "walker", 0.0), HostMoved);
    let (hero, hero_id) = game.recruit(spawn("red", "hero", -5.0), HostMoved);
    game.transform(hero).translation.x = -30.0;
    game.frame(1.0);
    game.cast(walker_id, "blink", 20.0);
    game.combat().damage(&[hero_id], Damage::new(100.0)).unwrap();
    game.frame(6.0);
    for (entity, id, x) in [(walker, walker_id, 20.0), (hero, hero_id, -5.0)] {
        assert_near(game.transform(entity).translation, [x, 0.0, 0.0]);
        assert_eq!(game.unit(id).position(), vec2(x, 0.0));
    }
}

#[test]
fn the_marker_hands_a_unit_over_and_back() {
    let mut game = Game::new();
    let (entity, id) = game.recruit(spawn("red", "walker", 0.0).order(Order::Move(vec2(50.0, 0.0))), ());
    game.frame(2.5);
    game.world().entity_mut(entity).insert(HostMoved);
    game.frame(3.0);
    assert_near(game.transform(entity).translation, [2.0, 0.0, 0.0]);
    game.world().entity_mut(entity).remove::<HostMoved>();
    game.frame(3.0);
    assert_eq!(game.unit(id).position(), vec2(5.0, 0.0));
}

#[test]
fn a_rollback_restores_the_marker_and_the_transform() {
    let mut game = Game::new();
    let (hosted, _) = game.recruit(spawn("red", "walker", 1.0), HostMoved);
    let (free, _) = game.recruit(spawn("red", "walker", 9.0), ());
    let (snapshot, checksum) = (game.combat().snapshot(), game.combat().checksum());
    game.transform(hosted).translation.x = 4.0;
    game.frame(1.0);
    game.world().entity_mut(hosted).remove::<HostMoved>();
    game.world().entity_mut(free).insert(HostMoved);
    game.frame(1.0);

    game.combat().rollback(&snapshot).unwrap();
    game.frame(0.0);
    assert_eq!([hosted, free].map(|entity| game.world().entity(entity).contains::<HostMoved>()), [true, false]);
    assert_near(game.transform(hosted).translation, [1.0, 0.0, 0.0]);
    assert_eq!(game.combat().checksum(), checksum);
}

#[test]
fn a_summons_in_a_hosted_battle_is_marked_and_stays_where_it_appeared() {
    let mut game = Game::new();
    game.combat().set_mover_of_all(Mover::Host).unwrap();
    let (_, id) = game.recruit(spawn("red", "walker", 0.0), ());
    game.cast(id, "call", 20.0);
    game.frame(3.0);
    let wolf = game.entities()[1];
    assert!(game.world().entity(wolf).contains::<HostMoved>());
    assert_eq!(game.unit(game.id(wolf)).position(), vec2(20.0, 0.0));
}

#[test]
fn a_bad_transform_is_refused_alone() {
    let mut game = Game::new();
    game.listen::<Refused>(Last);
    let [bad, good] = [0.0, 5.0].map(|x| game.recruit(spawn("red", "walker", x), HostMoved).0);
    game.transform(bad).translation.x = f32::NAN;
    game.transform(good).translation.x = 6.0;
    game.frame(1.0);
    assert_eq!([bad, good].map(|entity| game.unit(game.id(entity)).position().x), [0.0, 6.0]);
    assert!(matches!(game.heard(), [Refused { entity, .. }] if *entity == bad));
}
