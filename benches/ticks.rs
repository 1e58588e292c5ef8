//! Whole ticks of every workload, by size and thread count: `cargo bench --bench ticks -- brawl/2t/100000$`.

mod common;

use common::Window;
use criterion::{BenchmarkId, Criterion, Throughput, criterion_main};
use maniple::{Config, Run, Threads, Workload};
use std::time::{Duration, Instant};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
const THREADS: [usize; 2] = [1, 2];

fn timed_step(run: &mut Run) -> Duration {
    let started = Instant::now();
    run.step();
    started.elapsed()
}

fn ticks() {
    let mut criterion = Criterion::default().configure_from_args();
    for &workload in Workload::ALL {
        let mut group = common::group(&mut criterion, &format!("ticks/{}", workload.name()));
        for (units, threads) in SIZES.into_iter().flat_map(|units| THREADS.map(|threads| (units, threads))) {
            let config = Config { threads: Threads::Count(threads), ..Config::default() };
            let mut window = Window::new(workload, units, config);
            group.throughput(Throughput::Elements(units as u64));
            group.bench_function(BenchmarkId::new(format!("{threads}t"), units), |bencher| {
                window.bench(bencher, timed_step);
            });
        }
    }
}

criterion_main!(ticks);
