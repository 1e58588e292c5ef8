//! Paying for, ending and interrupting a unit's cast.

use super::{Actor, cooldowns, pools, schedule};
use crate::rules::def::{OnDamage, Targeting};
use crate::rules::tables::Ability;
use crate::rules::{AbilityId, Definition, PoolId, Time};
use crate::state::events::{CastChange, CastEvent, EventKinds};
use crate::state::{Cast, Payment, QueuedCast, Target, TimerKey, UnitId, flag};

/// Everything but the target.
pub(crate) fn check_ready(unit: &mut Actor<'_, '_>, id: AbilityId) -> Result<(), CastRefusal> {
    let checks = [
        (!unit.is_dead() && !unit.is_withdrawn(), CastRefusal::Absent),
        (unit.stat_block.abilities.contains(&id), CastRefusal::NotGranted),
        (unit.stat_block.can_cast, CastRefusal::Prevented),
    ];
    checks.into_iter().try_for_each(|(passed, refusal)| passed.then_some(()).ok_or(refusal))?;
    if let Some((key, until)) = cooldowns::waiting_on(unit, id) {
        let seconds = (until - unit.now()).seconds(unit.tables.tuning.tick_rate);
        return Err(if key == TimerKey::Charge(id.into()) {
            CastRefusal::NoCharges(seconds)
        } else {
            CastRefusal::OnCooldown(seconds)
        });
    }
    for &(pool_id, cost) in &unit.tables.abilities[id.index()].costs {
        let pool = unit.kind().pool(pool_id).ok_or(CastRefusal::CannotAfford(pool_id))?;
        let (max, available) = (*pools::cells(unit, pool).max, pools::available(unit, pool));
        let cost = pools::weigh(unit, pool, cost.of(max));
        // A cast cannot be paid for with one's life.
        if cost > available || pool_id == PoolId::HEALTH && cost >= *pools::cells(unit, pool).value {
            return Err(CastRefusal::CannotAfford(pool_id));
        }
    }
    Ok(())
}

pub(crate) fn pay(unit: &mut Actor<'_, '_>, ability: &Ability) {
    for &(id, cost) in &ability.costs {
        let Some(pool) = unit.kind().pool(id) else { continue };
        let cost = cost.of(*pools::cells(unit, pool).max);
        let paid = -pools::change(unit, pool, -cost, UnitId::NONE).made;
        if ability.cast_time > Time::ZERO {
            unit.me.payments.push(unit.at, Payment { pool: id, amount: paid });
        }
    }
}

/// A refund is not a new change, so no multiplier, wait or immunity stands in its way.
pub(crate) fn refund(unit: &mut Actor<'_, '_>) {
    while let Some(Payment { pool: id, amount: paid }) = unit.me.payments.pop(unit.at) {
        if let Some(pool) = unit.kind().pool(id) {
            let value = *pools::cells(unit, pool).value;
            pools::put(unit, pool, value + paid);
        }
    }
}

/// Starts a cast, or notes how far it has come.
pub(crate) fn set(unit: &mut Actor<'_, '_>, cast: Cast) {
    unit.me.cast.set_one(unit.at, Some(cast));
    unit.set(flag::CASTING, true);
}

pub(crate) fn queue(unit: &mut Actor<'_, '_>, cast: QueuedCast) -> Result<(), CastRefusal> {
    if unit.me.queued_cast.one(unit.at).is_some() {
        return Err(CastRefusal::Busy);
    }
    unit.me.queued_cast.set_one(unit.at, Some(cast));
    schedule::timers(unit);
    Ok(())
}

pub(crate) fn end(unit: &mut Actor<'_, '_>, change: CastChange) {
    if let Some(cast) = unit.me.cast.set_one(unit.at, None) {
        unit.set(flag::CASTING, false);
        report(unit, cast.ability, cast.target, change);
        // Only an instant cast never held the unit. Pushback can shorten a channel to nothing.
        if cast.until > cast.from || cast.next_pulse.is_some() {
            unit.go_stale();
        }
    }
}

/// Ends a cast that is in progress. One that has not taken effect is refunded.
pub(crate) fn interrupt(unit: &mut Actor<'_, '_>) {
    if unit.is_casting() {
        refund(unit);
        end(unit, CastChange::Interrupted);
    }
}

/// Only the host's word interrupts: a buff that grants one cast is gone as soon as that starts.
pub(crate) fn interrupt_if_revoked(unit: &mut Actor<'_, '_>) {
    let revoked =
        |id| !unit.stat_block.abilities.contains(&id) && unit.stat_block.key().loadout.abilities.contains(&(id, false));
    if unit.cast().is_some_and(|cast| revoked(cast.ability)) {
        interrupt(unit);
    }
}

/// Interrupts, and forgets the queued cast too.
pub(crate) fn abandon(unit: &mut Actor<'_, '_>) {
    interrupt(unit);
    if let Some(QueuedCast { ability, target }) = unit.me.queued_cast.set_one(unit.at, None) {
        report(unit, ability, target, CastChange::Dropped);
    }
}

pub(crate) fn on_damage(unit: &mut Actor<'_, '_>) {
    let Some(cast) = unit.cast() else { return };
    let (ability, now) = (&unit.tables.abilities[cast.ability.index()], unit.now());
    let until = match (ability.on_damage, cast.next_pulse) {
        (OnDamage::Ignore, _) => return,
        (OnDamage::Interrupt, _) => return interrupt(unit),
        // At worst the cast starts over.
        (OnDamage::Pushback, None) => (cast.until + ability.pushback).min(now + ability.cast_time),
        (OnDamage::Pushback, Some(_)) => (cast.until - ability.pushback).max(now),
    };
    set(unit, Cast { until, ..cast });
    schedule::timers(unit);
}

pub(crate) fn report(unit: &mut Actor<'_, '_>, ability: AbilityId, target: Target, change: CastChange) {
    if unit.reports(EventKinds::CASTS) {
        unit.out.events.casts.push(CastEvent { unit: unit.unit_ref(), ability, target, change });
    }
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
