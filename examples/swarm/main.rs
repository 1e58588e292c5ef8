//! Fights a battle without a window, and reports who won and how long each pass took.

mod picture;
mod report;

use anyhow::{Result, bail};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use maniple::design::Project;
use maniple::{Config, Outcome, Profile, Run, Scenario, Tally, Threads, Workload};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// Fights a battle without a window, and reports who won and how long each pass took.
#[derive(Parser)]
#[command(name = "swarm")]
struct Options {
    #[arg(default_value = "front", help = format!("A scenario file, or a workload: {}", workload_names()))]
    scenario: PathBuf,
    /// Scale the scenario to this many units [default: 100000 for a workload]
    #[arg(long, value_name = "N")]
    units: Option<usize>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// The seed of every roll
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Ticks to run before measuring
    #[arg(long, value_name = "W", default_value_t = 0)]
    warmup: u32,
    /// Measure exactly this many ticks, whoever is left [default: fight to the end]
    #[arg(long, value_name = "K")]
    ticks: Option<u32>,
    /// Draw the field: after --ticks, or else at the height of the fighting
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

/// What the ticks after the warm-up came to.
struct Measurement {
    units: usize,
    threads: usize,
    ticks: Vec<Duration>,
    work: Tally,
    profile: Profile,
    outcome: Option<Outcome>,
}

fn main() -> ExitCode {
    match swarm(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn swarm(options: &Options) -> Result<()> {
    let scenario = load(&options.scenario, options.units)?;
    let threads = options.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let config =
        Config { seed: options.seed, threads: Threads::Count(threads), profile: !options.json, ..Config::default() };
    let mut run = scenario.start(config)?;
    let start = run.standings();
    let mut camera = options.png.as_deref().map(picture::Camera::new).transpose()?;

    let measurement = fight(&mut run, options, threads, camera.as_mut());
    camera.map(|camera| camera.save(run.battle())).transpose()?;
    let text =
        if options.json { report::json(&mut run, &measurement)? } else { report::summary(&run, &start, &measurement)? };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn workload_names() -> String {
    Workload::ALL.iter().map(|workload| workload.name()).collect::<Vec<_>>().join(", ")
}

fn load(name: &Path, units: Option<usize>) -> Result<Scenario> {
    if !name.exists() && name.to_str().and_then(Workload::from_name).is_none() {
        bail!("`{}` is neither a file nor a workload ({})", name.display(), workload_names());
    }
    Ok(Project::open(name)?.scenario(units)?)
}

fn fight(run: &mut Run, options: &Options, threads: usize, mut camera: Option<&mut picture::Camera>) -> Measurement {
    let (units, progress) = (run.battle().unit_count(), Progress::new(run, options));
    for _ in 0..options.warmup {
        run.step();
        progress.show(run);
    }
    let (before, mut ticks, mut profile, mut outcome) = (run.battle().tally(), Vec::new(), Profile::default(), None);
    while options.ticks.is_none_or(|wanted| ticks.len() < wanted as usize) {
        if options.ticks.is_none() {
            outcome = run.outcome();
            camera.iter_mut().for_each(|camera| camera.watch(run.battle()));
        }
        if outcome.is_some() {
            break;
        }
        let started = Instant::now();
        run.step();
        ticks.push(started.elapsed());
        profile += &run.battle().profile();
        progress.show(run);
    }
    progress.bar.finish_and_clear();
    let outcome = outcome.or_else(|| run.outcome());
    Measurement { units, threads, ticks, work: run.battle().tally().since(&before), profile, outcome }
}

/// Counts ticks where their number is known, and otherwise the fallen. It draws only on a terminal.
struct Progress {
    bar: ProgressBar,
    counts_ticks: bool,
}

impl Progress {
    fn new(run: &Run, options: &Options) -> Self {
        let ticks = options.ticks.map(|ticks| u64::from(ticks) + u64::from(options.warmup));
        let unit = if ticks.is_some() { "ticks" } else { "fallen" };
        let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}  {{msg}}"));
        let bar = ProgressBar::new(ticks.unwrap_or(run.battle().unit_count() as u64));
        Self {
            bar: bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
            counts_ticks: ticks.is_some(),
        }
    }

    fn show(&self, run: &Run) {
        let (battle, second) = (run.battle(), run.battle().rules().tick_rate());
        if battle.tick() % second == 0 && !self.bar.is_hidden() {
            let fallen = battle.columns().alive().iter().filter(|&&alive| !alive).count();
            self.bar.set_position(if self.counts_ticks { battle.tick().into() } else { fallen as u64 });
            self.bar.set_message(format!("{} s of battle", battle.tick() / second));
        }
    }
}
