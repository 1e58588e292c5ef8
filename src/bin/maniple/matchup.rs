//! `maniple matchup`.

use crate::Answer;
use crate::options::{Trials, headcount};
use crate::records::{self, Named, csv, details, grid};
use crate::terminal::{self, bold, counted, name, number};
use anyhow::{Result, ensure};
use maniple::design::{self, Budget, Project};
use maniple::{KindId, Rules};
use rayon::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::PathBuf;

const USUAL_COUNT: usize = 20;
/// Pairs grow with the square of the kinds: this many make 32,640.
const MAX_KINDS: usize = 256;

/// Fight every pair of units, or the armies, over many seeds, and give win rates
///
/// Pairs fight 20 against 20 unless --count or --cost says otherwise. Armies fight as they are written, unless one of
/// those resizes each faction's.
#[derive(clap::Args)]
pub struct Matchup {
    /// A file of rules
    file: PathBuf,
    /// Pair only these units [default: all that have health, and a weapon or a rotation]
    #[arg(value_name = "UNIT")]
    units: Vec<String>,
    /// Fight the file's armies, and not pairs of units
    #[arg(long, conflicts_with_all = ["units", "factions"])]
    armies: bool,
    /// Give each side this many units
    #[arg(long, value_name = "N", conflicts_with = "cost", value_parser = headcount)]
    count: Option<usize>,
    /// Give each side what this buys [default: 20 of the dearest unit, or the dearest faction's armies]
    #[arg(long, value_name = "BUDGET", value_parser = budget)]
    cost: Option<Option<f64>>,
    #[command(flatten)]
    trials: Trials,
    /// Print CSV, with a row for each side of each matchup
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

fn budget(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&it: &f64| it > 0.0 && it.is_finite()).ok_or("it must be a number above 0")
}

impl Matchup {
    pub fn execute(&self) -> Result<Answer> {
        self.trials.cores.engage()?;
        let project = Project::open(&self.file)?;
        let (budget, matchups) = if self.armies { self.of_armies(&project)? } else { self.of_pairs(&project.rules)? };
        let progress = terminal::progress(matchups.len() as u64 * self.trials.count(), "battles, {eta} left")?;
        let records = matchups
            .into_par_iter()
            .map(|(names, matchup)| Ok((names, matchup.fight(self.trials.seeds(), || progress.inc(1))?)));
        let records = records.collect::<Result<Vec<_>>>()?;

        let (count, cost, terms) = match budget {
            Some(Budget::Count(count)) => (Some(count), None, format!("{} a side", counted(count, "unit", "units"))),
            Some(Budget::Cost(cost)) => (None, Some(cost), format!("a cost of {} a side", number(cost))),
            _ => (None, None, "the armies as written".into()),
        };
        let title = format!("{} each, with {terms}", counted(self.trials.count() as usize, "battle", "battles"));
        let grid = if self.armies || self.trials.are_partisan() { String::new() } else { grid(&records) };
        let text = if self.csv { csv(&records)? } else { format!("{}\n\n{}{grid}", bold(&title), details(&records)) };
        let matchups: Vec<_> = records.iter().map(|(names, record)| records::json(names, record)).collect();
        Ok(Answer { text, json: json!({ "count": count, "cost": cost, "matchups": matchups }) })
    }

    fn budget(&self, usual_cost: f64) -> Option<Budget> {
        self.count.map(Budget::Count).or(self.cost.map(|cost| Budget::Cost(cost.unwrap_or(usual_cost))))
    }

    fn of_armies<'a>(&self, project: &'a Project) -> Result<(Option<Budget>, Vec<Named<'a, design::Matchup>>)> {
        let (rules, scenario) = (&project.rules, project.scenario(None)?);
        let cost = |mix: &[(KindId, usize)]| -> f64 {
            mix.iter().map(|&(kind, count)| rules.cost(kind).unwrap_or(0.0) * count as f64).sum()
        };
        let forces = scenario.forces();
        let budget = self.budget(forces.iter().map(|(_, mix)| cost(mix)).fold(0.0, f64::max));
        let names = forces.iter().map(|&(faction, _)| name(rules, faction)).collect();
        Ok((budget, vec![(names, design::Matchup::of_armies(&scenario, budget)?)]))
    }

    fn of_pairs<'a>(&self, rules: &'a Rules) -> Result<(Option<Budget>, Vec<Named<'a, design::Matchup>>)> {
        let [sides, _] = self.trials.sides(rules)?;
        let chosen = self.units.iter().map(|unit| rules.unit(unit)).collect::<Result<Vec<_>, _>>()?;
        let mut kinds = if chosen.is_empty() { sides.fighters() } else { chosen };
        let mut seen = BTreeSet::new();
        kinds.retain(|&kind| seen.insert(kind));
        ensure!(!kinds.is_empty(), "no unit has both health and a weapon, so there is nothing to pair");
        let count = kinds.len();
        ensure!(count <= MAX_KINDS, "{count} units are more than the limit of {MAX_KINDS}; name those to pair");

        let dearest = kinds.iter().filter_map(|&kind| rules.cost(kind)).fold(0.0, f64::max);
        let budget = self.budget(dearest * USUAL_COUNT as f64).unwrap_or(Budget::Count(USUAL_COUNT));
        // Between equal factions a pair is the same either way round, and a mirror tells nothing.
        let wanted = |&(a, b): &(usize, usize)| a < b || count == 1 || self.trials.are_partisan();
        let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(wanted);
        let matchups = pairs.map(|(a, b)| [kinds[a], kinds[b]]).map(|pair| {
            Ok((pair.map(|kind| name(rules, kind)).into(), design::Matchup::of_kinds(&sides, pair, budget)?))
        });
        Ok((Some(budget), matchups.collect::<Result<_>>()?))
    }
}
