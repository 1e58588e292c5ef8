//! One unit's orders and target, and the flags that follow from them.

use super::Actor;
use crate::rules::StatId;
use crate::rules::def::Control;
use crate::state::events::{EventKinds, Notice};
use crate::state::{Duty, Order, UnitId, flag};
use glam::Vec2;

/// No body has this category, so a target seen as this is checked again.
const UNSEEN: u32 = u32::MAX;

impl Actor<'_, '_> {
    /// Starts on an order, leaving the queue alone.
    pub fn begin(&mut self, order: Order) {
        let (duty, goal) = order.split();
        self.me.duty[self.at] = duty;
        self.set_goal(goal);
        self.drop_target();
        self.set(flag::LOOK, true);
        self.go_stale();
    }

    pub fn set_goal(&mut self, goal: Option<Vec2>) {
        (self.me.goal_x[self.at], self.me.goal_y[self.at]) = goal.unwrap_or_default().into();
        self.set(flag::HAS_GOAL, goal.is_some());
        self.set(flag::WALKS, goal.is_some() && self.sheet.can_move && !self.has(flag::DRIVEN));
    }

    /// Whether its order is one that ends by itself.
    pub fn is_busy(&self) -> bool {
        matches!(self.me.duty[self.at], Duty::Move | Duty::AttackMove)
    }

    pub fn arrive(&mut self) {
        if !self.is_busy() {
            return self.set_goal(None);
        }
        if self.reports(EventKinds::ARRIVALS) {
            let unit = self.unit_ref();
            self.out.events.arrivals.push(Notice { unit });
        }
        loop {
            let next = self.me.queued[self.at].pop();
            self.begin(next.unwrap_or(Order::Stop));
            if self.is_busy() || self.me.queued[self.at].is_empty() {
                break;
            }
        }
    }

    /// Takes a target that the next targeting pass will check.
    #[inline]
    pub fn set_target(&mut self, target: UnitId, row: u32) {
        (self.me.target[self.at], self.me.target_row[self.at]) = (target, row);
        self.set(flag::HAS_TARGET, true);
        self.doubt_target();
    }

    #[inline]
    pub fn doubt_target(&mut self) {
        self.me.target_seen[self.at] = UNSEEN;
    }

    #[inline]
    pub fn drop_target(&mut self) {
        self.me.target[self.at] = UnitId::NONE;
        self.set(flag::HAS_TARGET | flag::PROVOKED | flag::HEMMED, false);
    }

    /// Works out what the unit does from its order and its sheet.
    #[inline]
    pub fn derive_flags(&mut self) {
        let (sheet, duty, alive) = (self.sheet, self.me.duty[self.at], self.is_standing());
        let armed = !sheet.weapons.is_empty();
        let thrown = sheet.under(Control::Knockback) && self.kind().stats[usize::from(StatId::MOVE_SPEED.0)] > 0.0;
        let driven = thrown || sheet.under(Control::Fear) && sheet.can_move;
        let taunt = if alive && sheet.under(Control::Taunt) { self.buff_with(Control::Taunt) } else { None };
        let taunter = taunt.and_then(|(buff, _)| buff.dealer.id.some());
        let aggressive = match duty {
            Duty::Move => false,
            Duty::Idle => sheet.stat(StatId::AGGRO_RANGE) > 0.0,
            Duty::AttackMove | Duty::Hunt | Duty::Hold => true,
        };
        let (seeks, roams) = (armed && aggressive && !sheet.under(Control::Fear), sheet.can_move && duty != Duty::Hold);
        let flags = [
            (flag::SEEKS, seeks),
            (flag::CHASES, roams && !driven),
            (flag::WALKS, roams && !driven && self.has(flag::HAS_GOAL)),
            (flag::FIRES, armed && sheet.can_attack),
            (flag::SIDEARMS, sheet.weapons.len() > 1 && (seeks || taunter.is_some())),
            (flag::DRIVEN, driven),
            (flag::PUSHED, roams || driven),
            (flag::TAUNTED, taunter.is_some()),
        ];
        let freed = self.has(flag::TAUNTED) && taunter.is_none();
        self.set(flag::DERIVED, false);
        self.set(flags.into_iter().fold(0, |bits, (bit, on)| bits | (u32::from(on) * bit)), alive);
        if let Some(taunter) = taunter {
            self.set_target(taunter, self.facts.ids.row(taunter).map_or(self.row(), |row| row as u32));
        } else if freed || !self.has(flag::SEEKS) {
            self.drop_target();
            self.set(flag::LOOK, alive);
        }
    }
}
