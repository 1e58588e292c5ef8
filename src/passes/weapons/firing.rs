//! Fires the weapons that are ready and have something in range.

use crate::effects::{Scene, TargetQuery};
use crate::lanes::{Marks, Mask, has_any, load, prefetch};
use crate::passes::Chunk;
use crate::passes::targeting::{Aims, in_reach, on_turn};
use crate::rules::def::RemoveOn;
use crate::rules::{Definition, StatId, Time};
use crate::space::{Body, within_world};
use crate::state::{
    Bodies, Cause, DamageSource, Dice, Internals, LineOfFire, NO_ROW, OrderKind, Payload, Purpose, Reload,
    ResolvedWeapon, Split, flag,
};
use crate::unit::{Actor, buffs, conduct, reloads, targets};
use glam::Vec2;
use wide::u32x8;

#[inline(never)]
pub(crate) fn fire(chunk: &mut Chunk<'_, '_>, marks: &mut Marks, aims: &Aims) {
    let (scene, me) = (chunk.scene, &*chunk.me);
    let (later, on_turn, len) = (u32x8::splat(scene.facts.now + 1), on_turn(scene), me.len());
    let (flags, reach, ready, x, y) =
        (&me.flags[..len], &me.reach[..len], &me.ready[..len], &aims.x[..len], &aims.y[..len]);
    let rows = marks.select(len, |at| {
        let flags = load(flags, at);
        let has_target = has_any(flags, flag::HAS_TARGET);
        let engaged = has_target & in_reach(load(x, at), load(y, at), load(reach, at));
        let watchful = has_any(flags, flag::SECONDARY_WEAPONS) & (has_target | on_turn(flags));
        (has_any(flags, flag::FIRES) & Mask::below(load(ready, at), later) & (engaged | watchful))
            | has_any(flags, flag::ATTACKS_GROUND)
    });
    let ahead = |bodies: &Bodies<'_>, row, me: &Internals<'_>, at| {
        prefetch(me.reload, at);
        prefetch(bodies.id, row);
        prefetch(bodies.id, me.target_row[at] as usize);
        prefetch(bodies.radius, me.target_row[at] as usize);
    };
    scene.facts.stat_blocks.prefetch(rows.iter().map(|&at| scene.bodies.stat_block[me.first + at as usize]), true);
    chunk.visit(rows, ahead, |unit| {
        if unit.has(flag::ATTACKS_GROUND) { attack_ground(unit, scene) } else { fire_all(unit, scene) }
    });
}

#[inline(always)]
pub(crate) fn fire_all(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    let (stat_block, now) = (unit.stat_block, unit.now());
    let target = unit.has(flag::HAS_TARGET).then(|| scene.bodies.body(unit.me.target_row[unit.at] as usize));
    for (slot, weapon) in stat_block.weapons.iter().enumerate() {
        if reloads::of_weapon(unit, slot).at() >= now + Time::TICK {
            continue;
        }
        let victim = if weapon.is_simple && stat_block.weapons.len() == 1 {
            target
        } else {
            victim_for(unit, scene, slot, target)
        };
        match victim {
            Some(victim) if weapon.prevent_overkill || scene.facts.fire_is_checked => claim(unit, scene, slot, &victim),
            Some(victim) => _ = cycle(unit, scene, slot, &victim, 0.0),
            None => {}
        }
    }
}

pub(crate) fn faces(unit: &Actor<'_, '_>, weapon: &ResolvedWeapon, point: Vec2) -> bool {
    let (facing, way) = (Vec2::new(unit.me.facing_x[unit.at], unit.me.facing_y[unit.at]), point - unit.position());
    unit.tables.weapons[weapon.weapon as usize].arc.is_none_or(|cosine| facing.dot(way) >= cosine * way.length())
}

/// The unit's target if a weapon can hit that now, and otherwise what a second weapon finds for itself.
#[inline(never)]
pub(crate) fn victim_for(
    unit: &mut Actor<'_, '_>,
    scene: Scene<'_>,
    slot: usize,
    target: Option<Body>,
) -> Option<Body> {
    let (weapon, from) = (&unit.stat_block.weapons[slot], unit.position());
    let all = TargetQuery::new(scene, from, unit.stat_block);
    let (all, own) = (
        target.filter(|_| unit.me.order_kind[unit.at] == OrderKind::Attack).map_or(all, |body| all.on_command(&body)),
        all.for_weapon(weapon),
    );
    if target.is_some_and(|body| !all.can_hit(&body)) && !targets::is_bound(unit) {
        targets::look_again(unit);
    }
    let reaches = |body: &Body| {
        let way = body.position - from;
        in_reach(way.x.into(), way.y.into(), (weapon.range + body.radius).into()).any()
            && all.for_weapon(weapon).can_hit(body)
    };
    let due_a_look =
        reloads::of_weapon(unit, slot).at() >= unit.now() || on_turn(scene)(u32x8::splat(unit.me.flags[unit.at])).any();
    let looks = unit.has(flag::SECONDARY_WEAPONS) && due_a_look && !unit.has(flag::TAUNTED);
    target
        .filter(reaches)
        .or_else(|| looks.then(|| own.best(None, weapon.range)).flatten())
        .filter(|body| faces(unit, weapon, body.position))
}

