//! Events as messages.

use crate::game::{Game, spawn};
use crate::ticks::TEN_TICKS;
use bevy_app::{FixedPreUpdate, Last, Update};
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::events::{BuffEvent, Death, Hit, Presence, PresenceChange, ShotEvent};
use bevy_maniple::maniple::{Config, EventKinds, Order, Workload, vec2};
use bevy_maniple::{Arrival, Plane, Report, StatChange};

fn timeline<Event: Copy + Send + Sync + 'static>(game: &Game) -> Vec<(u32, Event)> {
    game.heard::<Report<Event>>().iter().map(|report| (report.tick, report.event)).collect()
}

#[test]
fn no_event_is_lost_or_repeated_whatever_the_frame_rate_or_schedule() {
    let config = Config { events: EventKinds::all(), ..Config::default() };
    let start = || Workload::Brawl.scenario(400).unwrap().start(config.clone()).unwrap().into_battle();
    let (mut plain, mut game) = (start(), Game::of(start(), Plane::Xy));
    let (mut hits, mut shots, mut buffs) = (Vec::new(), Vec::new(), Vec::new());
    for tick in 1..=60 {
        plain.step();
        hits.extend(plain.events().hits().iter().map(|&event| (tick, event)));
        shots.extend(plain.events().shots().iter().map(|&event| (tick, event)));
        buffs.extend(plain.events().buffs().iter().map(|&event| (tick, event)));
    }
    assert!(!hits.is_empty() && !shots.is_empty() && !buffs.is_empty());

    game.listen::<Report<Hit>>(Update);
    game.listen::<Report<ShotEvent>>(Last);
    game.listen::<Report<BuffEvent>>(FixedPreUpdate);
    game.frame(0.1);
    TEN_TICKS.repeat(6).into_iter().for_each(|ticks| game.frame(ticks));
    assert_eq!(timeline::<Hit>(&game), hits);
    assert_eq!(timeline::<ShotEvent>(&game), shots);
    // A reader that runs before the step hears of each tick in the next.
    game.frame(1.0);
    assert_eq!(timeline::<BuffEvent>(&game), buffs);
}

#[test]
fn reports_name_the_entities_of_units_that_have_just_left() {
    let mut game = Game::new();
    game.listen::<Report<Death>>(Update);
    game.listen::<Report<Presence>>(Update);
    let (tower, _) = game.recruit(spawn("red", "tower", 0.0), ());
    let (wolf, _) = game.recruit(spawn("blue", "wolf", 2.0), ());
    game.frame(10.0);
    game.world().despawn(tower);
    game.frame(0.5);
    game.frame(0.5);

    assert!(!game.exists(wolf));
    let deaths: Vec<Option<Entity>> = game.heard::<Report<Death>>().iter().map(|death| death.entity).collect();
    assert_eq!(deaths, [Some(wolf)]);
    let presence: Vec<_> = game.heard::<Report<Presence>>().iter().map(|it| (it.change, it.entity.unwrap())).collect();
    let (came, went) = (PresenceChange::Spawned, PresenceChange::Despawned);
    assert_eq!(presence, [(came, tower), (came, wolf), (went, wolf), (went, tower)]);
}

#[test]
fn an_arrival_is_not_a_stat_change() {
    let mut game = Game::new();
    game.listen::<Report<Arrival>>(Update);
    game.listen::<Report<StatChange>>(Update);
    let (entity, _) = game.recruit(spawn("red", "walker", 0.0).order(Order::Move(vec2(3.0, 0.0))), ());
    game.frame(6.0);
    assert!(matches!(game.heard::<Report<Arrival>>(), [arrival] if arrival.entity == Some(entity)));
    assert!(game.heard::<Report<StatChange>>().is_empty());
}
