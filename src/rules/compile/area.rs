//! Compiles areas, falloffs and filters.

use super::check::{CHANCE, DISTANCE, FACTOR, between};
use super::{Compiler, add};
use crate::rules::At;
use crate::rules::def::{self, Affects, Anchor, AreaDef, FilterDef};
use crate::rules::tables::{AreaEffect, Falloff, UnitFilter};
use crate::space::{Shape, half_angle_cosine};

impl Compiler<'_> {
    pub(super) fn splash(&mut self, at: At<'_>, def: &AreaDef) -> u32 {
        if !def.effects.is_empty() {
            self.check.refuse(at.key("effects"), "a splash runs its weapon's `on_hit`; put the effects there");
        }
        self.needs(at.key("corpses"), def.corpses, false, "an area effect, not a splash");
        self.area(at, def)
    }

    pub(super) fn area_effect(&mut self, at: At<'_>, def: &AreaDef) -> u32 {
        if def.damage.is_some() {
            self.check.refuse(at.key("damage"), "only a splash has this key; list a `damage` effect in `effects`");
        }
        self.check.required(at.key("effects"), def.effects.first());
        self.area(at, def)
    }

    fn area(&mut self, at: At<'_>, def: &AreaDef) -> u32 {
        let shape = self.shape(at, def);
        let (outward, sideways, anchor, falloff) = match shape {
            Shape::Circle { radius } => (radius, 0.0, Anchor::Target, Falloff::Linear),
            Shape::Ring { inner, outer } => (outer - inner, 0.0, Anchor::Target, Falloff::None),
            Shape::Cone { radius, .. } => (radius, 0.0, Anchor::Attacker, Falloff::None),
            Shape::Line { length, half_width } => (length, half_width, Anchor::Attacker, Falloff::None),
        };
        if def.side_falloff.is_some() && def.length.is_none() {
            self.check.refuse(at.key("side_falloff"), "only a line has sides");
        }
        if def.friendly_fire && def.affects.is_some() {
            self.check.refuse(at.key("friendly_fire"), "give either this or `affects`");
        }
        self.tables.seeks_corpses |= def.corpses;
        let area = AreaEffect {
            corpses: def.corpses,
            shape,
            anchor: def.at.unwrap_or(anchor),
            falloff: def.falloff.as_ref().map_or(falloff, |def| self.falloff(at.key("falloff"), def, outward)),
            side_falloff: def
                .side_falloff
                .as_ref()
                .map_or(Falloff::None, |def| self.falloff(at.key("side_falloff"), def, sideways)),
            affects: def.affects.unwrap_or(if def.friendly_fire { Affects::Others } else { Affects::Enemies }),
            targets: def.targets.as_ref().map(|def| self.filter(at.key("targets"), def)),
            damage: def.damage.map(|amount| self.roll(at.key("damage"), Some(amount))),
            effects: self.effects(at.key("effects"), &def.effects),
        };
        add(&mut self.tables.areas, area)
    }

    fn shape(&mut self, at: At<'_>, def: &AreaDef) -> Shape {
        let mut distance = |key, value: Option<f64>| value.map(|value| self.check.real(at.key(key), value, DISTANCE));
        let round = (distance("radius", def.radius), distance("inner_radius", def.inner_radius));
        let line = (distance("length", def.length), distance("width", def.width));
        let cone = def.cone.map(|degrees| self.check.real(at.key("cone"), degrees, between(0.001, 360.0)));
        match (round, cone, line) {
            ((Some(radius), None), None, (None, None)) => Shape::Circle { radius },
            ((Some(radius), None), Some(degrees), (None, None)) => {
                Shape::Cone { radius, half_angle_cosine: half_angle_cosine(degrees) }
            }
            ((Some(outer), Some(inner)), None, (None, None)) if inner <= outer => Shape::Ring { inner, outer },
            ((None, None), None, (Some(length), Some(width))) => Shape::Line { length, half_width: width / 2.0 },
            _ => {
                let shapes = "give `radius`, `radius` and `cone`, `radius` and a smaller `inner_radius`, or `length` and `width`";
                self.check.refuse(at, shapes);
                Shape::Circle { radius: crate::limits::MAX_DISTANCE }
            }
        }
    }

    /// `extent` is the distance that the falloff spans.
    fn falloff(&mut self, at: At<'_>, def: &def::Falloff, extent: f32) -> Falloff {
        let mut points = |key, points: Vec<(f64, f64)>, bounds, scale: f32| {
            let at = at.key(key);
            if points.is_empty() || !points.is_sorted_by(|a, b| a.0 < b.0) {
                self.check.refuse(at, "list one or more points, from the centre outward");
            }
            self.list(at, &points, |compiler, at, &(way, strength)| {
                let way = compiler.check.real(at, way, bounds);
                (if way < scale { way / scale } else { 1.0 }, compiler.check.real(at, strength, FACTOR))
            })
        };
        match def {
            def::Falloff::None => Falloff::None,
            def::Falloff::Linear => Falloff::Linear,
            def::Falloff::Quadratic => Falloff::Quadratic,
            def::Falloff::Steps(steps) => {
                Falloff::Steps(points("steps", steps.iter().map(|step| (step.0, step.1.0)).collect(), DISTANCE, extent))
            }
            def::Falloff::Curve(curve) => {
                Falloff::Curve(points("curve", curve.iter().map(|point| (point.0.0, point.1.0)).collect(), CHANCE, 1.0))
            }
        }
    }

    pub(super) fn filter(&mut self, at: At<'_>, def: &FilterDef) -> UnitFilter {
        if def.layers.as_ref().is_some_and(Vec::is_empty) {
            self.check.refuse(at.key("layers"), "list at least one layer");
        }
        let layers = def.layers.as_ref().map(|layers| layers.iter().fold(0, |bits, &layer| bits | 1 << layer as u8));
        UnitFilter {
            layers: layers.unwrap_or(UnitFilter::ANY.layers),
            tags: self.tags(at.key("tags"), &def.tags),
            without_tags: self.tags(at.key("without_tags"), &def.without_tags),
        }
    }
}
