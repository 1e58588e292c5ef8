//! One unit's search among its enemies.

use super::Scene;
use crate::rules::{Definition, FactionId, StatId};
use crate::space::{Area, Body, Filter, Index, Shape};
use crate::state::{Armament, Facts, Relation, Sheet, category};
use glam::Vec2;
use std::cmp::Reverse;

impl Armament {
    /// Whether its filter lets it hit a body, wherever that stands.
    #[inline(always)]
    pub(super) fn accepts(&self, scene: Scene<'_>, body: &Body) -> bool {
        body.category & category::target_layers(self.targets.layers) != 0 && scene.passes(&self.targets, body)
    }
}

/// Whether a faction sees a body: by the host's mask, or else by its own and its allies' eyes. `sheet_of` takes a row.
pub(crate) fn is_in_sight(
    facts: &Facts,
    index: &Index,
    faction: FactionId,
    body: &Body,
    sheet_of: impl Fn(usize) -> u32,
) -> bool {
    match &facts.sight[faction.index()] {
        Some(mask) => mask.covers(body.position),
        None => is_watched(facts, index, faction, body, |row| Some(facts.sheets.get(sheet_of(row)))),
    }
}

/// Whether a faction or an ally has a body in the vision of a unit that `watcher` gives the sheet of, by its row.
pub(crate) fn is_watched<'a>(
    facts: &Facts,
    index: &Index,
    faction: FactionId,
    body: &Body,
    watcher: impl Fn(usize) -> Option<&'a Sheet>,
) -> bool {
    let (allies, furthest, mut seen) =
        (facts.relations.with(faction, Relation::Allied), body.radius + facts.sheets.furthest_vision(), false);
    let filter = Filter(facts.relations.sides(allies), u32::MAX);
    index.search(body.position, 0.0, furthest, filter, |seer| {
        let reaches = |sheet: &Sheet| seer.gap(body.position) <= body.radius + sheet.stat(StatId::VISION_RADIUS);
        seen |= category::among(seer.category, allies) && watcher(seer.row as usize).is_some_and(reaches);
        if seen { 0.0 } else { furthest }
    });
    seen
}

#[derive(Clone, Copy)]
pub(crate) struct Seeker<'a> {
    scene: Scene<'a>,
    pub from: Vec2,
    sheet: &'a Sheet,
    enemies: u64,
    weapons: &'a [Armament],
    filter: Filter,
}

impl<'a> Seeker<'a> {
    #[inline(always)]
    pub fn new(scene: Scene<'a>, from: Vec2, sheet: &'a Sheet) -> Self {
        let (enemies, sides) = scene.facts.relations.enemies_of(sheet.faction);
        Self {
            scene,
            from,
            sheet,
            enemies,
            weapons: &sheet.weapons,
            filter: Filter(sides, category::target_layers(sheet.weapon_layers)),
        }
    }

    /// The same search, for one weapon alone.
    pub fn for_weapon(self, weapon: &'a Armament) -> Self {
        let filter = Filter(self.filter.0, category::target_layers(weapon.targets.layers));
        Self { weapons: std::slice::from_ref(weapon), filter, ..self }
    }

    /// The same, for a unit that has been told whom to attack, which need not be an enemy.
    pub fn on_command(self, body: &Body) -> Self {
        let attackable = self.scene.tables.kinds[usize::from(self.scene.sheet(body.row).kind.0)].attackable;
        Self { enemies: if attackable { u64::MAX } else { self.enemies }, ..self }
    }

    #[inline(always)]
    fn may_pick(&self, body: &Body) -> bool {
        category::among(body.category, self.enemies) && (body.category & category::STEALTH == 0 || self.sheet.detects)
    }

    /// Whether fog leaves a body in view.
    #[inline(always)]
    pub fn sees(&self, body: &Body) -> bool {
        !self.scene.tables.tuning.fog || self.sees_through_fog(body)
    }

    #[inline(never)]
    fn sees_through_fog(&self, body: &Body) -> bool {
        let Scene { facts, index, bodies, .. } = self.scene;
        let own_sight = Body { position: self.from, radius: self.sheet.radius, ..*body }.gap(body.position);
        own_sight <= body.radius + self.sheet.stat(StatId::VISION_RADIUS)
            && facts.sight[self.sheet.faction.index()].is_none()
            || is_in_sight(facts, index, self.sheet.faction, body, |row| bodies.sheet[row])
    }

    /// The weapon that it would close to against a body.
    #[inline(always)]
    pub fn weapon_for(&self, body: &Body) -> Option<&'a Armament> {
        self.weapons.iter().find(|weapon| weapon.accepts(self.scene, body)).filter(|_| self.may_pick(body))
    }

    /// Whether it could fire at a body, if that were in range.
    #[inline(always)]
    pub fn can_hit(&self, body: &Body) -> bool {
        let usable = |weapon: &Armament| {
            weapon.accepts(self.scene, body) && (weapon.min_range == 0.0 || body.gap(self.from) >= weapon.min_range)
        };
        self.may_pick(body) && self.weapons.iter().any(usable)
    }

    /// Whether it would choose a body of its own accord.
    #[inline(always)]
    pub fn wants(&self, body: &Body) -> bool {
        let doomed = || {
            self.weapons.iter().all(|weapon| weapon.prevent_overkill) && self.scene.intel.margin[body.row as usize] <= 0
        };
        self.can_hit(body) && !(self.scene.tables.prevents_overkill && doomed()) && self.sees(body)
    }

    pub fn priority(&self, body: &Body) -> f32 {
        self.scene.sheet(body.row).stat(StatId::TARGETING_PRIORITY)
    }

    #[inline(always)]
    fn nearest(&self, first: f32, limit: f32, accept: impl Fn(&Body) -> bool) -> Option<Body> {
        let id = |body: &Body| self.scene.bodies.id[body.row as usize];
        self.scene.index.nearest(self.from, first, limit, self.filter, accept, id).map(|(body, _)| body)
    }

    /// The nearest enemy anywhere, seen or not: a hunter knows which way to go. `last_seen_at` only speeds the search.
    #[inline(never)]
    pub fn prey(&self, last_seen_at: Option<Vec2>) -> Option<Body> {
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
