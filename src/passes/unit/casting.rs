//! Starting, finishing and interrupting casts.

use super::Actor;
use crate::lanes::greater;
use crate::passes::Scene;
use crate::passes::seeker::Seeker;
use crate::rules::def::{Affects, CooldownClass, OnDamage, RemoveOn, Targeting, Trigger};
use crate::rules::tables::Ability;
use crate::rules::{AbilityId, Definition, PoolId, StatId, Time};
use crate::space::{Body, within_world};
use crate::state::events::{CastChange, CastEvent, EventKinds};
use crate::state::{Cast, Cause, DamageSource, Purpose, Target, TimerKey, Trail, UnitId, category, flag};
use glam::Vec2;

/// How a cast was taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CastStart {
    /// It has begun. One with no cast time has taken effect already.
    Started,
    /// It waits for the present cast or the global cooldown, and is checked again then.
    Queued,
}

/// Why a unit cannot cast.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CastRefusal {
    /// It does not have the ability.
    #[error("it does not have the ability")]
    NotGranted,
    /// It is dead or off the field.
    #[error("it is dead or off the field")]
    Absent,
    /// Crowd control or a trait keeps it from casting.
    #[error("it cannot cast just now")]
    Prevented,
    /// It is occupied, and another cast is queued already.
    #[error("it is casting, and has another cast queued")]
    Busy,
    /// The ability is ready in this many seconds.
    #[error("the ability is ready in {0} s")]
    OnCooldown(f32),
    /// The next charge returns in this many seconds.
    #[error("the next charge returns in {0} s")]
    NoCharges(f32),
    /// This pool is missing or holds too little.
    #[error("it cannot pay the cost")]
    CannotAfford(PoolId),
    /// The ability is aimed in this other way.
    #[error("the ability needs a target of the sort {0:?}")]
    WrongTargeting(Targeting),
    /// The unit is gone, unseen, or not one that the ability can be aimed at.
    #[error("the ability cannot be aimed at that unit")]
    InvalidTarget,
    /// The target is too far away.
    #[error("the target is out of range")]
    OutOfRange,
}

/// Where a cast is aimed, and at which row.
type Aim = (Vec2, Option<u32>);

impl Actor<'_, '_> {
    #[inline(always)]
    pub fn is_casting(&self) -> bool {
        self.extras().is_some_and(|extras| extras.cast.is_some())
    }

    /// When it is free to start an ability, as far as other casts go. `None` while it is casting.
    pub fn free_at(&self, ability: &Ability) -> Option<Time> {
        let global = self
            .extras()
            .filter(|_| ability.global_cooldown)
            .and_then(|it| it.timer(TimerKey::GlobalCooldown, self.now()));
        (!self.is_casting()).then(|| global.map_or(Time::ZERO, |timer| timer.until))
    }

    /// The timer that keeps an ability from being ready, if one does.
    pub fn waiting_on(&self, id: AbilityId) -> Option<(TimerKey, Time)> {
        let (extras, now) = (self.extras()?, self.now());
        let spent = self.tables.abilities[id.index()]
            .charges
            .is_some_and(|(most, _)| extras.running(TimerKey::Charge(id), now).count() >= most as usize);
        let timers =
            [extras.timer(TimerKey::Cooldown(id), now), extras.timer(TimerKey::Charge(id), now).filter(|_| spent)];
        timers.into_iter().flatten().map(|timer| (timer.key, timer.until)).max_by_key(|timer| timer.1)
    }

