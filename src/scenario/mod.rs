//! Rules plus armies: battles that files describe, and the workloads that examples, benches and tests share.

mod army;
mod boards;
mod host;
mod run;
#[cfg(feature = "schema")]
mod schema;
mod workloads;

pub(crate) use army::Army;
pub use run::{Outcome, Run, Standing};
#[cfg(feature = "schema")]
pub(crate) use schema::schema;
pub use workloads::Workload;

use crate::battle::{Battle, Config, Error};
use crate::limits::{MAX_COORDINATE, MAX_UNITS};
use crate::rules::{At, Checker, Document, FactionId, Files, KindId, Rules, RulesError, check};
use crate::state::events::EventKinds;
use army::ArmyDef;
use host::Host;
use serde::Deserialize;
use std::path::Path;

const DEFAULT_TIME_LIMIT: f64 = 3600.0;
pub(crate) const NO_ARMY: &str = "a scenario needs at least one `[[armies]]` table";

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
struct ScenarioDef {
    /// Blocks of units, each with an order.
    armies: Vec<ArmyDef>,
    /// Seconds after which the battle ends undecided. Default: 3600.
    time_limit: Option<f64>,
    /// How far along each axis the seed may move a unit from its place in its army. Default: 0.
    scatter: Option<f64>,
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
    /// With how far their units are scattered.
    Armies(Vec<Army>, f32),
    Workload(Workload, usize),
}

impl Scenario {
    /// Reads a file of rules and `[[armies]]`.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        Self::read(&Files::of_text(text)?, true)
    }

    /// Reads such a file from disk, and the files that it lists under `include`.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, RulesError> {
        Self::read(&Files::read(path.as_ref())?, true)
    }

    pub(crate) fn read(files: &Files<'_>, needs_army: bool) -> Result<Self, RulesError> {
        let mut document = Document::parse(files)?;
        let (rules, def) = (Rules::unchecked(&mut document)?, document.scenario::<ScenarioDef>()?);
        let (mut check, at) = (Checker::default(), At::Root.key("armies"));
        let armies =
            def.armies.iter().enumerate().map(|(index, army)| Army::compile(&mut check, at.index(index), &rules, army));
        let armies: Vec<_> = armies.collect();
        let units = armies.iter().fold(0, |sum: usize, army| sum.saturating_add(army.len()));
        check.at_most(at, units, MAX_UNITS);
        if armies.is_empty() && needs_army {
            check.refuse(at, NO_ARMY);
        }
        let time_limit =
            check.number(At::Root.key("time_limit"), def.time_limit.unwrap_or(DEFAULT_TIME_LIMIT), check::PERIOD);
        let scatter = check.real(At::Root.key("scatter"), def.scatter.unwrap_or(0.0), check::DISTANCE);
        for (index, _) in armies.iter().enumerate().filter(|(_, army)| !army.fits_the_world(scatter)) {
            check.refuse(at.index(index), format!("this army reaches past the world's edge at ±{MAX_COORDINATE}"));
        }
        document.check(check.finish(()));
        document.finish(Self::of_armies(&rules, armies, scatter, time_limit))
    }

    pub(crate) fn of_armies(rules: &Rules, armies: Vec<Army>, scatter: f32, time_limit: f64) -> Self {
        Self { rules: rules.clone(), deployment: Deployment::Armies(armies, scatter), time_limit }
    }

    /// Each faction that has an army, in the order of the file, with the kinds and counts of all its armies.
    /// A kind that is in several armies is listed once for each. A workload has none.
    pub fn forces(&self) -> Vec<(FactionId, Vec<(KindId, usize)>)> {
        let Deployment::Armies(armies, _) = &self.deployment else { return Vec::new() };
        let mut forces: Vec<(_, Vec<_>)> = Vec::new();
        for army in armies {
            match forces.iter_mut().find(|force| force.0 == army.faction) {
                Some(force) => force.1.extend(&army.units),
                None => forces.push((army.faction, army.units.clone())),
            }
        }
        forces
    }

    /// The same scenario with this many units for each faction.
    pub(crate) fn with_counts(self, counts: &[(FactionId, usize)]) -> Result<Self, Error> {
        let (original, total) = (self.deployment.clone(), counts.iter().map(|&(_, count)| count).sum());
        let mut scenario = self.with_units(total)?;
        if let (Deployment::Armies(armies, _), Deployment::Armies(original, _)) = (&mut scenario.deployment, original) {
            armies.iter_mut().zip(original).for_each(|(army, original)| army.units = original.units);
            for &(faction, count) in counts {
                army::recount(armies.iter_mut().filter(|army| army.faction == faction).collect(), count);
            }
        }
        Ok(scenario)
    }

    /// The same scenario with this many units in all. Counts keep their proportions, and distances
    /// grow with the square root.
    pub fn with_units(mut self, units: usize) -> Result<Self, Error> {
        if units > MAX_UNITS {
            return Err(Error::TooManyUnits(units));
        }
        match &mut self.deployment {
            Deployment::Armies(armies, _) => army::rescale(armies, units),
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
            Deployment::Armies(armies, _) => armies.iter().map(Army::len).sum(),
            Deployment::Workload(_, count) => *count,
        }
    }

    /// Starts a battle with every unit in place.
    pub fn start(&self, config: Config) -> Result<Run, Error> {
        let (needed, endless) = match self.deployment {
            Deployment::Armies(..) => (EventKinds::empty(), false),
            Deployment::Workload(workload, _) => (workload.events(), workload.is_endless()),
        };
        let (seed, events) = (config.seed, config.events | needed);
        let mut battle = Battle::new(self.rules.clone(), Config { events, ..config })?;
        let host = match &self.deployment {
            Deployment::Armies(armies, scatter) => {
                army::deploy_loosely(armies, &mut battle, *scatter, seed).map(|()| Host::Watching)?
            }
            Deployment::Workload(workload, count) => workload.deploy(*count, &mut battle, seed)?,
        };
        Ok(Run::new(battle, host, self.time_limit, endless))
    }
}
