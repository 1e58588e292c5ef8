//! Everything that a battle remembers: the hecs world and its columns, ids, stat blocks, shots and events.

mod buffs;
mod casts;
pub(crate) mod category;
mod cause;
mod chunks;
mod columns;
mod combat_timer;
mod departed;
mod dice;
pub(crate) mod digest;
pub mod events;
pub(crate) mod fields;
pub(crate) mod flag;
pub(crate) mod hashing;
mod id;
mod layout;
mod line_of_fire;
mod links;
mod lists;
mod mail;
mod orders;
mod outbox;
mod pools;
mod prefetching;
mod progress;
mod relations;
mod reload;
mod shots;
mod sight;
mod stat_blocks;
mod summons;
pub(crate) mod tables;
mod tally;
mod threat;
mod timers;
mod units;
mod zones;

pub(crate) use crate::rules::DamageSource;
pub(crate) use buffs::{ActiveBuff, BuffFields, find_buff, soonest};
pub(crate) use casts::{Cast, Payment, QueuedCast};
pub use cause::Target;
pub(crate) use cause::{Cause, Provenance};
pub(crate) use chunks::Split;
pub(crate) use columns::{Bodies, Internals, Rows, Sides, column};
pub(crate) use combat_timer::Deadline;
pub(crate) use dice::{Dice, Purpose, scramble};
pub(crate) use digest::Digest;
pub(crate) use layout::{Column, ColumnEditor, ColumnVisitor, Dense, Listed, PerPool};
pub(crate) use lists::{Lists, ListsMut, MOST_PAGE_ROWS};
pub(crate) use prefetching::Reads;
pub(crate) use progress::Progress;
pub(crate) use threat::ThreatEntry;
pub(crate) use timers::{RunningTimers, Timer, TimerKey};

pub use id::UnitId;
pub(crate) use id::{Ids, MAX_SLOTS, NO_ROW};
pub use line_of_fire::LineOfFire;
pub(crate) use links::{Link, Links, PoolLink};
pub(crate) use mail::{Dealer, Delivery, Hit, Mail, Message};
pub use orders::Order;
pub(crate) use orders::{OrderDetail, OrderKind};
pub(crate) use outbox::Outbox;
pub(crate) use pools::{Latch, PoolState};
pub use relations::Relation;
pub(crate) use relations::Relations;
pub(crate) use reload::Reload;
pub(crate) use shots::{Flight, Payload, Shot, ShotFields, Shots};
pub use sight::SightMask;
pub use stat_blocks::Origin;
pub(crate) use stat_blocks::{
    Applied, Condition, Loadout, Offense, ResolvedWeapon, StatBlock, StatBlocks, StatKey, Upgrades,
};
pub(crate) use summons::{Summoned, Summons};
pub use tally::Tally;
pub(crate) use units::{Read, Units};
pub(crate) use zones::ActiveZone;

use crate::rules::Rules;
use crate::work::share;
use events::{EventKinds, UnitRef};
use hashbrown::HashMap;
use std::sync::Arc;

/// What every pass reads and none writes while it runs.
pub(crate) struct Facts {
    pub rules: Rules,
    pub seed: u64,
    /// The tick that is running, or between ticks the last one that ran. The first is 1.
    pub now: u32,
    /// The seed and the tick, mixed once for all of the tick's rolls.
    moment: u64,
    pub ids: Ids,
    pub departed: departed::DepartedUnits,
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

impl Facts {
    /// A unit for an event, which may have been despawned. `user_data` is the whole column.
    #[inline]
    pub fn unit_ref(&self, id: UnitId, user_data: &[u64]) -> UnitRef {
        let held = self.ids.row(id).map(|row| user_data[row]);
        UnitRef { id, user_data: held.or_else(|| self.departed.user_data(id)).unwrap_or(0) }
    }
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
    /// Whether it has only what an audience is shown, which is not enough to run a tick.
    pub is_replica: bool,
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
            is_replica: false,
            facts: Facts {
                sight: vec![None; tables.factions.len()],
                rules,
                seed,
                now: 0,
                moment: 0,
                ids: Ids::default(),
                departed: Default::default(),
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

    /// Visits everyone behind a buff, a shot or a zone.
    pub fn each_dealer(&self, mut visit: impl FnMut(Dealer)) {
        let buffs = self.units.lists::<column::Buffs>();
        buffs.each_in(0..self.units.len(), |_, buffs| buffs.iter().for_each(|buff| visit(buff.dealer)));
        self.shots.iter().flat_map(|page| &page.shots).for_each(|shot| visit(shot.dealer));
        self.zones.iter().for_each(|zone| visit(zone.cause.dealer));
    }

    fn departed_still_named(&self) -> HashMap<UnitId, u64> {
        let (departed, mut named) = (&self.facts.departed, HashMap::new());
        if !departed.is_empty() {
            self.each_dealer(|Dealer { id, .. }| {
                if self.facts.ids.row(id).is_none() {
                    named.extend(departed.user_data(id).map(|user_data| (id, user_data)));
                }
            });
        }
        named
    }

    /// Frees, now and then, what nothing names. No mail may be waiting, since messages name things too.
    pub fn forget_unnamed(&mut self) {
        if self.facts.stat_blocks.wants_collecting(self.units.len()) {
            let mut used = self.facts.stat_blocks.start_collecting();
            self.units.read::<column::StatBlock>().iter().for_each(|&id| used[id as usize] = true);
            self.each_dealer(|dealer| used[dealer.stat_block as usize] = true);
            self.facts.stat_blocks.collect(used);
        }
        if self.facts.departed.wants_collecting(self.units.len()) {
            self.facts.departed.keep_only(self.departed_still_named());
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
            is_replica,
        } = other;
        let Facts {
            rules,
            seed,
            now,
            moment,
            ids,
            departed,
            stat_blocks,
            relations,
            sight,
            hosted,
            subscribed: _,
            fire_is_checked: _,
        } = facts;
        let ours = &mut self.facts;
        ours.stat_blocks.copy_from(stat_blocks, Arc::ptr_eq(&ours.rules.0, &rules.0));
        (ours.rules, ours.seed, ours.now, ours.moment, ours.hosted) = (rules.clone(), *seed, *now, *moment, *hosted);
        ours.ids.copy_from(ids);
        ours.departed.copy_from(departed);

        ours.relations.clone_from(relations);
        ours.sight.clone_from(sight);
        self.units.copy_from(units, workers);
        self.links.clone_from(links);
        self.shots.resize_with(shots.len(), Shots::default);
        share(&mut vec![(); workers], self.shots.iter_mut().zip(shots), |(), (ours, theirs)| ours.copy_from(theirs));
        self.zones.clone_from(zones);
        (self.tally, self.is_replica) = (*tally, *is_replica);
        self.spawned.clone_from(spawned);
        (self.commands, self.hosts_new_units) = (*commands, *hosts_new_units);
        (self.rows_moved, self.recheck_targets) = (*rows_moved, *recheck_targets);
    }
}