    /// Everything but the target.
    pub fn check_ready(&mut self, id: AbilityId) -> Result<(), CastRefusal> {
        let checks = [
            (!self.is_dead() && !self.has(flag::AWAY), CastRefusal::Absent),
            (self.sheet.abilities.contains(&id), CastRefusal::NotGranted),
            (self.sheet.can_cast, CastRefusal::Prevented),
        ];
        checks.into_iter().try_for_each(|(passed, refusal)| passed.then_some(()).ok_or(refusal))?;
        if let Some((key, until)) = self.waiting_on(id) {
            let seconds = (until - self.now()).seconds(self.tables.tuning.tick_rate);
            return Err(if key == TimerKey::Charge(id) {
                CastRefusal::NoCharges(seconds)
            } else {
                CastRefusal::OnCooldown(seconds)
            });
        }
        for &(pool_id, cost) in &self.tables.abilities[id.index()].costs {
            let pool = self.kind().pool(pool_id).ok_or(CastRefusal::CannotAfford(pool_id))?;
            let (max, available) = (*self.cells(pool).max, self.available(pool));
            let cost = self.weigh(pool, cost.of(max));
            // A cast cannot be paid for with one's life.
            if cost > available || pool_id == PoolId::HEALTH && cost >= *self.cells(pool).value {
                return Err(CastRefusal::CannotAfford(pool_id));
            }
        }
        Ok(())
    }

    /// Whether an ability may be aimed at a body, range aside.
    pub fn may_aim_at(&self, scene: Scene<'_>, ability: &Ability, body: &Body) -> bool {
        let (other, relations) = (scene.sheet(body.row), &self.facts.relations);
        let hidden = || {
            other.category & category::STEALTH != 0 && !self.sheet.detects
                || other.invulnerable
                || !Seeker::new(scene, self.position(), self.sheet).sees(body)
        };
        (if ability.corpses {
            !scene.bodies.alive[body.row as usize] && !scene.bodies.withdrawn[body.row as usize]
        } else {
            body.category != 0
        }) && category::among(other.category, relations.reached(Some(self.sheet.faction), ability.affects))
            && !(body.row == self.row() && matches!(ability.affects, Affects::Others | Affects::OtherAllies))
            && ability.targets.passes(other.movement.layer(), other.tags)
            && !(category::among(other.category, relations.enemies_of(self.sheet.faction).0) && hidden())
    }

    /// From its centre to the furthest edge or point that an ability reaches.
    pub fn reach_of(&self, ability: &Ability) -> f32 {
        self.sheet.radius + ability.range + self.tables.tuning.range_padding
    }

    fn aim(&self, scene: Scene<'_>, ability: &Ability, target: Target) -> Result<Aim, CastRefusal> {
        let here = self.position();
        match (ability.targeting, target) {
            (Targeting::Caster, Target::Caster) => Ok((here, Some(self.row()))),
            (Targeting::Unit, Target::Caster) => self.aim(scene, ability, Target::Unit(self.id())),
            (Targeting::Unit, Target::Unit(unit)) => {
                let body = self.facts.ids.row(unit).map(|row| scene.bodies.body(row));
                let body =
                    body.filter(|body| self.may_aim_at(scene, ability, body)).ok_or(CastRefusal::InvalidTarget)?;
                Ok((body.position, Some(body.row)))
            }
            (Targeting::Point, Target::Point(point)) => Ok((point, None)),
            (Targeting::Direction, Target::Direction(way)) => {
                Ok((within_world(here + way * greater(ability.range, 1.0)), None))
            }
            (wanted, _) => Err(CastRefusal::WrongTargeting(wanted)),
        }
    }

    /// Starts a cast or queues it. A refusal changes nothing.
    pub fn cast(&mut self, scene: Scene<'_>, id: AbilityId, target: Target) -> Result<CastStart, CastRefusal> {
        let (ability, now) = (&self.tables.abilities[id.index()], self.now());
        self.check_ready(id)?;
        let (aim, row) = self.aim(scene, ability, target)?;
        let gap = row.map_or(aim.distance(self.position()), |row| scene.bodies.body(row as usize).gap(self.position()));
        if ability.targeting != Targeting::Direction && gap > self.reach_of(ability) {
            return Err(CastRefusal::OutOfRange);
        }
        if self.free_at(ability).is_none_or(|free_at| free_at > now) {
            if self.extras_mut().queued_cast.is_some() {
                return Err(CastRefusal::Busy);
            }
            self.extras_mut().queued_cast = Some((id, target));
            self.schedule_extras();
            return Ok(CastStart::Queued);
        }

        self.pay(ability);
        if ability.global_cooldown {
            let duration = self.tables.tuning.global_cooldown;
            self.extras_mut().start(TimerKey::GlobalCooldown, now, duration);
        }
        self.extras_mut().cast =
            Some(Cast { ability: id, target, from: now, until: now + ability.cast_time, next_pulse: None });
        self.report_cast(id, target, CastChange::Started);
        self.break_buffs(RemoveOn::Cast);
        if let Some(way) =
            (aim - self.position()).try_normalize().filter(|_| self.kind().turn.is_none() && !self.has(flag::HOSTED))
        {
            (self.me.facing_x[self.at], self.me.facing_y[self.at]) = way.map(crate::lanes::snap).into();
        }
        self.advance_cast(scene);
        if self.is_casting() {
            self.derive_flags();
        }
        self.schedule_extras();
        Ok(CastStart::Started)
    }

