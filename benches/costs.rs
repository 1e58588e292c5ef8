//! What a host pays besides the tick, in the 100,000-unit brawl: `cargo bench --bench costs -- snapshot`.
//!
//! Each call is timed straight after a tick, as in a game, so it finds the caches as the tick left them.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_main};
use maniple::{Battle, Config, EventKinds, Feed, Pass, Replica, Rules, Run, Snapshot, Spawn, Threads, Workload};
use std::hint::black_box;
use std::time::{Duration, Instant};

const UNITS: usize = 100_000;
const WARM_UP_TICKS: u32 = 600;
const TIMED_TICKS: u32 = 300;
const ROLLBACK_TICKS: u32 = 8;
/// Regeneration touches a value of 8 bytes, a rate and a maximum. Movement touches a position and a step.
const STREAMED_BYTES_A_UNIT: usize = 16;
/// The second changes a pool, so every unit has more to do than take up a new stat block.
const UPGRADES: &str = "[upgrades.armor]\nmodifiers = [{ stat = 'armor', add = 1 }]
    [upgrades.health]\nmodifiers = [{ stat = 'max_health', add = 10 }]";

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    let result = black_box(work());
    let elapsed = started.elapsed();
    drop(result);
    elapsed
}

fn two_threads() -> Config {
    Config { threads: Threads::Count(2), ..Config::default() }
}

/// A workload that is warmed up once, when a bench first needs it, and that every bench starts from that moment.
struct Stage {
    workload: Workload,
    config: Config,
    warm: Option<(Run, Snapshot)>,
}

impl Stage {
    fn new(workload: Workload, config: Config) -> Self {
        Self { workload, config, warm: None }
    }

    fn warm(&mut self) -> &mut (Run, Snapshot) {
        self.warm.get_or_insert_with(|| {
            let mut run = self.workload.scenario(UNITS).unwrap().start(self.config.clone()).unwrap();
            let upgradable = Rules::from_toml(&format!("{}\n{UPGRADES}", run.battle().rules().to_toml())).unwrap();
            run.battle_mut().swap_rules(upgradable).unwrap();
            (0..WARM_UP_TICKS).for_each(|_| run.step());
            let start = run.battle().snapshot();
            (run, start)
        })
    }

    /// Reports the times that `measure` returns, calling it after each tick.
    fn bench(&mut self, group: &mut Group<'_>, name: &str, mut measure: impl FnMut(&mut Battle) -> Duration) {
        let mut is_first = true;
        group.bench_function(name, |bencher| {
            let (run, start) = self.warm();
            let mut iterate = |_| {
                if std::mem::take(&mut is_first) || run.battle().tick() >= WARM_UP_TICKS + TIMED_TICKS {
                    run.battle_mut().rollback(start).unwrap();
                }
                run.step();
                measure(run.battle_mut())
            };
            bencher.iter_custom(|iterations| (0..iterations).map(&mut iterate).sum());
        });
    }
}

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn events(group: &mut Group<'_>, brawl: &mut Stage) {
    for (name, kinds) in [("tick_with_events", EventKinds::HITS | EventKinds::DEATHS), ("tick", EventKinds::empty())] {
        brawl.bench(group, name, |battle| {
            battle.subscribe(kinds);
            timed(|| {
                battle.step();
                let damage: f32 = battle.events().hits().iter().map(|hit| hit.applied).sum();
                (damage, battle.events().deaths().iter().fold(0, |all, death| all ^ death.unit.id.to_bits()))
            })
        });
    }
    brawl.warm.iter_mut().for_each(|(run, _)| run.battle_mut().subscribe(EventKinds::empty()));
}

fn state(group: &mut Group<'_>, brawl: &mut Stage) {
    let mut snapshot = Snapshot::default();
    brawl.bench(group, "checksum", |battle| timed(|| battle.checksum()));
    brawl.bench(group, "snapshot", |battle| timed(|| battle.snapshot_into(&mut snapshot)));
    brawl.bench(group, "rollback", |battle| {
        battle.snapshot_into(&mut snapshot);
        (0..ROLLBACK_TICKS).for_each(|_| battle.step());
        timed(|| battle.rollback(&snapshot).unwrap())
    });

    let mut sizes = Vec::new();
    brawl.bench(group, "save", |battle| timed(|| sizes.push(battle.save().len())));
    report_size("a save", &sizes);
    brawl.bench(group, "load", |battle| {
        let save = battle.save();
        timed(|| battle.load(&save).unwrap())
    });
}

