//! What a unit casts by itself, and at whom.

use super::{Actor, Scene};
use crate::lanes::greater;
use crate::rules::def::{TargetRule, Targeting};
use crate::rules::tables::{Ability, Rotation};
use crate::rules::{Definition, StatId, Time};
use crate::space::{Area, Body, Filter, Shape, within_world};
use crate::state::{Duty, Target, TimerKey, category, flag};
use glam::Vec2;

impl Actor<'_, '_> {
    fn turn(&self) -> u32 {
        self.me.flags[self.at] >> flag::TURN_SHIFT
    }

    /// When an entry's own timers next allow it.
    fn entry_ready_at(&self, number: u32, entry: &Rotation) -> Time {
        let pause = self
            .extras()
            .and_then(|extras| extras.timer(TimerKey::Rotation(number), self.now()))
            .map(|timer| timer.until);
        let free = self.free_at(&self.tables.abilities[entry.ability.index()]).unwrap_or(Time::NEVER);
        free.max(pause.unwrap_or_default()).max(self.waiting_on(entry.ability).map_or(Time::ZERO, |timer| timer.1))
    }

    /// Its first turn on which some entry's timers allow it.
    #[inline]
    pub(super) fn next_rotation_tick(&self) -> Option<u32> {
        let ready = (0..).zip(&self.kind().rotation).map(|(number, entry)| self.entry_ready_at(number, entry)).min();
        let soonest = ready.filter(|&ready| ready < Time::NEVER)?.next_tick().max(self.facts.now + 1);
        let interval = self.tables.tuning.scan_ticks;
        Some(soonest + (self.turn() + interval - soonest % interval) % interval)
    }

    pub(super) fn rotate(&mut self, scene: Scene<'_>) {
        let rotation = &self.kind().rotation;
        if rotation.is_empty()
            || self.facts.now % self.tables.tuning.scan_ticks != self.turn()
            || self.me.duty[self.at] == Duty::Move
            || self.is_returning()
        {
            return;
        }
        let max = self.me.max_health[self.at];
        let (vigor, now) = (if max > 0.0 { self.me.health[self.at] as f32 / max } else { 1.0 }, self.now());
        for (number, entry) in (0..).zip(rotation) {
            let needs_fight = matches!(entry.rule, TargetRule::Current | TargetRule::Away);
            if needs_fight && !self.has(flag::HAS_TARGET) && !self.picks_fights_by_spell()
                || !entry.own_health.contains(&vigor)
                || self.entry_ready_at(number, entry) > now
            {
                continue;
            }
            let ability = &self.tables.abilities[entry.ability.index()];
            let target = self.check_ready(entry.ability).ok().and_then(|()| self.choose(scene, entry, ability));
            if target.is_some_and(|target| self.cast(scene, entry.ability, target).is_ok()) {
                if entry.every > Time::ZERO {
                    self.extras_mut().start(TimerKey::Rotation(number), now, entry.every);
                }
                return;
            }
        }
    }

    /// Weapons find a unit's target, but not if it has none or cannot bring them into range.
    fn picks_fights_by_spell(&self) -> bool {
        (self.sheet.weapons.is_empty() || !self.has(flag::CHASES)) && self.is_aggressive()
    }

    fn choose(&self, scene: Scene<'_>, entry: &Rotation, ability: &Ability) -> Option<Target> {
        let (here, reach) = (self.position(), self.reach_of(ability));
        let vigor = |body: &Body| scene.intel.vigor[body.row as usize];
        let weak_enough = |body: &Body| entry.target_health >= 1.0 || vigor(body) <= entry.target_health;
        let fits = |body: &Body| weak_enough(body) && self.may_aim_at(scene, ability, body);
        let id = |body: &Body| scene.bodies.id[body.row as usize];
        let index = if ability.corpses { &scene.intel.corpses } else { scene.index };
        let filter = || {
            Filter(
                self.facts.relations.sides(self.facts.relations.reached(Some(self.sheet.faction), ability.affects)),
                category::layers(ability.targets.layers),
            )
        };
        let body = match entry.rule {
            TargetRule::Caster => scene.bodies.body(self.row() as usize),
            TargetRule::Current | TargetRule::Away if !self.has(flag::HAS_TARGET) => {
                let aggro = self.sheet.radius + self.sheet.stat(StatId::AGGRO_RANGE);
                let range = if self.me.duty[self.at] == Duty::Idle { aggro } else { greater(aggro, reach) };
                let (enemies, sides) = self.facts.relations.enemies_of(self.sheet.faction);
                let hostile = |body: &Body| category::among(body.category, enemies) && fits(body);
                scene.index.nearest(here, 0.0, range, Filter(sides, filter().1), hostile, id)?.0
            }
            TargetRule::Current | TargetRule::Away => {
                let body = scene.bodies.body(self.facts.ids.row(self.me.target[self.at])?);
                Some(body).filter(|body| body.category != 0 && weak_enough(body))?
            }
            TargetRule::Nearest => index.nearest(here, 0.0, reach, filter(), fits, id)?.0,
            TargetRule::Weakest => {
                let mut weakest: Option<Body> = None;
                index.query(
                    &Area { shape: Shape::Circle { radius: reach }, origin: here, direction: Vec2::X },
                    filter(),
                    |body, _| {
                        let weaker = weakest
                            .map_or(vigor(&body) < 1.0, |held| (vigor(&body), id(&body)) < (vigor(&held), id(&held)));
                        weakest = Some(body).filter(|body| weaker && fits(body)).or(weakest);
                    },
                );
                weakest?
            }
        };
        let facing = Vec2::new(self.me.facing_x[self.at], self.me.facing_y[self.at]);
        let way = (body.position - here).normalize_or(facing).map(crate::lanes::snap);
        match (ability.targeting, entry.rule) {
            (Targeting::Caster, _) => Some(Target::Caster),
            (Targeting::Unit, _) => Some(Target::Unit(id(&body))),
            (Targeting::Point, TargetRule::Away) => Some(Target::Point(within_world(here - way * ability.range))),
            (Targeting::Point, _) => Some(Target::Point(body.position)),
            (Targeting::Direction, TargetRule::Away) => Some(Target::Direction(-way)),
            (Targeting::Direction, _) => (body.gap(here) <= reach).then_some(Target::Direction(way)),
        }
    }
}
