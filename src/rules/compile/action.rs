//! Compiles the effects that move, make or influence units.

use super::check::{COORDINATE, DISTANCE, FACTOR, PERIOD, SECONDS, between};
use super::vocabulary::plain;
use super::{Compiler, add};
use crate::limits::{MAX_COUNT, MAX_DEFINITIONS};
use crate::rules::def::{
    Affects, BounceDef, BuffDef, ChainDef, Control, DashDef, Falloff, RefreshDef, SummonDef, TraitsDef, VolleyDef,
    ZoneDef,
};
use crate::rules::tables::{Bounce, Chain, Effect, Grant, Summon, Volley, Zone};
use crate::rules::{At, BuffId, Time, VolleyId, ZoneId};

impl Compiler<'_> {
    fn count(&mut self, at: At<'_>, count: Option<f64>) -> u32 {
        self.check.whole(at.key("count"), count.unwrap_or(1.0), between(1.0, MAX_COUNT.into()))
    }

    /// A `duration`, and the period `every` within it.
    pub(super) fn lasting(&mut self, at: At<'_>, duration: Option<f64>, every: Option<f64>) -> (Time, Time) {
        let seconds = self.check.required(at.key("duration"), duration).unwrap_or(1.0);
        let (duration, every) =
            (self.time(at.key("duration"), seconds, PERIOD), self.time(at.key("every"), every.unwrap_or(1.0), PERIOD));
        if every > duration {
            self.check.refuse(at.key("every"), "the period is longer than the duration, so nothing would happen");
        }
        (duration, every)
    }

    pub(super) fn zone(&mut self, at: At<'_>, def: &ZoneDef) -> Effect {
        let (duration, every) = self.lasting(at, def.duration, def.every);
        let area = def.area.clone().falloff(def.area.falloff.clone().unwrap_or(Falloff::None));
        let area = self.area_effect(at.key("area"), &area);
        self.name_by_path::<ZoneId>(at, def, plain);
        Effect::Zone(add(&mut self.tables.zones, Zone { duration, every, area }))
    }

    pub(super) fn volley(&mut self, at: At<'_>, def: &VolleyDef) -> Effect {
        let aimed_off = def.spread.is_some() || def.scatter.is_some();
        self.needs(
            at.key(if def.spread.is_some() { "spread" } else { "scatter" }),
            aimed_off,
            !def.projectile.homing,
            "a projectile that does not home",
        );
        let volley = Volley {
            projectile: self.projectile(at.key("projectile"), &def.projectile),
            count: self.count(at, def.count),
            spread: self.check.number(at.key("spread"), def.spread.unwrap_or(0.0), between(0.0, 360.0)).to_radians()
                as f32,
            scatter: self.check.real(at.key("scatter"), def.scatter.unwrap_or(0.0), DISTANCE),
            effects: self.effects(at.key("effects"), &def.effects),
        };
        self.name_by_path::<VolleyId>(at, def, plain);
        Effect::Volley(add(&mut self.tables.volleys, volley))
    }

    pub(super) fn bounce(&mut self, at: At<'_>, def: &BounceDef) -> Bounce {
        self.check.required(at.key("count"), def.count);
        let radius = self.check.required(at.key("radius"), def.radius).unwrap_or_default();
        Bounce {
            count: self.count(at, def.count),
            radius: self.check.real(at.key("radius"), radius, DISTANCE),
            multiplier: self.check.ratio(at.key("multiplier"), def.multiplier, 1.0, FACTOR),
        }
    }

    pub(super) fn chain(&mut self, at: At<'_>, def: &ChainDef) -> Effect {
        let chain = Chain {
            bounce: self.bounce(at.key("bounce"), &def.bounce),
            affects: def.affects.unwrap_or(Affects::Enemies),
            targets: self.filter(at.key("targets"), &def.targets),
            effects: self.effects(at.key("effects"), &def.effects),
        };
        Effect::Chain(add(&mut self.tables.chains, chain))
    }

    pub(super) fn summon(&mut self, at: At<'_>, def: &SummonDef) -> Effect {
        let summon = Summon {
            kind: self.required_id(at.key("unit"), &def.unit).unwrap_or_default(),
            count: self.count(at, def.count),
            ticks: def.duration.map(|seconds| self.time(at.key("duration"), seconds, PERIOD).next_tick()),
        };
        Effect::Summon(add(&mut self.tables.summons, summon))
    }

    pub(super) fn refresh(&mut self, at: At<'_>, def: &RefreshDef) -> Grant {
        Grant::Refresh {
            abilities: self.ids(at.key("abilities"), &def.abilities),
            class: def.cooldown_class,
            by: def.seconds.map_or(Time::NEVER, |seconds| self.time(at.key("seconds"), seconds, SECONDS)),
        }
    }

    /// A knockback, or with `dodge` a roll.
    pub(super) fn dash(&mut self, at: At<'_>, def: &DashDef, dodge: bool) -> Grant {
        let distance = self.check.required(at.key("distance"), def.distance).unwrap_or_default();
        let (distance, seconds) =
            (self.check.number(at.key("distance"), distance, COORDINATE), def.duration.unwrap_or(0.3));
        let buff =
            BuffDef::default().control(Control::Knockback).distance(distance).duration(seconds).dispellable(false);
        let roll = || buff.clone().harmful(false).traits([TraitsDef::default().invulnerable(true)]);
        self.implied_buff(at, &if dodge { roll() } else { buff.clone() }, dodge)
    }

    /// Makes a buff for an effect that is short for one, named for where it stands in the rules.
    pub(super) fn implied_buff(&mut self, at: At<'_>, def: &BuffDef, dodge: bool) -> Grant {
        let mut buff = self.buff(at, def);
        if dodge {
            (buff.control, buff.dodge) = (None, true);
        }
        let duration = buff.duration;
        let place =
            self.name_by_path::<BuffId>(at, def, |name| def.clone().display_name(at.last_key()).info(name, None));
        self.check.at_most(at, place + 1, MAX_DEFINITIONS);
        self.implied_buffs.push(buff);
        Grant::Buff { buff: self.tables.nth(place), duration, from_aura: false }
    }
}
