//! The battles of `pins.toml`. The probe that `scripts/cross-check` runs on other targets includes this file too.

use maniple::{Battle, Config, Run, Scenario, Workload};
use serde::Deserialize;

const MEDLEY_RULES: &str = include_str!("../simulation.toml");
const SEED: u64 = 1;

#[derive(Debug, Deserialize)]
pub struct Pin {
    /// A workload's name, or `medley`.
    pub battle: String,
    pub units: usize,
    pub ticks: u32,
    pub checksum: String,
}

pub fn all() -> Vec<Pin> {
    #[derive(Deserialize)]
    struct File {
        pins: Vec<Pin>,
    }
    toml::from_str::<File>(include_str!("pins.toml")).unwrap().pins
}

impl Pin {
    pub fn start(&self, config: Config) -> Run {
        let scenario = match self.battle.as_str() {
            "medley" => medley().with_units(self.units),
            name => Workload::from_name(name).unwrap().scenario(self.units),
        };
        scenario.unwrap().start(Config { seed: SEED, ..config }).unwrap()
    }

    pub fn fight(&self, config: Config) -> Battle {
        let mut run = self.start(config);
        (0..self.ticks).for_each(|_| run.step());
        run.into_battle()
    }

    /// What is wrong with a battle that has been fought, if anything.
    pub fn mismatch(&self, battle: &Battle) -> Option<String> {
        let (Self { battle: name, units, checksum, .. }, found) = (self, format!("{:016x}", battle.checksum()));
        (found != *checksum).then(|| format!("{name} with {units} units gives {found}, not {checksum}"))
    }
}

/// An army of every kind for each faction, each overlapping the next.
fn medley() -> Scenario {
    let rules: toml::Table = toml::from_str(MEDLEY_RULES).unwrap();
    let names = |sort: &str| {
        let mut names: Vec<_> = rules[sort].as_table().unwrap().keys().collect();
        names.sort_unstable();
        names.into_iter()
    };
    let units = names("units").map(|kind| format!("{kind} = 25")).collect::<Vec<_>>().join(", ");
    let armies = names("factions").enumerate().map(|(nth, faction)| {
        let x = 11 * nth;
        format!("[[armies]]\nfaction = '{faction}'\nunits = {{ {units} }}\ncenter = [{x}, 0]\nspacing = 3\n")
    });
    Scenario::from_toml(&format!("{MEDLEY_RULES}\n{}", armies.collect::<String>())).unwrap()
}
