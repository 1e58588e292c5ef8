//! The rules that every test here starts from, and commands that take names.

use crate::common::Arena;
use maniple::events::CastChange;
use maniple::{AbilityStatus, CastRefusal, CastStart, Damage, Error, Events, PoolId, Target, UnitId, vec2};

const NAMES: &str = "tags = ['undead']\ncustom_effects = ['ping', 'pong']";

const BASICS: &str = "
    [units.post]
    pools.health.max = 1000
    pools.mana.max = 100
    [units.walker]
    extends = 'post'
    move_speed = 3
    [units.bird]
    extends = 'post'
    movement = 'fly'
    [units.ghoul]
    extends = 'post'
    tags = ['undead']
    [units.mouse]
    pools.health.max = 30

    [abilities.jab]
    range = 10
    effects = [{ damage = { amount = 1 } }]

    [buffs.stun]
    control = 'stun'
    [buffs.silence]
    control = 'silence'
    [buffs.hidden]
    traits = [{ stealth = true }]";

/// Effects for an ability or a proc whose doings do not matter.
pub const HURT: &str = "effects = [{ damage = { amount = 10 } }]";

pub fn stage(rules: &str) -> Arena {
    Arena::new(&format!("{NAMES}\n{rules}\n{BASICS}"))
}

/// A red mage at the origin with the abilities `spell` and `jab`, and a blue post 5 along x.
/// `spell` holds that ability's keys, and may go on to further tables.
pub fn duel(spell: &str) -> (Arena, UnitId, UnitId) {
    duel_with("", spell)
}

/// The same, with further keys for the mage.
pub fn duel_with(mage: &str, spell: &str) -> (Arena, UnitId, UnitId) {
    let mut arena = stage(&format!(
        "[units.mage]\nextends = 'walker'\nabilities = ['spell', 'jab']\n{mage}\n[abilities.spell]\n{spell}"
    ));
    let (mage, foe) = (arena.add("mage", "red", 0.0, 0.0), arena.add("post", "blue", 5.0, 0.0));
    (arena, mage, foe)
}

/// A red unit at the origin that has these keys and notices enemies within 30.
pub fn turret(keys: &str) -> (Arena, UnitId) {
    let mut arena = stage(&format!("[units.turret]\nextends = 'post'\naggro_range = 30\n{keys}"));
    let turret = arena.add("turret", "red", 0.0, 0.0);
    (arena, turret)
}

pub fn point(x: f32, y: f32) -> Target {
    Target::Point(vec2(x, y))
}

impl Arena {
    pub fn try_cast(&mut self, unit: UnitId, ability: &str, target: Target) -> Result<CastStart, CastRefusal> {
        let ability = self.rules().ability(ability).unwrap();
        self.cast(unit, ability, target).map_err(|error| match error {
            Error::CannotCast(_, refusal) => refusal,
            other => panic!("{other}"),
        })
    }

    /// Casts `spell`, which must start at once.
    #[track_caller]
    pub fn spell(&mut self, unit: UnitId, target: Target) {
        assert_eq!(self.try_cast(unit, "spell", target), Ok(CastStart::Started));
    }

    pub fn status(&self, unit: UnitId, ability: &str) -> AbilityStatus {
        self.get(unit).ability(self.rules().ability(ability).unwrap()).unwrap()
    }

    pub fn grant(&mut self, unit: UnitId, ability: &str, granted: bool) {
        let ability = self.rules().ability(ability).unwrap();
        self.set_ability(&[unit], ability, granted).unwrap();
    }

    pub fn give(&mut self, unit: UnitId, buff: &str) {
        let buff = self.rules().buff(buff).unwrap();
        self.apply_buff(&[unit], buff).unwrap();
    }

    pub fn has(&self, unit: UnitId, buff: &str) -> bool {
        self.get(unit).buff(self.rules().buff(buff).unwrap()).is_some()
    }

    pub fn mana(&self, unit: UnitId) -> f64 {
        self.get(unit).pool(PoolId::MANA).unwrap().value
    }

    pub fn hurt(&mut self, unit: UnitId, amount: f32) {
        self.damage(&[unit], Damage::new(amount)).unwrap();
    }

    pub fn kill(&mut self, unit: UnitId) {
        self.hurt(unit, 1e9);
    }

    pub fn put(&mut self, unit: UnitId, x: f32, y: f32) {
        self.teleport(&[(unit, vec2(x, y))]).unwrap();
    }

    /// Blue posts along the x axis.
    pub fn posts<const N: usize>(&mut self, xs: [f32; N]) -> [UnitId; N] {
        xs.map(|x| self.add("post", "blue", x, 0.0))
    }

    pub fn losses<const N: usize>(&self, units: [UnitId; N]) -> [f64; N] {
        units.map(|unit| self.lost(unit))
    }

    /// Runs, and gives the tick of each event of one kind. A command's events come with the next tick.
    pub fn timeline<Event: Copy>(&mut self, seconds: f64, kind: impl Fn(&Events) -> &[Event]) -> Vec<(u32, Event)> {
        let mut timeline = Vec::new();
        for _ in 0..self.ticks(seconds) {
            self.step();
            timeline.extend(kind(self.events()).iter().map(|&event| (self.tick(), event)));
        }
        timeline
    }

    pub fn hit_ticks(&mut self, seconds: f64) -> Vec<u32> {
        self.timeline(seconds, Events::hits).into_iter().map(|(tick, _)| tick).collect()
    }

    pub fn cast_changes(&mut self, seconds: f64) -> Vec<CastChange> {
        self.record(seconds, Events::casts).into_iter().map(|event| event.change).collect()
    }
}
