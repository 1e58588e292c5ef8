//! Refuses an image with a number that no battle could have reached, before anything is built from it.

use super::LoadError;
use super::image::{Image, ShotRecord, StatBlockRecord, UnitRecord};
use crate::limits::{MAX_CHAIN_DEPTH, MAX_INSTANCES, MAX_ITEMS, MAX_LEVEL, MAX_TICKS, MAX_UNITS, MAX_VALUE};
use crate::rules::Time;
use crate::space::{AreaError, Index};
use crate::state::{Cause, Extras, Target, flag};
use glam::Vec2;

/// Counted stacks of an absorb, and a pool that follows its parent's, may pass the limit on values.
const LARGE: f64 = 1e36;

/// Returns from its function with the name of the first condition that does not hold.
macro_rules! require {
    ($($what:literal: $holds:expr,)*) => {
        $(if !$holds { return Err($what); })*
    };
}

type Fault = Result<(), &'static str>;

pub(super) fn vet(image: &Image) -> Result<(), LoadError> {
    let (now, fault) = (image.whole.tick, |of: &str, what| LoadError::Invalid(format!("{of} is out of range: {what}")));
    whole(image).map_err(|what| fault("the battle", what))?;
    image.stat_blocks.values().try_for_each(stat_block).map_err(|what| fault("a loadout", what))?;
    image.shots.iter().try_for_each(|it| shot(it, now)).map_err(|what| fault("a shot", what))?;
    image.units.iter().try_for_each(|it| unit(it, now).map_err(|what| fault(&format!("unit {}", it.id), what)))
}

fn whole(Image { whole, zones, pending, published, .. }: &Image) -> Fault {
    require! {
        "the tick": whole.tick <= MAX_TICKS,
        // Slots whose ids are used up are retired, which takes billions of spawns each.
        "the number of units": whole.slots as usize <= MAX_UNITS + 1024,
        "a relation": whole.relations.iter().all(|(a, b, _)| a != b),
        "an upgrade's level": whole.upgrades.iter().all(|upgrade| upgrade.2 <= MAX_LEVEL),
        "a sight mask": whole.sight.iter().all(|(_, mask)| mask.clone().checked().is_ok()),
        // NaN differs from itself.
        "an event": [pending, published].into_iter().all(|events| events.eq(events)),
        "a zone": zones.iter().all(|zone| is_cause(&zone.cause) && are_times([zone.next_pulse, zone.ends])),
    }
    Ok(())
}

fn stat_block(StatBlockRecord { loadout, condition, upgrades }: &StatBlockRecord) -> Fault {
    require! {
        "the level": is_level(loadout.level) && condition.level.is_none_or(is_level),
        "the number of items": loadout.items.len() <= MAX_ITEMS,
        "a parent's stat": condition.inherited.iter().all(|&bits| f32::from_bits(bits).abs() <= MAX_VALUE),
        "an upgrade's level": upgrades.iter().all(|upgrade| is_level(upgrade.1)),
    }
    Ok(())
}

fn shot(ShotRecord { position, aim, step, shot, .. }: &ShotRecord, now: u32) -> Fault {
    require! {
        "its place": is_near_world(*position) && is_cause(&shot.cause(*aim, None)),
        "its speed": (f32::MIN_POSITIVE..=Index::ANYWHERE).contains(step),
        "its launch": shot.launched <= now,
        "its damage": is_amount(shot.expected),
    }
    Ok(())
}

fn unit(unit: &UnitRecord, now: u32) -> Fault {
    let is_place = |point| AreaError::check_position(point).is_ok();
    let is_pool = |value: f64, max: f32| max <= MAX_VALUE && (0.0..=max.into()).contains(&value);
    let link_values = unit.link.iter().flat_map(|link| &link.pools).flat_map(|it| [it.own, it.parent, it.written]);
    require! {
        "its position": [unit.position, unit.home, unit.goal].into_iter().all(is_place),
        "its facing": unit.facing.is_normalized(),
        "its movement": [unit.step.x.abs(), unit.step.y.abs(), unit.reach, unit.speed].into_iter().all(is_amount),
        "its flags": unit.flags & !flag::REMEMBERED == 0,
        "its health": is_pool(unit.health, unit.max_health),
        "a pool": unit.pools.iter().all(|&(_, value, max)| is_pool(value, max)),
        "a pool's state": unit.pool_states.iter().all(|state| {
            state.changed_at <= Some(now) && are_times([state.next_pulse]) && (0.0..=1.0).contains(&state.share_put_by)
        }),
        "a linked pool": link_values.into_iter().all(|value| value.abs() <= LARGE),
        "a timer": unit.died_at <= now && are_times([Time::at(unit.combat_ends)]),
        "a reload": !unit.reloads.is_empty() && are_times(unit.reloads.iter().map(|reload| reload.at())),
        "an order": unit.queued.iter().all(|order| order.split().1.is_none_or(is_place)),
        "a buff": unit.buffs.iter().all(|buff| {
            are_times([buff.ends, buff.next_pulse]) && is_amount(buff.charge.abs()) && buff.provenance.depth <= MAX_CHAIN_DEPTH + 1
        }),
        "the number of buffs": unit.buffs.chunk_by(|a, b| a.id == b.id).all(|alike| alike.len() <= MAX_INSTANCES.into()),
    }
    unit.extras.as_deref().map_or(Ok(()), extras)
}

fn extras(extras: &Extras) -> Fault {
    let is_target = |target| match target {
        Target::Point(point) => AreaError::check_position(point).is_ok(),
        Target::Direction(way) => way.is_normalized(),
        Target::Caster | Target::Unit(_) => true,
    };
    require! {
        "a cooldown": are_times(extras.timers.iter().flat_map(|timer| [timer.from, timer.until])),
        "its cast": extras.cast.is_none_or(|cast| {
            is_target(cast.target) && are_times([cast.from, cast.until, cast.next_pulse.unwrap_or_default()])
        }),
        "its queued cast": extras.queued_cast.is_none_or(|cast| is_target(cast.1)),
        "a cost": extras.paid.iter().all(|paid| paid.1.abs() <= LARGE),
        "its threat": extras.threat.is_sorted_by(|a, b| a.0 < b.0) && extras.threat.iter().all(|it| is_amount(it.1)),
        "its experience": extras.level.is_none_or(is_level) && is_amount(extras.experience),
        "a timer": are_times([extras.vanishes_at, extras.roams_at].into_iter().flatten().map(Time::at)),
        "its patrol": AreaError::check_position(extras.patrol_from).is_ok(),
    }
    Ok(())
}

fn is_cause(cause: &Cause) -> bool {
    let in_range = (0.0..=MAX_VALUE).contains(&cause.scale) && cause.provenance.depth <= MAX_CHAIN_DEPTH + 1;
    in_range && is_near_world(cause.origin) && is_near_world(cause.aim)
}

/// An effect may come from a body's edge, or from behind it.
fn is_near_world(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(4.0 * Index::ANYWHERE)).all()
}

fn is_amount(value: impl Into<f64>) -> bool {
    (0.0..=LARGE).contains(&value.into())
}

fn is_level(level: u32) -> bool {
    (1..=MAX_LEVEL).contains(&level)
}

fn are_times(times: impl IntoIterator<Item = Time>) -> bool {
    times.into_iter().all(|time| time <= Time::NEVER)
}
