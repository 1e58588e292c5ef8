//! The rules of this suite, and a plain host.

pub use crate::common::{Arena, assert_near};
use maniple::{Battle, Error, Motion, Mover, UnitId, Vec2};

/// Ten ticks a second, bodies of radius 0.5, and no padding, so that each figure can be worked out by hand.
pub const RULES: &str = r#"
tuning.tick_rate = 10
tuning.range_padding = 0
units.post = { radius = 0.5, pools.health.max = 1000 }
units.walker = { extends = "post", move_speed = 5, abilities = ["blink", "roll", "zap"] }
units.phoenix = { extends = "walker", respawn.after = 1 }
units.archer = { extends = "walker", aggro_range = 20, weapons = [{ damage = 10, range = 4, interval = 1 }] }
units.cannon = { extends = "archer", weapons = [{ damage = 10, range = 4, interval = 1, arc = 90 }] }
units.gunship = { extends = "archer", weapons = [{ damage = 10, range = 4 }, { damage = 1, range = 4 }] }

[units.mortar]
extends = "archer"
weapons = [{ damage = 10, range = 12, interval = 5, projectile = { speed = 10, arc_height = 2 }, splash.radius = 1 }]

[abilities]
blink = { target = "point", range = 8, effects = [{ blink = {} }] }
roll = { target = "direction", range = 3, effects = [{ dodge = { distance = 3, duration = 0.5 } }] }
zap = { range = 3, effects = [{ damage.amount = 7 }] }

[effects]
reinforce.effects = [{ summon = { unit = "walker", count = 2 } }]

[buffs]
fear = { duration = 1, control = "fear" }
root = { duration = 1, control = "root" }
stun = { duration = 1, control = "stun" }
haste = { duration = 1, modifiers = [{ stat = "move_speed", multiply = 2 }] }
shove = { duration = 0.4, control = "knockback", distance = 6 }
"#;

/// An empty battle in which the host will move everyone.
pub fn hosted() -> Arena {
    let mut arena = Arena::new(RULES);
    arena.set_mover_of_all(Mover::Host).unwrap();
    arena
}

pub fn motion_of(battle: &Battle, unit: UnitId) -> Option<Motion> {
    battle.intents().find(|intent| intent.unit.id == unit).map(|intent| intent.motion)
}

/// Carries out every intent for one tick, in a straight line.
pub fn obey(battle: &mut Battle) -> Result<(), Error> {
    let (mut x, mut y) = (battle.columns().x().to_vec(), battle.columns().y().to_vec());
    let tick = 1.0 / battle.rules().tick_rate() as f32;
    for intent in battle.intents() {
        let here = Vec2::new(x[intent.row], y[intent.row]);
        let next = match intent.motion {
            Motion::Approach { position, speed, .. } => here.move_towards(position, speed * tick),
            Motion::Flee { direction, speed } => here + direction * speed * tick,
            Motion::Displace { step } => here + step,
            Motion::Jump { position } => position,
            _ => here,
        };
        (x[intent.row], y[intent.row]) = next.into();
    }
    battle.set_positions(&x, &y)
}

pub fn play(battle: &mut Battle, ticks: u32) {
    for _ in 0..ticks {
        obey(battle).unwrap();
        battle.step();
    }
}

#[track_caller]
pub fn assert_at(actual: Vec2, x: f32, y: f32) {
    assert!(actual.abs_diff_eq(Vec2::new(x, y), 1e-4), "{actual} is not [{x}, {y}]");
}
