//! Resolved stats, shared among all units that have the same sources.
//!
//! A sheet never changes. A unit whose sources change moves to another sheet, so stats are always
//! resolved from their sources and never by undoing something.

mod armament;
mod key;
mod resolve;
mod sheet;
mod sources;

pub(crate) use armament::Armament;
pub(crate) use key::{Condition, Loadout, SheetKey};
pub(crate) use sheet::{Applied, Offense, Sheet};
pub use sources::Origin;

use crate::rules::tables::Tables;
use crate::rules::{Definition, FactionId, KindId, StatId, UpgradeId};
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use resolve::Resolver;
use std::hash::BuildHasher;
use std::sync::Arc;

pub(crate) struct Sheets {
    sheets: Vec<Sheet>,
    /// The sheets that a unit may move to. Others live on only for the shots and buffs that name them.
    current: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The first sheet of each kind, faction and level that has been spawned.
    recruits: HashMap<(KindId, FactionId, Option<u32>), u32>,
    free: Vec<u32>,
    /// How many were in use after the last collection.
    kept: usize,
    marks: Vec<bool>,
    resolver: Resolver,
    /// No sheet has ever seen further.
    furthest_vision: f32,
    /// For each faction, in id order.
    upgrades: Vec<Vec<(UpgradeId, u32)>>,
}

impl Sheets {
    /// The sheet of blank rows, and of hits that nobody dealt.
    pub const NOBODY: u32 = 0;

    pub fn new(tables: &Tables) -> Self {
        Self {
            sheets: vec![Sheet::of_nobody(tables)],
            current: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            recruits: HashMap::new(),
            free: Vec::new(),
            kept: 0,
            furthest_vision: 0.0,
            marks: Vec::new(),
            resolver: Resolver::default(),
            upgrades: tables.factions.iter().map(|faction| faction.upgrades.clone()).collect(),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &Sheet {
        &self.sheets[id as usize]
    }

    pub fn furthest_vision(&self) -> f32 {
        self.furthest_vision
    }

    /// One more than the highest id.
    pub fn id_count(&self) -> usize {
        self.sheets.len()
    }

    #[inline]
    pub fn find(&self, loadout: &Arc<Loadout>, condition: &Condition) -> Option<u32> {
        let matches = |&id: &u32| {
            let key = &self.get(id).key;
            key.condition == *condition && (Arc::ptr_eq(&key.loadout, loadout) || key.loadout == *loadout)
        };
        self.current.find(self.hasher.hash_one((loadout.digest(), condition)), matches).copied()
    }

    pub fn find_or_resolve(&mut self, tables: &Tables, key: SheetKey) -> u32 {
        if let Some(id) = self.find(&key.loadout, &key.condition) {
            return id;
        }
        let id = self.free.pop().unwrap_or(self.sheets.len() as u32);
        let recycled = self.sheets.get_mut(id as usize).map(|sheet| std::mem::take(&mut sheet.stats));
        let sheet = self.resolver.resolve(tables, &self.upgrades, key, recycled.unwrap_or_default());
        self.furthest_vision = crate::lanes::greater(self.furthest_vision, sheet.stat(StatId::VISION_RADIUS));
        match self.sheets.get_mut(id as usize) {
            Some(place) => *place = sheet,
            None => self.sheets.push(sheet),
        }
        let hash = |&id: &u32| {
            let key = &self.sheets[id as usize].key;
            self.hasher.hash_one((key.loadout.digest(), &key.condition))
        };
        self.current.insert_unique(hash(&id), id, hash);
        id
    }

    #[inline]
    pub fn of_recruit(
        &mut self,
        tables: &Tables,
        recruit: (KindId, FactionId, Option<u32>),
        key: impl FnOnce(&Tables) -> SheetKey,
    ) -> u32 {
        self.recruits.get(&recruit).copied().unwrap_or_else(|| {
            let id = self.find_or_resolve(tables, key(tables));
            self.recruits.insert(recruit, id);
            id
        })
    }

    /// A sheet that is not kept.
    pub fn preview(&self, tables: &Tables, key: SheetKey) -> Sheet {
        Resolver::default().resolve(tables, &self.upgrades, key, Vec::new())
    }

    pub fn upgrades(&self, faction: FactionId) -> &[(UpgradeId, u32)] {
        &self.upgrades[faction.index()]
    }

    /// The faction's units must then look their sheets up again.
    pub fn set_upgrade(&mut self, faction: FactionId, upgrade: UpgradeId, level: u32) {
        let upgrades = &mut self.upgrades[faction.index()];
        upgrades.retain(|held| held.0 != upgrade);
        upgrades.extend((level > 0).then_some((upgrade, level)));
        upgrades.sort_unstable();
        self.recruits.clear();
        self.current.retain(|id| self.sheets[*id as usize].key.loadout.faction != faction);
    }

    /// Whether enough sheets have been made since the last collection to pay for a walk over `units`.
    pub fn wants_collecting(&self, units: usize) -> bool {
        self.sheets.len() - self.free.len() > 2 * self.kept + units / 8 + 1024
    }

    /// Frees every sheet that is not in `used`.
    pub fn collect(&mut self, used: impl Iterator<Item = u32>) {
        self.marks.clear();
        self.marks.resize(self.sheets.len(), false);
        used.chain([Self::NOBODY]).for_each(|id| self.marks[id as usize] = true);
        self.current.retain(|id| self.marks[*id as usize]);
        self.recruits.clear();
        self.free.clear();
        self.free.extend((0..self.sheets.len() as u32).rev().filter(|&id| !self.marks[id as usize]));
        self.kept = self.sheets.len() - self.free.len();
    }
}
