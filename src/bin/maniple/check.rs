//! `maniple check`.

use crate::Answer;
use crate::terminal::{counted, printable};
use anyhow::Result;
use maniple::design::Project;
use maniple::{AbilityId, BuffId, FactionId, KindId};
use serde_json::json;
use std::path::PathBuf;

/// List every problem in a file and in those that it includes
#[derive(clap::Args)]
pub struct Check {
    /// A file of rules, with or without armies
    file: PathBuf,
}

impl Check {
    pub fn execute(&self) -> Result<Answer> {
        let Project { rules, scenario, files, .. } = Project::open(&self.file)?;
        let deployed = scenario.map_or(0, |scenario| scenario.unit_count());
        let (kinds, factions) = (rules.all::<KindId>().len(), rules.all::<FactionId>().len());
        let (buffs, abilities) = (rules.all::<BuffId>().len(), rules.all::<AbilityId>().len());
        let contents = [
            counted(factions, "faction", "factions"),
            counted(kinds, "kind of unit", "kinds of unit"),
            counted(buffs, "buff", "buffs"),
            counted(abilities, "ability", "abilities"),
            counted(deployed, "unit in armies", "units in armies"),
        ];
        let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        Ok(Answer {
            text: format!("No problems in {}: {}.", printable(&self.file.to_string_lossy()), contents.join(", ")),
            json: json!({
                "problems": [],
                "files": files,
                "factions": factions,
                "kinds": kinds,
                "buffs": buffs,
                "abilities": abilities,
                "units": deployed,
            }),
        })
    }
}
