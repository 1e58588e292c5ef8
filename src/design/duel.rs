//! What one unit does to another that stands still and takes it, measured in real battles.

use super::{DesignError, Sides};
use crate::events::Hit;
use crate::lanes::{greater, lesser};
use crate::limits::{MAX_COORDINATE, MAX_VALUE};
use crate::{Battle, Config, DamageSource, EventKinds, KindId, Order, PoolId, Source, Spawn, Trait, UnitId, vec2};
use rayon::prelude::*;
use std::ops::Range;

/// A duel, or a matchup of two kinds, is given up after this many seconds of battle.
pub const DUEL_SECONDS: u32 = 600;
/// How many of the seeds also go to measuring damage per second, which takes the full time.
const ENDURANCE_TRIALS: usize = 8;

/// A number that varies with the seed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The least that was seen.
    pub least: f64,
    /// The most that was seen.
    pub most: f64,
}

impl Spread {
    fn of(values: impl ExactSizeIterator<Item = f64>) -> Option<Self> {
        let count = values.len() as f64;
        let all = values.map(|value| (value, value, value));
        let (sum, least, most) = all.reduce(|a, b| (a.0 + b.0, lesser(a.1, b.1), greater(a.2, b.2)))?;
        Some(Self { mean: sum / count, least, most })
    }
}

/// The result of [`Sides::duel`].
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// How many battles were fought. If none of the first eight ends in a kill, the rest are skipped.
    pub trials: usize,
    /// In how many the victim died within [`DUEL_SECONDS`].
    pub kills: usize,
    /// The hits of weapons and abilities in those battles, evaded ones included.
    pub hits_to_kill: Option<Spread>,
    /// The seconds from the first hit to the death.
    pub seconds_to_kill: Option<Spread>,
    /// What the attacker takes from a victim of endless health in the long run. A drain is not damage.
    pub damage_per_second: f64,
}

struct Trial {
    battle: Battle,
    victim: UnitId,
}

/// Pulses and procs add to the damage, but nobody counts them as hits.
fn is_blow(hit: &Hit) -> bool {
    matches!(hit.source, DamageSource::Melee | DamageSource::Ranged | DamageSource::Ability)
}

impl Sides {
    /// Has the first kind attack the second, once for each seed, on the current rayon pool. The victim neither moves
    /// nor uses weapons, abilities or auras, and the attacker cannot be hurt.
    pub fn duel(&self, kinds: [KindId; 2], seeds: Range<u64>) -> Result<Duel, DesignError> {
        let apart = self.striking_distance(kinds)?;
        let kills = |seeds: Range<u64>| {
            let kills = seeds.into_par_iter().map(|seed| Ok(self.trial(kinds, apart, seed, false)?.kill()));
            kills.collect::<Result<Vec<_>, DesignError>>()
        };
        let first = seeds.start..seeds.end.min(seeds.start.saturating_add(ENDURANCE_TRIALS as u64));
        let mut trials = kills(first.clone())?;
        if trials.iter().any(Option::is_some) {
            trials.extend(kills(first.end..seeds.end)?);
        }
        let rates = first.into_par_iter().map(|seed| Ok(self.trial(kinds, apart, seed, true)?.damage_per_second()));
        let rates = rates.collect::<Result<Vec<_>, DesignError>>()?;
        let kills: Vec<_> = trials.iter().flatten().collect();
        Ok(Duel {
            trials: trials.len(),
            kills: kills.len(),
            hits_to_kill: Spread::of(kills.iter().map(|kill| kill.0 as f64)),
            seconds_to_kill: Spread::of(kills.iter().map(|kill| kill.1)),
            damage_per_second: Spread::of(rates.into_iter()).map_or(0.0, |rates| rates.mean),
        })
    }

