//! When the battle steps, and that it ends as it would without Bevy.

use crate::game::{Game, battle, spawn};
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::{Config, Order, Scenario, Workload};
use bevy_maniple::{KeepRotation, Plane, Recruit};
use bevy_time::{Time, Virtual};

/// Frames of uneven length that come to ten ticks.
pub const TEN_TICKS: [f64; 6] = [0.25, 0.25, 3.0, 0.0, 1.5, 5.0];

#[test]
fn the_battle_steps_at_its_own_rate_and_pauses_with_the_game() {
    let mut game = Game::new();
    game.0.insert_resource(bevy_time::TimeUpdateStrategy::ManualDuration(std::time::Duration::from_secs(2))).update();
    assert_eq!(game.combat().tick(), 20);
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.frame(5.0);
    assert_eq!(game.combat().tick(), 20);
}

#[test]
fn scenarios_have_the_checksums_of_plain_rust() {
    let skirmish = Scenario::from_toml(include_str!("../../../../scenarios/skirmish.toml")).unwrap();
    for scenario in [skirmish.with_units(100).unwrap(), Workload::Brawl.scenario(400).unwrap()] {
        let start = || scenario.start(Config { seed: 7, ..Config::default() }).unwrap().into_battle();
        let (mut plain, mut game) = (start(), Game::of(start(), Plane::Xy));
        // Frames are whole nanoseconds, so they keep clear of the ends of ticks.
        game.frame(0.1);
        for _ in 0..30 {
            (0..10).for_each(|_| plain.step());
            TEN_TICKS.into_iter().for_each(|ticks| game.frame(ticks));
            assert_eq!(game.combat().checksum(), plain.checksum(), "at tick {}", plain.tick());
        }
        assert!(plain.tally().deaths > 0);
        assert_eq!(game.entities().len(), scenario.unit_count());
    }
}

#[test]
fn recruits_and_despawns_have_the_checksum_of_the_same_calls() {
    let spawns = [("red", "tower", 0.0), ("blue", "walker", 9.0), ("blue", "hero", -9.0), ("red", "tower", 2.0)];
    let spawns = spawns.map(|(faction, kind, x)| spawn(faction, kind, x).order(Order::Hunt));
    let mut plain = battle();
    let ids = plain.spawn_all(&spawns).unwrap();
    (0..5).for_each(|_| plain.step());
    plain.despawn(ids[0]).unwrap();
    plain.spawn(spawns[1]).unwrap();
    (0..20).for_each(|_| plain.step());

    let mut game = Game::new();
    let entities: Vec<Entity> = game.world().spawn_batch(spawns.map(Recruit)).collect();
    // A query would now find this one last.
    game.world().entity_mut(entities[1]).insert(KeepRotation);
    game.frame(5.0);
    game.world().despawn(entities[0]);
    game.world().spawn(Recruit(spawns[1]));
    game.frame(20.0);
    assert_eq!(game.combat().checksum(), plain.checksum());
}
