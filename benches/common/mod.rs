//! The stretch of a workload that benches time.

use criterion::measurement::WallTime;
use criterion::{Bencher, BenchmarkGroup, Criterion, SamplingMode};
use maniple::{Config, Run, Workload};
use std::time::Duration;

const WARM_UP_TICKS: u32 = 600;
const TIMED_TICKS: u32 = 300;

/// Replays the same ticks of a workload, so that a faster build is not timed on a later, emptier field.
pub struct Window {
    workload: Workload,
    units: usize,
    config: Config,
    run: Option<Run>,
}

impl Window {
    /// Spawns nothing yet, so a bench that is filtered out costs nothing.
    pub fn new(workload: Workload, units: usize, config: Config) -> Self {
        Self { workload, units, config, run: None }
    }

    /// Reports the times that `tick` returns. It must step the run once.
    pub fn bench(&mut self, bencher: &mut Bencher<'_>, tick: impl Fn(&mut Run) -> Duration) {
        // Criterion sizes its samples by the first calls, which must not include the first warm-up.
        self.run();
        bencher.iter_custom(|ticks| (0..ticks).map(|_| tick(self.run())).sum());
    }

    fn run(&mut self) -> &mut Run {
        self.run.take_if(|run| run.battle().tick() >= WARM_UP_TICKS + TIMED_TICKS);
        self.run.get_or_insert_with(|| {
            let mut run = self.workload.scenario(self.units).unwrap().start(self.config.clone()).unwrap();
            (0..WARM_UP_TICKS).for_each(|_| run.step());
            run
        })
    }
}

/// Ticks differ from one another, so each sample takes a long run of them.
pub fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
}
