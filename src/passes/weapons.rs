//! Fires the weapons that are ready and have something in range.

use super::engine::Scratch;
use super::targeting::{Seeker, in_reach, on_turn};
use super::{Actor, Cause, Chunk, Scene};
use crate::lanes::{Mask, has_any, load, warm};
use crate::rules::Time;
use crate::rules::def::RemoveOn;
use crate::space::Body;
use crate::state::events::{EventKinds, ShotEvent};
use crate::state::{Armament, Bodies, DamageSource, Dice, Flight, NO_ROW, Purpose, Selves, Shot, Shots, Split, flag};
use wide::u32x8;

#[inline(never)]
pub(super) fn fire(chunk: &mut Chunk<'_, '_>, shots: &mut Shots, scratch: &mut Scratch) {
    let (scene, me, Scratch { marks, aims, .. }) = (chunk.scene, &*chunk.me, scratch);
    let (later, on_turn) = (u32x8::splat(scene.facts.now + 1), on_turn(scene));
    let len = me.len();
    let (flags, reach, ready, x, y) =
        (&me.flags[..len], &me.reach[..len], &me.ready[..len], &aims.x[..len], &aims.y[..len]);
    let rows = marks.select(len, |at| {
        let flags = load(flags, at);
        let has_target = has_any(flags, flag::HAS_TARGET);
        let engaged = has_target & in_reach(load(x, at), load(y, at), load(reach, at));
        let watchful = has_any(flags, flag::SIDEARMS) & (has_target | on_turn(flags));
        has_any(flags, flag::FIRES) & Mask::below(load(ready, at), later) & (engaged | watchful)
    });
    let ahead = |bodies: &Bodies<'_>, row, me: &Selves<'_>, at| {
        warm(me.reload, at);
        warm(me.target, at);
        warm(bodies.id, row);
    };
    chunk.visit(rows, ahead, |unit| fire_all(scene, unit, shots));
}

impl Actor<'_, '_> {
    /// When a weapon is next ready.
    #[inline(always)]
    pub(super) fn reload(&mut self, slot: usize) -> &mut Time {
        match slot.checked_sub(1) {
            None => &mut self.me.reload[self.at],
            Some(other) => &mut self.me.other_reloads[self.at][other],
        }
    }

    #[inline(always)]
    pub(super) fn note_reloads(&mut self) {
        let soonest = (0..self.sheet.weapons.len()).map(|slot| *self.reload(slot)).min();
        self.me.ready[self.at] = soonest.unwrap_or_default().tick();
    }
}

#[inline(always)]
fn fire_all(scene: Scene<'_>, unit: &mut Actor<'_, '_>, shots: &mut Shots) {
    let (at, sheet, now, from) = (unit.at, unit.sheet, unit.now(), unit.position());
    let target = unit.has(flag::HAS_TARGET).then(|| scene.bodies.body(unit.me.target_row[at] as usize));
    let mut swings = 0;
    for (slot, weapon) in sheet.weapons.iter().enumerate() {
        let ready = *unit.reload(slot);
        if ready >= now + Time::TICK {
            continue;
        }
        let seeker = || Seeker::new(scene, from, sheet).for_weapon(weapon);
        let victim = if unit.has(flag::SIDEARMS) {
            let reaches = |body: &Body| {
                let way = body.position - from;
                in_reach(way.x.into(), way.y.into(), (weapon.range + body.radius).into()).any()
                    && seeker().can_hit(body)
            };
            let on_turn = on_turn(scene)(u32x8::splat(unit.me.flags[at])).any();
            let looks = (ready >= now || on_turn) && !unit.has(flag::TAUNTED);
            target.filter(reaches).or_else(|| looks.then(|| seeker().best(None, weapon.range)).flatten())
        } else {
            target.filter(|body| weapon.min_range == 0.0 || seeker().can_hit(body))
        };
        let Some(victim) = victim else {
            if target.is_some_and(|body| !Seeker::new(scene, from, sheet).can_hit(&body)) && !unit.has(flag::TAUNTED) {
                unit.drop_target();
                unit.set(flag::LOOK, true);
            }
            continue;
        };
        // Idle time banks no shots, but a period carries its remainder.
        let mut next = ready.max(now);
        while next < now + Time::TICK {
            swing(scene, unit, weapon, &victim, swings, shots);
            (next, swings) = (next + weapon.interval, swings + 1);
        }
        *unit.reload(slot) = next;
    }
    if swings > 0 {
        unit.note_reloads();
        unit.break_buffs(RemoveOn::Attack);
    }
}

#[inline(always)]
fn swing(
    scene: Scene<'_>,
    unit: &mut Actor<'_, '_>,
    weapon: &Armament,
    victim: &Body,
    sequence: u32,
    shots: &mut Shots,
) {
    let (dealer, origin, aim) = (unit.as_dealer(), unit.position(), victim.position);
    let id = scene.facts.unique(dealer.id, Purpose::Swing, sequence);
    let dice = Dice(id as u32);
    let Some((step, homing)) = weapon.projectile else {
        let cause =
            Cause { dealer, source: DamageSource::Melee, dice, scale: 1.0, origin, aim, target: Some(victim.row) };
        return scene.strike(weapon.weapon, &cause, unit.out);
    };
    let target = if unit.has(flag::SIDEARMS) { scene.bodies.id[victim.row as usize] } else { unit.me.target[unit.at] };
    let shot = Shot { id, dealer, weapon: weapon.weapon, target, homing, dice, origin };
    shots.push(shot, Flight { position: origin, aim, step, chased: if homing { victim.row } else { NO_ROW } });
    if unit.reports(EventKinds::SHOTS) {
        let event = ShotEvent { unit: unit.unit_ref(), shot: id, landed: false, position: origin };
        unit.out.events.shots.push(event);
    }
}
