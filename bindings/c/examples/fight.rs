//! Times a workload or a scenario file through the Rust API, for `fight.c` and the C# `Fight` to be compared with.
//!
//! `fight SCENARIO UNITS THREADS WARMUP TICKS` prints the checksum, and the mean tick in milliseconds.

use maniple::{Config, Scenario, Threads, Workload};
use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, units, threads, warmup, ticks] = &arguments[..] else {
        return Err("usage: fight SCENARIO UNITS THREADS WARMUP TICKS".into());
    };
    let scenario = if name.ends_with(".toml") {
        Scenario::from_toml(&std::fs::read_to_string(name)?)?.with_units(units.parse()?)?
    } else {
        Workload::from_name(name).ok_or("no workload has that name")?.scenario(units.parse()?)?
    };
    let mut run = scenario.start(Config { seed: 7, threads: Threads::Count(threads.parse()?), ..Config::default() })?;
    let (warmup, ticks): (u32, u32) = (warmup.parse()?, ticks.parse()?);

    (0..warmup).for_each(|_| run.step());
    let start = Instant::now();
    (0..ticks).for_each(|_| run.step());
    let tick_ms = start.elapsed().as_secs_f64() * 1e3 / f64::from(ticks);
    println!("{:016x} {tick_ms:.4}", run.battle().checksum());
    Ok(())
}
