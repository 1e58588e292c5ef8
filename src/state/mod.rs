//! Everything that a battle remembers: the hecs world and its columns, ids, stat blocks, shots and events.

mod buffs;
pub(crate) mod category;
mod cause;
mod columns;
mod dice;
pub(crate) mod digest;
pub mod events;
mod extras;
mod id;
mod line_of_fire;
mod links;
mod mail;
mod orders;
mod outbox;
mod pools;
mod relations;
mod reload;
mod shots;
mod sight;
mod stat_blocks;
mod summons;
mod tally;
mod units;
mod zones;

pub(crate) use crate::rules::DamageSource;
pub(crate) use buffs::{ActiveBuff, Buffs};
pub use cause::Target;
pub(crate) use cause::{Cause, Provenance};
pub(crate) use columns::{Bodies, Column, ColumnEdit, Internals, Rows, Split, column};
pub(crate) use dice::{Dice, Purpose};
pub(crate) use digest::Digest;
pub(crate) use extras::{Cast, Extras, Timer, TimerKey};
pub use id::UnitId;
pub(crate) use id::{Ids, NO_ROW};
pub use line_of_fire::LineOfFire;
pub(crate) use links::{Link, Links, PoolLink};
pub(crate) use mail::{Dealer, Delivery, Hit, Mail, Message};
pub use orders::Order;
pub(crate) use orders::{OrderKind, flag};
pub(crate) use outbox::Outbox;
pub(crate) use pools::{Latch, PoolState};
pub use relations::Relation;
pub(crate) use relations::Relations;
pub(crate) use reload::Reload;
pub(crate) use shots::{Flight, Payload, Shot, Shots};
pub use sight::SightMask;
pub use stat_blocks::Origin;
pub(crate) use stat_blocks::{Applied, Condition, Loadout, Offense, ResolvedWeapon, StatBlock, StatBlocks, StatKey};
pub(crate) use summons::Summons;
pub use tally::Tally;
pub(crate) use units::{Read, Units};
pub(crate) use zones::ActiveZone;

use crate::rules::Rules;
use crate::work::share;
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
    pub stat_blocks: StatBlocks,
    pub relations: Relations,
    /// For each faction, what the host says that it sees.
    pub sight: Vec<Option<SightMask>>,
    /// How many units the host moves.
    pub hosted: usize,
    // The host's settings, which no result depends on.
    pub subscribed: EventKinds,
    pub fire_is_checked: bool,
}

pub(crate) struct State {
    pub facts: Facts,
    pub units: Units,
    pub links: Links,
    /// One page for each chunk of rows. A shot stays on the page that launched it, near its target's row.
    pub shots: Vec<Shots>,
    /// In no particular order.
    pub zones: Vec<ActiveZone>,
    pub tally: Tally,
    /// How many units each faction has spawned.
    pub spawned: Vec<u32>,
    /// How many commands have rolled dice since the last tick.
    pub commands: u32,
    /// Whether the host moves the units that are spawned from now on.
    pub hosts_new_units: bool,
    /// Whether rows have moved since targets and shots last looked theirs up.
    pub rows_moved: bool,
    /// Whether every target must be checked again, as after a change of relations.
    pub recheck_targets: bool,
}

impl State {
    pub fn new(rules: Rules, seed: u64, subscribed: EventKinds) -> Self {
        let tables = &*rules.0;
        let (stat_blocks, relations) = (StatBlocks::new(tables), Relations::new(tables));
        let mut state = Self {
            units: Units::new(tables.extra_pools.len()),
            links: Links::default(),
            shots: vec![Shots::default()],
            zones: Vec::new(),
            tally: Tally::default(),
            spawned: vec![0; tables.factions.len()],
            commands: 0,
            hosts_new_units: false,
            rows_moved: false,
            recheck_targets: false,
            facts: Facts {
                sight: vec![None; tables.factions.len()],
                rules,
                seed,
                now: 0,
                moment: 0,
                ids: Ids::default(),
                stat_blocks,
                relations,
                hosted: 0,
                subscribed,
                fire_is_checked: false,
            },
        };
        state.facts.set_tick(0);
        state
    }

    /// Frees, now and then, the stat blocks that nothing names. No mail may be waiting, since messages name them too.
    pub fn forget_unnamed(&mut self) {
        if self.facts.stat_blocks.wants_collecting(self.units.len()) {
            let (stat_blocks, buffs) =
                (self.units.read::<column::StatBlock>(), self.units.read::<column::ActiveBuffs>());
            let of_buffs = buffs.iter().flat_map(|buffs| buffs.iter()).map(|buff| buff.dealer.stat_block);
            let of_shots = self.shots.iter().flat_map(|page| &page.shots).map(|shot| shot.dealer.stat_block);
            self.facts.stat_blocks.collect(
                stat_blocks
                    .iter()
                    .copied()
                    .chain(of_buffs)
                    .chain(of_shots)
                    .chain(self.zones.iter().map(|zone| zone.cause.dealer.stat_block)),
            );
        }
    }

    /// Becomes the same as another in all but the host's settings, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self, workers: usize) {
        let Self {
            facts,
            units,
            links,
            shots,
            zones,
            tally,
            spawned,
            commands,
            hosts_new_units,
            rows_moved,
            recheck_targets,
        } = other;
        let Facts {
            rules,
            seed,
            now,
            moment,
            ids,
            stat_blocks,
            relations,
            sight,
            hosted,
            subscribed: _,
            fire_is_checked: _,
        } = facts;
        let ours = &mut self.facts;
        (ours.rules, ours.seed, ours.now, ours.moment, ours.hosted) = (rules.clone(), *seed, *now, *moment, *hosted);
        ours.ids.copy_from(ids);
        ours.stat_blocks.copy_from(stat_blocks);
        ours.relations.clone_from(relations);
        ours.sight.clone_from(sight);
        self.units.copy_from(units, workers);
        self.links.clone_from(links);
        self.shots.resize_with(shots.len(), Shots::default);
        share(&mut vec![(); workers], self.shots.iter_mut().zip(shots), |(), (ours, theirs)| ours.copy_from(theirs));
        self.zones.clone_from(zones);
        self.tally = *tally;
        self.spawned.clone_from(spawned);
        (self.commands, self.hosts_new_units) = (*commands, *hosts_new_units);
        (self.rows_moved, self.recheck_targets) = (*rows_moved, *recheck_targets);
    }
}
