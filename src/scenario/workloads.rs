//! The benchmark workloads. Each is plain data and public calls: the engine knows none of them.

use super::army::{self, Army};
use super::{DEFAULT_TIME_LIMIT, Deployment, Scenario};
use crate::battle::{Battle, Error, Spawn};
use crate::rules::def::{RespawnDef, RulesDef};
use crate::rules::{FactionId, KindId, Rules};
use crate::state::Order;
use glam::Vec2;

const SKIRMISH: &str = include_str!("../../scenarios/skirmish.toml");
const SPACING: f32 = 1.5;
/// Of every twenty units, how many are of each kind.
const MIX: [(&str, usize); 5] = [("swordsman", 8), ("cleaver", 2), ("archer", 6), ("mage", 3), ("banner", 1)];
const BUNDLED: &str = "the bundled rules are tested";

/// A standard battle for benchmarks and tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Workload {
    /// A chequerboard of two armies in which everyone fights and the dead return after two seconds.
    Brawl,
    /// Two wide lines that meet and fight to the end.
    Front,
}

impl Workload {
    /// Every workload.
    pub const ALL: &[Self] = &[Self::Brawl, Self::Front];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brawl => "brawl",
            Self::Front => "front",
        }
    }

    /// The workload of a name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|workload| workload.name() == name)
    }

    /// The workload with this many units.
    pub fn scenario(self, units: usize) -> Result<Scenario, Error> {
        let mut def = RulesDef::from_toml(SKIRMISH).expect(BUNDLED);
        if self == Self::Brawl {
            def.units.values_mut().for_each(|unit| unit.respawn = Some(RespawnDef::default().after(2)));
        }
        let time_limit = if self == Self::Front { DEFAULT_TIME_LIMIT } else { 60.0 };
        Scenario { rules: Rules::new(&def).expect(BUNDLED), deployment: Deployment::Workload(self, 0), time_limit }
            .with_units(units)
    }

    pub(super) fn deploy(self, units: usize, battle: &mut Battle) -> Result<(), Error> {
        let rules = battle.rules();
        let mix = MIX.map(|(name, count)| (rules.unit(name).expect(BUNDLED), count));
        let sides = ["red", "blue"].map(|name| rules.faction(name).expect(BUNDLED));
        match self {
            Self::Brawl => battle.spawn_all(&chequerboard(units, &mix, sides)).map(drop),
            Self::Front => army::deploy(&lines(units, &mix, sides), battle),
        }
    }
}

fn chequerboard(units: usize, mix: &[(KindId, usize)], sides: [FactionId; 2]) -> Vec<Spawn> {
    let kinds: Vec<_> = mix.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count)).collect();
    let side = units.saturating_sub(1).isqrt() + 1;
    let spawn = |(column, row): (usize, usize)| {
        let (kind, faction) = (kinds[(7 * column + 3 * row) % kinds.len()], sides[(column / 10 + row / 10) % 2]);
        Spawn::new(kind, faction).at(Vec2::new(column as f32, row as f32) * SPACING)
    };
    (0..units).map(|unit| spawn((unit % side, unit / side))).collect()
}

fn lines(units: usize, mix: &[(KindId, usize)], sides: [FactionId; 2]) -> Vec<Army> {
    const NO_MANS_LAND: f32 = 40.0;
    /// How many times wider than deep each line is.
    const SLENDERNESS: usize = 40;
    let files = (units / 2 * SLENDERNESS).isqrt().max(1);
    let offset = (NO_MANS_LAND + (units / 2).div_ceil(files) as f32 * SPACING) / 2.0;
    let mut armies = sides.map(|faction| Army {
        faction,
        units: mix.to_vec(),
        center: Vec2::ZERO,
        spacing: SPACING,
        files: None,
        order: Order::Stop,
    });
    army::rescale(&mut armies, units);
    for (army, center) in armies.iter_mut().zip([Vec2::NEG_Y * offset, Vec2::Y * offset]) {
        (army.center, army.files, army.order) = (center, Some(files), Order::AttackMove(-center));
    }
    armies.into()
}
