//! The options that several commands take.

use anyhow::Result;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use maniple::Rules;
use maniple::design::Sides;
use maniple::limits::MAX_THREADS;
use std::ops::Range;

/// Enough for an interval of a tenth of a percent.
const MAX_SEEDS: i64 = 1_000_000;

/// Reads a number of units. The library refuses too many, and names its limit.
pub fn headcount(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("it must be a whole number above 0")
}

#[derive(Args)]
pub struct Cores {
    /// Threads to use. No result depends on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    threads: Option<usize>,
}

impl Cores {
    /// Sizes rayon's global pool, which all the work then runs on.
    pub fn engage(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build_global()?)
    }
}

#[derive(Args)]
pub struct Trials {
    /// How many times to fight each battle, each with another seed
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=MAX_SEEDS))]
    seeds: u32,
    /// The first seed
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u32,
    /// Fight for these two factions, with their upgrades [default: two without upgrades]
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"], action = clap::ArgAction::Set)]
    factions: Vec<String>,
    #[command(flatten)]
    pub cores: Cores,
}

impl Trials {
    pub fn seeds(&self) -> Range<u64> {
        u64::from(self.seed)..u64::from(self.seed) + u64::from(self.seeds)
    }

    pub fn count(&self) -> u64 {
        self.seeds.into()
    }

    /// Whether the two sides may differ in their upgrades.
    pub fn are_partisan(&self) -> bool {
        !self.factions.is_empty()
    }

    /// The sides, and the same two the other way round.
    pub fn sides(&self, rules: &Rules) -> Result<[Sides; 2]> {
        let [first, second] = &self.factions[..] else {
            let plain = Sides::plain(rules)?;
            return Ok([plain.clone(), plain]);
        };
        let (first, second) = (rules.faction(first)?, rules.faction(second)?);
        Ok([Sides::of(rules, [first, second])?, Sides::of(rules, [second, first])?])
    }
}
