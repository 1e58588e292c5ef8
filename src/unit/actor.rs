//! One unit in a worker's hands.

use crate::rules::tables::{Kind, Tables};
use crate::rules::{Definition, Time};
use crate::state::events::{EventKinds, Presence, PresenceChange, UnitRef};
use crate::state::{
    ActiveBuff, Bodies, Cast, Dealer, Facts, Internals, Outbox, Provenance, RunningTimers, StatBlock, UnitId, flag,
};
use glam::Vec2;

/// One unit, with leave to change what only it sees.
pub(crate) struct Actor<'a, 's> {
    pub facts: &'a Facts,
    pub tables: &'a Tables,
    bodies: &'a Bodies<'a>,
    pub me: &'a mut Internals<'s>,
    pub out: &'a mut Outbox,
    /// Its place in `me`, and in `bodies`.
    pub at: usize,
    body: usize,
    pub stat_block: &'a StatBlock,
    /// Of whatever it is being dealt, in case that kills it.
    pub provenance: Provenance,
}

impl<'a, 's> Actor<'a, 's> {
    #[inline(always)]
    pub fn new(
        facts: &'a Facts,
        bodies: &'a Bodies<'a>,
        me: &'a mut Internals<'s>,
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
            provenance: Provenance::default(),
            stat_block: facts.stat_blocks.get(bodies.stat_block[body]),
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

    pub fn combat_ends(&self) -> u32 {
        self.bodies.combat_ends[self.body].get()
    }

    pub fn home(&self) -> Vec2 {
        self.bodies.home[self.body]
    }

    #[inline(always)]
    pub fn kind(&self) -> &'a Kind {
        &self.tables.kinds[self.stat_block.kind.index()]
    }

    #[inline(always)]
    pub fn as_dealer(&self) -> Dealer {
        Dealer { id: self.id(), stat_block: self.bodies.stat_block[self.body] }
    }

    #[inline(always)]
    pub fn now(&self) -> Time {
        Time::at(self.facts.now)
    }

    /// True from the moment that its health is gone, though its body stays until the tick settles.
    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.stat_block.mortal && self.me.health[self.at] <= 0.0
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
        self.bodies.unit_ref(self.body)
    }

    /// Only where every body is in view: nobody else causes anything while a tick settles.
    pub fn other_ref(&self, other: UnitId) -> Option<UnitRef> {
        other.some().map(|id| self.facts.unit_ref(id, self.bodies.user_data))
    }

    #[inline(always)]
    pub fn is_withdrawn(&self) -> bool {
        self.bodies.withdrawn[self.body]
    }

    #[inline(always)]
    pub fn buffs(&self) -> &[ActiveBuff] {
        &self.me.buffs[self.at]
    }

    #[inline(always)]
    pub fn timers(&self) -> RunningTimers<'_> {
        RunningTimers(&self.me.timers[self.at], self.now())
    }

    #[inline(always)]
    pub fn cast(&self) -> Option<Cast> {
        self.is_casting().then(|| self.me.cast.one(self.at)).flatten()
    }

    pub fn is_returning(&self) -> bool {
        self.has(flag::RETURNING)
    }

    #[inline(always)]
    pub fn is_casting(&self) -> bool {
        self.has(flag::CASTING)
    }

    pub fn turn(&self) -> u32 {
        self.me.flags[self.at] >> flag::TURN_SHIFT
    }

    pub(crate) fn report_presence(&mut self, change: PresenceChange) {
        if self.reports(EventKinds::PRESENCE) {
            let event = Presence { unit: self.unit_ref(), change, position: self.position() };
            self.out.events.presence.push(event);
        }
    }

    // The marks below are for this folder alone. Each function here that changes a unit marks it too.

    /// Has the unit visited no later than this tick.
    #[inline(always)]
    pub(super) fn wake_by(&mut self, tick: u32) {
        let due = &mut self.me.due[self.at];
        // 0 stands for never, and wraps to the latest.
        *due = due.wrapping_sub(1).min(tick.saturating_sub(1)) + 1;
    }

    /// Has the unit visited when this tick settles.
    #[inline(always)]
    pub(super) fn unsettle(&mut self) {
        self.me.due[self.at] = self.facts.now.max(1);
    }

    /// Has its stat block and flags worked out again when this tick settles.
    #[inline(always)]
    pub(super) fn go_stale(&mut self) {
        self.set(flag::STALE, true);
        self.unsettle();
    }
}
