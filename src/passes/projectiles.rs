//! Flies projectiles, and lands those that arrive.

use super::{Cause, Chunk, Outbox, Scene};
use crate::lanes::{self, Marks, gather, has_any, le, load, same, snap_lanes, store};
use crate::rules::def::Affects;
use crate::space::{Body, Filter};
use crate::state::events::{EventKinds, ShotEvent, UnitRef};
use crate::state::{DamageSource, Flight, NO_ROW, Shot, Shots, category};
use wide::{f32x8, u32x8};

#[inline(never)]
pub(super) fn fly(chunk: &mut Chunk<'_, '_>, shots: &mut Shots, marks: &mut Marks, rows_moved: bool) {
    let (scene, bodies) = (chunk.scene, chunk.scene.bodies);
    if rows_moved {
        for (shot, chased) in shots.shots.iter().zip(&mut shots.chased).filter(|(_, chased)| **chased != NO_ROW) {
            *chased = scene.facts.ids.row(shot.target).map_or(NO_ROW, |row| row as u32);
        }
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
    // From the back, so that the shot that fills a gap has been seen to already.
    for &at in landed.iter().rev() {
        let (shot, flight) = shots.remove(at as usize);
        land(scene, &shot, &flight, chunk.out);
    }
}

#[inline]
fn land(scene: Scene<'_>, shot: &Shot, flight: &Flight, out: &mut Outbox) {
    let target =
        if shot.homing { Some(flight.chased).filter(|&row| row != NO_ROW) } else { body_under(scene, shot, flight) };
    let (dealer, dice, origin) = (shot.dealer, shot.dice, shot.origin);
    let cause = Cause { dealer, source: DamageSource::Ranged, dice, scale: 1.0, origin, aim: flight.aim, target };
    scene.strike(shot.weapon, &cause, out);
    if scene.facts.subscribed.contains(EventKinds::SHOTS) {
        let user_data = scene.facts.ids.row(dealer.id).map_or(0, |row| scene.bodies.user_data[row]);
        out.events.shots.push(ShotEvent {
            unit: UnitRef { id: dealer.id, user_data },
            shot: shot.id,
            landed: true,
            position: flight.aim,
        });
    }
}

/// Who an unguided shot comes down on: its target if that is still there, or else another enemy.
fn body_under(scene: Scene<'_>, shot: &Shot, flight: &Flight) -> Option<u32> {
    let padding = scene.tables.tuning.range_padding;
    let target = scene.facts.ids.row(shot.target).map(|row| scene.bodies.body(row));
    if let Some(target) = target.filter(|body| body.category != 0 && body.gap(flight.aim) <= padding) {
        return Some(target.row);
    }
    let (offense, targets) =
        (&scene.facts.sheets.get(shot.dealer.sheet).offense, scene.tables.weapons[shot.weapon as usize].targets);
    if scene.splash_of(shot.weapon, offense).is_some_and(|splash| splash.damage.is_none()) {
        return None;
    }
    let enemies = scene.facts.relations.reached(offense.faction, Affects::Enemies);
    let filter = Filter(category::sides(enemies), category::target_layers(targets.layers));
    let accept = |body: &Body| category::among(body.category, enemies) && scene.passes(&targets, body);
    let id = |body: &Body| scene.bodies.id[body.row as usize];
    scene.index.nearest(flight.aim, padding, padding, filter, accept, id).map(|(body, _)| body.row)
}
