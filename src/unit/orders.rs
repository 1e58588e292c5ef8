//! One unit's orders and target, and the flags that follow from them.

use super::{Actor, roaming, targets};
use crate::state::events::{EventKinds, Notice};
use crate::state::{Order, OrderKind, flag};
use glam::Vec2;

/// Starts on an order, leaving the queue alone.
pub(crate) fn begin(unit: &mut Actor<'_, '_>, order: Order) {
    let (order_kind, goal) = order.split();
    unit.me.order_kind[unit.at] = order_kind;
    targets::set_goal(unit, goal);
    if matches!(order_kind, OrderKind::Attack | OrderKind::Patrol) || unit.has(flag::HAS_EXTRAS) {
        let from = if order_kind == OrderKind::Patrol { unit.position() } else { Vec2::ZERO };
        let extras = unit.extras_mut();
        (extras.ordered_target, extras.patrol_from, extras.returning) = (order.ordered_target(), from, false);
    }
    targets::drop_target(unit);
    unit.set(flag::LOOK, true);
    unit.go_stale();
}

/// Whether its order is one that ends by itself.
pub(crate) fn is_busy(unit: &Actor<'_, '_>) -> bool {
    matches!(unit.me.order_kind[unit.at], OrderKind::Move | OrderKind::AttackMove | OrderKind::Attack)
}

pub(crate) fn arrive(unit: &mut Actor<'_, '_>) {
    match unit.me.order_kind[unit.at] {
        OrderKind::Patrol => {
            let reached = Vec2::new(unit.me.goal_x[unit.at], unit.me.goal_y[unit.at]);
            let next = std::mem::replace(&mut unit.extras_mut().patrol_from, reached);
            targets::set_goal(unit, Some(next));
        }
        _ if is_busy(unit) => finish(unit),
        _ => roaming::end_walk(unit),
    }
}

pub(crate) fn finish(unit: &mut Actor<'_, '_>) {
    if unit.reports(EventKinds::ARRIVALS) {
        unit.out.events.arrivals.push(Notice { unit: unit.unit_ref() });
    }
    loop {
        let next = unit.me.queued[unit.at].pop();
        begin(unit, next.unwrap_or(Order::Stop));
        if is_busy(unit) || unit.me.queued[unit.at].is_empty() {
            break;
        }
    }
}
