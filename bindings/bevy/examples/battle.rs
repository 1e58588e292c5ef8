//! Draws two armies of a thousand. Space pauses, and the up and down arrows change the speed.

#![allow(clippy::disallowed_methods, reason = "drawing need not be deterministic")]

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_maniple::maniple::events::Hit;
use bevy_maniple::maniple::{self, Config, Definition, EventKinds, ProjectileColumns, Scenario};
use bevy_maniple::{Combat, ManiplePlugin, Plane, Report, Unit};

const SKIRMISH: &str = include_str!("../../../scenarios/skirmish.toml");
const FIELD: Vec2 = Vec2::new(124.0, 64.0);
const GROUND: Color = Color::srgb(0.09, 0.11, 0.09);
const CORPSE: Color = Color::srgb(0.2, 0.19, 0.17);
const SHOT: Color = Color::srgb(1.0, 0.85, 0.4);
/// By faction. Definitions are in the order of their names: blue, red.
const HUES: [f32; 2] = [212.0, 4.0];
const FLASH_SECONDS: f32 = 0.1;

/// When the flash of the last critical hit on a unit ends.
#[derive(Component, Default)]
struct Flash(f32);

#[derive(Component)]
struct Shot;

fn main() -> Result<AppExit> {
    let run = Scenario::from_toml(SKIRMISH)?.start(Config { events: EventKinds::HITS, ..default() })?;
    let window = Window { title: "Maniple".into(), ..default() };
    Ok(App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(ManiplePlugin::default())
        .insert_resource(Combat::new(run.into_battle()))
        .insert_resource(ClearColor(GROUND))
        .add_observer(dress)
        .add_systems(Startup, look_at_the_field)
        .add_systems(Update, (control_time, (flash, paint).chain(), draw_shots))
        .run())
}

fn look_at_the_field(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: FIELD.x, min_height: FIELD.y };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(projection)));
}

/// Every unit passes through here, whether it came from a scenario, a summons or a save.
fn dress(added: On<Add, Unit>, units: Query<&Unit>, combat: Res<Combat>, mut commands: Commands) {
    let Some(unit) = units.get(added.entity).ok().and_then(|unit| combat.unit(unit.id())) else { return };
    let size = Vec2::new(1.8, 1.3) * unit.radius();
    commands.entity(added.entity).insert((Sprite::from_color(Color::NONE, size), Flash::default()));
}

fn control_time(keys: Res<ButtonInput<KeyCode>>, mut time: ResMut<Time<Virtual>>) {
    if keys.just_pressed(KeyCode::Space) {
        time.toggle();
    }
    for (key, factor) in [(KeyCode::ArrowUp, 2.0), (KeyCode::ArrowDown, 0.5)] {
        if keys.just_pressed(key) {
            let speed = time.relative_speed() * factor;
            time.set_relative_speed(speed.clamp(0.125, 8.0));
        }
    }
}

fn flash(mut hits: MessageReader<Report<Hit>>, mut flashes: Query<&mut Flash>, time: Res<Time>) {
    for victim in hits.read().filter(|hit| hit.crit).filter_map(|hit| hit.entity) {
        if let Ok(mut flash) = flashes.get_mut(victim) {
            flash.0 = time.elapsed_secs() + FLASH_SECONDS;
        }
    }
}

/// The wounded darken, and the dead lie under the living. The plugin leaves z to the game.
fn paint(mut units: Query<(&Unit, &Flash, &mut Sprite, &mut Transform)>, combat: Res<Combat>, time: Res<Time>) {
    for (unit, flash, mut sprite, mut transform) in &mut units {
        let Some(unit) = combat.unit(unit.id()) else { continue };
        let (hue, health) = (HUES[unit.faction().index() % HUES.len()], unit.health() as f32 / unit.max_health());
        (sprite.color, transform.translation.z) = match unit.is_alive() {
            false => (CORPSE, 0.0),
            true if time.elapsed_secs() < flash.0 => (Color::WHITE, 1.0),
            true => (Color::hsl(hue, 0.75, 0.25 + 0.35 * health), 1.0),
        };
    }
}

/// Shots are many and brief, so they share a pool of sprites.
fn draw_shots(
    mut sprites: Query<(&mut Transform, &mut Visibility), With<Shot>>,
    mut shots: Local<ProjectileColumns>,
    combat: Res<Combat>,
    plane: Res<Plane>,
    time: Res<Time<Fixed>>,
    mut commands: Commands,
) {
    combat.projectiles_into(&mut shots);
    let lag = 1.0 - combat.blend(&time);
    let mut places = (0..shots.ids().len()).map(|row| {
        let step = maniple::vec2(shots.step_x()[row], shots.step_y()[row]);
        let position = maniple::vec2(shots.x()[row], shots.y()[row]) - step * lag;
        Transform::from_translation(plane.to_world(position, 2.0))
            .with_rotation(Quat::from_rotation_z(Vec2::new(step.x, step.y).to_angle()))
    });
    for (mut transform, mut visibility) in &mut sprites {
        match places.next() {
            Some(place) => (*transform, *visibility) = (place, Visibility::Visible),
            None => *visibility = Visibility::Hidden,
        }
    }
    places.for_each(|place| _ = commands.spawn((Shot, Sprite::from_color(SHOT, Vec2::new(0.7, 0.15)), place)));
}
