//! Flies projectiles, and lands those that arrive.

use crate::effects::Scene;
use crate::lanes::{self, Marks, gather, has_any, le, load, prefetch, same, snap_lanes, store};
use crate::passes::Chunk;
use crate::rules::def::OnLost;
use crate::state::events::ShotChange;
use crate::state::{Flight, NO_ROW, Outbox, Payload, Shot, Shots, UnitId, category};
use wide::{f32x8, u32x8};

#[inline(never)]
pub(crate) fn fly(chunk: &mut Chunk<'_, '_>, shots: &mut Shots, marks: &mut Marks, rows_moved: bool) {
    let (scene, bodies) = (chunk.scene, chunk.scene.bodies);
    if rows_moved {
        for (shot, chased) in shots.shots.iter().zip(&mut shots.chased).filter(|(_, chased)| **chased != NO_ROW) {
            *chased = scene.facts.ids.row(shot.target).map_or(NO_ROW, |row| row as u32);
        }
    }
    if scene.tables.shots_can_fizzle {
        cull(scene, shots, chunk.out);
    }
    let nobody = u32x8::splat(NO_ROW);
    let landed = marks.select(shots.padded_len(), |at| {
        let (chased, mut aim_x, mut aim_y): (u32x8, f32x8, f32x8) =
            (load(&shots.chased, at), load(&shots.aim_x, at), load(&shots.aim_y, at));
        let homing = !same(chased, nobody);
        if homing.any() {
            let rows = homing.keep(chased).to_array();
            // It gives up for good, since its target may come back to life somewhere else.
            let homing = homing & has_any(gather(bodies.category, &rows), u32::MAX);
            (aim_x, aim_y) = (homing.pick(gather(bodies.x, &rows), aim_x), homing.pick(gather(bodies.y, &rows), aim_y));
            store(&mut shots.chased, at, homing.pick(chased, nobody));
            store(&mut shots.aim_x, at, aim_x);
            store(&mut shots.aim_y, at, aim_y);
        }
        let [x, y, step]: [f32x8; 3] = [load(&shots.x, at), load(&shots.y, at), load(&shots.step, at)];
        let distance = lanes::length(aim_x - x, aim_y - y);
        let (moved_x, moved_y) =
            (snap_lanes(x + (aim_x - x) * (step / distance)), snap_lanes(y + (aim_y - y) * (step / distance)));
        let arrives = le(distance, step);
        store(&mut shots.x, at, arrives.pick(aim_x, moved_x));
        store(&mut shots.y, at, arrives.pick(aim_y, moved_y));
        // Far from the origin a slow shot's step can round to nothing, and it would never land.
        let stuck = le((moved_x - x).abs() + (moved_y - y).abs(), f32x8::ZERO) & lanes::lt(f32x8::ZERO, step);
        arrives | stuck
    });
    landed.iter().for_each(|&at| prefetch(&shots.shots, at as usize));
    for shot in landed.iter().map(|&at| &shots.shots[at as usize]) {
        scene.facts.ids.prefetch(shot.target);
    }
    // From the back, so that the shot that fills a gap has been seen to already.
    for &at in landed.iter().rev() {
        let (shot, flight) = shots.remove(at as usize);
        land(scene, &shot, &flight, chunk.out);
    }
}

/// Deals with the shots whose time is up or whose target is gone, where the rules have any such.
fn cull(scene: Scene<'_>, shots: &mut Shots, out: &mut Outbox) {
    for at in (0..shots.shots.len()).rev() {
        let (shot, flight) = (shots.shots[at], shots.flight(at));
        let def = &scene.tables.projectiles[shot.projectile as usize];
        let gone = flight.chased == NO_ROW || scene.bodies.category[flight.chased as usize] == 0;
        let lost = def.homing && gone && shot.target.some().is_some();
        if def.lifetime.is_some_and(|ticks| scene.facts.now > shot.launched + ticks)
            || lost && def.on_lost == OnLost::Fizzle
        {
            shots.remove(at);
            scene.report_shot(&shot, ShotChange::Fizzled, flight.position, out);
        } else if lost && def.on_lost == OnLost::Retarget {
            let next = scene.nearest_enemy(
                &shot.cause(flight.position, None),
                &scene.filter_of(&shot),
                def.retarget_radius,
                category::STEALTH,
            );
            shots.shots[at].target = next.map_or(UnitId::NONE, |row| scene.bodies.id[row as usize]);
            shots.chased[at] = next.unwrap_or(NO_ROW);
        }
    }
}

#[inline]
fn land(scene: Scene<'_>, shot: &Shot, flight: &Flight, out: &mut Outbox) {
    let mut cause = shot.cause(flight.aim, Some(flight.chased).filter(|&row| row != NO_ROW));
    if !scene.tables.projectiles[shot.projectile as usize].homing || shot.target.some().is_none() {
        cause.target = scene.facts.ids.row(shot.target).map(|row| row as u32);
        cause.target = scene.body_under(&cause, &scene.filter_of(shot));
    }
    match shot.payload {
        Payload::Weapon(weapon) => scene.strike(weapon, &cause, out),
        Payload::Volley(volley) => scene.run(scene.tables.volleys[volley as usize].effects, &cause, out),
    }
    scene.report_shot(shot, ShotChange::Landed, flight.aim, out);
}
