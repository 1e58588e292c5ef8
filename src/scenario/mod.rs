//! Rules plus armies: battles that files describe, and the workloads that examples, benches and tests share.

mod army;
mod boards;
mod host;
mod run;
mod workloads;

pub use run::{Outcome, Run, Standing};
pub use workloads::Workload;

use crate::battle::{Battle, Config, Error};
use crate::limits::MAX_UNITS;
use crate::rules::{At, Checker, Document, Rules, RulesError, check};
use crate::state::events::EventKinds;
use army::{Army, ArmyDef};
use host::Host;
use serde::Deserialize;

const DEFAULT_TIME_LIMIT: f64 = 3600.0;

#[derive(Default, Deserialize)]
#[serde(default)]
struct ScenarioDef {
    armies: Vec<ArmyDef>,
    time_limit: Option<f64>,
}

/// A battle that is ready to start, any number of times.
#[derive(Clone, Debug)]
pub struct Scenario {
    rules: Rules,
    deployment: Deployment,
    time_limit: f64,
}

#[derive(Clone, Debug)]
enum Deployment {
    Armies(Vec<Army>),
    Workload(Workload, usize),
}

impl Scenario {
    /// Reads a file of rules and `[[armies]]`.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let document = Document::parse(text)?;
        let (rules, def) = (Rules::from_document(&document)?, document.scenario::<ScenarioDef>()?);
        let (mut check, at) = (Checker::default(), At::Root.key("armies"));
        let armies =
            def.armies.iter().enumerate().map(|(index, army)| Army::compile(&mut check, at.index(index), &rules, army));
        let armies: Vec<_> = armies.collect();
        let units = armies.iter().fold(0, |sum: usize, army| sum.saturating_add(army.len()));
        check.at_most(at, units, MAX_UNITS);
        if armies.is_empty() {
            check.refuse(at, "a scenario needs at least one `[[armies]]` table");
        }
        let time_limit =
            check.number(At::Root.key("time_limit"), def.time_limit.unwrap_or(DEFAULT_TIME_LIMIT), check::PERIOD);
        check
            .finish(Self { rules, deployment: Deployment::Armies(armies), time_limit })
            .map_err(|error| document.locate(error))
    }

    /// The same scenario with this many units in all. Counts keep their proportions, and distances
    /// grow with the square root.
    pub fn with_units(mut self, units: usize) -> Result<Self, Error> {
        if units > MAX_UNITS {
            return Err(Error::TooManyUnits(units));
        }
        match &mut self.deployment {
            Deployment::Armies(armies) => army::rescale(armies, units),
            Deployment::Workload(_, count) => *count = units,
        }
        Ok(self)
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many units it starts with.
    pub fn unit_count(&self) -> usize {
        match &self.deployment {
            Deployment::Armies(armies) => armies.iter().map(Army::len).sum(),
            Deployment::Workload(_, count) => *count,
        }
    }

    /// Starts a battle with every unit in place.
    pub fn start(&self, config: Config) -> Result<Run, Error> {
        let is = |wanted| matches!(self.deployment, Deployment::Workload(workload, _) if workload == wanted);
        let (seed, events) =
            (config.seed, config.events | if is(Workload::Blob) { EventKinds::ARRIVALS } else { EventKinds::empty() });
        let mut battle = Battle::new(self.rules.clone(), Config { events, ..config })?;
        let host = match &self.deployment {
            Deployment::Armies(armies) => army::deploy(armies, &mut battle).map(|()| Host::Watching)?,
            Deployment::Workload(workload, count) => workload.deploy(*count, &mut battle, seed)?,
        };
        let endless = matches!(self.deployment, Deployment::Workload(..)) && !is(Workload::Front);
        Ok(Run::new(battle, host, self.time_limit, endless))
    }
}
