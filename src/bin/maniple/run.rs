//! `maniple run`.

use crate::Answer;
use crate::options::{Cores, headcount};
use crate::output::{Output, Replace};
use crate::report::{self, Heading, Report};
use crate::terminal::{self, bold, name, printable, table};
use anyhow::{Result, ensure};
use indicatif::HumanCount;
use maniple::design::Project;
use maniple::{Config, EventKinds, Outcome, Standing, Threads};
use serde_json::json;
use std::fmt::Write;
use std::path::PathBuf;

/// A replay keeps the whole state this often, for seeking.
const KEYFRAME_SECONDS: u32 = 60;

/// Fight a scenario, and write a report to watch or a replay to keep
#[derive(clap::Args)]
pub struct Run {
    /// A file of rules and armies
    file: PathBuf,
    /// Write one HTML page that shows the battle and its figures, and works offline
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Record a replay, for `maniple replay` or for a game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The seed of every roll
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Scale the armies to this many units in all
    #[arg(long, value_name = "N", value_parser = headcount)]
    units: Option<usize>,
    #[command(flatten)]
    cores: Cores,
    /// Replace files that exist. An earlier report is replaced without this
    #[arg(long)]
    force: bool,
}

impl Run {
    pub fn execute(&self) -> Result<Answer> {
        self.cores.engage()?;
        let project = Project::open(&self.file)?;
        let (rules, scenario) = (&project.rules, project.scenario(self.units)?);
        let replace = Replace { anything: self.force, signature: None, inputs: &project.files };
        let page = self.report.as_deref().map(|path| report::output(path, replace)).transpose()?;
        let tape = self.record.as_deref().map(|path| Output::new(path, replace)).transpose()?;
        let shared = page.as_ref().zip(tape.as_ref()).is_some_and(|(page, tape)| page.path() == tape.path());
        ensure!(!shared, "the report and the replay need different names");

        let events = if page.is_some() { report::EVENTS } else { EventKinds::empty() };
        let mut run =
            scenario.start(Config { seed: self.seed, threads: Threads::CurrentPool, events, ..Config::default() })?;
        if tape.is_some() {
            run.battle_mut().start_recording(KEYFRAME_SECONDS * rules.tick_rate())?;
        }
        let (start, mut report) = (run.standings(), page.as_ref().map(|_| Report::new(run.battle())));
        let outcome = fight(&mut run, report.as_mut())?;
        let verdict = run.verdict(Some(outcome));

        if let Some((tape, replay)) = tape.zip(run.battle_mut().stop_recording()) {
            tape.write(&replay.to_bytes())?;
        }
        if let Some((page, report)) = page.zip(report) {
            let heading = Heading { file: &self.file, verdict: &verdict, seed: Some(self.seed) };
            page.write(report.page(run.battle(), &heading)?.as_bytes())?;
        }
        self.answer(&run, &start, outcome, &verdict)
    }

    fn answer(&self, run: &maniple::Run, start: &[Standing], outcome: Outcome, verdict: &str) -> Result<Answer> {
        let (battle, rules, standings) = (run.battle(), run.battle().rules(), run.standings());
        let sides = start.iter().zip(&standings).filter(|(start, end)| start.alive + end.alive > 0);
        let row = |(start, end): (&Standing, &Standing)| {
            let counts = [start.alive as u64, end.alive as u64, end.health.round() as u64];
            [name(rules, end.faction).into()].into_iter().chain(counts.map(|it| HumanCount(it).to_string())).collect()
        };
        let factions = table(&["Faction", "Start", "Alive", "Health"], 1, sides.clone().map(row));
        let checksum = format!("{:016x}", battle.checksum());
        let mut text = format!("{}\n\n{factions}\nSeed {}, checksum {checksum}\n", bold(verdict), self.seed);
        let [report, replay] = [&self.report, &self.record].map(|path| path.as_ref().map(|it| it.to_string_lossy()));
        for path in report.iter().chain(&replay) {
            writeln!(text, "Wrote {}", printable(path))?;
        }

        let (outcome, winner) = match outcome {
            Outcome::Victory(faction) => ("victory", Some(name(rules, faction))),
            Outcome::Draw => ("draw", None),
            Outcome::Stalemate => ("stalemate", None),
            _ => ("time_up", None),
        };
        let side = |(start, end): (&Standing, &Standing)| {
            json!({
                "name": name(rules, end.faction),
                "start": start.alive,
                "alive": end.alive,
                "health": end.health,
            })
        };
        let json = json!({
            "outcome": outcome,
            "winner": winner,
            "ticks": battle.tick(),
            "seconds": f64::from(battle.tick()) / f64::from(rules.tick_rate()),
            "factions": sides.map(side).collect::<Vec<_>>(),
            "damage": battle.tally().damage(),
            "deaths": battle.tally().deaths,
            "seed": self.seed,
            "checksum": checksum,
            "report": report,
            "replay": replay,
        });
        Ok(Answer { text, json })
    }
}

fn fight(run: &mut maniple::Run, mut report: Option<&mut Report>) -> Result<Outcome> {
    let progress = terminal::progress(run.battle().unit_count() as u64, "fallen, {msg} s of battle")?;
    loop {
        if let Some(outcome) = run.outcome() {
            return Ok(outcome);
        }
        run.step();
        let (battle, second) = (run.battle(), run.battle().rules().tick_rate());
        report.iter_mut().for_each(|report| report.watch(battle));
        if battle.tick().is_multiple_of(second) && !progress.is_hidden() {
            progress.set_position(battle.columns().alive().iter().filter(|&&alive| !alive).count() as u64);
            progress.set_message((battle.tick() / second).to_string());
        }
    }
}
