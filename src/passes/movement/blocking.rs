//! Keeps units from passing through pinned bodies.
//!
//! A unit that touches none and steps no further than its radius cannot get past one's centre, so
//! only the others are looked at.

use super::crowds::Pushers;
use crate::lanes::{Marks, by_lane, has_any, length_squared, lesser, load, lt};
use crate::passes::Chunk;
use crate::space::{Area, Body, Filter, Shape};
use crate::state::{Split, category, flag};
use crate::unit::orders;
use glam::Vec2;
use std::sync::atomic::AtomicBool;
use wide::{f32x8, u32x8};

/// A fast unit stops just inside a body's edge, so that it counts as touching and is in melee range.
const CONTACT: f64 = 0.99;
/// How far from a true tangent rounding may leave a slide.
const GRAZE: f32 = 1e-3;
/// A walker that meets a body squarely slides by this share of its step all the same, or it would stand there for good.
const HEAD_ON: f32 = 0.1;

pub(crate) fn stop_at_pinned(
    chunk: &mut Chunk<'_, '_>,
    pushers: &Pushers<'_>,
    leaning: &mut [AtomicBool],
    marks: &mut Marks,
) {
    if pushers.index.categories() & category::PINNED == 0 {
        return;
    }
    let (bodies, me) = (chunk.scene.bodies, &mut *chunk.me);
    let rows = marks.select(me.len(), |at| {
        let [x, y, radius]: [f32x8; 3] = [load(me.step_x, at), load(me.step_y, at), load(bodies.radius, me.first + at)];
        let squared = length_squared(x, y);
        let leans = by_lane(|lane| std::mem::take(leaning[at + lane].get_mut()).into());
        let presses = has_any(u32x8::from_array(leans), u32::MAX) & lt(f32x8::ZERO, squared);
        (lt(radius * radius, squared) | presses) & !has_any(load(me.flags, at), flag::HOSTED)
    });
    for &at in rows {
        let at = at as usize;
        let mut unit = chunk.actor(at);
        let walks = unit.has(flag::WALKS) && !unit.has(flag::HAS_TARGET | flag::ATTACKS_GROUND);
        let goal = walks.then(|| Vec2::new(unit.me.goal_x[at], unit.me.goal_y[at]));
        let step = Vec2::new(unit.me.step_x[at], unit.me.step_y[at]);
        let (step, goal_is_taken) = allowed(pushers, &bodies.body(unit.row() as usize), step, goal);
        (unit.me.step_x[at], unit.me.step_y[at]) = step.into();
        if goal_is_taken {
            orders::arrive(&mut unit);
        }
    }
}

/// What is left of a step, and whether the unit touches a body that stands on its goal.
fn allowed(pushers: &Pushers<'_>, unit: &Body, step: Vec2, goal: Option<Vec2>) -> (Vec2, bool) {
    let area = Area {
        shape: Shape::Circle { radius: unit.radius + step.length() },
        origin: unit.position,
        direction: Vec2::X,
    };
    let filter = Filter(category::PINNED, unit.category & category::LAYERS);
    let outward = |body: &Body| {
        let away = unit.position - body.position;
        away.try_normalize().filter(|_| away.length() <= unit.radius + body.radius)
    };

    // Slide along the body that it presses on hardest.
    let (mut hardest, mut goal_is_taken) = ((0.0, 0.0, 0.0), false);
    pushers.index.query(&area, filter, |body, _| {
        goal_is_taken |= outward(&body).is_some() && goal.is_some_and(|goal| body.gap(goal) < unit.radius);
        if let Some(normal) = outward(&body).filter(|normal| step.dot(*normal) < 0.0) {
            hardest = lesser((step.dot(normal), normal.x + 0.0, normal.y + 0.0), hardest);
        }
    });
    let normal = Vec2::new(hardest.1, hardest.2);
    let mut slide = step - normal * hardest.0;
    if goal.is_some() && !goal_is_taken && slide.length() < -HEAD_ON * hardest.0 {
        slide = normal.perp() * HEAD_ON * hardest.0 * if slide.dot(normal.perp()) < 0.0 { 1.0 } else { -1.0 };
    }

    let mut share: f32 = 1.0;
    pushers.index.query(&area, filter, |body, _| {
        let reached = match outward(&body) {
            Some(normal) => f32::from(slide.dot(normal) >= -GRAZE * step.length()),
            None => share_until_contact(unit.position - body.position, slide, unit.radius + body.radius),
        };
        share = lesser(share, reached);
    });
    (slide * share, goal_is_taken)
}

/// How much of a step brings a point from `offset` to within `contact` of the origin, or 1 if it never does.
fn share_until_contact(offset: Vec2, step: Vec2, contact: f32) -> f32 {
    let (offset, step, contact) = (offset.as_dvec2(), step.as_dvec2(), f64::from(contact) * CONTACT);
    let (closing, squared) = (-offset.dot(step), step.length_squared());
    let discriminant = closing * closing - squared * (offset.length_squared() - contact * contact);
    if closing <= 0.0 || discriminant <= 0.0 {
        return 1.0;
    }
    crate::lanes::snap(lesser((closing - discriminant.sqrt()) / squared, 1.0) as f32)
}
