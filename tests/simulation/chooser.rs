//! Random arguments for commands.

use crate::rule_sets::foreign;
use fastrand::Rng;
use maniple::def::{Channel, Control, Movement};
use maniple::{
    AbilityId, Battle, BuffApplication, Damage, Definition, Immunity, Mover, Order, PoolId, PoolSwitch, Rules,
    SightMask, Source, Spawn, StatId, Target, Trait, UnitId, Vec2, vec2,
};

/// Makes up arguments, a few of which no battle should accept.
pub struct Chooser {
    pub rng: Rng,
    rules: Rules,
    /// Rules with more of everything, as a source of ids that the battle does not know.
    foreign: Rules,
    /// In id order, and ending with a stale one.
    units: Vec<UnitId>,
    /// One argument in this many is bad.
    pub bad_odds: u32,
}

impl Chooser {
    pub fn new(rng: Rng, rules: Rules) -> Self {
        Self { rng, rules, foreign: foreign(), units: vec![UnitId::NONE], bad_odds: u32::MAX }
    }

    /// Chooses among a battle's present units from now on.
    pub fn survey(&mut self, battle: &Battle) {
        let stale = self.units.iter().copied().find(|&unit| battle.unit(unit).is_none());
        self.units = battle.units().map(|unit| unit.id()).collect();
        self.units.sort_unstable();
        self.units.push(stale.unwrap_or(UnitId::NONE));
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    pub fn errs(&mut self) -> bool {
        self.one_in(self.bad_odds)
    }

    pub fn flag(&mut self) -> bool {
        self.rng.bool()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    pub fn id<Id: Definition>(&mut self) -> Id {
        if self.errs() {
            return self.foreign.all().last().unwrap();
        }
        self.pick(&self.rules.all().collect::<Vec<_>>())
    }

    pub fn number(&mut self, most: f32) -> f32 {
        if self.errs() {
            return self.pick(&[f32::NAN, f32::INFINITY, f32::MAX, -1.0, -0.0, 1e-40, 1e6, 1e12]);
        }
        self.rng.f32() * most
    }

    pub fn amount(&mut self) -> f64 {
        self.number(60.0).into()
    }

    pub fn level(&mut self) -> u32 {
        self.number(6.0) as u32
    }

    pub fn point(&mut self) -> Vec2 {
        vec2(self.number(24.0), self.number(24.0))
    }

    pub fn unit(&mut self) -> UnitId {
        if self.errs() {
            return self.pick(&[UnitId::NONE, UnitId::from_bits(u64::MAX)]);
        }
        self.units[self.rng.u32(..self.units.len() as u32) as usize]
    }

    pub fn maybe_unit(&mut self) -> Option<UnitId> {
        (self.rng.u32(..4) > 0).then(|| self.unit())
    }

    /// From none to three, perhaps with repeats.
    pub fn some<T>(&mut self, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(&[0, 1, 1, 1, 2, 3])).map(|_| make(self)).collect()
    }

    pub fn group(&mut self) -> Vec<UnitId> {
        self.some(Self::unit)
    }

    pub fn places(&mut self) -> Vec<(UnitId, Vec2)> {
        self.some(|any| (any.unit(), any.point()))
    }

    pub fn order(&mut self) -> Order {
        let (to, unit) = (self.point(), self.unit());
        let to_a_point = self.pick(&[Order::Move, Order::AttackMove, Order::AttackGround, Order::Patrol])(to);
        self.pick(&[to_a_point, to_a_point, to_a_point, Order::Attack(unit), Order::Stop, Order::Hunt, Order::Hold])
    }

    pub fn target(&mut self) -> Target {
        let (point, unit) = (self.point(), self.unit());
        self.pick(&[Target::Caster, Target::Unit(unit), Target::Point(point), Target::Direction(point - 12.0)])
    }

    pub fn spawn(&mut self) -> Spawn {
        let spawn = Spawn::new(self.id(), self.id()).at(self.point()).user_data(self.rng.u64(..));
        if self.flag() { spawn } else { spawn.facing(self.point()).level(self.level()).order(self.order()) }
    }

    pub fn damage(&mut self) -> Damage {
        let channel = self.pick(&[Channel::Melee, Channel::Ranged, Channel::Magic]);
        let damage = Damage::new(self.number(150.0)).of_type(self.id()).attack_type(self.id()).channel(channel);
        self.maybe_unit().map_or(damage, |attacker| damage.by(attacker))
    }

    pub fn buff(&mut self) -> BuffApplication {
        let buff = BuffApplication::new(self.id());
        let buff = if self.flag() { buff.lasting(self.number(3.0)) } else { buff };
        self.maybe_unit().map_or(buff, |applier| buff.by(applier))
    }

    pub fn source(&mut self) -> Source {
        let source = Source::default().plus(self.id(), self.number(4.0) - 2.0);
        let source = source.multiply(self.id::<StatId>(), self.number(2.0));
        if self.flag() {
            source
        } else {
            source.tag(self.id()).immune_to(self.immunity()).with_trait(self.a_trait(), 300)
        }
    }

    pub fn pool(&mut self) -> PoolId {
        let any = self.id();
        self.pick(&[PoolId::HEALTH, PoolId::MANA, any])
    }

    pub fn switch(&mut self) -> PoolSwitch {
        self.pick(&[PoolSwitch::Enabled, PoolSwitch::Immune, PoolSwitch::Regenerating, PoolSwitch::Degenerating])
    }

    /// Mostly of an ability that the caster has, since others are refused out of hand.
    pub fn cast(&mut self, battle: &Battle) -> (UnitId, AbilityId, Target) {
        let (caster, any) = (self.unit(), self.id());
        let own = battle.unit(caster).map_or(&[][..], |unit| unit.abilities());
        (caster, self.pick(&[own, own, &[any]].concat()), self.target())
    }

    pub fn immunity(&mut self) -> Immunity {
        let choices = [Immunity::Buff(self.id()), Immunity::Damage(self.id()), Immunity::Control(Control::Stun)];
        self.pick(&choices)
    }

    fn a_trait(&mut self) -> Trait {
        let typed = [Trait::ArmorType(self.id()), Trait::AttackType(self.id()), Trait::DamageType(self.id())];
        let switches = [Trait::CanMove, Trait::CanAttack, Trait::CanCast, Trait::Stealth, Trait::Detection];
        let choices = [self.pick(&typed), self.pick(&switches)(self.flag()), Trait::Movement(Movement::Fly)];
        self.pick(&choices)
    }

    pub fn mover(&mut self) -> Mover {
        self.pick(&[Mover::Engine, Mover::Engine, Mover::Host])
    }

    /// Each item a little changed. Now and then one is bad or missing.
    pub fn nudged(&mut self, column: &[f32]) -> Vec<f32> {
        let mut items: Vec<_> = column.iter().map(|item| item + self.rng.f32() - 0.5).collect();
        if self.errs() {
            items.pop();
            items.extend(self.flag().then_some(f32::NAN));
        }
        items
    }

    pub fn sight(&mut self) -> Option<SightMask> {
        let seen: Vec<_> = (0..30).map(|_| self.flag()).collect();
        SightMask::new(self.point() / 4.0, self.number(8.0), 6, &seen).ok().filter(|_| self.flag())
    }
}