    fn pay(&mut self, ability: &Ability) {
        for &(id, cost) in &ability.costs {
            let Some(pool) = self.kind().pool(id) else { continue };
            let cost = cost.of(*self.cells(pool).max);
            let paid = -self.change_pool(pool, -cost, UnitId::NONE).made;
            if ability.cast_time > Time::ZERO {
                self.extras_mut().paid.push((id, paid));
            }
        }
    }

    /// A refund is not a new change, so no multiplier, wait or immunity stands in its way.
    fn refund(&mut self) {
        while let Some((id, paid)) = self.extras_mut().paid.pop() {
            if let Some(pool) = self.kind().pool(id) {
                let value = *self.cells(pool).value;
                self.put_pool(pool, value + paid);
            }
        }
    }

    /// Carries its cast on as far as this tick.
    pub fn advance_cast(&mut self, scene: Scene<'_>) {
        let Some(mut cast) = self.extras().and_then(|extras| extras.cast) else { return };
        let (ability, now) = (&self.tables.abilities[cast.ability.index()], self.now());
        if cast.next_pulse.unwrap_or(Time::NEVER).min(cast.until) > now {
            return;
        }
        let Ok((aim, row)) = self.aim(scene, ability, cast.target) else { return self.interrupt() };
        let dice = self.facts.dice(self.id(), Purpose::Cast, self.casts_this_tick());
        let cause = Cause::new(self.as_dealer(), DamageSource::Ability, dice, self.position());
        let cause = Cause { trail: Trail::default().with_ability(Some(cast.ability)), ..cause.at(aim, row) };
        if cast.next_pulse.is_none() {
            self.release(cast.ability, ability);
            self.report_cast(cast.ability, cast.target, CastChange::Released);
            self.trigger(scene, Trigger::Cast, &cause, None);
            match ability.channel {
                Some((duration, every)) => {
                    (cast.from, cast.until, cast.next_pulse) =
                        (cast.until, cast.until + duration, Some(cast.until + every))
                }
                None => scene.run(ability.effects, &cause, self.out),
            }
        }
        while let Some((pulse, (_, every))) =
            cast.next_pulse.filter(|&pulse| pulse <= now.min(cast.until)).zip(ability.channel)
        {
            scene.run(ability.effects, &Cause { dice: dice.branch(pulse.0 as u32), ..cause }, self.out);
            cast.next_pulse = Some(pulse + every);
        }
        self.extras_mut().cast = Some(cast);
        if cast.until <= now {
            self.end_cast(CastChange::Finished);
        }
    }

    /// Tells apart the rolls of casts that one unit makes in one tick.
    fn casts_this_tick(&mut self) -> u32 {
        let now = self.now();
        self.extras_mut().start(TimerKey::Released, now, Time::TICK);
        self.extras_mut().running(TimerKey::Released, now).count() as u32
    }

    fn release(&mut self, id: AbilityId, ability: &Ability) {
        let reduction = |stat| 1.0 - self.sheet.stat(stat).clamp(0.0, self.tables.tuning.cooldown_reduction_cap);
        let factor = match ability.class {
            CooldownClass::Attack => 1.0 / self.sheet.haste(),
            CooldownClass::Skill => reduction(StatId::COOLDOWN_REDUCTION),
            CooldownClass::Potion => reduction(StatId::POTION_COOLDOWN_REDUCTION),
        };
        let (now, timers) = (
            self.now(),
            [(TimerKey::Cooldown(id), Some(ability.cooldown)), (TimerKey::Charge(id), ability.charges.map(|it| it.1))],
        );
        for (key, duration) in
            timers.into_iter().filter_map(|(key, duration)| Some((key, duration.filter(|&it| it > Time::ZERO)?)))
        {
            self.extras_mut().start(key, now, duration.scaled_roughly(factor));
        }
        self.extras_mut().paid.clear();
        self.out.tally.casts += 1;
    }

