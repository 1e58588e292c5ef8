//! What can happen to one unit. Passes and commands alike go through here.

mod buffs;
mod casting;
mod orders;
mod pools;
mod refit;
mod rewards;
mod roaming;
mod threat;

pub use casting::{CastRefusal, CastStart};
pub(super) use refit::{fit_pools, fit_weapons};

use super::Outbox;
use crate::rules::tables::{Kind, Tables};
use crate::rules::{Definition, Time};
use crate::state::events::{EventKinds, UnitRef};
use crate::state::{Bodies, Dealer, Extras, Facts, Selves, Sheet, Trail, UnitId, flag};
use glam::Vec2;

/// One unit, with leave to change what only it sees.
pub(crate) struct Actor<'a, 's> {
    pub facts: &'a Facts,
    pub tables: &'a Tables,
    bodies: &'a Bodies<'a>,
    pub me: &'a mut Selves<'s>,
    pub out: &'a mut Outbox,
    /// Its place in `me`, and in `bodies`.
    pub at: usize,
    body: usize,
    pub sheet: &'a Sheet,
    /// Of whatever it is being dealt, in case that kills it.
    pub trail: Trail,
}

impl<'a, 's> Actor<'a, 's> {
    #[inline(always)]
    pub fn new(
        facts: &'a Facts,
        bodies: &'a Bodies<'a>,
        me: &'a mut Selves<'s>,
        out: &'a mut Outbox,
        at: usize,
    ) -> Self {
        let body = me.first + at - bodies.first;
        Self {
            facts,
            tables: &facts.rules.0,
            bodies,
            me,
            out,
            at,
            body,
            trail: Trail::default(),
            sheet: facts.sheets.get(bodies.sheet[body]),
        }
    }

    #[inline(always)]
    pub fn row(&self) -> u32 {
        (self.me.first + self.at) as u32
    }

    #[inline(always)]
    pub fn id(&self) -> UnitId {
        self.bodies.id[self.body]
    }

    #[inline(always)]
    pub fn ordinal(&self) -> u32 {
        self.bodies.ordinal[self.body]
    }

    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        self.bodies.position(self.body)
    }

    pub fn home(&self) -> Vec2 {
        self.bodies.home[self.body]
    }

    #[inline(always)]
    pub fn extras(&self) -> Option<&Extras> {
        self.has(flag::HAS_EXTRAS).then(|| self.me.extras[self.at].as_deref()).flatten()
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.set(flag::HAS_EXTRAS, true);
        self.me.extras[self.at].get_or_insert_default()
    }

    #[inline(always)]
    pub fn kind(&self) -> &'a Kind {
        &self.tables.kinds[self.sheet.kind.index()]
    }

    #[inline(always)]
    pub fn as_dealer(&self) -> Dealer {
        Dealer { id: self.id(), sheet: self.bodies.sheet[self.body] }
    }

    #[inline(always)]
    pub fn now(&self) -> Time {
        Time::at(self.facts.now)
    }

    /// True from the moment that its health is gone, though its body stays until the tick settles.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.sheet.mortal && self.me.health[self.at] <= 0.0
    }

    /// Whether it was alive when the tick last settled.
    #[inline(always)]
    pub fn is_standing(&self) -> bool {
        self.bodies.alive[self.body]
    }

    #[inline(always)]
    pub fn has(&self, flags: u32) -> bool {
        self.me.flags[self.at] & flags != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: u32, on: bool) {
        let held = &mut self.me.flags[self.at];
        *held = if on { *held | flags } else { *held & !flags };
    }

    #[inline(always)]
    pub fn reports(&self, kind: EventKinds) -> bool {
        self.facts.subscribed.contains(kind)
    }

    pub fn unit_ref(&self) -> UnitRef {
        UnitRef { id: self.id(), user_data: self.bodies.user_data[self.body] }
    }

    /// Only where every body is in view: nobody else causes anything while a tick settles.
    pub fn other_ref(&self, other: UnitId) -> Option<UnitRef> {
        let user_data = self.facts.ids.row(other).map_or(0, |row| self.bodies.user_data[row]);
        other.some().map(|id| UnitRef { id, user_data })
    }

    /// Has the unit visited no later than this tick.
    #[inline(always)]
    pub fn wake_by(&mut self, tick: u32) {
        let due = &mut self.me.due[self.at];
        // 0 stands for never, and wraps to the latest.
        *due = due.wrapping_sub(1).min(tick.saturating_sub(1)) + 1;
    }

    /// Has the unit visited when this tick settles.
    #[inline(always)]
    pub fn unsettle(&mut self) {
        self.me.due[self.at] = self.facts.now.max(1);
    }

    /// Has its sheet and flags worked out again when this tick settles.
    #[inline(always)]
    pub fn go_stale(&mut self) {
        self.set(flag::STALE, true);
        self.unsettle();
    }

    /// Sets the unit to be visited when the first of its timers needs it.
    #[inline]
    pub fn schedule(&mut self) {
        self.me.due[self.at] = self.me.buffs[self.at].next_due().map_or(0, |first| first.next_tick().max(1));
        if !self.sheet.auras.is_empty() && !self.is_dead() {
            self.wake_by(self.next_aura_tick());
        }
        if self.tables.has_agendas || self.has(flag::HAS_EXTRAS) {
            self.schedule_extras();
        }
    }
}
