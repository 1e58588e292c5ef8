//! Battles of 20 against 20, as a matchup fights them: `cargo bench --bench small`.
//!
//! `setup` against `battle` is the share that starting one costs. `matchup/2t` against `matchup/1t` is the gain
//! from a second thread.

use criterion::{Criterion, SamplingMode, Throughput, criterion_main};
use maniple::Rules;
use maniple::design::{Budget, Matchup, Sides};

const SEEDS: u64 = 256;

fn small() {
    let rules = Rules::from_toml(include_str!("../scenarios/skirmish.toml")).unwrap();
    let kinds = ["swordsman", "archer"].map(|name| rules.unit(name).unwrap());
    let matchup = Matchup::of_kinds(&Sides::plain(&rules).unwrap(), kinds, Budget::Count(20)).unwrap();

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("small");
    let mut seeds = (0..SEEDS).cycle();
    let mut start = || matchup.start(seeds.next().unwrap()).unwrap();
    group.throughput(Throughput::Elements(1));
    group.bench_function("setup", |bencher| bencher.iter(&mut start));
    group.bench_function("battle", |bencher| bencher.iter(|| start().finish()));

    group.throughput(Throughput::Elements(SEEDS)).sampling_mode(SamplingMode::Flat).sample_size(10);
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.bench_function(format!("matchup/{threads}t"), |bencher| {
            bencher.iter(|| pool.install(|| matchup.fight(0..SEEDS, || ()).unwrap()));
        });
    }
}

criterion_main!(small);