    fn end_cast(&mut self, change: CastChange) {
        if let Some(cast) = self.extras_mut().cast.take() {
            self.report_cast(cast.ability, cast.target, change);
            // Only an instant cast never held the unit. Pushback can shorten a channel to nothing.
            if cast.until > cast.from || cast.next_pulse.is_some() {
                self.go_stale();
            }
        }
    }

    /// Ends a cast that is in progress. One that has not taken effect is refunded.
    pub fn interrupt(&mut self) {
        if self.is_casting() {
            self.refund();
            self.end_cast(CastChange::Interrupted);
        }
    }

    /// Only the host's word interrupts: a buff that grants one cast is gone as soon as that starts.
    pub fn interrupt_if_revoked(&mut self) {
        let revoked =
            |id| !self.sheet.abilities.contains(&id) && self.sheet.key.loadout.abilities.contains(&(id, false));
        if self.extras().and_then(|extras| extras.cast).is_some_and(|cast| revoked(cast.ability)) {
            self.interrupt();
        }
    }

    /// Interrupts, and forgets the queued cast too.
    pub fn abandon_casts(&mut self) {
        self.interrupt();
        if let Some((ability, target)) = self.extras().and_then(|extras| extras.queued_cast) {
            self.extras_mut().queued_cast = None;
            self.report_cast(ability, target, CastChange::Dropped);
        }
    }

    pub fn disturb_cast(&mut self) {
        let Some(cast) = self.extras().and_then(|extras| extras.cast) else { return };
        let (ability, now) = (&self.tables.abilities[cast.ability.index()], self.now());
        let until = match (ability.on_damage, cast.next_pulse) {
            (OnDamage::Ignore, _) => return,
            (OnDamage::Interrupt, _) => return self.interrupt(),
            // At worst the cast starts over.
            (OnDamage::Pushback, None) => (cast.until + ability.pushback).min(now + ability.cast_time),
            (OnDamage::Pushback, Some(_)) => (cast.until - ability.pushback).max(now),
        };
        self.extras_mut().cast = Some(Cast { until, ..cast });
        self.schedule_extras();
    }

    pub fn start_queued_cast(&mut self, scene: Scene<'_>) {
        let Some((id, target)) = self.extras().and_then(|extras| extras.queued_cast) else { return };
        if self.free_at(&self.tables.abilities[id.index()]).is_some_and(|free_at| free_at <= self.now()) {
            self.extras_mut().queued_cast = None;
            if self.cast(scene, id, target).is_err() {
                self.report_cast(id, target, CastChange::Dropped);
            }
        }
    }

    /// `running` is the ability whose effect this is, which a refresh that names none leaves alone.
    pub fn refresh_cooldowns(
        &mut self,
        abilities: &[AbilityId],
        class: Option<CooldownClass>,
        by: Time,
        running: Option<AbilityId>,
    ) {
        let tables = self.tables;
        for timer in self.me.extras[self.at].iter_mut().flat_map(|extras| &mut extras.timers) {
            let (TimerKey::Cooldown(id) | TimerKey::Charge(id)) = timer.key else { continue };
            let named = if abilities.is_empty() { Some(id) != running } else { abilities.contains(&id) };
            if named && class.is_none_or(|class| class == tables.abilities[id.index()].class) {
                timer.until = timer.until - by;
            }
        }
        self.unsettle();
    }

    fn report_cast(&mut self, ability: AbilityId, target: Target, change: CastChange) {
        if self.reports(EventKinds::CASTS) {
            let unit = self.unit_ref();
            self.out.events.casts.push(CastEvent { unit, ability, target, change });
        }
    }
}
