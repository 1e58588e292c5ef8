//! Shorthands on the arena that take names.

pub use crate::common::{Arena, assert_near};
use maniple::events::{BuffChange, Hit};
use maniple::{BuffApplication, BuffStatus, Damage, Events, Order, PoolStatus, Source, Target, Trait, UnitId};

impl Arena {
    /// Rules under a `[tuning]` table of these lines.
    pub fn tuned(tuning: &str, rules: &str) -> Self {
        Self::new(&format!("{rules}\n[tuning]\n{tuning}"))
    }

    /// An arena with one red unit at the origin.
    pub fn solo(rules: &str, kind: &str) -> (Self, UnitId) {
        let mut arena = Self::new(rules);
        let unit = arena.red(kind);
        (arena, unit)
    }

    pub fn red(&mut self, kind: &str) -> UnitId {
        self.add(kind, "red", 0.0, 0.0)
    }

    /// A blue unit that touches a red one of the default size.
    pub fn blue(&mut self, kind: &str) -> UnitId {
        self.add(kind, "blue", 1.0, 0.0)
    }

    /// A red unit at the origin that fights whatever it can reach.
    pub fn attacker(&mut self, kind: &str) -> UnitId {
        let unit = self.red(kind);
        self.order(&[unit], Order::Hunt).unwrap();
        unit
    }

    /// A unit that neither moves nor fights back.
    pub fn passive(&mut self, kind: &str, faction: &str, x: f32, y: f32) -> UnitId {
        let unit = self.add(kind, faction, x, y);
        self.set_source(&[unit], "passive", Source::default().with_trait(Trait::CanAct(false), 1000)).unwrap();
        unit
    }

    pub fn stat(&self, unit: UnitId, stat: &str) -> f32 {
        self.get(unit).stat(self.rules().stat(stat).unwrap())
    }

    /// Adds to a stat, in place of what an earlier call added to it.
    pub fn boost(&mut self, unit: UnitId, stat: &str, amount: f32) {
        let source = Source::default().plus(self.rules().stat(stat).unwrap(), amount);
        self.set_source(&[unit], stat, source).unwrap();
    }

    pub fn pool(&self, unit: UnitId, pool: &str) -> PoolStatus {
        self.get(unit).pool(self.rules().pool(pool).unwrap()).unwrap()
    }

    pub fn value(&self, unit: UnitId, pool: &str) -> f64 {
        self.pool(unit, pool).value
    }

    /// Restores a positive amount or drains a negative one, and returns the new value.
    pub fn change(&mut self, unit: UnitId, pool: &str, amount: f64) -> f64 {
        let id = self.rules().pool(pool).unwrap();
        if amount < 0.0 { self.drain(&[unit], id, -amount) } else { self.restore(&[unit], id, amount) }.unwrap();
        self.value(unit, pool)
    }

    /// Returns whether the buff took.
    pub fn give(&mut self, unit: UnitId, buff: &str) -> bool {
        let buff = self.rules().buff(buff).unwrap();
        self.apply_buff(&[unit], buff).unwrap() == 1
    }

    pub fn give_all(&mut self, unit: UnitId, buffs: &[&str]) {
        buffs.iter().for_each(|buff| assert!(self.give(unit, buff), "{buff} did not take"));
    }

    pub fn give_by(&mut self, unit: UnitId, buff: &str, applier: UnitId) {
        let buff = BuffApplication::new(self.rules().buff(buff).unwrap()).by(applier);
        assert_eq!(self.apply_buff(&[unit], buff), Ok(1));
    }

    pub fn take(&mut self, unit: UnitId, buff: &str) {
        let buff = self.rules().buff(buff).unwrap();
        self.remove_buff(&[unit], buff).unwrap();
    }

    pub fn held(&self, unit: UnitId, buff: &str) -> BuffStatus {
        self.get(unit).buff(self.rules().buff(buff).unwrap()).unwrap()
    }

    /// The name of each instance, in alphabetical order.
    pub fn buff_names(&self, unit: UnitId) -> Vec<&str> {
        self.get(unit).buffs().map(|held| self.rules().info(held.buff).unwrap().name.as_str()).collect()
    }

    pub fn buff_changes(&mut self, seconds: f64) -> Vec<BuffChange> {
        self.record(seconds, Events::buffs).iter().map(|event| event.change).collect()
    }

    pub fn wear(&mut self, unit: UnitId, item: &str) {
        let item = self.rules().item(item).unwrap();
        self.equip(&[unit], item).unwrap();
    }

    pub fn take_off(&mut self, unit: UnitId, item: &str) {
        let item = self.rules().item(item).unwrap();
        self.unequip(&[unit], item).unwrap();
    }

    pub fn turn_into(&mut self, unit: UnitId, kind: &str) {
        let kind = self.rules().unit(kind).unwrap();
        self.morph(&[unit], kind).unwrap();
    }

    pub fn research(&mut self, faction: &str, upgrade: &str, level: u32) {
        let (faction, upgrade) = (self.rules().faction(faction).unwrap(), self.rules().upgrade(upgrade).unwrap());
        self.set_upgrade(faction, upgrade, level).unwrap();
    }

    pub fn cast(&mut self, effect: &str, target: UnitId, by: Option<UnitId>) {
        let effect = self.rules().effect(effect).unwrap();
        self.run_effect(effect, &[Target::Unit(target)], by).unwrap();
    }

    /// The health that a hit removes.
    pub fn dealt(&mut self, victim: UnitId, damage: Damage) -> f64 {
        let before = self.get(victim).health();
        self.damage(&[victim], damage).unwrap();
        before - self.get(victim).health()
    }

    pub fn kill(&mut self, victim: UnitId) {
        self.damage(&[victim], Damage::new(1e9)).unwrap();
        assert!(!self.get(victim).is_alive());
    }

    /// Deals a hit, and steps to read its event.
    pub fn strike(&mut self, victim: UnitId, damage: Damage) -> Hit {
        self.damage(&[victim], damage).unwrap();
        self.next_hits()[0]
    }

    /// The hits of the next tick that has any.
    pub fn next_hits(&mut self) -> Vec<Hit> {
        let mut ticks = (0..self.ticks(60.0)).map(|_| self.record(0.0, Events::hits));
        ticks.find(|hits| !hits.is_empty()).expect("nobody was hit for a minute")
    }

    /// The health that the next swing removes from all whom it hits.
    pub fn next_swing(&mut self) -> f64 {
        self.next_hits().iter().map(|hit| f64::from(hit.applied)).sum()
    }

    pub fn swings_to_kill(&mut self, victim: UnitId) -> usize {
        let last = (1..1000).find(|_| {
            self.next_hits();
            !self.get(victim).is_alive()
        });
        last.expect("the victim outlived a thousand swings")
    }

    #[track_caller]
    pub fn assert_losses(&self, units: &[UnitId], expected: &[f64]) {
        let lost: Vec<_> = units.iter().map(|&unit| self.lost(unit)).collect();
        let near = lost.len() == expected.len() && lost.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(near, "lost {lost:?}, not {expected:?}");
    }
}
