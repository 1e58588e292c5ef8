//! Times the brawl through the plugin against `Battle::step`: `cargo bench -- [UNITS] [THREADS]`.

use bevy_app::{App, PostUpdate, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_maniple::maniple::{Config, Threads, Workload};
use bevy_maniple::{Combat, CombatSystems, ManiplePlugin};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use std::time::{Duration, Instant};

const WARMUP_TICKS: u32 = 600;
/// The contenders take turns, so that a slow spell of the machine is shared, but each has time to warm the caches.
const TURNS: u32 = 10;
const TICKS_PER_TURN: u32 = 30;

fn main() -> Result {
    // Cargo adds `--bench`.
    let mut numbers = std::env::args().skip(1).filter(|word| word != "--bench").map(|word| word.parse());
    let (units, threads) = (numbers.next().unwrap_or(Ok(100_000))?, numbers.next().unwrap_or(Ok(2))?);
    let (brawl, config) =
        (Workload::Brawl.scenario(units)?, Config { threads: Threads::Count(threads), ..Config::default() });
    let start = || brawl.start(config.clone()).map(|run| run.into_battle());

    let mut battle = start()?;
    let (mut bare, mut full) = (app(Combat::new(start()?), false), app(Combat::new(start()?), true));
    let mut contenders: [(&str, &mut dyn FnMut(), Duration); 3] = [
        ("Battle::step", &mut || battle.step(), Duration::ZERO),
        ("App::update without transforms", &mut || bare.update(), Duration::ZERO),
        ("App::update with transforms", &mut || full.update(), Duration::ZERO),
    ];
    contenders.iter_mut().for_each(|(_, tick, _)| (0..WARMUP_TICKS).for_each(|_| tick()));
    for _ in 0..TURNS {
        for (_, tick, total) in &mut contenders {
            let started = Instant::now();
            (0..TICKS_PER_TURN).for_each(|_| tick());
            *total += started.elapsed();
        }
    }
    let times =
        contenders.map(|(name, _, total)| (name, total.as_secs_f64() * 1e3 / f64::from(TURNS * TICKS_PER_TURN)));

    if [bare, full].iter().any(|app| app.world().resource::<Combat>().checksum() != battle.checksum()) {
        return Err("the battles ended differently".into());
    }
    println!("The brawl: {units} units, {threads} threads, checksum {:016x}", battle.checksum());
    for (name, ms) in times {
        println!("{name:32}{ms:8.3} ms a tick{:6.2}x", ms / times[0].1);
    }
    Ok(())
}

/// An app that runs one tick in each update.
fn app(combat: Combat, transforms: bool) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, ManiplePlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(combat)
        .configure_sets(PostUpdate, CombatSystems::Transforms.run_if(move || transforms));
    // The first update only starts the clock.
    app.update();
    app
}
