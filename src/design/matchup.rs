//! The same fight over many seeds.

use super::{Budget, DUEL_SECONDS, DesignError, Sides, name};
use crate::lanes::{greater, lesser};
use crate::scenario::Army;
use crate::{Config, Definition, FactionId, KindId, Outcome, Run, Scenario, StatId, vec2};
use rayon::prelude::*;
use std::ops::Range;

/// The normal quantile of a two-sided 95 % interval.
const Z: f64 = 1.959_964;

/// A fight to repeat over many seeds.
#[derive(Clone, Debug)]
pub struct Matchup {
    /// Seeds take these in turn.
    setups: Vec<Scenario>,
    /// The factions that take part, and the units that each starts with.
    sides: Vec<(FactionId, usize)>,
}

/// What a [`Matchup`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// How many battles were fought.
    pub battles: u64,
    /// Those that ended in a [draw](Outcome::Draw).
    pub draws: u64,
    /// Those that ended in a stalemate or at the time limit.
    pub undecided: u64,
    /// The mean length of all the battles.
    pub seconds: f64,
    /// The two kinds in the order given, or the armies' factions in the order of the file.
    pub sides: Vec<SideRecord>,
}

/// How one side of a [`Matchup`] did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideRecord {
    /// Its faction.
    pub faction: FactionId,
    /// The units that it starts with.
    pub units: usize,
    /// The battles that it won, alone or with its allies.
    pub wins: u64,
    /// Its share of all battles.
    pub win_rate: f64,
    /// Wilson's 95 % confidence interval for that share.
    pub interval: [f64; 2],
    /// The mean of its living units at the end, over all battles.
    pub survivors: f64,
}

/// Whole numbers only, so that the order in which threads add them up changes nothing.
#[derive(Clone, Default)]
struct Totals {
    battles: u64,
    draws: u64,
    undecided: u64,
    ticks: u64,
    /// Wins and survivors.
    sides: Vec<[u64; 2]>,
}

impl Totals {
    fn plus(mut self, other: Self) -> Self {
        self.sides.resize(self.sides.len().max(other.sides.len()), [0; 2]);
        for (sum, side) in self.sides.iter_mut().zip(other.sides) {
            *sum = [sum[0] + side[0], sum[1] + side[1]];
        }
        Self {
            battles: self.battles + other.battles,
            draws: self.draws + other.draws,
            undecided: self.undecided + other.undecided,
            ticks: self.ticks + other.ticks,
            sides: self.sides,
        }
    }
}

impl Matchup {
    /// Two blocks that start beyond each other's range and hunt, for up to [`DUEL_SECONDS`]. Each seed scatters the
    /// units a little, so that even rules without rolls give a rate, and odd seeds swap the sides' places.
    pub fn of_kinds(sides: &Sides, kinds: [KindId; 2], budget: Budget) -> Result<Self, DesignError> {
        let kinds = sides.own_kinds(kinds)?;
        let (rules, defs) = (&sides.rules, [sides.mortal(kinds[0])?, sides.mortal(kinds[1])?]);
        let count = |kind| budget.count(rules, name(rules, kind)?, &[(kind, 1)]);
        let counts = [count(kinds[0])?, count(kinds[1])?];
        let ranges = [0, 1].map(|side| sides.reach(kinds[side], side));
        let mut armies = [0, 1].map(|side| Army::new(rules, sides.factions[side], vec![(kinds[side], counts[side])]));
        let gap = if defs.iter().any(|kind| kind.stats[StatId::MOVE_SPEED.index()] > 0.0) {
            greater(ranges[0], ranges[1]) + 2.0 * greater(armies[0].spacing, armies[1].spacing)
        } else {
            lesser(ranges[0], ranges[1]) / 2.0
        };
        for (army, way) in armies.iter_mut().zip([-1.0, 1.0]) {
            army.center = vec2(way * (gap + army.depth()) / 2.0, 0.0);
        }
        let scatter = lesser(armies[0].spacing, armies[1].spacing) / 6.0;
        let swapped = armies.iter().rev().map(|army| Army { center: -army.center, ..army.clone() }).collect();
        let setups =
            [armies.into(), swapped].map(|armies| Scenario::of_armies(rules, armies, scatter, DUEL_SECONDS.into()));
        Ok(Self { setups: setups.into(), sides: sides.factions.into_iter().zip(counts).collect() })
    }

