//! Resolved stats, shared among all units that have the same sources.
//!
//! A stat block never changes. A unit whose sources change moves to another stat block, so stats are always
//! resolved from their sources and never by undoing something.

mod block;
mod derive;
mod key;
mod resolve;
mod sources;
mod weapons;

pub(crate) use block::{Applied, Offense, StatBlock};
pub(crate) use key::{Condition, Loadout, StatKey};
pub use sources::Origin;
pub(crate) use weapons::ResolvedWeapon;

use crate::lanes::prefetch_lines;
use crate::rules::tables::Tables;
use crate::rules::{Definition, FactionId, KindId, UpgradeId};
use block::Fingerprint;
use hashbrown::HashMap;
use resolve::Resolver;
use std::sync::Arc;

/// A faction's upgrades with their levels, in id order.
pub(crate) type Upgrades = Arc<[(UpgradeId, u32)]>;

pub(crate) struct StatBlocks {
    stat_blocks: Vec<StatBlock>,
    /// For each, a hash of all that it was resolved from.
    digests: Vec<u64>,
    by_fingerprint: HashMap<Fingerprint, u32>,
    /// The first stat block of each kind, faction and level that has been spawned.
    new_units: HashMap<(KindId, FactionId, Option<u32>), u32>,
    free: Vec<u32>,
    /// How many were in use after the last collection.
    kept: usize,
    marks: Vec<bool>,
    resolver: Resolver,
    /// No stat block has ever seen further.
    furthest_vision: f32,
    /// Whether any stat block has ever been immune to a buff or to a category of control.
    any_resists_buffs: bool,
    upgrades: Vec<Upgrades>,
}

impl StatBlocks {
    /// The stat block of blank rows, and of hits that nobody dealt.
    pub const NOBODY: u32 = 0;

