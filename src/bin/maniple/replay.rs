//! `maniple replay`.

use crate::Answer;
use crate::options::Cores;
use crate::output::Replace;
use crate::report::{self, Heading, Report};
use crate::terminal::{self, counted, printable};
use anyhow::{Context, Result, ensure};
use maniple::{Config, EventKinds, Playback, SIMULATION_VERSION, Threads};
use serde_json::json;
use std::path::PathBuf;

/// Fight a recorded battle again, and verify that it comes out the same
#[derive(clap::Args)]
pub struct Replay {
    /// A replay, from `maniple run --record` or from a game
    file: PathBuf,
    /// Also write an HTML report of it
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    cores: Cores,
    /// Replace a file that exists. An earlier report is replaced without this
    #[arg(long)]
    force: bool,
}

impl Replay {
    pub fn execute(&self) -> Result<Answer> {
        self.cores.engage()?;
        let shown = self.file.display();
        let replay = maniple::Replay::from_bytes(&self.read()?).with_context(|| format!("cannot load {shown}"))?;
        let (version, ticks) = (replay.simulation_version(), replay.ticks());
        ensure!(
            replay.is_exact(),
            "{shown} was recorded by simulation version {version}, which version {SIMULATION_VERSION} cannot verify"
        );
        let replace = Replace { anything: self.force, signature: None, inputs: std::slice::from_ref(&self.file) };
        let page = self.report.as_deref().map(|path| report::output(path, replace)).transpose()?;

        let events = if page.is_some() { report::EVENTS } else { EventKinds::empty() };
        let mut playback =
            Playback::new(replay, Config { threads: Threads::CurrentPool, events, ..Config::default() })?;
        let mut report = page.as_ref().map(|_| Report::new(playback.battle()));
        let length = ticks.end() - ticks.start();
        let progress = terminal::progress(length.into(), "ticks, {eta} left")?;
        while playback.step().with_context(|| format!("{shown} does not play back as it was recorded"))? {
            report.iter_mut().for_each(|report| report.watch(playback.battle()));
            progress.inc(1);
        }

        let battle = playback.battle();
        let seconds = f64::from(length) / f64::from(battle.rules().tick_rate());
        let checksum = format!("{:016x}", battle.checksum());
        let ticks = counted(length as usize, "tick", "ticks");
        let mut text =
            format!("Verified {}: {seconds:.1} s ({ticks}), checksum {checksum}", printable(&shown.to_string()));
        let path = self.report.as_ref().map(|path| path.to_string_lossy());
        if let Some(((page, report), path)) = page.zip(report).zip(path.as_ref()) {
            let heading = Heading { file: &self.file, verdict: &format!("A replay of {seconds:.1} s"), seed: None };
            page.write(report.page(battle, &heading)?.as_bytes())?;
            text += &format!("\nWrote {}", printable(path));
        }
        let json =
            json!({ "verified": true, "ticks": length, "seconds": seconds, "checksum": checksum, "report": path });
        Ok(Answer { text, json })
    }

    fn read(&self) -> Result<Vec<u8>> {
        let failure = || format!("cannot read {}", self.file.display());
        ensure!(self.file.metadata().with_context(failure)?.is_file(), "{}: it is not an ordinary file", failure());
        std::fs::read(&self.file).with_context(failure)
    }
}