    /// A scenario's armies as they stand, or with each faction's resized to a budget in the same proportions.
    pub fn of_armies(scenario: &Scenario, budget: Option<Budget>) -> Result<Self, DesignError> {
        let rules = scenario.rules();
        let count = |(faction, mix): (FactionId, Vec<(KindId, usize)>)| match budget {
            Some(budget) => Ok((faction, budget.count(rules, name(rules, faction)?, &mix)?)),
            None => Ok((faction, mix.iter().map(|&(_, count)| count).sum())),
        };
        let sides = scenario.forces().into_iter().map(count).collect::<Result<Vec<_>, DesignError>>()?;
        if sides.is_empty() {
            return Err(DesignError::NoArmies);
        }
        let setup = if budget.is_some() { scenario.clone().with_counts(&sides)? } else { scenario.clone() };
        Ok(Self { setups: vec![setup], sides })
    }

    /// The battle of one seed, ready to step.
    pub fn start(&self, seed: u64) -> Result<Run, DesignError> {
        Ok(self.setups[(seed % self.setups.len() as u64) as usize].start(Config { seed, ..Config::default() })?)
    }

    /// Fights once for each seed on the current rayon pool, and calls `done` after each battle.
    /// The record is the same on any number of threads.
    pub fn fight(&self, seeds: Range<u64>, done: impl Fn() + Sync) -> Result<Record, DesignError> {
        let battles = seeds.into_par_iter().map(|seed| self.fight_once(seed).inspect(|_| done()));
        let nothing = || Totals { sides: vec![[0; 2]; self.sides.len()], ..Totals::default() };
        let totals = battles.try_reduce(nothing, |a, b| Ok(a.plus(b)))?;
        let mean = |sum: u64| sum as f64 / totals.battles.max(1) as f64;
        let side = |(&(faction, units), &[wins, survivors]): (&(FactionId, usize), &[u64; 2])| SideRecord {
            faction,
            units,
            wins,
            win_rate: mean(wins),
            interval: wilson(wins, totals.battles),
            survivors: mean(survivors),
        };
        Ok(Record {
            battles: totals.battles,
            draws: totals.draws,
            undecided: totals.undecided,
            seconds: mean(totals.ticks) / f64::from(self.setups[0].rules().tick_rate()),
            sides: self.sides.iter().zip(&totals.sides).map(side).collect(),
        })
    }

    fn fight_once(&self, seed: u64) -> Result<Totals, DesignError> {
        let mut run = self.start(seed)?;
        let (outcome, standings) = (run.finish(), run.standings());
        let won = |faction| match outcome {
            Outcome::Victory(winner) => run.battle().relation(winner, faction) == Some(crate::Relation::Allied),
            _ => false,
        };
        let side = |&(faction, _): &(FactionId, usize)| [won(faction).into(), standings[faction.index()].alive as u64];
        Ok(Totals {
            battles: 1,
            draws: (outcome == Outcome::Draw).into(),
            undecided: matches!(outcome, Outcome::Stalemate | Outcome::TimeUp).into(),
            ticks: run.battle().tick().into(),
            sides: self.sides.iter().map(side).collect(),
        })
    }
}

/// Unlike the usual interval, this one stays honest at rates near 0 and 1, which are common here.
fn wilson(wins: u64, battles: u64) -> [f64; 2] {
    let lowest = |wins: u64| {
        let (won, lost) = (wins as f64, (battles - wins) as f64);
        let margin = Z * (won * lost / (won + lost) + Z * Z / 4.0).sqrt();
        if wins == 0 { 0.0 } else { (won + Z * Z / 2.0 - margin) / (won + lost + Z * Z) }
    };
    [lowest(wins), 1.0 - lowest(battles - wins)]
}
