//! The effects that put something new into the battle, move their causer, or jump between units.

use super::Scene;
use crate::lanes::{direction_at, greater, lesser, snap};
use crate::limits::MAX_VALUE;
use crate::rules::def::Affects;
use crate::rules::tables::{Bounce, Effect, Grant, UnitFilter};
use crate::rules::{CustomEffectId, Time};
use crate::space::{Body, Filter, within_world};
use crate::state::events::{CustomEffect, EventKinds, UnitRef, ZoneEvent};
use crate::state::{ActiveZone, Cause, DamageSource, Outbox, Payload, Purpose, Summons, UnitId, category};
use glam::Vec2;
use smallvec::SmallVec;

impl Scene<'_> {
    #[inline(never)]
    pub(crate) fn act(&self, effect: Effect, cause: &Cause, out: &mut Outbox) {
        let work = match effect {
            Effect::Volley(volley) => self.tables.volleys[volley as usize].count,
            Effect::Chain(chain) => self.tables.chains[chain as usize].bounce.count,
            Effect::Summon(summon) => self.tables.summons[summon as usize].count,
            _ => 1,
        };
        // As in an area, nothing skips the mail.
        let victim = out.victim.take();
        match effect {
            _ if !out.spend(work) => {}
            Effect::Zone(zone) => self.lay_zone(zone, cause, out),
            Effect::Volley(volley) => self.fire_volley(volley, cause, out),
            Effect::Move(grant) => self.move_causer(grant, cause, out),
            Effect::Custom(effect) => self.report_custom(effect, cause, out),
            Effect::Chain(chain) => {
                let chain = &self.tables.chains[chain as usize];
                self.run(chain.effects, cause, out);
                self.bounce(&chain.bounce, chain.affects, &chain.targets, cause, |next| {
                    self.run(chain.effects, next, out)
                });
            }
            Effect::Summon(summon) => {
                let own = self.facts.stat_blocks.get(cause.dealer.stat_block).offense.faction;
                // A pulse that nobody applied summons for its carrier.
                let faction = own.or(cause.target.map(|row| self.stat_block(row).faction));
                out.summons.extend(faction.map(|faction| Summons {
                    id: self.new_id(cause, 0),
                    summon,
                    cause: *cause,
                    faction,
                }));
            }
            Effect::Damage(_) | Effect::Grant(_) | Effect::Area(_) | Effect::OnSelf(_) => {}
        }
        out.victim = victim;
    }

    /// An id for something that an effect makes. An area runs one effect on many units with the same dice.
    fn new_id(&self, cause: &Cause, number: u32) -> u64 {
        let target = cause.target.map_or(UnitId::NONE, |row| self.bodies.id[row as usize]);
        self.facts.unique(cause.dealer.id, Purpose::Effect, cause.dice.against(target).branch(number).0)
    }

    pub(crate) fn unit_ref(&self, id: UnitId) -> UnitRef {
        self.facts.unit_ref(id, self.bodies.user_data)
    }

    fn lay_zone(&self, zone: u32, cause: &Cause, out: &mut Outbox) {
        let (def, now) = (&self.tables.zones[zone as usize], Time::at(self.facts.now));
        let lasting = Cause { source: DamageSource::Pulse, target: None, ..*cause };
        let zone = ActiveZone {
            id: self.new_id(cause, 0),
            zone,
            cause: lasting,
            next_pulse: now + def.every,
            ends: now + def.duration,
        };
        self.report_zone(&zone, false, out);
        out.zones.push(zone);
    }

    /// Runs a zone's pulses up to this tick.
    pub(crate) fn pulse_zone(&self, zone: &mut ActiveZone, out: &mut Outbox) {
        let (def, now) = (&self.tables.zones[zone.zone as usize], Time::at(self.facts.now));
        while zone.next_pulse <= now.min(zone.ends) {
            self.run_area(
                def.area,
                &Cause { dice: zone.cause.dice.branch(zone.next_pulse.0 as u32), ..zone.cause },
                out,
            );
            zone.next_pulse += def.every;
        }
        if zone.ends <= now {
            self.report_zone(zone, true, out);
        }
    }

    fn report_zone(&self, zone: &ActiveZone, ended: bool, out: &mut Outbox) {
        if self.facts.subscribed.contains(EventKinds::ZONES) {
            out.events.zones.push(ZoneEvent {
                unit: self.unit_ref(zone.cause.dealer.id),
                zone: zone.id,
                ended,
                position: zone.cause.aim,
            });
        }
    }

    fn fire_volley(&self, place: u32, cause: &Cause, out: &mut Outbox) {
        let (volley, stat_block) =
            (&self.tables.volleys[place as usize], self.facts.stat_blocks.get(cause.dealer.stat_block));
        let step = self.tables.projectiles[volley.projectile as usize]
            .step(|speed| stat_block.offense.projectile_speed.to(speed), self.tables);
        for number in 0..volley.count {
            let (id, mut aim) = (self.new_id(cause, number), cause.aim);
            if volley.count > 1 && volley.spread > 0.0 {
                // A full circle has as many gaps as shots.
                let gaps = volley.count - u32::from(volley.spread < std::f32::consts::TAU);
                let angle = volley.spread * (number as f32 - (volley.count - 1) as f32 / 2.0) / gaps as f32;
                aim = cause.origin + direction_at(angle).rotate(aim - cause.origin);
            }
            let dice = crate::state::Dice(id as u32);
            let aim = within_world(aim + dice.branch(0).point_within(volley.scatter));
            self.launch(
                id,
                Payload::Volley(place),
                (step, volley.projectile),
                &Cause { dice, aim, ..*cause },
                0.0,
                out,
            );
        }
    }

    fn move_causer(&self, grant: u32, cause: &Cause, out: &mut Outbox) {
        let Some(me) = self.causer(cause) else { return };
        // A roll is a throw from behind.
        let origin = self.landing(grant, &me, cause).unwrap_or(me.position - (cause.aim - me.position));
        out.deliver(Cause { origin, ..*cause }.delivery(me.row, grant));
    }

    fn causer(&self, cause: &Cause) -> Option<Body> {
        self.facts.ids.row(cause.dealer.id).map(|row| self.bodies.body(row))
    }

    /// Where a blink ends. `None` for a roll.
    fn landing(&self, grant: u32, me: &Body, cause: &Cause) -> Option<Vec2> {
        let Grant::Blink(most) = self.tables.grants[grant as usize] else { return None };
        let way = cause.aim - me.position;
        let beside = cause.target.map_or(0.0, |row| me.radius + self.bodies.radius[row as usize]);
        let distance = lesser(way.length() - beside, most);
        Some(if distance == way.length() {
            cause.aim
        } else {
            me.position + way.normalize_or_zero() * greater(distance, 0.0)
        })
    }

    /// Where the effects that follow a move come from.
    #[inline(never)]
    pub(crate) fn origin_after(&self, grant: u32, cause: &Cause) -> Vec2 {
        /// Left between a landing and its aim point, so that a cone still points the way of the leap.
        const HAIR: f32 = 1.0 / 64.0;
        match self.causer(cause).and_then(|me| Some((me.position, self.landing(grant, &me, cause)?))) {
            Some((start, landing)) if landing == cause.aim => landing.move_towards(start, HAIR),
            Some((_, landing)) => landing,
            None => cause.origin,
        }
    }

    fn report_custom(&self, effect: CustomEffectId, cause: &Cause, out: &mut Outbox) {
        if self.facts.subscribed.contains(EventKinds::CUSTOM_EFFECTS) {
            let target = cause.target.map(|row| self.unit_ref(self.bodies.id[row as usize]));
            let (unit, order) = (self.unit_ref(cause.dealer.id), self.new_id(cause, effect.number().into()));
            out.events.custom_effects.push(CustomEffect {
                unit,
                effect,
                target,
                position: cause.aim,
                strength: cause.scale,
                order,
            });
        }
    }

    /// Visits each jump after the first target.
    #[inline(never)]
    pub(crate) fn bounce(
        &self,
        bounce: &Bounce,
        affects: Affects,
        targets: &UnitFilter,
        cause: &Cause,
        mut visit: impl FnMut(&Cause),
    ) {
        let factions =
            self.facts.relations.reached(self.facts.stat_blocks.get(cause.dealer.stat_block).offense.faction, affects);
        let spared = self.spared(cause, affects);
        let (mut struck, mut last): (SmallVec<[u32; 16]>, _) =
            (cause.target.into_iter().chain([spared]).collect(), *cause);
        let filter = Filter(self.facts.relations.sides(factions), category::target_layers(targets.layers));
        for number in 1..=bounce.count {
            let fresh = |body: &Body| {
                category::among(body.category, factions) && !struck.contains(&body.row) && self.passes(targets, body)
            };
            let Some((body, _)) = self
                .index
                .nearest(last.aim, 0.0, bounce.radius, filter, fresh, |body| self.bodies.id[body.row as usize])
            else {
                return;
            };
            let scale = snap(lesser(last.scale * bounce.multiplier, MAX_VALUE));
            last = Cause {
                scale,
                origin: last.aim,
                dice: cause.dice.branch(number),
                ..last.at(body.position, Some(body.row))
            };
            struck.push(body.row);
            visit(&last);
        }
    }
}
