//! Each pass's share of a tick of the 100,000-unit brawl, on one thread: `cargo bench --bench passes -- grid`.

mod common;

use common::Window;
use criterion::{Criterion, criterion_main};
use maniple::{Config, EventKinds, Pass, Workload};
use std::time::Duration;

const UNITS: usize = 100_000;
/// Criterion refuses a sample of no time, and the reorder pass runs on few ticks.
const MEASUREMENT: Duration = Duration::from_secs(20);

fn passes() {
    let mut criterion = Criterion::default().configure_from_args();
    // Without a subscription the events pass would have nothing to do.
    let config = Config { profile: true, events: EventKinds::HITS | EventKinds::DEATHS, ..Config::default() };
    let mut window = Window::new(Workload::Brawl, UNITS, config);
    let mut group = common::group(&mut criterion, "passes");
    group.measurement_time(MEASUREMENT);
    for &pass in Pass::ALL {
        group.bench_function(pass.name(), |bencher| {
            window.bench(bencher, |run| {
                run.step();
                run.battle().profile().time(pass)
            });
        });
    }
}

criterion_main!(passes);