    /// Between the centres: near enough for every weapon, unless another has a minimum range beyond that.
    fn striking_distance(&self, kinds: [KindId; 2]) -> Result<f32, DesignError> {
        let kinds = self.own_kinds(kinds)?;
        let (attacker, victim) = (self.kind(kinds[0])?, self.mortal(kinds[1])?);
        let common = self.weapon_ranges(kinds[0], 0).reduce(|a, b| (greater(a.0, b.0), lesser(a.1, b.1)));
        let gap = common.map_or(0.0, |(near, far)| greater(near, near + (far - near) / 8.0));
        Ok(lesser(attacker.radius + victim.radius + gap, MAX_COORDINATE))
    }

    fn trial(&self, kinds: [KindId; 2], apart: f32, seed: u64, endless: bool) -> Result<Trial, DesignError> {
        let mut battle =
            Battle::new(self.rules.clone(), Config { seed, events: EventKinds::HITS, ..Config::default() })?;
        let attacker = battle.spawn(Spawn::new(kinds[0], self.factions[0]).order(Order::Hunt))?;
        let victim = battle.spawn(Spawn::new(kinds[1], self.factions[1]).at(vec2(apart, 0.0)).order(Order::Hold))?;
        let with = |traits: &[Trait]| traits.iter().fold(Source::default(), |all, &it| all.with_trait(it, i32::MAX));
        let mut passive =
            with(&[Trait::CanMove(false), Trait::CanAttack(false), Trait::CanCast(false), Trait::Stealth(false)]);
        if endless {
            passive = passive.set(self.rules.stat("max_health")?, MAX_VALUE, i32::MAX);
        }
        battle.set_source(&[attacker], "duel", with(&[Trait::Invulnerable(true)]))?;
        battle.set_source(&[victim], "duel", passive)?;
        if endless {
            battle.set_pool(&[victim], PoolId::HEALTH, MAX_VALUE.into())?;
        }
        Ok(Trial { battle, victim })
    }
}

impl Trial {
    /// Steps, unless the time is up or the victim dead, and returns the time and the hits on the victim.
    fn step(&mut self) -> Option<(f64, impl Iterator<Item = &Hit> + Clone)> {
        let (rate, victim) = (self.battle.rules().tick_rate(), self.victim);
        if self.battle.tick() >= DUEL_SECONDS * rate || !self.victim_lives() {
            return None;
        }
        self.battle.step();
        let hits = self.battle.events().hits().iter().filter(move |hit| hit.unit.id == victim);
        Some((f64::from(self.battle.tick()) / f64::from(rate), hits))
    }

    fn victim_lives(&self) -> bool {
        self.battle.unit(self.victim).is_some_and(|unit| unit.is_alive())
    }

    /// The hits and the seconds that a kill takes.
    fn kill(mut self) -> Option<(usize, f64)> {
        let (mut blows, mut began, mut ended) = (0, None, 0.0);
        while let Some((now, hits)) = self.step() {
            began = began.or(hits.clone().next().map(|_| now));
            (blows, ended) = (blows + hits.filter(|hit| is_blow(hit)).count(), now);
        }
        began.filter(|_| !self.victim_lives()).map(|began| (blows, ended - began))
    }

    /// Counts from the first blow up to the last, so that the time is a whole number of intervals.
    fn damage_per_second(mut self) -> f64 {
        let (mut total, mut first, mut last) = (0.0, None, (0.0, 0.0));
        while let Some((now, hits)) = self.step() {
            if hits.clone().any(is_blow) {
                (first, last) = (first.or(Some((now, total))), (now, total));
            }
            total += hits.map(|hit| f64::from(hit.applied + hit.absorbed)).sum::<f64>();
        }
        // A drain of a share of its health ends even this victim before the time is up.
        let whole_time = f64::from(self.battle.tick()) / f64::from(self.battle.rules().tick_rate());
        match first {
            // An attacker that runs dry early must not be credited with its opening rate.
            Some(first) if last.0 - first.0 > whole_time / 2.0 => (last.1 - first.1) / (last.0 - first.0),
            _ => total / whole_time,
        }
    }
}
