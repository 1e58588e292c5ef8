//! Changes to one unit's pools, and the rules that decide their rates.

use super::Actor;
use crate::lanes::{TINY, greater, lesser, snap};
use crate::rules::def::RegenMode;
use crate::rules::tables::{Grant, Pool};
use crate::rules::{Definition, PoolId, Time};
use crate::state::events::{Death, EventKinds, Heal, PoolEvent, PoolMark};
use crate::state::{Cause, DamageSource, Dealer, Latch, PoolState, Purpose, UnitId, flag};

/// A pool's places in the columns.
pub(crate) struct Cells<'a> {
    pub value: &'a mut f64,
    pub max: &'a mut f32,
    pub rate: &'a mut f32,
}

/// The outcome of a change to a pool.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    /// After the pool's multiplier and rounding.
    pub asked: f64,
    /// After its bounds too.
    pub made: f64,
}

impl Actor<'_, '_> {
    #[inline(always)]
    pub fn cells(&mut self, pool: &Pool) -> Cells<'_> {
        let (me, at) = (&mut *self.me, self.at);
        let Some(extra) = pool.extra else {
            return Cells { value: &mut me.health[at], max: &mut me.max_health[at], rate: &mut me.health_rate[at] };
        };
        let at = at * self.tables.extra_pools.len() + extra;
        Cells { value: &mut me.pool_value[at], max: &mut me.pool_max[at], rate: &mut me.pool_rate[at] }
    }

    /// Whether any of its pools needs more than the regeneration pass gives.
    #[inline(always)]
    pub fn is_tended(&self) -> bool {
        self.sheet.tended || self.has(flag::TENDED) || self.reports(EventKinds::POOLS)
    }

    /// Whether something must be done when a pool passes certain values.
    #[inline(always)]
    pub fn watches(&self, pool: &Pool) -> bool {
        self.sheet.watched_pools >> pool.id.0 & 1 == 1 || self.reports(EventKinds::POOLS)
    }

    pub fn pool_state(&self, pool: PoolId) -> PoolState {
        PoolState::of(&self.me.pool_states[self.at], pool)
    }

    pub fn edit_pool_state(&mut self, pool: PoolId, edit: impl FnOnce(&mut PoolState)) {
        let states = &mut self.me.pool_states[self.at];
        let place = states.binary_search_by_key(&pool, |state| state.pool).unwrap_or_else(|place| {
            states.insert(place, PoolState::new(pool));
            place
        });
        edit(&mut states[place]);
        self.set(flag::TENDED, true);
        self.unsettle();
    }

    /// Whether a pool ignores changes for now.
    pub fn is_sealed(&self, pool: &Pool) -> bool {
        let state = self.pool_state(pool.id);
        !state.enabled || state.is_immune(pool, self.facts.now)
    }

    /// How much of a pool can be spent.
    pub fn available(&mut self, pool: &Pool) -> f64 {
        // Rates are `f32`, so a second at 5 a second can come to a hair under 5.
        const ROUNDING: f64 = 1.0 + 4.0 * f32::EPSILON as f64;
        if self.is_sealed(pool) { 0.0 } else { (pool.shown(*self.cells(pool).value) - pool.min) * ROUNDING }
    }

    /// [`Self::set_pool`] for the host, which must not raise the dead that way.
    pub fn put_pool(&mut self, pool: &Pool, value: f64) -> Option<f64> {
        (pool.id != PoolId::HEALTH || !self.is_dead()).then(|| self.set_pool(pool, value, UnitId::NONE))
    }

    /// What a change comes to after a pool's multiplier and rounding.
    #[inline(always)]
    pub fn weigh(&self, pool: &Pool, amount: f64) -> f64 {
        let amount =
            amount * f64::from(greater(self.sheet.stat(self.tables.pool_stats[pool.id.index()].multiplier), 0.0));
        pool.precision.map_or(amount, |precision| (amount * precision).round() / precision)
    }

    /// Adds to a pool or takes from it. `by` is the killer if that ends the unit's life.
    #[inline(always)]
    pub fn change_pool(&mut self, pool: &Pool, amount: f64, by: UnitId) -> Change {
        if pool.id == PoolId::HEALTH && self.is_dead() || self.has(flag::TENDED) && self.is_sealed(pool) {
            return Change::default();
        }
        let asked = self.weigh(pool, amount);
        if pool.is_timed() && (asked < 0.0 || asked > 0.0 && *self.cells(pool).value < f64::from(*self.cells(pool).max))
        {
            self.restart_waits(pool);
        }
        let old = *self.cells(pool).value;
        Change { asked, made: self.set_pool(pool, old + asked, by) - old }
    }

    fn restart_waits(&mut self, pool: &Pool) {
        let (now, states) = (self.facts.now, &mut self.me.pool_states[self.at]);
        let waits = |state: &PoolState| state.changed_at.is_some_and(|tick| now < tick + pool.regen_wait);
        let regenerates =
            |state: &PoolState| pool.degen == 0.0 && state.degenerating.or(pool.degenerating) != Some(true);
        // One that still waits has no rate, and has a visit planned that will find the wait longer.
        match states.iter_mut().find(|state| state.pool == pool.id && regenerates(state) && waits(state)) {
            Some(state) => state.changed_at = Some(now),
            None => self.edit_pool_state(pool.id, |state| state.changed_at = Some(now)),
        }
    }

    /// Puts a pool at a value, within its bounds, and returns that.
    #[inline(always)]
    pub fn set_pool(&mut self, pool: &Pool, value: f64, by: UnitId) -> f64 {
        let cells = self.cells(pool);
        let value = if value < f64::from(TINY) { 0.0 } else { value };
        let (old, new) = (*cells.value, lesser(greater(value, pool.min), f64::from(*cells.max)));
        *cells.value = new;
        if self.watches(pool) {
            self.pass_marks(pool, old, new);
            self.unsettle();
        }
        if pool.id == PoolId::HEALTH && new <= 0.0 && old > 0.0 {
            self.die(by);
        }
        new
    }

    pub fn heal(&mut self, amount: f32, healer: UnitId, crit: bool, pulse: bool) -> f64 {
        let Some(health) = self.kind().pool(PoolId::HEALTH).filter(|_| !self.is_dead()) else { return 0.0 };
        let gained = self.change_pool(health, amount.into(), healer).made;
        if self.reports(EventKinds::HEALS) {
            let heal =
                Heal { unit: self.unit_ref(), healer: self.other_ref(healer), amount: gained as f32, crit, pulse };
            self.out.events.heals.push(heal);
        }
        gained
    }

    #[cold]
    fn die(&mut self, killer: UnitId) {
        self.me.health_rate[self.at] = 0.0;
        self.out.tally.deaths += 1;
        if self.sheet.bequeaths {
            let (dealer, dice) =
                (Dealer { id: killer, ..self.as_dealer() }, self.facts.dice(self.id(), Purpose::Death, 0));
            let cause = Cause { trail: self.trail, ..Cause::new(dealer, DamageSource::Proc, dice, self.position()) };
            self.out.fallen.push((self.id(), cause.delivery(self.row(), Grant::DIED)));
        }
        self.unsettle();
        if self.reports(EventKinds::DEATHS) {
            let (unit, killer, position) = (self.unit_ref(), self.other_ref(killer), self.position());
            self.out.events.deaths.push(Death {
                unit,
                killer,
                kind: self.sheet.kind,
                faction: self.sheet.faction,
                position,
            });
        }
    }

    /// Reports, and acts on, the marks that a pool passes on its way from one value to another.
    pub fn pass_marks(&mut self, pool: &Pool, old: f64, new: f64) {
        let max = f64::from(*self.cells(pool).max);
        if old < max && new >= max {
            self.report_pool(pool, PoolMark::Full);
        }
        let latch = self.latch(pool, new);
        if latch != self.pool_state(pool.id).latch {
            self.edit_pool_state(pool.id, |state| state.latch = latch);
            match latch {
                Latch::Below if pool.below.is_some() => self.report_pool(pool, PoolMark::Below),
                Latch::Above if pool.above.is_some() => self.report_pool(pool, PoolMark::Above),
                _ => {}
            }
        }
        if old > pool.min && new <= pool.min {
            self.report_pool(pool, PoolMark::Empty);
            if pool.disable_when_empty {
                self.edit_pool_state(pool.id, |state| state.enabled = false);
            }
        }
        if (old > pool.min) != (new > pool.min) {
            self.time_empty_pulses(pool, new);
        }
    }

    fn latch(&mut self, pool: &Pool, value: f64) -> Latch {
        let max = *self.cells(pool).max;
        let (below, above) = (pool.below.map(|level| level.of(max)), pool.above.map(|level| level.of(max)));
        let is_below = below.map_or(above.is_some_and(|above| value < above), |below| value <= below);
        let is_above = above.map_or(below.is_some(), |above| value >= above);
        match (is_below, is_above) {
            (true, _) => Latch::Below,
            (false, true) => Latch::Above,
            (false, false) => self.pool_state(pool.id).latch,
        }
    }

    pub fn time_empty_pulses(&mut self, pool: &Pool, value: f64) {
        if let Some(pulse) = pool.while_empty {
            let next = if value > pool.min { Time::NEVER } else { self.now() + pulse.every };
            self.edit_pool_state(pool.id, |state| state.next_pulse = next);
        }
    }

    fn report_pool(&mut self, pool: &Pool, mark: PoolMark) {
        if self.reports(EventKinds::POOLS) {
            let unit = self.unit_ref();
            self.out.events.pools.push(PoolEvent { unit, pool: pool.id, mark });
        }
    }

    /// Starts a pool afresh at a value, reporting nothing.
    pub fn start_pool(&mut self, pool: &Pool, value: f64) {
        let cells = self.cells(pool);
        let least = if pool.id == PoolId::HEALTH { greater(pool.min, TINY.into()) } else { pool.min };
        let value = lesser(greater(value, least), f64::from(*cells.max));
        *cells.value = value;
        if self.has(flag::TENDED) {
            self.me.pool_states[self.at].retain(|state| state.pool != pool.id);
        }
        if self.sheet.tended {
            let latch = self.latch(pool, value);
            if latch != Latch::Neither {
                self.edit_pool_state(pool.id, |state| state.latch = latch);
            }
            self.time_empty_pulses(pool, value);
        }
    }

    /// Sets each pool's rate for the coming tick, and has the unit visited before one must change.
    #[inline]
    pub fn set_rates(&mut self) {
        let (dead, tended) = (self.is_dead(), self.is_tended());
        for pool in &self.kind().pools {
            let regen = self.sheet.stat(self.tables.pool_stats[pool.id.index()].regen);
            let regen =
                if pool.regen_mode == RegenMode::None { 0.0 } else { snap(regen * self.tables.tuning.tick_seconds) };
            *self.cells(pool).rate = match (dead, tended) {
                (true, _) => 0.0,
                (false, false) => regen,
                (false, true) if self.is_plain(pool) => regen,
                (false, true) => self.tended_rate(pool, regen),
            };
        }
    }

    /// Whether a pool needs no tending, though others of the unit do.
    #[inline(always)]
    fn is_plain(&self, pool: &Pool) -> bool {
        let has_state = self.me.pool_states[self.at].iter().any(|state| state.pool == pool.id);
        !(self.watches(pool) || has_state || pool.is_timed() || pool.follows_combat() || pool.degenerating.is_some())
    }

    fn tended_rate(&mut self, pool: &Pool, regen: f32) -> f32 {
        let (state, now, calm_at) = (self.pool_state(pool.id), self.facts.now, self.bodies.calm_at[self.body].get());
        let base_regen = self.kind().stats[self.tables.pool_stats[pool.id.index()].regen.index()];
        let degenerating = state.degenerating.or(pool.degenerating).unwrap_or(pool.degen > 0.0 && base_regen == 0.0);
        let regenerating = match pool.regen_mode {
            RegenMode::None | RegenMode::OnAction => false,
            RegenMode::Passive => true,
            RegenMode::InCombat => now < calm_at,
            RegenMode::OutOfCombat => now >= calm_at,
        };
        let (rate, wait) = match degenerating {
            true => (-pool.degen, pool.degen_wait),
            false => (if regenerating && state.regenerating { regen } else { 0.0 }, pool.regen_wait),
        };
        let resumes_at = state.changed_at.map_or(0, |tick| tick + wait);
        let turning_points =
            [resumes_at, if pool.follows_combat() { calm_at } else { 0 }, state.next_pulse.next_tick()];
        turning_points.into_iter().filter(|&tick| tick > now).for_each(|tick| self.wake_by(tick));

        let cells = self.cells(pool);
        let (value, max) = (*cells.value, *cells.max);
        if !state.enabled || state.immune || now < resumes_at || rate == 0.0 || rate < 0.0 && value <= pool.min {
            return 0.0;
        }
        let watched = self.reports(EventKinds::POOLS).then_some(max.into());
        let marks =
            [Some(pool.min), watched, pool.below.map(|level| level.of(max)), pool.above.map(|level| level.of(max))];
        let ticks_away = marks.into_iter().flatten().filter(|&mark| rate < 0.0 || value < max.into() || mark < value);
        // Early by a margin that rounding cannot eat up; the visit just looks again.
        let soonest = ticks_away
            .map(|mark| (mark - value) / f64::from(rate))
            .filter(|&ticks| ticks >= 0.0)
            .fold(f64::MAX, lesser);
        self.wake_by(now + (soonest * 0.99).clamp(1.0, f64::from(crate::limits::MAX_TICKS - 1)) as u32);
        rate
    }

    /// Notes the marks that the coming regeneration will pass, which the vector pass cannot do.
    pub fn foresee_regeneration(&mut self, pool: &Pool) {
        let cells = self.cells(pool);
        let (old, rate) = (*cells.value, f64::from(*cells.rate));
        let new = lesser(old + rate, f64::from(*cells.max));
        if rate < 0.0 && new <= greater(pool.min, TINY.into()) {
            *cells.rate = 0.0;
            self.set_pool(pool, pool.min, UnitId::NONE);
        } else if rate != 0.0 {
            self.pass_marks(pool, old, new);
        }
    }

    /// Tells the pools that care that the unit dealt or took a hit.
    pub fn heed_combat(&mut self) {
        for pool in self.kind().pools.iter().filter(|pool| pool.regen_mode == RegenMode::OnAction) {
            let gain = self.sheet.stat(self.tables.pool_stats[pool.id.index()].regen);
            if self.pool_state(pool.id).regenerating && !self.is_dead() {
                self.change_pool(pool, gain.into(), UnitId::NONE);
            }
        }
        self.unsettle();
    }
}
