//! The stock units and shorthands of this suite.

use crate::common::STOCK;
pub use crate::common::{Arena, assert_near};
use maniple::events::PresenceChange;
use maniple::{Damage, Events, Order, Relation, Target, UnitId, Vec2};

const OWN_STOCK: &str = r#"
[units.turret]
aggro_range = 20
pools.health.max = 100
weapons = [{ damage = 10, range = 20 }]
"#;

/// An arena with the stock units beside those of `rules`.
pub fn stage(rules: &str) -> Arena {
    Arena::new(&format!("{rules}\n{STOCK}{OWN_STOCK}"))
}

impl Arena {
    pub fn red(&mut self, kind: &str, x: f32, y: f32) -> UnitId {
        self.add(kind, "red", x, y)
    }

    pub fn blue(&mut self, kind: &str, x: f32, y: f32) -> UnitId {
        self.add(kind, "blue", x, y)
    }

    pub fn command(&mut self, unit: UnitId, order: Order) {
        self.order(&[unit], order).unwrap();
    }

    pub fn strike(&mut self, victim: UnitId, amount: f32, attacker: UnitId) {
        self.damage(&[victim], Damage::new(amount).by(attacker)).unwrap();
    }

    pub fn kill(&mut self, victim: UnitId) {
        self.damage(&[victim], Damage::new(1e9)).unwrap();
    }

    pub fn give(&mut self, unit: UnitId, buff: &str) {
        let buff = self.rules().buff(buff).unwrap();
        assert_eq!(self.apply_buff(&[unit], buff), Ok(1));
    }

    pub fn effect(&mut self, effect: &str, target: UnitId, by: UnitId) {
        let effect = self.rules().effect(effect).unwrap();
        self.run_effect(effect, &[Target::Unit(target)], Some(by)).unwrap();
    }

    pub fn relate(&mut self, a: &str, b: &str, relation: Relation) {
        let [a, b] = [a, b].map(|name| self.rules().faction(name).unwrap());
        self.set_relation(a, b, relation).unwrap();
    }

    pub fn position(&self, unit: UnitId) -> Vec2 {
        self.get(unit).position()
    }

    /// Whom a unit fights once it has had a turn to look around.
    pub fn next_target(&mut self, unit: UnitId) -> Option<UnitId> {
        self.run(0.3);
        self.get(unit).target()
    }

    /// The length of a unit's step in each of the coming ticks.
    pub fn strides(&mut self, unit: UnitId, seconds: f64) -> Vec<f32> {
        let ticks = 0..self.ticks(seconds);
        let stride = |_| {
            let before = self.position(unit);
            self.step();
            before.distance(self.position(unit))
        };
        ticks.map(stride).collect()
    }

    /// Runs, and lists who dies.
    pub fn victims(&mut self, seconds: f64) -> Vec<UnitId> {
        self.record(seconds, Events::deaths).iter().map(|death| death.unit.id).collect()
    }

    /// Runs, and lists how units come and go.
    pub fn comings_and_goings(&mut self, seconds: f64) -> Vec<PresenceChange> {
        self.record(seconds, Events::presence).iter().map(|event| event.change).collect()
    }

    /// Steps until `done`, and returns that tick.
    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        for _ in 0..self.ticks(120.0) {
            self.step();
            if done(self) {
                return self.tick();
            }
        }
        panic!("it did not happen within two minutes");
    }

    #[track_caller]
    pub fn assert_at(&self, unit: UnitId, expected: Vec2, tolerance: f32) {
        let position = self.position(unit);
        assert!(position.distance(expected) <= tolerance, "{position} is not within {tolerance} of {expected}");
    }
}
