//! Fires the weapons that are ready and have something in range.

use super::engine::Scratch;
use super::seeker::Seeker;
use super::targeting::{in_reach, on_turn};
use super::{Actor, Chunk, Scene};
use crate::lanes::{Mask, has_any, load, warm};
use crate::rules::def::RemoveOn;
use crate::rules::{Definition, StatId, Time};
use crate::space::{Body, within_world};
use crate::state::{
    Armament, Bodies, Cause, DamageSource, Dice, Duty, NO_ROW, Payload, Purpose, Reload, Selves, Split, flag,
};
use glam::Vec2;
use wide::u32x8;

#[inline(never)]
pub(super) fn fire(chunk: &mut Chunk<'_, '_>, scratch: &mut Scratch) {
    let (scene, me, Scratch { marks, aims, .. }) = (chunk.scene, &*chunk.me, scratch);
    let (later, on_turn, len) = (u32x8::splat(scene.facts.now + 1), on_turn(scene), me.len());
    let (flags, reach, ready, x, y) =
        (&me.flags[..len], &me.reach[..len], &me.ready[..len], &aims.x[..len], &aims.y[..len]);
    let rows = marks.select(len, |at| {
        let flags = load(flags, at);
        let has_target = has_any(flags, flag::HAS_TARGET);
        let engaged = has_target & in_reach(load(x, at), load(y, at), load(reach, at));
        let watchful = has_any(flags, flag::SIDEARMS) & (has_target | on_turn(flags));
        (has_any(flags, flag::FIRES) & Mask::below(load(ready, at), later) & (engaged | watchful))
            | has_any(flags, flag::BOMBARDS)
    });
    let ahead = |bodies: &Bodies<'_>, row, me: &Selves<'_>, at| {
        warm(me.reload, at);
        warm(bodies.id, row);
        warm(bodies.id, me.target_row[at] as usize);
        warm(bodies.radius, me.target_row[at] as usize);
    };
    chunk.visit(rows, ahead, |unit| if unit.has(flag::BOMBARDS) { unit.bombard(scene) } else { unit.fire_all(scene) });
}

impl Actor<'_, '_> {
    #[inline(always)]
    pub(super) fn reload(&mut self, slot: usize) -> &mut Reload {
        match slot.checked_sub(1) {
            None => &mut self.me.reload[self.at],
            Some(other) => &mut self.me.other_reloads[self.at][other],
        }
    }

    #[inline(always)]
    pub(super) fn note_reloads(&mut self) {
        let mut soonest = self.reload(0).at();
        if self.sheet.weapons.len() > 1 {
            soonest = self.me.other_reloads[self.at][..self.sheet.weapons.len() - 1]
                .iter()
                .fold(soonest, |soonest, reload| soonest.min(reload.at()));
        }
        self.me.ready[self.at] = soonest.tick();
    }

    pub(super) fn look_again(&mut self) {
        self.drop_target();
        self.set(flag::LOOK, true);
    }

    #[inline(always)]
    fn fire_all(&mut self, scene: Scene<'_>) {
        let (sheet, now) = (self.sheet, self.now());
        let target = self.has(flag::HAS_TARGET).then(|| scene.bodies.body(self.me.target_row[self.at] as usize));
        for (slot, weapon) in sheet.weapons.iter().enumerate() {
            if self.reload(slot).at() >= now + Time::TICK {
                continue;
            }
            let victim = if weapon.is_simple && sheet.weapons.len() == 1 {
                target
            } else {
                self.victim_for(scene, slot, target)
            };
            match victim {
                Some(victim) if weapon.prevent_overkill || scene.facts.fire_is_checked => {
                    self.claim(scene, slot, &victim)
                }
                Some(victim) => _ = self.cycle(scene, slot, &victim, 0.0),
                None => {}
            }
        }
    }

    fn faces(&self, weapon: &Armament, point: Vec2) -> bool {
        let (facing, way) = (Vec2::new(self.me.facing_x[self.at], self.me.facing_y[self.at]), point - self.position());
        self.tables.weapons[weapon.weapon as usize].arc.is_none_or(|cosine| facing.dot(way) >= cosine * way.length())
    }

    /// The unit's target if a weapon can hit that now, and otherwise what a second weapon finds for itself.
    #[inline(never)]
    fn victim_for(&mut self, scene: Scene<'_>, slot: usize, target: Option<Body>) -> Option<Body> {
        let (weapon, from) = (&self.sheet.weapons[slot], self.position());
        let all = Seeker::new(scene, from, self.sheet);
        let (all, own) = (
            target.filter(|_| self.me.duty[self.at] == Duty::Attack).map_or(all, |body| all.on_command(&body)),
            all.for_weapon(weapon),
        );
        if target.is_some_and(|body| !all.can_hit(&body)) && !self.is_bound() {
            self.look_again();
        }
        let reaches = |body: &Body| {
            let way = body.position - from;
            in_reach(way.x.into(), way.y.into(), (weapon.range + body.radius).into()).any()
                && all.for_weapon(weapon).can_hit(body)
        };
        let due_a_look =
            self.reload(slot).at() >= self.now() || on_turn(scene)(u32x8::splat(self.me.flags[self.at])).any();
        let looks = self.has(flag::SIDEARMS) && due_a_look && !self.has(flag::TAUNTED);
        target
            .filter(reaches)
            .or_else(|| looks.then(|| own.best(None, weapon.range)).flatten())
            .filter(|body| self.faces(weapon, body.position))
    }

