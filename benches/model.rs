//! The stat, pool, buff and damage model at its busiest: each iteration works on all of 100,000 units, on one thread.

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_main};
use maniple::{Battle, Config, Pass, Rules, Source, Spawn, StatId, UnitId, vec2};
use std::time::{Duration, Instant};

const UNITS: usize = 100_000;
const PAIRS_ABREAST: usize = 250;

/// Pairs of units that hit each other on every tick, and are too healthy ever to die or fill up.
const RULES: &str = r#"
tuning.tick_rate = 20
factions = { red = {}, blue = {} }

[units.duellist]
aggro_range = 1
pools.health = { max = 1e9, start = "50%", regen = 1 }
stats = { armor = 5, crit_chance = "10%", resist_all = "10%" }
weapons = [{ damage = [14, 20], interval = 0.05, range = 0.5 }]

[buffs.fleeting]
duration = 0.05
modifiers = [{ stat = "armor", add = 3 }]

[upgrades.plating]
modifiers = [{ stat = "armor", add = 1 }, { stat = "damage_bonus", increase = "1%" }]
"#;

struct Duels {
    battle: Battle,
    units: Vec<UnitId>,
}

impl Duels {
    fn new(all_different: bool) -> Self {
        let rules = Rules::from_toml(RULES).unwrap();
        let (kind, sides) = (rules.unit("duellist").unwrap(), rules.all().collect::<Vec<_>>());
        let spawn = |unit: usize| {
            let (pair, side) = (unit / 2, unit % 2);
            let place = vec2((pair % PAIRS_ABREAST * 4 + side) as f32, (pair / PAIRS_ABREAST * 4) as f32);
            Spawn::new(kind, sides[side]).at(place)
        };
        let mut battle = Battle::new(rules, Config { profile: true, ..Config::default() }).unwrap();
        let units = battle.spawn_all(&(0..UNITS).map(spawn).collect::<Vec<_>>()).unwrap();
        for (number, &unit) in units.iter().enumerate() {
            let quality = 1.0 + if all_different { number as f32 / UNITS as f32 } else { 0.0 };
            let gear = Source::default().plus(StatId::ARMOR, quality).plus(StatId::DAMAGE_BONUS, quality);
            battle.set_source(&[unit], "gear", gear).unwrap();
        }
        battle.step();
        assert_eq!(battle.tally().hits, UNITS as u64, "every unit lands one hit a tick");
        Self { battle, units }
    }

    fn time_of(&mut self, pass: Pass) -> Duration {
        self.battle.step();
        self.battle.profile().time(pass)
    }

    /// A new level of an upgrade makes every unit's stats resolve afresh.
    fn modifiers(&mut self) -> Duration {
        let rules = self.battle.rules();
        let (upgrade, factions) = (rules.upgrade("plating").unwrap(), rules.all());
        let started = Instant::now();
        for faction in factions {
            let level = self.battle.upgrade_level(faction, upgrade) % 2 + 1;
            self.battle.set_upgrade(faction, upgrade, level).unwrap();
        }
        started.elapsed()
    }

    fn regeneration(&mut self) -> Duration {
        self.time_of(Pass::Regeneration)
    }

    /// A buff ends on every unit, and each gets its former stats back.
    fn expiry(&mut self) -> Duration {
        let buff = self.battle.rules().buff("fleeting").unwrap();
        self.battle.apply_buff(&self.units, buff).unwrap();
        self.time_of(Pass::Expiry) + self.battle.profile().time(Pass::Modifiers)
    }

    fn damage(&mut self) -> Duration {
        self.time_of(Pass::Damage)
    }
}

type Iteration = fn(&mut Duels) -> Duration;

const CASES: [(&str, Iteration); 4] = [
    ("modifiers", Duels::modifiers),
    ("regeneration", Duels::regeneration),
    ("expiry", Duels::expiry),
    ("damage", Duels::damage),
];

fn model() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("model");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).throughput(Throughput::Elements(UNITS as u64));
    for (name, iteration) in CASES {
        for (stats, all_different) in [("shared", false), ("different", true)] {
            let mut duels = None;
            group.bench_function(BenchmarkId::new(name, stats), |bencher| {
                let duels = duels.get_or_insert_with(|| Duels::new(all_different));
                bencher.iter_custom(|iterations| (0..iterations).map(|_| iteration(duels)).sum());
            });
        }
    }
}

criterion_main!(model);
