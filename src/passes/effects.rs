//! Turns effects and weapon strikes into mail for the units that they reach.

use super::{Outbox, Scene};
use crate::lanes::{greater, lesser, snap};
use crate::limits::MAX_VALUE;
use crate::rules::def::{Affects, Anchor};
use crate::rules::tables::{AreaEffect, Effect, Effects, Roll, UnitFilter};
use crate::space::{Area, Body, Filter, Index, Shape};
use crate::state::{Cause, DamageSource, Dice, Hit, NO_ROW, Offense, category};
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
                    let letter = Cause { origin: region.origin, ..cause }.delivery(NO_ROW, grant);
                    let mut send_to = out.mail.broadcasts.post(letter);
                    if category::sides_are_exact(self.tables.factions.len())
                        && spared == NO_ROW
                        && !targets.reads_tags()
                    {
                        index.query_rows(&region, filter, send_to);
                    } else {
                        self.each_in(area, targets, &cause, |body, _, _| send_to(&[body.row]));
                    }
                }
                _ => self.each_in(area, targets, &cause, |body, origin, scale| {
                    self.run_one(effect, &at(body, origin, scale), out)
                }),
            }
        }
        out.victim = victim;
    }

    #[inline(always)]
    pub fn passes(&self, filter: &UnitFilter, body: &Body) -> bool {
        !filter.reads_tags() || {
            let sheet = self.sheet(body.row);
            filter.passes(sheet.movement.layer(), sheet.tags)
        }
    }

    /// The row that an effect leaves out because it is the causer's own.
    #[inline(always)]
    pub(super) fn spared(&self, cause: &Cause, affects: Affects) -> u32 {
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
        let own = self.facts.sheets.get(cause.dealer.sheet).offense.faction;
        let (factions, (origin, direction)) =
            (self.facts.relations.reached(own, effect.affects), self.center_of(effect, cause));
        Reach {
            index: if effect.corpses { &self.intel.corpses } else { self.index },
            area: Area { shape: effect.shape, origin, direction },
            filter: Filter(self.facts.relations.sides(factions), category::layers(targets.layers)),
            factions,
            spared: self.spared(cause, effect.affects),
        }
    }

    /// Visits each body that an area reaches, with where the effect comes from and how strong it is there.
    #[inline(always)]
    fn each_in(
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

    /// The same for a weapon, whose wielder has a say in its amount and types.
    #[inline(always)]
    pub(super) fn weapon_hit(&self, damage: u32, cause: &Cause, dice: Dice, roll: impl FnOnce(Roll) -> f32) -> Hit {
        let offense = &self.facts.sheets.get(cause.dealer.sheet).offense;
        let mut hit =
            self.hit_for(damage, cause, dice, with_bonus(offense, roll(self.tables.damages[damage as usize].amount)));
        hit.form.damage_type = offense.damage_type.unwrap_or(hit.form.damage_type);
        hit.form.attack_type = offense.attack_type.unwrap_or(hit.form.attack_type);
        hit
    }

    #[inline(always)]
    fn hit_for(&self, damage: u32, cause: &Cause, dice: Dice, amount: f32) -> Hit {
        let def = &self.tables.damages[damage as usize];
        let direct = !matches!(cause.source, DamageSource::Pulse | DamageSource::Reflection);
        let environmental = cause.dealer.id.some().is_none();
        Hit {
            victim: NO_ROW,
            dealer: cause.dealer,
            damage,
            amount,
            trail: cause.trail,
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

    #[inline(always)]
    pub fn splash_of(&self, weapon: u32, offense: &Offense) -> Option<&'a AreaEffect> {
        offense.splash.or(self.tables.weapons[weapon as usize].splash).map(|area| &self.tables.areas[area as usize])
    }

    /// Lands one swing of a weapon.
    #[inline(always)]
    pub fn strike(&self, weapon: u32, cause: &Cause, out: &mut Outbox) {
        let offense = &self.facts.sheets.get(cause.dealer.sheet).offense;
        let (def, splash) = (&self.tables.weapons[weapon as usize], self.splash_of(weapon, offense));
        for number in 0..def.hits {
            let dice = Dice(cause.dice.0.wrapping_add(number));
            let hit = self.weapon_hit(def.damage, cause, dice, |roll| dice.amount(roll));
            // A shot that splashes has no hit but the splash, unless that has damage of its own.
            let direct = cause.source == DamageSource::Melee || splash.is_none_or(|splash| splash.damage.is_some());
            if let Some(victim) = cause.target.filter(|_| direct) {
                out.mail.hits.post(Hit { victim, ..hit });
            }
            if let Some(splash) = splash {
                self.splash(splash, &def.targets, hit, direct, cause, out);
            }
            if let Some(bounce) = def.bounce.as_ref().filter(|bounce| cause.target.is_some() && out.spend(bounce.count))
            {
                self.bounce(
                    bounce,
                    Affects::Enemies,
                    &def.targets,
                    cause,
                    |&Cause { target, scale, origin, .. }| {
                        target.into_iter().for_each(|victim| {
                            out.mail.hits.post(Hit { victim, scale, origin, source: DamageSource::Splash, ..hit })
                        });
                    },
                );
            }
        }
    }

    #[inline(never)]
    fn splash(
        &self,
        splash: &AreaEffect,
        weapon_targets: &UnitFilter,
        hit: Hit,
        direct: bool,
        cause: &Cause,
        out: &mut Outbox,
    ) {
        let offense = &self.facts.sheets.get(cause.dealer.sheet).offense;
        if !out.spend(1) {
            return;
        }
        let own = |roll: Roll| Hit {
            amount: with_bonus(offense, hit.dice.branch(0).amount(roll)),
            dice: hit.dice.branch(1),
            ..hit
        };
        let hit = splash.damage.map_or(hit, own);
        self.each_in(splash, splash.targets.as_ref().unwrap_or(weapon_targets), cause, |body, origin, scale| {
            let aimed_at = cause.target == Some(body.row);
            let struck = aimed_at && direct;
            if !struck || splash.damage.is_some() {
                let source = if aimed_at && !struck { cause.source } else { DamageSource::Splash };
                out.mail.hits.post(Hit { victim: body.row, scale, origin, source, runs_on_hit: !struck, ..hit });
            }
        });
    }
}

#[inline(always)]
fn with_bonus(offense: &Offense, amount: f32) -> f32 {
    lesser(greater(offense.weapon_bonus.to(amount), 0.0), MAX_VALUE)
}
