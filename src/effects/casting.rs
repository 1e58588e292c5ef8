//! Starting, finishing and interrupting casts.

use super::{Scene, TargetQuery, procs};
use crate::lanes::greater;
use crate::rules::def::{Affects, RemoveOn, Targeting, Trigger};
use crate::rules::tables::Ability;
use crate::rules::{AbilityId, Definition, Time};
use crate::space::{Body, within_world};
use crate::state::events::CastChange;
use crate::state::{Cast, Cause, DamageSource, Provenance, Purpose, QueuedCast, Target, TimerKey, category, flag};
use crate::unit::{Actor, CastRefusal, buffs, casts, conduct, cooldowns, schedule};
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

/// Where a cast is aimed, and at which row.
type Aim = (Vec2, Option<u32>);

/// Whether an ability may be aimed at a body, range aside.
pub(crate) fn may_aim_at(unit: &Actor<'_, '_>, scene: Scene<'_>, ability: &Ability, body: &Body) -> bool {
    let (other, relations) = (scene.stat_block(body.row), &unit.facts.relations);
    let hidden = || {
        other.category & category::STEALTH != 0 && !unit.stat_block.detects
            || other.invulnerable
            || !TargetQuery::new(scene, unit.position(), unit.stat_block).sees(body)
    };
    (if ability.corpses {
        !scene.bodies.alive[body.row as usize] && !scene.bodies.withdrawn[body.row as usize]
    } else {
        body.category != 0
    }) && category::among(other.category, relations.reached(Some(unit.stat_block.faction), ability.affects))
        && !(body.row == unit.row() && matches!(ability.affects, Affects::Others | Affects::OtherAllies))
        && ability.targets.passes(other.movement.layer(), other.tags)
        && !(category::among(other.category, relations.enemies_of(unit.stat_block.faction).0) && hidden())
}

/// From its centre to the furthest edge or point that an ability reaches.
pub(crate) fn reach_of(unit: &Actor<'_, '_>, ability: &Ability) -> f32 {
    unit.stat_block.radius + ability.range + unit.tables.tuning.range_padding
}

pub(crate) fn aim_at(
    unit: &Actor<'_, '_>,
    scene: Scene<'_>,
    ability: &Ability,
    target: Target,
) -> Result<Aim, CastRefusal> {
    let here = unit.position();
    match (ability.targeting, target) {
        (Targeting::Caster, Target::Caster) => Ok((here, Some(unit.row()))),
        (Targeting::Unit, Target::Caster) => aim_at(unit, scene, ability, Target::Unit(unit.id())),
        (Targeting::Unit, Target::Unit(other)) => {
            let body = unit.facts.ids.row(other).map(|row| scene.bodies.body(row));
            let body = body.filter(|body| may_aim_at(unit, scene, ability, body)).ok_or(CastRefusal::InvalidTarget)?;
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
pub(crate) fn start(
    unit: &mut Actor<'_, '_>,
    scene: Scene<'_>,
    id: AbilityId,
    target: Target,
) -> Result<CastStart, CastRefusal> {
    let (ability, now) = (&unit.tables.abilities[id.index()], unit.now());
    casts::check_ready(unit, id)?;
    let (aim, row) = aim_at(unit, scene, ability, target)?;
    let gap = row.map_or(aim.distance(unit.position()), |row| scene.bodies.body(row as usize).gap(unit.position()));
    if ability.targeting != Targeting::Direction && gap > reach_of(unit, ability) {
        return Err(CastRefusal::OutOfRange);
    }
    if cooldowns::free_at(unit, ability).is_none_or(|free_at| free_at > now) {
        return casts::queue(unit, QueuedCast { ability: id, target }).map(|()| CastStart::Queued);
    }

    casts::pay(unit, ability);
    if ability.global_cooldown {
        let duration = unit.tables.tuning.global_cooldown;
        cooldowns::start(unit, TimerKey::GlobalCooldown, duration);
    }
    casts::set(unit, Cast { ability: id, target, from: now, until: now + ability.cast_time, next_pulse: None });
    casts::report(unit, id, target, CastChange::Started);
    buffs::break_on(unit, RemoveOn::Cast);
    if let Some(way) =
        (aim - unit.position()).try_normalize().filter(|_| unit.kind().turn.is_none() && !unit.has(flag::HOSTED))
    {
        (unit.me.facing_x[unit.at], unit.me.facing_y[unit.at]) = way.map(crate::lanes::snap).into();
    }
    advance(unit, scene);
    if unit.is_casting() {
        conduct::derive_flags(unit);
    }
    schedule::timers(unit);
    Ok(CastStart::Started)
}

/// Carries its cast on as far as this tick.
pub(crate) fn advance(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    let Some(mut cast) = unit.cast() else { return };
    let (ability, now) = (&unit.tables.abilities[cast.ability.index()], unit.now());
    if cast.next_pulse.unwrap_or(Time::NEVER).min(cast.until) > now {
        return;
    }
    let Ok((aim, row)) = aim_at(unit, scene, ability, cast.target) else { return casts::interrupt(unit) };
    let dice = unit.facts.dice(unit.id(), Purpose::Cast, cooldowns::count_cast(unit));
    let cause = Cause::new(unit.as_dealer(), DamageSource::Ability, dice, unit.position());
    let cause =
        Cause { provenance: Provenance::default().with_ability(Some(cast.ability.into())), ..cause.at(aim, row) };
    if cast.next_pulse.is_none() {
        cooldowns::start_for(unit, cast.ability, ability);
        casts::report(unit, cast.ability, cast.target, CastChange::Released);
        procs::offer(unit, scene, Trigger::Cast, &cause, None);
        match ability.channel {
            Some((duration, every)) => {
                (cast.from, cast.until, cast.next_pulse) = (cast.until, cast.until + duration, Some(cast.until + every))
            }
            None => scene.run(ability.effects, &cause, unit.out),
        }
    }
    while let Some((pulse, (_, every))) =
        cast.next_pulse.filter(|&pulse| pulse <= now.min(cast.until)).zip(ability.channel)
    {
        scene.run(ability.effects, &Cause { dice: dice.branch(pulse.0 as u32), ..cause }, unit.out);
        cast.next_pulse = Some(pulse + every);
    }
    casts::set(unit, cast);
    if cast.until <= now {
        casts::end(unit, CastChange::Finished);
    }
}

pub(crate) fn start_queued(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    let Some(QueuedCast { ability: id, target }) = unit.me.queued_cast.one(unit.at) else { return };
    if cooldowns::free_at(unit, &unit.tables.abilities[id.index()]).is_some_and(|free_at| free_at <= unit.now()) {
        unit.me.queued_cast.clear(unit.at);
        if start(unit, scene, id, target).is_err() {
            casts::report(unit, id, target, CastChange::Dropped);
        }
    }
}
