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
        if matches!(duty, Duty::Attack | Duty::Patrol) || self.has(flag::HAS_EXTRAS) {
            let from = if duty == Duty::Patrol { self.position() } else { Vec2::ZERO };
            let extras = self.extras_mut();
            (extras.quarry, extras.patrol_from, extras.returning) = (order.quarry(), from, false);
        }
        self.drop_target();
        self.set(flag::LOOK, true);
        self.go_stale();
    }

    pub fn set_goal(&mut self, goal: Option<Vec2>) {
        (self.me.goal_x[self.at], self.me.goal_y[self.at]) = goal.unwrap_or_default().into();
        self.set(flag::HAS_GOAL, goal.is_some());
        self.set(flag::WALKS, goal.is_some() && self.has(flag::CHASES));
    }

    /// Whether its order is one that ends by itself.
    pub fn is_busy(&self) -> bool {
        matches!(self.me.duty[self.at], Duty::Move | Duty::AttackMove | Duty::Attack)
    }

    pub fn arrive(&mut self) {
        match self.me.duty[self.at] {
            Duty::Patrol => {
                let reached = Vec2::new(self.me.goal_x[self.at], self.me.goal_y[self.at]);
                let next = std::mem::replace(&mut self.extras_mut().patrol_from, reached);
                self.set_goal(Some(next));
            }
            _ if self.is_busy() => self.finish_order(),
            _ => self.end_stroll(),
        }
    }

    pub fn finish_order(&mut self) {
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

    /// Takes up its quarry again, if it had to let go of it.
    #[inline(never)]
    pub fn resume_attack(&mut self) {
        let quarry = self.extras().and_then(|extras| extras.quarry.some());
        if let Some(quarry) = quarry.filter(|_| !self.has(flag::HAS_TARGET | flag::AWAY) && self.is_standing()) {
            self.bind_to(quarry);
        }
    }

    /// Targets a unit whose row is not at hand.
    #[inline]
    pub fn bind_to(&mut self, target: UnitId) {
        self.set_target(target, self.facts.ids.row(target).map_or(self.row(), |row| row as u32));
    }

    /// Whether a taunt or an order has chosen its target for it.
    #[inline(always)]
    pub fn is_bound(&self) -> bool {
        self.has(flag::TAUNTED) || !self.has(flag::SEEKS)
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
        let (sheet, kind, duty) = (self.sheet, self.kind(), self.me.duty[self.at]);
        let present = self.is_standing() && !self.has(flag::AWAY);
        if self.has(flag::HAS_EXTRAS) {
            if present && sheet.can_cast { self.interrupt_if_revoked() } else { self.abandon_casts() }
        }
        let (armed, casting, returning) = (!sheet.weapons.is_empty(), self.is_casting(), self.is_returning());
        let thrown =
            (sheet.rolls || sheet.under(Control::Knockback)) && kind.stats[usize::from(StatId::MOVE_SPEED.0)] > 0.0;
        let driven = thrown || sheet.under(Control::Fear) && sheet.can_move;
        let taunt =
            sheet.under(Control::Taunt).then(|| self.buff_that(|def| def.control == Some(Control::Taunt))).flatten();
        let taunter = taunt.and_then(|(buff, _)| buff.dealer.id.some()).filter(|_| !returning);
        let (seeks, roams) =
            (armed && self.is_aggressive() && !sheet.under(Control::Fear), sheet.can_move && duty != Duty::Hold);
        let bound_to = taunter.or(self.extras().and_then(|extras| extras.quarry.some())).filter(|_| present);
        let vigilant = armed && self.tables.tuning.fog
            || kind.threat.is_some()
            || kind.leash.is_some()
            || kind.roam.is_some()
            || returning;
        let steers = roams && !driven && !casting;
        let bit = |flag: u32, on: bool| u32::from(on) * flag;
        let flags = bit(flag::SEEKS, seeks)
            | bit(flag::CHASES, steers)
            | bit(flag::WALKS, steers && self.has(flag::HAS_GOAL))
            | bit(flag::FIRES, armed && sheet.can_attack && !casting)
            | bit(flag::SIDEARMS, sheet.weapons.len() > 1 && (seeks || bound_to.is_some()))
            | bit(flag::DRIVEN, driven)
            | bit(flag::PUSHED, roams || driven)
            | bit(flag::TAUNTED, taunter.is_some())
            | bit(flag::VIGILANT, vigilant)
            | bit(flag::BOMBARDS, duty == Duty::AttackGround && taunter.is_none());
        let freed = self.has(flag::TAUNTED) && taunter.is_none();
        self.set(flag::DERIVED, false);
        self.set(flags, present);
        if let Some(unit) = bound_to {
            self.bind_to(unit);
        } else if freed || !self.has(flag::SEEKS) {
            self.drop_target();
            self.set(flag::LOOK, present);
        }
        self.pace();
    }

    /// Whether it picks fights of its own.
    #[inline(always)]
    pub fn is_aggressive(&self) -> bool {
        match self.me.duty[self.at] {
            Duty::Move | Duty::Attack | Duty::AttackGround => false,
            Duty::Idle => {
                let wild = self.tables.factions[usize::from(self.sheet.faction.0)].wildlife;
                let alert = self.sheet.stat(StatId::AGGRO_RANGE) > 0.0 || self.kind().threat.is_some();
                alert && !wild && !self.is_returning()
            }
            Duty::AttackMove | Duty::Hunt | Duty::Hold | Duty::Patrol => true,
        }
    }
}
