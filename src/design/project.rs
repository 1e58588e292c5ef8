//! What a command line names: a file with all that it includes, or a workload.

use crate::rules::Files;
use crate::{Problem, Rules, RulesError, Scenario, Workload};
use std::path::{Path, PathBuf};

/// A workload's size, until [`Scenario::with_units`] changes it.
const WORKLOAD_UNITS: usize = 100_000;

/// Rules, with their armies if they have any, and the files that they came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The rules.
    pub rules: Rules,
    /// The scenario, if there are armies.
    pub scenario: Option<Scenario>,
    /// The file that was named, then those that it includes.
    pub files: Vec<PathBuf>,
}

impl Project {
    /// Reads a file. Where there is none of that name, a [`Workload`]'s name gives that, with 100,000 units.
    pub fn open(path: &Path) -> Result<Self, RulesError> {
        if let Some(workload) = path.to_str().and_then(Workload::from_name).filter(|_| !path.is_file()) {
            let scenario = workload.scenario(WORKLOAD_UNITS).map_err(|error| Problem::new(error.to_string()))?;
            return Ok(Self { rules: scenario.rules().clone(), scenario: Some(scenario), files: Vec::new() });
        }
        let files = Files::read(path)?;
        let scenario = Scenario::read(&files, false)?;
        let (rules, scenario) = (scenario.rules().clone(), Some(scenario).filter(|it| !it.forces().is_empty()));
        Ok(Self { rules, scenario, files: files.paths() })
    }

    /// The scenario, with this many units if that is given.
    pub fn scenario(&self, units: Option<usize>) -> Result<Scenario, super::DesignError> {
        let scenario = self.scenario.clone().ok_or_else(|| RulesError::from(Problem::new(crate::scenario::NO_ARMY)))?;
        Ok(if let Some(units) = units { scenario.with_units(units)? } else { scenario })
    }

    /// The JSON Schema of a file, from which editors complete and check its keys.
    #[cfg(feature = "schema")]
    pub fn schema() -> schemars::Schema {
        crate::scenario::schema()
    }
}
