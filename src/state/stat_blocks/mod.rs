//! Resolved stats, shared among all units that have the same sources.
//!
//! A stat block never changes. A unit whose sources change moves to another stat block, so stats are always
//! resolved from their sources and never by undoing something.

mod block;
mod key;
mod resolve;
mod sources;
mod weapons;

pub(crate) use block::{Applied, Offense, StatBlock};
pub(crate) use key::{Condition, Loadout, StatKey};
pub use sources::Origin;
pub(crate) use weapons::ResolvedWeapon;

use crate::rules::tables::Tables;
use crate::rules::{Definition, FactionId, KindId, StatId, UpgradeId};
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use resolve::Resolver;
use std::hash::BuildHasher;
use std::sync::Arc;

/// A faction's upgrades with their levels, in id order.
pub(crate) type Upgrades = Arc<[(UpgradeId, u32)]>;

pub(crate) struct StatBlocks {
    /// Shared with snapshots.
    stat_blocks: Vec<Arc<StatBlock>>,
    /// For each, a hash of all that it was resolved from.
    digests: Vec<u64>,
    /// The stat blocks that a unit may move to. Others live on only for the shots and buffs that name them.
    current: HashTable<u32>,
    hasher: DefaultHashBuilder,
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
            stat_blocks: vec![StatBlock::of_nobody(tables).into()],
            digests: vec![0],
            current: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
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

    #[inline]
    pub fn find(&self, loadout: &Arc<Loadout>, condition: &Condition) -> Option<u32> {
        let matches = |&id: &u32| {
            let key = &self.get(id).key;
            key.condition == *condition && (Arc::ptr_eq(&key.loadout, loadout) || key.loadout == *loadout)
        };
        self.current.find(self.hasher.hash_one((loadout.digest(), condition)), matches).copied()
    }

    pub fn find_or_resolve(&mut self, tables: &Tables, key: StatKey) -> u32 {
        if let Some(id) = self.find(&key.loadout, &key.condition) {
            return id;
        }
        let id = self.resolve(tables, self.upgrades[key.loadout.faction.index()].clone(), key);
        let hash = |&id: &u32| {
            let key = &self.stat_blocks[id as usize].key;
            self.hasher.hash_one((key.loadout.digest(), &key.condition))
        };
        self.current.insert_unique(hash(&id), id, hash);
        id
    }

    /// A stat block as it was under some upgrades, which may not be its faction's any more.
    pub fn recall(&mut self, tables: &Tables, upgrades: Upgrades, key: StatKey) -> u32 {
        match *self.upgrades(key.loadout.faction) == *upgrades {
            true => self.find_or_resolve(tables, key),
            false => self.resolve(tables, upgrades, key),
        }
    }

    fn resolve(&mut self, tables: &Tables, upgrades: Upgrades, key: StatKey) -> u32 {
        let id = self.free.pop().unwrap_or(self.stat_blocks.len() as u32);
        self.put(tables, id, upgrades, key);
        id
    }

    /// Resolves a stat block under an id that is free, or the next.
    pub fn put(&mut self, tables: &Tables, id: u32, upgrades: Upgrades, key: StatKey) {
        self.digests.resize(self.digests.len().max(id as usize + 1), 0);
        self.digests[id as usize] = key.digest(&upgrades);
        let (is_new, mut spare) =
            (id as usize == self.stat_blocks.len(), self.stat_blocks.get_mut(id as usize).and_then(Arc::get_mut));
        let stats = spare.as_mut().map(|spare| std::mem::take(&mut spare.stats));
        let stat_block = self.resolver.resolve(tables, upgrades, key, stats.unwrap_or_default());
        self.furthest_vision = crate::lanes::greater(self.furthest_vision, stat_block.stat(StatId::VISION_RADIUS));
        self.any_resists_buffs |= stat_block.immunities.cover_buffs();
        match spare {
            Some(spare) => *spare = stat_block,
            None if is_new => self.stat_blocks.push(stat_block.into()),
            None => self.stat_blocks[id as usize] = stat_block.into(),
        }
    }

    /// Touches only the stat blocks that differ, which between a battle and its last snapshot are few.
    pub fn copy_from(&mut self, other: &Self) {
        self.stat_blocks.truncate(other.stat_blocks.len());
        let changed =
            self.stat_blocks.iter_mut().zip(&other.stat_blocks).filter(|(ours, theirs)| !Arc::ptr_eq(ours, theirs));
        changed.for_each(|(ours, theirs)| ours.clone_from(theirs));
        self.stat_blocks.extend_from_slice(&other.stat_blocks[self.stat_blocks.len()..]);
        self.digests.clone_from(&other.digests);
        self.current.clone_from(&other.current);
        self.hasher.clone_from(&other.hasher);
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
        Resolver::default().resolve(tables, self.upgrades[key.loadout.faction.index()].clone(), key, Vec::new())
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
        upgrades.sort_unstable();
        self.upgrades[faction.index()] = upgrades.into();
        self.new_units.clear();
        self.current.retain(|id| self.stat_blocks[*id as usize].key.loadout.faction != faction);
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
        self.current.retain(|id| self.marks[*id as usize]);
        self.new_units.clear();
        self.free.clear();
        self.free.extend((0..self.stat_blocks.len() as u32).rev().filter(|&id| !self.marks[id as usize]));
        self.kept = self.stat_blocks.len() - self.free.len();
    }
}
