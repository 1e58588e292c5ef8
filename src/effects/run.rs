//! Turns effects and weapon strikes into mail for the units that they reach.

use super::Scene;
use crate::lanes::{lesser, snap};
use crate::limits::MAX_VALUE;
use crate::rules::def::{Affects, Anchor};
use crate::rules::tables::{AreaEffect, Effect, Effects, UnitFilter};
use crate::space::{Area, Body, Filter, Index, Shape};
use crate::state::{Cause, DamageSource, Dice, Hit, NO_ROW, Outbox, category};
use glam::Vec2;

/// Where an area effect looks, and for whom.
struct Reach<'a> {
    index: &'a Index,
    area: Area,
    filter: Filter,
    factions: u64,
    spared: u32,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn run(&self, effects: Effects, cause: &Cause, out: &mut Outbox) {
        let mut origin = cause.origin;
        for (place, &effect) in (0..).zip(self.tables.effects(effects)) {
            let own = Cause { dice: cause.dice.branch(place), origin, ..*cause };
            self.run_one(effect, &own, out);
            if let Effect::Move(grant) = effect {
                origin = self.origin_after(grant, &own);
            }
        }
    }

    #[inline(always)]
    fn run_one(&self, effect: Effect, cause: &Cause, out: &mut Outbox) {
        match (effect, cause.target) {
            (Effect::Grant(grant), Some(target)) => out.deliver(cause.delivery(target, grant)),
            (Effect::Damage(damage), Some(victim)) if out.spend(0) => {
                out.mail.hits.post(Hit { victim, ..self.hit(damage, cause, cause.dice) })
            }
            (Effect::Grant(_) | Effect::Damage(_), _) => {}
            (Effect::Area(area), _) => self.run_area(area, cause, out),
            (Effect::OnSelf(effects), _) => self.run_on_dealer(effects, cause, out),
            _ => self.act(effect, cause, out),
        }
    }

    #[inline(never)]
    fn run_on_dealer(&self, effects: Effects, cause: &Cause, out: &mut Outbox) {
        if let Some(row) = self.facts.ids.row(cause.dealer.id) {
            let here = self.bodies.position(row);
            self.run(effects, &Cause { origin: cause.aim, aim: here, target: Some(row as u32), ..*cause }, out);
        }
    }

    #[inline(never)]
    pub fn run_area(&self, area: u32, cause: &Cause, out: &mut Outbox) {
        let area = &self.tables.areas[area as usize];
        let targets = area.targets.as_ref().unwrap_or(&UnitFilter::ANY);
        // What an area grants must not skip the mail, where an overload could not take it back.
        let victim = out.victim.take();
        // One effect at a time, so that what is the same for every body is worked out once.
        for (place, &effect) in (0..).zip(self.tables.effects(area.effects)) {
            if !out.spend(1) {
                break;
            }
            let cause = Cause { dice: cause.dice.branch(place), ..*cause };
            let at = |body: &Body, origin, scale| Cause {
                scale,
                origin,
                aim: body.position,
                target: Some(body.row),
                ..cause
            };
            match effect {
                Effect::Grant(grant) if area.is_even() => {
                    let Reach { index, area: region, filter, spared, .. } = self.reach(area, targets, &cause);
                    let message = Cause { origin: region.origin, ..cause }.delivery(NO_ROW, grant);
                    let mut send_to = out.mail.broadcasts.post(message);
                    if category::sides_are_exact(self.tables.factions.len())
                        && spared == NO_ROW
                        && !targets.reads_tags()
                    {
                        index.query_rows(&region, filter, send_to);
                    } else {
                        self.each_in(area, targets, &cause, |body, _, _| send_to(&[body.row]));
                    }
                }
                Effect::Grant(_) | Effect::Damage(_) => self.each_in(area, targets, &cause, |body, origin, scale| {
                    self.run_one(effect, &at(body, origin, scale), out)
                }),
                // What spreads from each body needs dice of its own, or two that reach one unit would be told apart by nothing.
                _ => self.each_in(area, targets, &cause, |body, origin, scale| {
                    let dice = cause.dice.against(self.bodies.id[body.row as usize]);
                    self.run_one(effect, &Cause { dice, ..at(body, origin, scale) }, out)
                }),
            }
        }
        out.victim = victim;
    }

    #[inline(always)]
    pub fn passes(&self, filter: &UnitFilter, body: &Body) -> bool {
        !filter.reads_tags() || {
            let stat_block = self.stat_block(body.row);
            filter.passes(stat_block.movement.layer(), stat_block.tags)
        }
    }

    /// The row that an effect leaves out because it is the causer's own.
    #[inline(always)]
    pub(crate) fn spared(&self, cause: &Cause, affects: Affects) -> u32 {
        let spares = matches!(affects, Affects::Others | Affects::OtherAllies);
        spares.then(|| self.facts.ids.row(cause.dealer.id)).flatten().map_or(NO_ROW, |row| row as u32)
    }

    /// Where an area starts, and which way it points.
    #[inline(always)]
    fn center_of(&self, effect: &AreaEffect, cause: &Cause) -> (Vec2, Vec2) {
        let round =
            matches!(effect.shape, Shape::Circle { .. } | Shape::Ring { .. }) && effect.anchor != Anchor::TargetEdge;
        let direction = if round { Vec2::X } else { (cause.aim - cause.origin).normalize_or(Vec2::X).map(snap) };
        let origin = match effect.anchor {
            Anchor::Attacker => cause.origin,
            Anchor::Target => cause.aim,
            Anchor::TargetEdge => {
                cause.aim - direction * cause.target.map_or(0.0, |row| self.bodies.radius[row as usize])
            }
        };
        (origin, direction)
    }

    #[inline(always)]
    fn reach(&self, effect: &AreaEffect, targets: &UnitFilter, cause: &Cause) -> Reach<'a> {
        let own = self.facts.stat_blocks.get(cause.dealer.stat_block).offense.faction;
        let (factions, (origin, direction)) =
            (self.facts.relations.reached(own, effect.affects), self.center_of(effect, cause));
        Reach {
            index: if effect.corpses { &self.survey.corpses } else { self.index },
            area: Area { shape: effect.shape, origin, direction },
            filter: Filter(self.facts.relations.sides(factions), category::layers(targets.layers)),
            factions,
            spared: self.spared(cause, effect.affects),
        }
    }

    /// Visits each body that an area reaches, with where the effect comes from and how strong it is there.
    #[inline(always)]
    pub(super) fn each_in(
        &self,
        effect: &AreaEffect,
        targets: &UnitFilter,
        cause: &Cause,
        mut visit: impl FnMut(&Body, Vec2, f32),
    ) {
        let Reach { index, area, filter, factions, spared } = self.reach(effect, targets, cause);
        let (origin, even) = (area.origin, effect.is_even());
        index.query(
            &area,
            filter,
            #[inline(always)]
            |body, place| {
                if category::among(body.category, factions) && body.row != spared && self.passes(targets, &body) {
                    let weakened =
                        || cause.scale * effect.falloff.at(place.outward) * effect.side_falloff.at(place.sideways);
                    let from = if body.position == origin { cause.origin } else { origin };
                    visit(&body, from, if even { cause.scale } else { snap(lesser(weakened(), MAX_VALUE)) });
                }
            },
        );
    }

    /// A hit that still lacks its victim.
    #[inline(always)]
    pub fn hit(&self, damage: u32, cause: &Cause, dice: Dice) -> Hit {
        self.hit_for(damage, cause, dice, dice.amount(self.tables.damages[damage as usize].amount))
    }

    #[inline(always)]
    pub(super) fn hit_for(&self, damage: u32, cause: &Cause, dice: Dice, amount: f32) -> Hit {
        let def = &self.tables.damages[damage as usize];
        let direct = !matches!(cause.source, DamageSource::Pulse | DamageSource::Reflection);
        let environmental = cause.dealer.id.some().is_none();
        Hit {
            victim: NO_ROW,
            dealer: cause.dealer,
            damage,
            amount,
            provenance: cause.provenance,
            scale: cause.scale,
            mitigated_scale: 1.0,
            absorbed: 0.0,
            dice,
            origin: cause.origin,
            form: def.form,
            source: if environmental { DamageSource::Environment } else { cause.source },
            can_crit: def.can_crit.unwrap_or(direct && cause.source != DamageSource::Environment),
            can_evade: direct,
            runs_on_hit: true,
            cancelled: false,
        }
    }
}
