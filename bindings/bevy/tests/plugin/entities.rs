//! Units and entities come and go together.

use crate::game::{Game, assert_near, battle, spawn};
use bevy_app::Last;
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::{Error, UnitId, vec2};
use bevy_maniple::{Combat, Recruit, Refused, Unit};

#[test]
fn a_recruit_becomes_a_unit_and_keeps_its_user_data() {
    let mut game = Game::new();
    let (entity, id) = game.recruit(spawn("red", "walker", 3.0).user_data(42), ());
    assert_eq!(game.entities(), [entity]);
    assert_eq!(game.unit(id).user_data(), 42);
    assert!(game.world().get::<Recruit>(entity).is_none());
    assert_eq!(game.combat().entity(UnitId::NONE), None);
}

#[test]
fn a_bad_recruit_is_refused_alone() {
    let mut game = Game::new();
    game.listen::<Refused>(Last);
    let [first, bad, last] = [0.0, f32::NAN, 5.0].map(|x| game.world().spawn(Recruit(spawn("red", "wolf", x))).id());
    game.frame(2.0);
    assert_eq!(game.entities(), [first, last]);
    assert!(matches!(game.heard(), [Refused { entity, error: Error::Geometry(_), .. }] if *entity == bad));
    assert!(game.exists(bad));
}

#[test]
fn a_recruit_that_is_withdrawn_or_replaced_in_time_never_spawns() {
    let mut game = Game::new();
    let [gone, replaced] = [0.0, 5.0].map(|x| game.world().spawn(Recruit(spawn("red", "wolf", x))).id());
    game.world().despawn(gone);
    game.world().entity_mut(replaced).insert(Recruit(spawn("red", "wolf", 9.0)));
    game.frame(1.0);
    assert_eq!(game.entities(), [replaced]);
    assert_eq!(game.combat().columns().x(), [9.0]);
}

#[test]
fn a_second_recruit_replaces_the_unit() {
    let mut game = Game::new();
    let (entity, old) = game.recruit(spawn("red", "walker", 0.0), ());
    game.world().entity_mut(entity).insert(Recruit(spawn("blue", "wolf", 4.0)));
    game.frame(2.0);
    assert_eq!(game.entities(), [entity]);
    assert!(game.combat().unit(old).is_none());
}

#[test]
fn the_unit_goes_with_its_entity_or_its_component() {
    let mut game = Game::new();
    let [despawned, stripped, kept] = [0.0, 5.0, 9.0].map(|x| game.recruit(spawn("red", "wolf", x), ()).0);
    game.world().despawn(despawned);
    game.world().entity_mut(stripped).remove::<Unit>();
    game.frame(0.0);
    assert_eq!(game.entities(), [kept]);
    assert!(game.exists(stripped));
}

#[test]
fn direct_calls_are_followed_even_when_they_reuse_a_slot() {
    let mut game = Game::new();
    let (old_entity, old) = game.recruit(spawn("red", "wolf", 0.0), ());
    game.combat().despawn(old).unwrap();
    assert_eq!(game.combat().entity(old), None);
    let new = game.combat().spawn(spawn("red", "wolf", 4.0)).unwrap();
    assert_eq!(new.index(), old.index());
    game.frame(0.0);
    assert!(!game.exists(old_entity));
    assert_eq!(game.entities().len(), 1);
}

#[test]
fn a_summons_has_an_entity_for_as_long_as_it_lasts() {
    #[derive(Component)]
    struct SummonedBy(Entity);

    let mut game = Game::new();
    game.0.add_observer(|added: On<Add, Unit>, units: Query<&Unit>, combat: Res<Combat>, mut commands: Commands| {
        let owner = combat.unit(units.get(added.entity).unwrap().id()).unwrap().owner();
        if let Some(owner) = owner.and_then(|owner| combat.entity(owner)) {
            commands.entity(added.entity).insert(SummonedBy(owner));
        }
    });
    let (caller, id) = game.recruit(spawn("red", "walker", 0.0), ());
    game.cast(id, "call", 20.0);
    game.frame(2.0);
    let wolf = game.entities()[1];
    assert_eq!(game.world().get::<SummonedBy>(wolf).unwrap().0, caller);
    assert_near(game.transform(wolf).translation, [20.0, 0.0, 0.0]);
    game.frame(10.0);
    assert_eq!(game.entities(), [caller]);
}

#[test]
fn entities_keep_their_units_through_churn() {
    let (mut game, wolf) = (Game::new(), spawn("red", "wolf", 0.0));
    let mut places =
        (0..).map(|number: u64| wolf.at(vec2((number * 37 % 1000) as f32 * 2.0, (number / 1000) as f32 * 2.0)));
    for round in 0..12 {
        for place in places.by_ref().take(100) {
            let entity = game.world().spawn_empty().id();
            game.world().entity_mut(entity).insert(Recruit(place.user_data(entity.to_bits())));
        }
        game.frame(1.0);
        let entities = game.entities();
        assert_eq!(entities.len(), 100 + 40 * round);
        assert!(entities.iter().all(|&entity| game.unit(game.id(entity)).user_data() == entity.to_bits()));
        for three in entities[round % 5..].chunks_exact(3).take(30) {
            let id = game.id(three[0]);
            game.combat().despawn(id).unwrap();
            game.world().despawn(three[1]);
        }
    }
}

#[test]
fn a_new_battle_clears_away_the_old_one() {
    let mut game = Game::new();
    let (old, _) = game.recruit(spawn("red", "walker", 0.0), ());
    let mut next = battle();
    next.spawn(spawn("blue", "wolf", 1.0)).unwrap();
    game.0.insert_resource(Combat::new(next));
    game.frame(2.0);
    assert!(!game.exists(old));
    assert_eq!(game.entities().len(), 1);
}

#[test]
fn a_battle_can_be_put_away_and_recruits_wait_for_it() {
    let mut game = Game::new();
    let (old, _) = game.recruit(spawn("red", "walker", 0.0), ());
    let combat = game.world().remove_resource::<Combat>().unwrap();
    let waiting = game.world().spawn(Recruit(spawn("red", "wolf", 5.0))).id();
    game.frame(2.0);
    assert!(!game.exists(old));
    game.0.insert_resource(combat);
    game.frame(1.0);
    assert_eq!(game.entities()[1..], [waiting]);
}

#[test]
fn the_battle_may_be_removed_in_the_middle_of_a_step() {
    let mut game = Game::new();
    let (caller, id) = game.recruit(spawn("red", "walker", 0.0), ());
    game.0.add_observer(|_: On<Add, Unit>, mut commands: Commands| commands.remove_resource::<Combat>());
    game.cast(id, "call", 20.0);
    game.frame(3.0);
    assert!(!game.exists(caller));
}
