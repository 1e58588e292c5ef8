//! Counts of the work that a battle has done.

use super::fields::prelude::*;
use serde::{Deserialize, Serialize};

/// Running totals since the battle began. They are always kept, whatever events are subscribed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Hits that reached a living unit: splash victims, pulses, thorns and hits of 0 too, evaded ones not.
    pub hits: u64,
    /// Deaths.
    pub deaths: u64,
    /// New buffs and refreshes. An aura counts once for each emitter, target and pulse.
    pub buff_applications: u64,
    /// Abilities cast.
    pub casts: u64,
    /// Procs triggered.
    pub procs: u64,
    /// Ticks and commands that passed [`MAX_WORK`](crate::limits::MAX_WORK) and were cut short, and summons that
    /// [`MAX_UNITS_TO_SUMMON`](crate::limits::MAX_UNITS_TO_SUMMON) stopped. Above 0, the rules need mending.
    pub overloads: u64,
    /// In fixed point, so that the order of workers' sums does not matter.
    pub(crate) damage: u128,
}

const DAMAGE_PARTS: f64 = 65_536.0;

impl Tally {
    /// The health that hits have removed.
    pub fn damage(&self) -> f64 {
        self.damage as f64 / DAMAGE_PARTS
    }

    #[inline]
    pub(crate) fn count_hit(&mut self, damage: f64) {
        self.hits += 1;
        self.damage += (damage * DAMAGE_PARTS) as i64 as u128;
    }

    /// What has happened since an earlier tally of the same battle.
    #[must_use]
    pub fn since(&self, earlier: &Self) -> Self {
        self.combine(earlier, u128::saturating_sub)
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.combine(other, u128::saturating_add)
    }

    fn combine(&self, other: &Self, combine: fn(u128, u128) -> u128) -> Self {
        let count = |a: u64, b: u64| combine(a.into(), b.into()) as u64;
        Self {
            hits: count(self.hits, other.hits),
            deaths: count(self.deaths, other.deaths),
            buff_applications: count(self.buff_applications, other.buff_applications),
            casts: count(self.casts, other.casts),
            procs: count(self.procs, other.procs),
            overloads: count(self.overloads, other.overloads),
            damage: combine(self.damage, other.damage),
        }
    }
}

record! {
    struct TallyFields {
        hits: u64 = PART,
        deaths: u64 = PART,
        buff_applications: u64 = PART,
        casts: u64 = PART,
        procs: u64 = PART,
        overloads: u64 = PART,
        damage_low: u64 = PART,
        damage_high: u64 = PART,
    }
}

record_as!(Tally => TallyFields:
    |Tally { hits, deaths, buff_applications, casts, procs, overloads, damage }| {
        let (damage_low, damage_high) = (damage as u64, (damage >> 64) as u64);
        TallyFields { hits, deaths, buff_applications, casts, procs, overloads, damage_low, damage_high }
    },
    |TallyFields { hits, deaths, buff_applications, casts, procs, overloads, damage_low, damage_high }| {
        let damage = u128::from(damage_high) << 64 | u128::from(damage_low);
        Tally { hits, deaths, buff_applications, casts, procs, overloads, damage }
    }
);
