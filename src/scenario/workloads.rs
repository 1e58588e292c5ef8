//! The benchmark workloads. Each is plain data and public calls: the engine knows none of them.

use super::boards::{self, BUNDLED};
use super::host::Host;
use super::{DEFAULT_TIME_LIMIT, Deployment, Scenario};
use crate::battle::{Battle, Error, Mover};
use crate::rules::Rules;
use crate::rules::def::{RespawnDef, RulesDef};
use crate::state::events::EventKinds;

const SKIRMISH: &str = include_str!("../../scenarios/skirmish.toml");
const ARCANA: &str = include_str!("arcana.toml");
/// Kinds that only `idle` and `siege` use.
const SPECIALISTS: &str = include_str!("specialists.toml");

macro_rules! workloads {
    ($($(#[$doc:meta])* $workload:ident $name:literal,)*) => {
        /// A standard battle for benchmarks and tests.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Workload {
            $($(#[$doc])* $workload,)*
        }

        impl Workload {
            /// Every workload.
            pub const ALL: &[Self] = &[$(Self::$workload),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$workload => $name,)*
                }
            }
        }
    };
}

workloads! {
    /// A chequerboard of two armies in which everyone fights and the dead return after two seconds.
    Brawl "brawl",
    /// Two wide lines that meet and fight to the end.
    Front "front",
    /// Two armies at rest, out of each other's sight. A tenth have an aggro range of 60.
    Idle "idle",
    /// The brawl, with the host moving every unit as it asks and writing all positions each tick.
    Hosted "hosted",
    /// The brawl among large buildings, with a tenth of it artillery, and ten scouts far away.
    Siege "siege",
    /// One faction that is kept walking to one point, on which a tenth of it was spawned.
    Blob "blob",
    /// The brawl, with a hundredth despawned and as many spawned at random places each tick.
    Churn "churn",
    /// Four factions with mana, shields, abilities, procs, many buffs, unique gear, threat and fog.
    Arcana "arcana",
}

impl Workload {
    /// The workload of a name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|workload| workload.name() == name)
    }

    /// The workload with this many units. All but `front` end after a minute of battle.
    pub fn scenario(self, units: usize) -> Result<Scenario, Error> {
        let text = match self {
            Self::Arcana => ARCANA.into(),
            Self::Idle | Self::Siege => format!("{SKIRMISH}\n{SPECIALISTS}"),
            _ => SKIRMISH.into(),
        };
        let mut def = RulesDef::from_toml(&text).expect(BUNDLED);
        if matches!(self, Self::Brawl | Self::Hosted | Self::Siege | Self::Churn) {
            def.units.values_mut().for_each(|unit| unit.respawn = Some(RespawnDef::default().after(2)));
        }
        let time_limit = if self.is_endless() { 60.0 } else { DEFAULT_TIME_LIMIT };
        let rules = Rules::new(&def).expect(BUNDLED);
        Scenario { rules, deployment: Deployment::Workload(self, 0), time_limit }.with_units(units)
    }

    /// Whether only the clock ends it.
    pub(super) fn is_endless(self) -> bool {
        self != Self::Front
    }

    /// The events that its host reads.
    pub(super) fn events(self) -> EventKinds {
        if self == Self::Blob { EventKinds::ARRIVALS } else { EventKinds::empty() }
    }

    /// Returns what the host does before each tick.
    pub(super) fn deploy(self, units: usize, battle: &mut Battle, seed: u64) -> Result<Host, Error> {
        match self {
            Self::Brawl => boards::brawl(units, battle).map(drop)?,
            Self::Front => boards::front(units, battle)?,
            Self::Idle => boards::idle(units, battle)?,
            Self::Siege => boards::siege(units, battle)?,
            Self::Arcana => boards::arcana(units, battle)?,
            Self::Blob => return boards::blob(units, battle).map(|()| Host::Herding),
            Self::Hosted => {
                battle.set_mover_of_all(Mover::Host).and(boards::brawl(units, battle))?;
                return Ok(Host::Moving(Default::default()));
            }
            Self::Churn => return boards::brawl(units, battle).map(|ids| Host::churning(ids, battle, seed)),
        }
        Ok(Host::Watching)
    }
}