fn commands(group: &mut Group<'_>, brawl: &mut Stage) {
    brawl.bench(group, "spawn_all", |battle| {
        let spawns: Vec<_> =
            battle.units().map(|unit| Spawn::new(unit.kind(), unit.faction()).at(unit.home())).collect();
        let mut empty = Battle::new(battle.rules().clone(), two_threads()).unwrap();
        timed(|| empty.spawn_all(&spawns).unwrap())
    });
    for name in ["armor", "health"] {
        brawl.bench(group, &format!("upgrade/{name}"), |battle| {
            let (red, upgrade) = (battle.rules().faction("red").unwrap(), battle.rules().upgrade(name).unwrap());
            let level = battle.upgrade_level(red, upgrade) % 2 + 1;
            timed(|| battle.set_upgrade(red, upgrade, level).unwrap())
        });
    }
}

fn replication(group: &mut Group<'_>, brawl: &mut Stage) {
    let (mut feed, mut sizes) = (None, Vec::new());
    brawl.bench(group, "feed_update", |battle| {
        let feed = feed.get_or_insert_with(|| joined(battle).0);
        timed(|| sizes.push(feed.update(battle).unwrap().len()))
    });
    // The first follows the joining with no tick between.
    report_size("an update of one tick", sizes.get(1..).unwrap_or_default());

    let mut pair = None;
    brawl.bench(group, "replica_apply", |battle| {
        let (feed, replica) = pair.get_or_insert_with(|| joined(battle));
        let update = feed.update(battle).unwrap();
        timed(|| replica.apply(&update).unwrap())
    });
}

/// A feed and its replica, past the first update, which holds everything.
fn joined(battle: &mut Battle) -> (Feed, Replica) {
    let (mut feed, mut replica) = (Feed::of_all(), Replica::new(battle.rules().clone()));
    replica.apply(&feed.update(battle).unwrap()).unwrap();
    (feed, replica)
}

fn report_size(what: &str, sizes: &[usize]) {
    if let Some(mean) = sizes.iter().sum::<usize>().checked_div(sizes.len()) {
        println!("{what}: {mean} bytes, {:.1} a unit\n", mean as f64 / UNITS as f64);
    }
}

/// On one thread, like the copy.
fn streaming(group: &mut Group<'_>) {
    let mut brawl = Stage::new(Workload::Brawl, Config { profile: true, ..Config::default() });
    for pass in [Pass::Regeneration, Pass::Movement] {
        brawl.bench(group, &format!("stream/{}", pass.name()), |battle| battle.profile().time(pass));
    }
    let [from, mut to] = [1u8, 2].map(|byte| vec![byte; UNITS * STREAMED_BYTES_A_UNIT]);
    let mut copy = || black_box(&mut to).copy_from_slice(black_box(&from));
    brawl.bench(group, "stream/copy", |_| timed(&mut copy));
    group.bench_function("stream/copy_in_cache", |bencher| bencher.iter(&mut copy));
}

fn hosting(group: &mut Group<'_>) {
    let mut hosted = Stage::new(Workload::Hosted, two_threads());
    hosted.bench(group, "intents", |battle| timed(|| battle.intents().for_each(|intent| _ = black_box(intent))));
    hosted.bench(group, "set_positions", |battle| {
        let (x, y) = (battle.columns().x().to_vec(), battle.columns().y().to_vec());
        timed(|| battle.set_positions(&x, &y).unwrap())
    });
}

fn costs() {
    let criterion = Criterion::default().sample_size(10).nresamples(10_000).warm_up_time(Duration::from_millis(400));
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let (group, brawl) = (&mut criterion.benchmark_group("costs"), &mut Stage::new(Workload::Brawl, two_threads()));
    group.sampling_mode(SamplingMode::Flat);
    events(group, brawl);
    state(group, brawl);
    commands(group, brawl);
    replication(group, brawl);
    streaming(group);
    hosting(group);
}

criterion_main!(costs);
