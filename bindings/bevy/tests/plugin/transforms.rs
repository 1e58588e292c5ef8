//! Transforms of the units that the engine moves.

use crate::game::{Game, assert_near, battle, spawn};
use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::{Order, Spawn, vec2};
use bevy_maniple::{CombatSystems, KeepRotation, Plane};
use bevy_math::{Quat, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};

/// Walks (0.6, 0.8) a tick.
fn walker() -> Spawn {
    spawn("red", "walker", 0.0).order(Order::Move(vec2(60.0, 80.0)))
}

#[test]
fn a_frame_lies_between_the_last_two_ticks() {
    let mut game = Game::new();
    let (entity, _) = game.recruit(walker(), Transform::from_xyz(9.0, 9.0, 7.0).with_scale(Vec3::splat(2.0)));
    for (frame, walked) in [(2.25, 1.25), (0.5, 1.75), (0.75, 2.5)] {
        game.frame(frame);
        let drawn = *game.world().get::<GlobalTransform>(entity).unwrap();
        assert_near(drawn.translation(), [0.6 * walked, 0.8 * walked, 7.0]);
        assert_near(*drawn.right(), [0.6, 0.8, 0.0]);
        assert_near(drawn.scale(), [2.0; 3]);
    }
}

#[test]
fn in_3d_the_field_is_the_ground() {
    let mut game = Game::of(battle(), Plane::Xz);
    let (entity, _) = game.recruit(walker(), Transform::from_xyz(0.0, 7.0, 0.0));
    game.frame(2.5);
    assert_near(game.transform(entity).translation, [0.9, 7.0, 1.2]);
    for [x, y] in [[0.6, 0.8], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [-0.8, -0.6]] {
        let (entity, _) = game.recruit(spawn("red", "wolf", 0.0).facing(vec2(x, y)), ());
        assert_near(*game.transform(entity).forward(), [x, 0.0, y]);
        assert_near(*game.transform(entity).up(), [0.0, 1.0, 0.0]);
    }
}

#[test]
fn a_sprite_can_stay_upright() {
    let mut game = Game::new();
    let (entity, _) = game.recruit(walker().facing(vec2(0.0, 1.0)), KeepRotation);
    game.frame(2.0);
    assert_eq!(game.transform(entity).rotation, Quat::IDENTITY);
}

#[test]
fn units_stand_still_while_the_step_is_held_back() {
    #[derive(Resource)]
    struct Waiting;

    let mut game = Game::new();
    game.0.configure_sets(FixedUpdate, CombatSystems::Step.run_if(not(resource_exists::<Waiting>)));
    let (entity, _) = game.recruit(walker(), ());
    game.frame(2.5);
    game.0.insert_resource(Waiting);
    for _ in 0..3 {
        game.frame(0.7);
        assert_near(game.transform(entity).translation, [1.2, 1.6, 0.0]);
    }
}

#[test]
fn only_units_that_move_are_marked_as_changed() {
    let mut game = Game::new();
    let entities = [walker(), spawn("red", "wolf", -9.0)].map(|spawn| game.recruit(spawn, ()).0);
    let before = entities.map(|entity| game.transform(entity).last_changed());
    game.frame(1.5);
    assert_eq!([0, 1].map(|at| game.transform(entities[at]).last_changed() != before[at]), [true, false]);
}

#[test]
fn a_teleport_or_a_blink_is_not_smeared_over_the_way() {
    let mut game = Game::new();
    let (entity, id) = game.recruit(spawn("red", "walker", 0.0), ());
    game.combat().teleport(&[(id, vec2(30.0, 0.0))]).unwrap();
    game.frame(0.5);
    assert_near(game.transform(entity).translation, [30.0, 0.0, 0.0]);
    game.cast(id, "blink", 10.0);
    game.frame(1.0);
    assert_near(game.transform(entity).translation, [10.0, 0.0, 0.0]);
}