    pub(super) fn is_in_range_of_goal(&self) -> bool {
        let distance = Vec2::new(self.me.goal_x[self.at], self.me.goal_y[self.at]).distance(self.position());
        self.sheet.weapons.first().is_none_or(|weapon| distance <= weapon.range)
    }

    /// Walks into range of its goal, and fires at the ground there with each weapon that reaches.
    #[inline(never)]
    fn bombard(&mut self, scene: Scene<'_>) {
        let (sheet, position) = (self.sheet, Vec2::new(self.me.goal_x[self.at], self.me.goal_y[self.at]));
        let (ground, distance) =
            (Body { position, radius: 0.0, category: 0, row: NO_ROW }, position.distance(self.position()));
        self.pace();
        for (slot, weapon) in sheet.weapons.iter().enumerate() {
            if self.has(flag::FIRES)
                && self.reload(slot).at() < self.now() + Time::TICK
                && (weapon.min_range..=weapon.range).contains(&distance)
                && self.faces(weapon, position)
            {
                if scene.facts.fire_is_checked {
                    self.claim(scene, slot, &ground)
                } else {
                    _ = self.cycle(scene, slot, &ground, 0.0)
                }
            }
        }
    }

    /// Takes a weapon through as much of its cycle as falls in this tick. Returns how many shots that was.
    #[inline(always)]
    pub(super) fn cycle(&mut self, scene: Scene<'_>, slot: usize, victim: &Body, expected: f32) -> u32 {
        let (weapon, now, reload) = (&self.sheet.weapons[slot], self.now(), *self.reload(slot));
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
            self.swing(scene, weapon, victim, (slot as u32) << 24 | shots, expected);
            shots += 1;
            (at, stage) = if stage < weapon.burst {
                (at + weapon.burst_every, stage + 1)
            } else {
                (at + self.recovery(scene, weapon, victim), 0)
            };
        }
        *self.reload(slot) = Reload::new(at, stage);
        self.note_reloads();
        if shots > 0 {
            self.break_buffs(RemoveOn::Attack);
        }
        shots
    }

    /// Gathering speed shortens the rest between swings at a resource node.
    #[inline(always)]
    fn recovery(&self, scene: Scene<'_>, weapon: &Armament, victim: &Body) -> Time {
        let at_node =
            || victim.row != NO_ROW && scene.tables.kinds[scene.sheet(victim.row).kind.index()].yields.is_some();
        if !(self.sheet.gathers && at_node()) {
            return weapon.recovery;
        }
        let (haste, extra) = (self.sheet.haste(), self.sheet.applied(StatId::GATHERING_SPEED).to(1.0) - 1.0);
        let interval = weapon.interval.scaled_roughly(haste / crate::lanes::greater(haste + extra, 0.001));
        interval.max(self.tables.tuning.least_attack_interval.min(weapon.interval))
            - (weapon.interval - weapon.recovery)
    }

    #[inline(always)]
    fn swing(&mut self, scene: Scene<'_>, weapon: &Armament, victim: &Body, sequence: u32, expected: f32) {
        if !self.out.spend(1) {
            return;
        }
        let (dealer, def) = (self.as_dealer(), &scene.tables.weapons[weapon.weapon as usize]);
        let id = scene.facts.unique(dealer.id, Purpose::Swing, sequence);
        let source = if weapon.projectile.is_some() { DamageSource::Ranged } else { DamageSource::Melee };
        let mut cause = Cause::new(dealer, source, Dice(id as u32), self.position())
            .at(victim.position, Some(victim.row).filter(|&row| row != NO_ROW));
        if def.scatter > 0.0 {
            cause.aim = within_world(cause.aim + cause.dice.branch(u32::MAX).point_within(def.scatter));
        }
        match weapon.projectile {
            Some(flight) => scene.launch(id, Payload::Weapon(weapon.weapon), flight, &cause, expected, self.out),
            None if def.scatter > 0.0 || cause.target.is_none() => {
                let target = scene.body_under(&cause, &def.targets);
                scene.strike(weapon.weapon, &Cause { target, ..cause }, self.out);
            }
            None => scene.strike(weapon.weapon, &cause, self.out),
        }
    }
}
