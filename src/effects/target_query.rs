//! One unit's search among its enemies.

use super::{Scene, is_in_sight};
use crate::rules::{Definition, StatId};
use crate::space::{Area, Body, Filter, Index, Shape};
use crate::state::{ResolvedWeapon, StatBlock, category};
use glam::Vec2;
use std::cmp::Reverse;

impl ResolvedWeapon {
    /// Whether its filter lets it hit a body, wherever that stands.
    #[inline(always)]
    pub(crate) fn accepts(&self, scene: Scene<'_>, body: &Body) -> bool {
        body.category & category::target_layers(self.targets.layers) != 0 && scene.passes(&self.targets, body)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TargetQuery<'a> {
    scene: Scene<'a>,
    pub from: Vec2,
    stat_block: &'a StatBlock,
    enemies: u64,
    weapons: &'a [ResolvedWeapon],
    filter: Filter,
}

impl<'a> TargetQuery<'a> {
    #[inline(always)]
    pub fn new(scene: Scene<'a>, from: Vec2, stat_block: &'a StatBlock) -> Self {
        let (enemies, sides) = scene.facts.relations.enemies_of(stat_block.faction);
        Self {
            scene,
            from,
            stat_block,
            enemies,
            weapons: &stat_block.weapons,
            filter: Filter(sides, category::target_layers(stat_block.weapon_layers)),
        }
    }

    /// The same search, for one weapon alone.
    pub fn for_weapon(self, weapon: &'a ResolvedWeapon) -> Self {
        let filter = Filter(self.filter.0, category::target_layers(weapon.targets.layers));
        Self { weapons: std::slice::from_ref(weapon), filter, ..self }
    }

    /// The same, for a unit that has been told whom to attack, which need not be an enemy.
    pub fn on_command(self, body: &Body) -> Self {
        let attackable = self.scene.tables.kinds[self.scene.stat_block(body.row).kind.index()].attackable;
        Self { enemies: if attackable { u64::MAX } else { self.enemies }, ..self }
    }

    #[inline(always)]
    fn may_pick(&self, body: &Body) -> bool {
        category::among(body.category, self.enemies)
            && (body.category & category::STEALTH == 0 || self.stat_block.detects)
    }

    /// Whether fog leaves a body in view.
    #[inline(always)]
    pub fn sees(&self, body: &Body) -> bool {
        !self.scene.tables.tuning.fog || self.sees_through_fog(body)
    }

    #[inline(never)]
    fn sees_through_fog(&self, body: &Body) -> bool {
        let Scene { facts, index, bodies, .. } = self.scene;
        let own_sight = Body { position: self.from, radius: self.stat_block.radius, ..*body }.gap(body.position);
        own_sight <= body.radius + self.stat_block.vision_radius
            && facts.sight[self.stat_block.faction.index()].is_none()
            || is_in_sight(facts, index, self.stat_block.faction, body, |row| bodies.stat_block[row])
    }

    /// The weapon that it would close to against a body.
    #[inline(always)]
    pub fn weapon_for(&self, body: &Body) -> Option<&'a ResolvedWeapon> {
        self.weapons.iter().find(|weapon| weapon.accepts(self.scene, body)).filter(|_| self.may_pick(body))
    }

    /// Whether it could fire at a body, if that were in range.
    #[inline(always)]
    pub fn can_hit(&self, body: &Body) -> bool {
        let usable = |weapon: &ResolvedWeapon| {
            weapon.accepts(self.scene, body) && (weapon.min_range == 0.0 || body.gap(self.from) >= weapon.min_range)
        };
        self.may_pick(body) && self.weapons.iter().any(usable)
    }

    /// Whether it would choose a body of its own accord.
    #[inline(always)]
    pub fn wants(&self, body: &Body) -> bool {
        self.can_hit(body) && !self.is_doomed(body) && self.sees(body)
    }

    /// Whether it leaves a body to the shots that are on their way.
    #[inline(always)]
    pub fn is_doomed(&self, body: &Body) -> bool {
        self.scene.tables.prevents_overkill
            && self.weapons.iter().all(|weapon| weapon.prevent_overkill)
            && self.scene.survey.margin[body.row as usize] <= 0
    }

    pub fn priority(&self, body: &Body) -> f32 {
        self.scene.stat_block(body.row).stat(StatId::TARGETING_PRIORITY)
    }

    #[inline(always)]
    fn nearest(&self, first: f32, limit: f32, accept: impl Fn(&Body) -> bool) -> Option<Body> {
        let id = |body: &Body| self.scene.bodies.id[body.row as usize];
        self.scene.index.nearest(self.from, first, limit, self.filter, accept, id).map(|(body, _)| body)
    }

    /// The nearest enemy anywhere, seen or not: a hunter knows which way to go. `last_seen_at` only speeds the search.
    #[inline(never)]
    pub fn nearest_anywhere(&self, last_seen_at: Option<Vec2>) -> Option<Body> {
        self.nearest(last_seen_at.map_or(Index::ANYWHERE, |place| place.distance(self.from)), Index::ANYWHERE, |body| {
            self.can_hit(body)
        })
    }

    /// The best of the bodies whose priority is unusual in one direction.
    #[inline(never)]
    fn best_ranked(&self, limit: f32, rank: u32) -> Option<Body> {
        let area = Area { shape: Shape::Circle { radius: limit }, origin: self.from, direction: Vec2::X };
        let merit =
            |body: &Body| (self.priority(body), -body.gap(self.from), Reverse(self.scene.bodies.id[body.row as usize]));
        let mut best: Option<Body> = None;
        self.scene.index.query(&area, Filter(self.filter.0, rank), |body, _| {
            if best.is_none_or(|best| merit(&body) > merit(&best)) && self.wants(&body) {
                best = Some(body);
            }
        });
        best
    }

    /// The highest priority within `limit`, then the nearest, then the lowest id. `guess` is a likely gap.
    #[inline(never)]
    pub fn best(&self, guess: Option<f32>, limit: f32) -> Option<Body> {
        if guess.is_none_or(|guess| guess >= limit) && !self.scene.index.may_hold(self.from, limit, self.filter) {
            return None;
        }
        let ranked =
            |rank| (self.scene.index.categories() & rank != 0).then(|| self.best_ranked(limit, rank)).flatten();
        let usual = |body: &Body| body.category & category::LOWERED == 0 && self.wants(body);
        ranked(category::RAISED)
            .or_else(|| self.nearest(guess.unwrap_or(0.0), limit, usual))
            .or_else(|| ranked(category::LOWERED))
    }
}
