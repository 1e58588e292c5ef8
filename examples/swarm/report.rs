//! The results, for people and for programs.

use crate::Measurement;
use anyhow::Result;
use indicatif::HumanCount;
use maniple::{Area, Battle, FactionId, Pass, Run, Selection, Standing, Vec2};
use serde_json::{Map, Value, json};
use std::fmt::Write;
use std::time::Duration;

/// Bodies nearer than this share of their summed radii count as overlapping.
const OVERLAP: f32 = 0.8;

impl Measurement {
    fn per_tick(&self, total: f64) -> f64 {
        total / self.ticks.len().max(1) as f64
    }

    fn ms_per_tick(&self, total: Duration) -> f64 {
        self.per_tick(total.as_secs_f64() * 1e3)
    }

    /// The mean, the median and the 99th percentile, in milliseconds.
    fn tick_ms(&self) -> [f64; 3] {
        let mut ticks = self.ticks.clone();
        ticks.sort_unstable();
        let percentile =
            |percent: usize| ticks.get(ticks.len() * percent / 100).map_or(0.0, |tick| tick.as_secs_f64() * 1e3);
        [self.ms_per_tick(ticks.iter().sum()), percentile(50), percentile(99)]
    }
}

fn name(battle: &Battle, faction: FactionId) -> &str {
    battle.rules().info(faction).map_or("", |info| &info.name)
}

pub fn json(run: &mut Run, measured: &Measurement) -> Result<String> {
    let (overlaps, battle, standings) = (overlaps(run.battle_mut())?, run.battle(), run.standings());
    let by_faction = |value: fn(&Standing) -> Value| -> Map<_, _> {
        standings.iter().map(|standing| (name(battle, standing.faction).to_owned(), value(standing))).collect()
    };
    let ([mean, p50, p99], work) = (measured.tick_ms(), measured.work);
    let line = json!({
        "units": measured.units,
        "threads": measured.threads,
        "ticks": measured.ticks.len(),
        "tick_ms_mean": mean,
        "tick_ms_p50": p50,
        "tick_ms_p99": p99,
        "hits_per_tick": measured.per_tick(work.hits as f64),
        "damage_per_tick": measured.per_tick(work.damage()),
        "deaths_per_tick": measured.per_tick(work.deaths as f64),
        "buff_applications_per_tick": measured.per_tick(work.buff_applications as f64),
        "casts_per_tick": measured.per_tick(work.casts as f64),
        "procs_per_tick": measured.per_tick(work.procs as f64),
        "overlaps": overlaps,
        "alive": by_faction(|standing| standing.alive.into()),
        "health": by_faction(|standing| standing.health.into()),
        "checksum": format!("{:016x}", battle.checksum()),
    });
    Ok(line.to_string())
}

pub fn summary(run: &Run, start: &[Standing], measured: &Measurement) -> Result<String> {
    let (battle, mut text) = (run.battle(), String::new());
    writeln!(text, "{} ({} ticks).\n", run.verdict(measured.outcome), HumanCount(battle.tick().into()))?;

    let width = start.iter().map(|standing| name(battle, standing.faction).chars().count()).fold(14, usize::max);
    let count = |count: usize| HumanCount(count as u64).to_string();
    writeln!(text, "{:width$} {:>10} {:>10} {:>10}", "Faction", "Start", "Lost", "Alive")?;
    for (start, end) in start.iter().zip(run.standings()) {
        let (name, lost) = (name(battle, start.faction), start.alive.saturating_sub(end.alive));
        writeln!(text, "{name:width$} {:>10} {:>10} {:>10}", count(start.alive), count(lost), count(end.alive))?;
    }

    writeln!(text, "\n{:width$} {:>10} {:>10}", "Pass", "CPU ms", "Share")?;
    for (pass, time) in
        Pass::ALL.iter().map(|&pass| (pass, measured.profile.time(pass))).filter(|(_, time)| !time.is_zero())
    {
        let share = 100.0 * time.div_duration_f64(measured.profile.total());
        writeln!(text, "{:width$} {:>10.3} {share:>9.1}%", pass.name(), measured.ms_per_tick(time))?;
    }
    let ([mean, p50, p99], threads) = (measured.tick_ms(), measured.threads);
    let plural = if threads == 1 { "" } else { "s" };
    writeln!(
        text,
        "\nA tick took {mean:.3} ms (median {p50:.3}, 99th percentile {p99:.3}) on {threads} thread{plural}."
    )?;
    write!(text, "Checksum {:016x}", battle.checksum())?;
    Ok(text)
}

/// The pairs of living bodies on one layer that overlap.
fn overlaps(battle: &mut Battle) -> Result<usize> {
    let living = battle.units().filter(|unit| unit.is_alive());
    let bodies: Vec<_> =
        living.map(|unit| (unit.id(), unit.position(), unit.radius(), unit.stats().movement().layer())).collect();
    let mut by_index = vec![(Vec2::ZERO, 0.0); bodies.iter().map(|body| body.0.index() + 1).max().unwrap_or(0)];
    bodies.iter().for_each(|&(id, position, radius, _)| by_index[id.index()] = (position, radius));
    let (space, mut near, mut pairs) = (battle.space(), Vec::new(), 0);
    for &(id, position, radius, layer) in &bodies {
        space.within(&Area::circle(position, radius)?, Selection::ALL.on(layer), &mut near)?;
        let later = near.iter().filter(|&&other| other > id).map(|other| by_index[other.index()]);
        pairs += later.filter(|&(at, size)| position.distance(at) < OVERLAP * (radius + size)).count();
    }
    Ok(pairs)
}
