//! What a host calls: commands, views and queries.

/// Borrows columns under these names.
macro_rules! read_columns {
    ($state:expr, $($name:ident: $Column:ident),*) => { $(let $name = $state.units.read::<column::$Column>();)* };
}

mod abilities;
mod buffs;
mod checksum;
mod columns;
mod command_macro;
mod commands;
mod config;
mod damage;
mod difference;
mod editing;
mod error;
mod experience;
mod fire_control;
mod hooks;
mod hosted;
mod intents;
mod loadout;
mod orders;
mod pools;
mod presence;
mod projectiles;
mod queries;
mod recorder;

mod spawn;
mod stats;
mod stepping;
mod threat;
mod unit;
mod zones;

pub use abilities::{AbilityStatus, CastStatus, Countdown};
pub use buffs::{BuffApplication, BuffStatus};
pub use columns::Columns;
pub use command_macro::Reply;
pub use commands::Command;
pub use config::{Config, Threads};
pub use damage::Damage;
pub use difference::Difference;
pub use error::Error;
pub use fire_control::FireHook;
pub(crate) use fire_control::Veto;
pub use hooks::{DamageHook, Field};
pub use hosted::Mover;
pub use intents::{Intent, Motion};
pub use pools::{PoolStatus, PoolSwitch};
pub use projectiles::{Projectile, ProjectileColumns};
pub use queries::{Selection, Space};
pub(crate) use recorder::Recorder;

pub use spawn::Spawn;
pub use stats::{Breakdown, Contribution, Preview, Stats};
pub use unit::Unit;
pub use zones::Zone;

use crate::engine::Engine;
use crate::rules::{FactionId, Rules};
use crate::state::events::{EventKinds, Events};
use crate::state::{Relation, State, Tally};
use crate::work::Profile;
use config::Pool;

/// Rises with every release that changes what happens in a battle. Lockstep peers must agree on it, and on
/// [`Rules::fingerprint`].
pub const SIMULATION_VERSION: u32 = 2;

/// One fight, stepped at a fixed rate.
///
/// A command takes effect when it is called, between ticks. One that returns an error has changed
/// nothing, even if it named many units and only one was at fault.
pub struct Battle {
    pub(crate) state: State,
    pub(crate) engine: Engine,
    pub(crate) pool: Pool,
    hooks: hooks::Installed,
    pub(crate) fire_control: fire_control::FireControl,
    pub(crate) recorder: Option<Box<dyn Recorder>>,
    /// The share of a tick that `advance` has left over.
    blend: f64,
}

impl Battle {
    /// An empty battle.
    pub fn new(rules: Rules, config: Config) -> Result<Self, Error> {
        if let Some(rows) = config.chunk_rows.filter(|rows| !rows.is_power_of_two() || !(8..=1 << 20).contains(rows)) {
            return Err(Error::ChunkRows(rows));
        }
        let pool = Pool::new(config.threads)?;
        #[cfg(feature = "tracy")]
        tracy_client::Client::start();
        let engine = Engine::new(config.profile, config.chunk_rows);
        Ok(Self {
            state: State::new(rules, config.seed, config.events),
            engine,
            pool,
            hooks: hooks::Installed::default(),
            fire_control: fire_control::FireControl::default(),
            recorder: None,
            blend: 0.0,
        })
    }

    /// Runs `work`, telling it how many workers a job over this many rows has.
    pub(crate) fn with_workers<T>(&self, rows: usize, work: impl FnOnce(usize) -> T) -> T {
        self.pool.run_if(self.engine.is_worth_sharing(rows), work)
    }

    /// The rules that it runs by.
    pub fn rules(&self) -> &Rules {
        &self.state.facts.rules
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u32 {
        self.state.facts.now
    }

    /// How many units there are, corpses included.
    pub fn unit_count(&self) -> usize {
        self.state.units.len()
    }

    /// The events of the last step and of the commands before it.
    pub fn events(&self) -> &Events {
        &self.engine.published
    }

    /// Records these kinds of event from now on, in place of those before. No result depends on it.
    pub fn subscribe(&mut self, kinds: EventKinds) {
        self.state.facts.subscribed = kinds;
    }

    /// Counts of hits, damage and deaths since the battle began.
    pub fn tally(&self) -> Tally {
        self.state.tally
    }

    /// The time that each pass took in the last step, if [`Config::profile`] is on.
    pub fn profile(&self) -> Profile {
        self.engine.profile()
    }

    /// How two factions stand, or `None` for an id that the rules do not have.
    pub fn relation(&self, a: FactionId, b: FactionId) -> Option<Relation> {
        Some(self.state.facts.relations.between(self.known(a).ok()?, self.known(b).ok()?))
    }

    pub(super) fn run_set_relation(&mut self, a: FactionId, b: FactionId, relation: Relation) -> Result<(), Error> {
        let (a, b) = (self.known(a)?, self.known(b)?);
        if a == b {
            return Err(Error::OwnFaction);
        }
        self.state.facts.relations.set(a, b, relation);
        self.state.recheck_targets = true;
        Ok(())
    }
}

impl std::fmt::Debug for Battle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Battle")
            .field("tick", &self.tick())
            .field("units", &self.unit_count())
            .finish_non_exhaustive()
    }
}
