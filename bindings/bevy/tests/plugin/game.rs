//! An app whose clock the test turns.

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::{self, Battle, Config, EventKinds, Rules, Spawn, Target, UnitId, vec2};
use bevy_maniple::{Combat, ManiplePlugin, Plane, Recruit, Unit};
use bevy_math::Vec3;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use std::time::Duration;

/// A walker covers 1 in a tick.
const RULES: &str = r#"
    tuning.tick_rate = 10
    factions = { red = {}, blue = {} }

    [units]
    walker = { move_speed = 10, pools.health.max = 100, abilities = ["call", "blink"] }
    wolf = { pools.health.max = 10, corpse_time = 0 }
    hero = { move_speed = 10, pools.health.max = 100, respawn.after = 0.3 }
    tower = { aggro_range = 5, pools.health.max = 100, weapons = [{ damage = 10, interval = 0.1, range = 3 }] }

    [abilities]
    call = { target = "point", range = 50, effects = [{ summon = { unit = "wolf", duration = 1 } }] }
    blink = { target = "point", range = 50, effects = [{ blink = {} }] }
"#;

pub struct Game(pub App);

#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

pub fn battle() -> Battle {
    Battle::new(Rules::from_toml(RULES).unwrap(), Config { events: EventKinds::all(), ..Config::default() }).unwrap()
}

pub fn spawn(faction: &str, kind: &str, x: f32) -> Spawn {
    let rules = Rules::from_toml(RULES).unwrap();
    Spawn::new(rules.unit(kind).unwrap(), rules.faction(faction).unwrap()).at(vec2(x, 0.0))
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}

impl Game {
    pub fn new() -> Self {
        Self::of(battle(), Plane::Xy)
    }

    pub fn of(battle: Battle, plane: Plane) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, ManiplePlugin { plane }))
            .insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX))
            .insert_resource(Combat::new(battle))
            .update();
        Self(app)
    }

    /// Runs one frame that lasts this many ticks.
    pub fn frame(&mut self, ticks: f64) {
        let tick = self.world().resource::<Time<Fixed>>().timestep();
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(tick.mul_f64(ticks))).update();
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn combat(&mut self) -> Mut<'_, Combat> {
        self.world().resource_mut()
    }

    /// Spawns a recruit, and runs a frame without a tick.
    pub fn recruit(&mut self, spawn: Spawn, more: impl Bundle) -> (Entity, UnitId) {
        let entity = self.world().spawn((Recruit(spawn), more)).id();
        self.frame(0.0);
        (entity, self.id(entity))
    }

    pub fn cast(&mut self, unit: UnitId, ability: &str, x: f32) {
        let ability = self.combat().rules().ability(ability).unwrap();
        self.combat().cast(unit, ability, Target::Point(vec2(x, 0.0))).unwrap();
    }

    pub fn id(&self, entity: Entity) -> UnitId {
        self.0.world().get::<Unit>(entity).unwrap().id()
    }

    pub fn unit(&self, id: UnitId) -> maniple::Unit<'_> {
        self.0.world().resource::<Combat>().unit(id).unwrap()
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.0.world().get_entity(entity).is_ok()
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world().get_mut(entity).unwrap()
    }

    /// The entities of the units in the order of their ids, having checked that they match one to one.
    #[track_caller]
    pub fn entities(&mut self) -> Vec<Entity> {
        let mut query = self.world().query::<(&Unit, Entity)>();
        let mut pairs: Vec<_> = query.iter(self.world()).map(|(unit, entity)| (unit.id(), entity)).collect();
        let combat = self.combat();
        let mut ids = combat.columns().ids().to_vec();
        pairs.sort();
        ids.sort();
        assert_eq!(Vec::from_iter(pairs.iter().map(|pair| pair.0)), ids);
        assert!(pairs.iter().all(|&(id, entity)| combat.entity(id) == Some(entity)));
        pairs.into_iter().map(|pair| pair.1).collect()
    }

    /// Starts to collect a kind of message, by a system in the schedule.
    pub fn listen<M: Message + Clone>(&mut self, schedule: impl bevy_ecs::schedule::ScheduleLabel) {
        let collect =
            |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(reader.read().cloned());
        self.0.insert_resource(Heard::<M>(Vec::new())).add_systems(schedule, collect);
    }

    pub fn heard<M: Message>(&self) -> &[M] {
        &self.0.world().resource::<Heard<M>>().0
    }
}
