//! Idle units that wander, and the leash that pulls them home.

use super::Actor;
use crate::lanes::lesser;
use crate::passes::Scene;
use crate::rules::{Definition, PoolId, StatId, Time};
use crate::state::{Duty, Purpose, TimerKey, UnitId, flag};

/// A return that is blocked would leave its unit invulnerable for good. So it ends after this many times
/// the walk, and after this many seconds at most.
const RETURN_PATIENCE: f32 = 3.0;
const LONGEST_RETURN: f32 = 600.0;

impl Actor<'_, '_> {
    pub fn is_returning(&self) -> bool {
        self.extras().is_some_and(|extras| extras.returning)
    }

    fn is_idle(&self) -> bool {
        self.me.duty[self.at] == Duty::Idle && !self.is_returning()
    }

    /// Sets its speed for what it is doing.
    #[inline(always)]
    pub fn pace(&mut self) {
        let (kind, mut speed) = (self.kind(), self.sheet.speed);
        if let Some(leash) = kind.leash.filter(|_| self.is_returning()) {
            speed *= leash.speed;
        } else if let Some(roam) = kind.roam.filter(|_| self.is_idle() && !self.has(flag::HAS_TARGET)) {
            speed *= roam.speed;
        }
        // A unit that bombards stands still and only turns, once it is in range.
        self.me.speed[self.at] = if self.has(flag::BOMBARDS) && self.is_in_range_of_goal() { 0.0 } else { speed };
    }

    /// Sets off on a walk if its rest is over.
    pub fn roam(&mut self) {
        let (Some(roam), roams_at) = (self.kind().roam, self.extras().and_then(|extras| extras.roams_at)) else {
            return;
        };
        if roams_at.is_some_and(|tick| tick > self.facts.now) {
            return;
        }
        if roams_at.is_some() && self.is_idle() && !self.has(flag::HAS_TARGET | flag::HAS_GOAL) {
            let offset = self.facts.dice(self.id(), Purpose::Roam, 1).point_within(roam.radius);
            self.set_goal(Some(crate::space::within_world(self.home() + offset)));
        }
        self.rest();
    }

    fn rest(&mut self) {
        if let Some(roam) = self.kind().roam {
            let until = self.facts.now + 1 + self.facts.dice(self.id(), Purpose::Roam, 0).amount(roam.pause) as u32;
            self.extras_mut().roams_at = Some(until);
            self.wake_by(until);
        }
    }

    /// Turns for home if a chase has led it too far, or strolls back if one is over.
    pub fn heed_leash(&mut self, scene: Scene<'_>) {
        if self.extras().is_some_and(|it| it.returning && it.timer(TimerKey::Return, self.now()).is_none()) {
            return self.end_stroll();
        }
        let Some(leash) = self.kind().leash.filter(|_| self.is_idle()) else { return };
        let (home, strayed) = (self.home(), self.position().distance(self.home()));
        let range = self.kind().roam.map_or(0.0, |roam| roam.radius)
            + 2.0 * self.sheet.radius
            + scene.tables.tuning.range_padding;
        if strayed > leash.radius && self.has(flag::HAS_TARGET) {
            let speed = self.kind().stats[StatId::MOVE_SPEED.index()] * leash.speed;
            let seconds = lesser(RETURN_PATIENCE * strayed / speed, LONGEST_RETURN);
            let (now, allowed) = (self.now(), Time::from_seconds(seconds.into(), scene.tables.tuning.tick_rate));
            let extras = self.extras_mut();
            extras.timers.retain(|timer| timer.key != TimerKey::Return);
            extras.start(TimerKey::Return, now, allowed);
            extras.threat.clear();
            extras.returning = true;
            self.set_goal(Some(home));
            self.go_stale();
            self.derive_flags();
        } else if strayed > range && !self.has(flag::HAS_TARGET | flag::HAS_GOAL) {
            self.set_goal(Some(home));
        }
    }

    /// Ends a walk that no order asked for.
    pub fn end_stroll(&mut self) {
        self.set_goal(None);
        self.rest();
        if self.is_returning() {
            self.extras_mut().returning = false;
            self.go_stale();
            if let Some(health) = self
                .kind()
                .pool(PoolId::HEALTH)
                .filter(|_| self.kind().leash.is_some_and(|leash| leash.heals) && !self.is_dead())
            {
                self.set_pool(health, f64::MAX, UnitId::NONE);
            }
        }
    }
}
