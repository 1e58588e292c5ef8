//! Launching a shot, and finding whom it comes down on.

use super::Scene;
use crate::rules::def::Affects;
use crate::rules::tables::UnitFilter;
use crate::space::{Body, Filter};
use crate::state::events::{EventKinds, ShotChange, ShotEvent};
use crate::state::{Cause, Flight, NO_ROW, Outbox, Payload, Shot, UnitId, category};
use glam::Vec2;

impl Scene<'_> {
    /// It moves from the next tick on.
    #[inline(always)]
    pub(crate) fn launch(
        &self,
        id: u64,
        payload: Payload,
        (step, projectile): (f32, u32),
        cause: &Cause,
        expected: f32,
        out: &mut Outbox,
    ) {
        let Cause { dealer, source, mut provenance, dice, scale, origin, aim, .. } = *cause;
        provenance.by_projectile = true;
        let (target, launched) =
            (cause.target.map_or(UnitId::NONE, |row| self.bodies.id[row as usize]), self.facts.now);
        let shot = Shot {
            id,
            dealer,
            payload,
            projectile,
            target,
            source,
            provenance,
            dice,
            scale,
            origin,
            launched,
            expected,
        };
        let chased = cause.target.filter(|_| self.tables.projectiles[projectile as usize].homing).unwrap_or(NO_ROW);
        self.report_shot(&shot, ShotChange::Launched, origin, out);
        out.launched.push((shot, Flight { position: origin, aim, step, chased }));
    }

    #[inline(always)]
    pub fn report_shot(&self, shot: &Shot, change: ShotChange, position: Vec2, out: &mut Outbox) {
        if self.facts.subscribed.contains(EventKinds::SHOTS) {
            out.events.shots.push(ShotEvent { unit: self.unit_ref(shot.dealer.id), shot: shot.id, change, position });
        }
    }

    pub fn filter_of(&self, shot: &Shot) -> UnitFilter {
        match shot.payload {
            Payload::Weapon(weapon) => self.tables.weapons[weapon as usize].targets,
            Payload::Volley(_) => UnitFilter::ANY,
        }
    }

    /// Who an unguided shot comes down on: its target if that is still there, or else an enemy that is.
    #[inline]
    pub(crate) fn body_under(&self, cause: &Cause, targets: &UnitFilter) -> Option<u32> {
        let padding = self.tables.tuning.range_padding;
        let still_there = |&row: &u32| {
            self.bodies.category[row as usize] != 0 && self.bodies.body(row as usize).gap(cause.aim) <= padding
        };
        cause.target.filter(still_there).or_else(|| self.nearest_enemy(cause, targets, padding, 0))
    }

    #[inline(never)]
    pub fn nearest_enemy(&self, cause: &Cause, targets: &UnitFilter, radius: f32, unwanted: u32) -> Option<u32> {
        let enemies = self
            .facts
            .relations
            .reached(self.facts.stat_blocks.get(cause.dealer.stat_block).offense.faction, Affects::Enemies);
        let filter = Filter(self.facts.relations.sides(enemies), category::target_layers(targets.layers));
        let accept = |body: &Body| {
            category::among(body.category, enemies) && body.category & unwanted == 0 && self.passes(targets, body)
        };
        self.index
            .nearest(cause.aim, 0.0, radius, filter, accept, |body| self.bodies.id[body.row as usize])
            .map(|(body, _)| body.row)
    }
}
