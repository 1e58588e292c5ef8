//! Rollback and loading.

use crate::game::{Game, assert_near, battle, spawn};
use bevy_maniple::Recruit;
use bevy_maniple::maniple::{Order, vec2};

#[test]
fn a_rollback_keeps_restores_and_removes_entities() {
    let mut game = Game::new();
    let (kept, _) = game.recruit(spawn("red", "walker", 0.0).order(Order::Move(vec2(0.0, 50.0))), ());
    let (lost, lost_id) = game.recruit(spawn("red", "wolf", 5.0), ());
    let snapshot = game.combat().snapshot();
    game.world().despawn(lost);
    let (undone, _) = game.recruit(spawn("red", "wolf", 9.0), ());
    game.frame(4.0);

    game.combat().rollback(&snapshot).unwrap();
    game.frame(0.0);
    let entities = game.entities();
    assert_eq!((entities[0], game.id(entities[1])), (kept, lost_id));
    assert!(!game.exists(undone));
    assert_near(game.transform(kept).translation, [0.0; 3]);
}

#[test]
fn an_id_that_is_reused_after_a_rollback_gets_another_entity() {
    let mut game = Game::new();
    let snapshot = game.combat().snapshot();
    let (undone, id) = game.recruit(spawn("red", "wolf", 9.0), ());
    game.combat().rollback(&snapshot).unwrap();
    assert_eq!(game.combat().spawn(spawn("blue", "tower", 0.0)), Ok(id));
    game.frame(1.0);
    assert!(!game.exists(undone));
    assert_eq!(game.entities().len(), 1);
}

#[test]
fn an_entity_that_is_recruited_again_survives_a_rollback() {
    let (mut game, wolf) = (Game::new(), spawn("red", "wolf", 9.0));
    let snapshot = game.combat().snapshot();
    let (entity, _) = game.recruit(wolf, ());
    game.combat().rollback(&snapshot).unwrap();
    game.world().entity_mut(entity).insert(Recruit(wolf));
    game.frame(3.0);
    assert_eq!(game.entities(), [entity]);
}

#[test]
fn a_load_replaces_every_entity_and_a_failed_one_none() {
    let mut saved = battle();
    saved.spawn_all(&[spawn("red", "tower", 7.0), spawn("blue", "walker", 8.5)]).unwrap();
    let mut game = Game::new();
    let (old, _) = game.recruit(spawn("red", "wolf", 0.0), ());

    assert!(game.combat().load(b"not a save").is_err());
    game.frame(1.0);
    assert_eq!(game.entities(), [old]);

    game.combat().load(&saved.save()).unwrap();
    game.frame(3.0);
    (0..3).for_each(|_| saved.step());
    assert!(!game.exists(old));
    let tower = game.entities()[0];
    assert_near(game.transform(tower).translation, [7.0, 0.0, 0.0]);
    assert_eq!(game.combat().checksum(), saved.checksum());
}