    pub fn new(tables: &Tables) -> Self {
        Self {
            stat_blocks: vec![StatBlock::of_nobody(tables)],
            digests: vec![0],
            by_fingerprint: HashMap::new(),
            new_units: HashMap::new(),
            free: Vec::new(),
            kept: 0,
            furthest_vision: 0.0,
            any_resists_buffs: false,
            marks: Vec::new(),
            resolver: Resolver::default(),
            upgrades: tables.factions.iter().map(|faction| faction.upgrades[..].into()).collect(),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &StatBlock {
        &self.stat_blocks[id as usize]
    }

    pub fn digests(&self) -> &[u64] {
        &self.digests
    }

    pub fn furthest_vision(&self) -> f32 {
        self.furthest_vision
    }

    pub fn any_resists_buffs(&self) -> bool {
        self.any_resists_buffs
    }

    /// One more than the highest id.
    pub fn id_count(&self) -> usize {
        self.stat_blocks.len()
    }

    /// The block that a unit of the block `held` moves to in another condition, if any unit has had that.
    #[inline(always)]
    pub fn find(&self, held: u32, condition: &Condition) -> Option<u32> {
        let [lasting, passing] = self.get(held).fingerprint;
        let wanted = condition.fingerprint();
        if wanted == passing { Some(held) } else { self.by_fingerprint.get(&[lasting, wanted]).copied() }
    }

    /// Starts loading some blocks, or only as far as the numbers of hits. A few stay in the cache by themselves.
    #[inline(always)]
    pub fn prefetch(&self, ids: impl Iterator<Item = u32>, whole: bool) {
        const FEW: usize = 512;
        if self.stat_blocks.len() > FEW {
            let len = if whole { size_of::<StatBlock>() } else { std::mem::offset_of!(StatBlock, defense) };
            ids.for_each(|id| prefetch_lines(self.get(id), len));
        }
    }

    /// Under its faction's upgrades as they now are.
    pub fn find_or_resolve(&mut self, tables: &Tables, key: StatKey) -> u32 {
        self.recall(tables, self.upgrades[key.loadout.faction.index()].clone(), key)
    }

    /// A stat block as it was under some upgrades, which may not be its faction's any more.
    pub fn recall(&mut self, tables: &Tables, upgrades: Upgrades, key: StatKey) -> u32 {
        let fingerprint = key.fingerprint(&upgrades);
        self.by_fingerprint.get(&fingerprint).copied().unwrap_or_else(|| {
            let id = self.free.pop().unwrap_or(self.stat_blocks.len() as u32);
            self.put(tables, id, upgrades, key);
            self.by_fingerprint.insert(fingerprint, id);
            id
        })
    }

    /// Resolves a stat block under an id that is free, or the next.
    pub fn put(&mut self, tables: &Tables, id: u32, upgrades: Upgrades, key: StatKey) {
        self.digests.resize(self.digests.len().max(id as usize + 1), 0);
        self.digests[id as usize] = key.digest(&upgrades);
        let nobody = self.get(Self::NOBODY).detail.clone();
        let spare = self.stat_blocks.get_mut(id as usize).map(|old| std::mem::replace(&mut old.detail, nobody));
        let stat_block = self.resolver.resolve(tables, upgrades, key, spare);
        self.furthest_vision = crate::lanes::greater(self.furthest_vision, stat_block.vision_radius);
        self.any_resists_buffs |= stat_block.immunities.cover_buffs();
        match self.stat_blocks.get_mut(id as usize) {
            Some(old) => *old = stat_block,
            None => self.stat_blocks.push(stat_block),
        }
    }

    /// Touches only the stat blocks that differ, which between a battle and its last snapshot are few.
    pub fn copy_from(&mut self, other: &Self, same_rules: bool) {
        self.stat_blocks.truncate(if same_rules { other.stat_blocks.len() } else { 0 });
        for (id, ours) in
            self.stat_blocks.iter_mut().enumerate().filter(|&(id, _)| self.digests[id] != other.digests[id])
        {
            ours.clone_from(&other.stat_blocks[id]);
        }
        self.stat_blocks.extend_from_slice(&other.stat_blocks[self.stat_blocks.len()..]);
        self.digests.clone_from(&other.digests);
        self.by_fingerprint.clone_from(&other.by_fingerprint);
        self.new_units.clear();
        self.free.clone_from(&other.free);
        self.upgrades.clone_from(&other.upgrades);
        (self.kept, self.furthest_vision) = (other.kept, other.furthest_vision);
        self.any_resists_buffs = other.any_resists_buffs;
    }

    #[inline]
    pub fn of_new_unit(
        &mut self,
        tables: &Tables,
        new_unit: (KindId, FactionId, Option<u32>),
        key: impl FnOnce(&Tables) -> StatKey,
    ) -> u32 {
        self.new_units.get(&new_unit).copied().unwrap_or_else(|| {
            let id = self.find_or_resolve(tables, key(tables));
            self.new_units.insert(new_unit, id);
            id
        })
    }

    /// A stat block that is not kept.
    pub fn preview(&self, tables: &Tables, key: StatKey) -> StatBlock {
        Resolver::default().resolve(tables, self.upgrades[key.loadout.faction.index()].clone(), key, None)
    }

    pub fn upgrades(&self, faction: FactionId) -> &[(UpgradeId, u32)] {
        &self.upgrades[faction.index()]
    }

    pub fn reset_upgrades(&mut self, tables: &Tables) {
        self.upgrades = tables.factions.iter().map(|faction| faction.upgrades[..].into()).collect();
    }

    /// The faction's units must then look their stat blocks up again.
    pub fn set_upgrade(&mut self, faction: FactionId, upgrade: UpgradeId, level: u32) {
        let mut upgrades = self.upgrades(faction).to_vec();
        upgrades.retain(|held| held.0 != upgrade);
        upgrades.extend((level > 0).then_some((upgrade, level)));
        upgrades.sort_unstable_by_key(|(upgrade, _)| upgrade.number());
        self.upgrades[faction.index()] = upgrades.into();
        self.new_units.clear();
    }

    /// Whether enough stat blocks have been made since the last collection to pay for a walk over `units`.
    pub fn wants_collecting(&self, units: usize) -> bool {
        self.stat_blocks.len() - self.free.len() > 2 * self.kept + units / 8 + 1024
    }

    /// A mark for each id, for the caller to set if something names it.
    pub fn start_collecting(&mut self) -> Vec<bool> {
        let mut marks = std::mem::take(&mut self.marks);
        marks.clear();
        marks.resize(self.stat_blocks.len(), false);
        marks[Self::NOBODY as usize] = true;
        marks
    }

    /// Frees every stat block that is not marked.
    pub fn collect(&mut self, used: Vec<bool>) {
        self.marks = used;
        self.by_fingerprint.retain(|_, id| self.marks[*id as usize]);
        self.new_units.clear();
        self.free.clear();
        self.free.extend((0..self.stat_blocks.len() as u32).rev().filter(|&id| !self.marks[id as usize]));
        self.kept = self.stat_blocks.len() - self.free.len();
    }
}
