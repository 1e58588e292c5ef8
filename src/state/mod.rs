//! Everything that a battle remembers: the hecs world and its columns, ids, sheets, shots and events.

mod buffs;
pub(crate) mod category;
mod cause;
mod columns;
mod dice;
mod digest;
pub mod events;
mod extras;
mod id;
mod links;
mod mail;
mod mind;
mod pools;
mod relations;
mod reload;
mod sheets;
mod shots;
mod tally;
mod units;
mod zones;

pub(crate) use crate::rules::DamageSource;
pub(crate) use buffs::{ActiveBuff, Buffs};
pub use cause::Target;
pub(crate) use cause::{Cause, Lineage, Trail};
pub(crate) use columns::{Bodies, Column, ColumnEdit, Rows, Selves, Split, column};
pub(crate) use dice::{Dice, Purpose};
pub(crate) use digest::Digest;
pub(crate) use extras::{Cast, Extras, Timer, TimerKey};
pub use id::UnitId;
pub(crate) use id::{Ids, NO_ROW};
pub(crate) use links::{Link, Links, PoolLink};
pub(crate) use mail::{Dealer, Delivery, Hit, Letter, Mail};
pub use mind::Order;
pub(crate) use mind::{Duty, flag};
pub(crate) use pools::{Latch, PoolState};
pub use relations::Relation;
pub(crate) use relations::Relations;
pub(crate) use reload::Reload;
pub use sheets::Origin;
pub(crate) use sheets::{Applied, Armament, Condition, Loadout, Offense, Sheet, SheetKey, Sheets};
pub(crate) use shots::{Flight, Payload, Shot, Shots};
pub use tally::Tally;
pub(crate) use units::{Read, Units};
pub(crate) use zones::{ActiveZone, Summons};

use crate::rules::Rules;
use events::EventKinds;

/// What every pass reads and none writes while it runs.
pub(crate) struct Facts {
    pub rules: Rules,
    pub seed: u64,
    /// The tick that is running, or between ticks the last one that ran. The first is 1.
    pub now: u32,
    /// The seed and the tick, mixed once for all of the tick's rolls.
    moment: u64,
    pub ids: Ids,
    pub sheets: Sheets,
    pub relations: Relations,
    pub subscribed: EventKinds,
}

pub(crate) struct State {
    pub facts: Facts,
    pub units: Units,
    pub links: Links,
    /// One page for each chunk of rows. A shot stays on the page that launched it, near its target's row.
    pub shots: Vec<Shots>,
    /// In no particular order.
    pub zones: Vec<ActiveZone>,
    /// How many units each faction has spawned.
    pub spawned: Vec<u32>,
    /// How many commands have rolled dice since the last tick.
    pub commands: u32,
    /// Whether rows have moved since targets and shots last looked theirs up.
    pub rows_moved: bool,
    /// Whether every target must be checked again, as after a change of relations.
    pub doubt_targets: bool,
}

impl State {
    pub fn new(rules: Rules, seed: u64, subscribed: EventKinds) -> Self {
        let tables = &*rules.0;
        let (sheets, relations) = (Sheets::new(tables), Relations::new(tables));
        let mut state = Self {
            units: Units::new(tables.extra_pools.len()),
            links: Links::default(),
            shots: vec![Shots::default()],
            zones: Vec::new(),
            spawned: vec![0; tables.factions.len()],
            commands: 0,
            rows_moved: false,
            doubt_targets: false,
            facts: Facts { rules, seed, now: 0, moment: 0, ids: Ids::default(), sheets, relations, subscribed },
        };
        state.facts.set_tick(0);
        state
    }
}
