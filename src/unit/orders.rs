//! One unit's orders and target, and the flags that follow from them.

use super::{Actor, casts, roaming, targets};
use crate::state::events::{EventKinds, Notice};
use crate::state::{Order, OrderDetail, OrderKind, flag};
use glam::Vec2;

/// Starts on an order, leaving the queue alone.
pub(crate) fn begin(unit: &mut Actor<'_, '_>, order: Order) {
    let (order_kind, goal) = order.split();
    unit.me.order_kind[unit.at] = order_kind;
    targets::set_goal(unit, goal);
    let detail = match order {
        Order::Attack(target) => Some(OrderDetail { target, ..OrderDetail::default() }),
        Order::Patrol(_) => Some(OrderDetail { patrol_from: unit.position(), ..OrderDetail::default() }),
        _ => None,
    };
    unit.me.order_detail.set_one(unit.at, detail);
    unit.set(flag::RETURNING, false);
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
            let detail = OrderDetail { patrol_from: reached, ..OrderDetail::default() };
            let next = unit.me.order_detail.set_one(unit.at, Some(detail)).unwrap_or_default().patrol_from;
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
        let next = unit.me.queued_orders.pop(unit.at);
        begin(unit, next.unwrap_or(Order::Stop));
        if is_busy(unit) || unit.me.queued_orders[unit.at].is_empty() {
            break;
        }
    }
}

/// Takes an order in place of all that it has, and of its casts.
pub(crate) fn replace(unit: &mut Actor<'_, '_>, order: Order) {
    unit.me.queued_orders.clear(unit.at);
    casts::abandon(unit);
    begin(unit, order);
}

/// Takes an order for after those that end by themselves.
pub(crate) fn queue(unit: &mut Actor<'_, '_>, order: Order) {
    if is_busy(unit) { unit.me.queued_orders.insert(unit.at, 0, order) } else { begin(unit, order) }
}

/// It gets there when the tick settles.
pub(crate) fn blink(unit: &mut Actor<'_, '_>, to: Vec2) {
    if !(unit.is_dead() || unit.is_withdrawn()) {
        unit.me.blink.set_one(unit.at, Some(to));
        unit.go_stale();
    }
}