/// Walks into range of its goal, and fires at the ground there with each weapon that reaches.
#[inline(never)]
pub(crate) fn attack_ground(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    let (stat_block, position) = (unit.stat_block, Vec2::new(unit.me.goal_x[unit.at], unit.me.goal_y[unit.at]));
    let (ground, distance) =
        (Body { position, radius: 0.0, category: 0, row: NO_ROW }, position.distance(unit.position()));
    conduct::set_speed(unit);
    for (slot, weapon) in stat_block.weapons.iter().enumerate() {
        if unit.has(flag::FIRES)
            && reloads::of_weapon(unit, slot).at() < unit.now() + Time::TICK
            && (weapon.min_range..=weapon.range).contains(&distance)
            && faces(unit, weapon, position)
        {
            if scene.facts.fire_is_checked {
                claim(unit, scene, slot, &ground)
            } else {
                _ = cycle(unit, scene, slot, &ground, 0.0)
            }
        }
    }
}

/// Takes a weapon through as much of its cycle as falls in this tick. Returns how many shots that was.
#[inline(always)]
pub(crate) fn cycle(unit: &mut Actor<'_, '_>, scene: Scene<'_>, slot: usize, victim: &Body, expected: f32) -> u32 {
    let (weapon, now, reload) = (&unit.stat_block.weapons[slot], unit.now(), *reloads::of_weapon(unit, slot));
    let (mut at, mut stage, mut shots) = (reload.at(), reload.stage(), 0);
    if stage > 0 && at < now {
        // Its moment passed with nothing to fire at. A wind-up starts over, and a burst is cut short.
        (at, stage) = (if stage == 1 { at } else { at + weapon.recovery }, 0);
    }
    // Idle time banks no shots, but a period carries its remainder.
    at = at.max(now);
    while at < now + Time::TICK {
        if stage == 0 {
            (at, stage) = (at + weapon.windup, 1);
            continue;
        }
        swing(unit, scene, weapon, victim, (slot as u32) << 24 | shots, expected);
        shots += 1;
        (at, stage) = if stage < weapon.burst {
            (at + weapon.burst_every, stage + 1)
        } else {
            (at + recovery(unit, scene, weapon, victim), 0)
        };
    }
    *reloads::of_weapon(unit, slot) = Reload::new(at, stage);
    reloads::update_ready(unit);
    if shots > 0 {
        buffs::break_on(unit, RemoveOn::Attack);
    }
    shots
}

/// Gathering speed shortens the rest between swings at a resource node.
#[inline(always)]
pub(crate) fn recovery(unit: &Actor<'_, '_>, scene: Scene<'_>, weapon: &ResolvedWeapon, victim: &Body) -> Time {
    let at_node =
        || victim.row != NO_ROW && scene.tables.kinds[scene.stat_block(victim.row).kind.index()].yields.is_some();
    if !(unit.stat_block.gathers && at_node()) {
        return weapon.recovery;
    }
    let (haste, extra) = (unit.stat_block.haste(), unit.stat_block.applied(StatId::GATHERING_SPEED).to(1.0) - 1.0);
    let interval = weapon.interval.scaled_roughly(haste / crate::lanes::greater(haste + extra, 0.001));
    interval.max(unit.tables.tuning.least_attack_interval.min(weapon.interval)) - (weapon.interval - weapon.recovery)
}

#[inline(always)]
pub(crate) fn swing(
    unit: &mut Actor<'_, '_>,
    scene: Scene<'_>,
    weapon: &ResolvedWeapon,
    victim: &Body,
    sequence: u32,
    expected: f32,
) {
    if !unit.out.spend(1) {
        return;
    }
    let (dealer, def) = (unit.as_dealer(), &scene.tables.weapons[weapon.weapon as usize]);
    let id = scene.facts.unique(dealer.id, Purpose::Swing, sequence);
    let source = if weapon.projectile.is_some() { DamageSource::Ranged } else { DamageSource::Melee };
    let mut cause = Cause::new(dealer, source, Dice(id as u32), unit.position())
        .at(victim.position, Some(victim.row).filter(|&row| row != NO_ROW));
    if def.scatter > 0.0 {
        cause.aim = within_world(cause.aim + cause.dice.branch(u32::MAX).point_within(def.scatter));
    }
    match weapon.projectile {
        Some(flight) => scene.launch(id, Payload::Weapon(weapon.weapon), flight, &cause, expected, unit.out),
        None if def.scatter > 0.0 || cause.target.is_none() => {
            let target = scene.body_under(&cause, &def.targets);
            scene.strike(weapon.weapon, &Cause { target, ..cause }, unit.out);
        }
        None => scene.strike(weapon.weapon, &cause, unit.out),
    }
}

#[inline(never)]
pub(crate) fn claim(unit: &mut Actor<'_, '_>, scene: Scene<'_>, slot: usize, &victim: &Body) {
    let target = scene.bodies.id.get(victim.row as usize).copied().unwrap_or_default();
    let (shooter, from, row) = (unit.id(), unit.position(), unit.row());
    unit.out.claims.push(LineOfFire { shooter, target, slot, from, victim, row, vetoed: false });
}
