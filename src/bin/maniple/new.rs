//! `maniple new` and `maniple schema`.

use crate::Answer;
use crate::output::{Output, Replace};
use crate::terminal::printable;
use anyhow::{Result, ensure};
use maniple::design::Project;
use serde_json::json;
use std::path::PathBuf;

const STARTER: &str = include_str!("starter.toml");
/// The starter's first line names it.
const SCHEMA_FILE: &str = "maniple.schema.json";

/// Write a commented scenario to start from, and beside it a schema for your editor
#[derive(clap::Args)]
pub struct New {
    /// The file to write
    #[arg(default_value = "battle.toml")]
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl New {
    pub fn execute(&self) -> Result<Answer> {
        let replace = Replace { anything: self.force, signature: None, inputs: &[] };
        let schema = self.file.with_file_name(SCHEMA_FILE);
        ensure!(schema != self.file, "{SCHEMA_FILE} is the name of the schema; choose another");
        Output::new(&self.file, replace)?.write(STARTER.as_bytes())?;
        let mut written = vec![self.file.to_string_lossy()];
        if !schema.exists() {
            Output::new(&schema, replace)?.write(format!("{}\n", Schema.execute()?.text).as_bytes())?;
            written.push(schema.to_string_lossy());
        }
        let report = self.file.with_extension("html");
        let quoted = [&self.file, &report].map(|path| printable(&shell_words::quote(&path.to_string_lossy())));
        let [file, report] = &quoted;
        let text = format!(
            "Wrote {}. Now try:\n\n  maniple duel {file} archer knight\n  maniple matchup {file} --cost\n  \
             maniple run {file} --report {report}",
            printable(&written.join(" and "))
        );
        Ok(Answer { text, json: json!({ "written": written }) })
    }
}

/// Print the JSON Schema of a rules file, from which editors complete its keys
#[derive(clap::Args)]
pub struct Schema;

impl Schema {
    pub fn execute(&self) -> Result<Answer> {
        let json = Project::schema().to_value();
        Ok(Answer { text: format!("{json:#}"), json })
    }
}
