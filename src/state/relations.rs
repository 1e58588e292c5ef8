//! Who fights whom.

use super::fields::choices;
use crate::rules::def::Affects;
use crate::rules::tables::Tables;
use crate::rules::{Definition, FactionId};
use serde::{Deserialize, Serialize};

/// How two factions stand toward each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    /// They attack each other on sight.
    Hostile,
    /// They leave each other alone.
    Neutral,
    /// They share auras and other help, as a faction does with itself.
    Allied,
}

choices!(Relation { 0: Hostile, 1: Neutral, 2: Allied });

/// For each faction, sets of factions with one bit each.
#[derive(Clone)]
pub(crate) struct Relations {
    hostile: Vec<u64>,
    allied: Vec<u64>,
    /// The side bits of `hostile`.
    hostile_sides: Vec<u32>,
}

impl Relations {
    pub fn new(tables: &Tables) -> Self {
        let none = vec![0; tables.factions.len()];
        let mut relations = Self { hostile_sides: vec![0; none.len()], hostile: none.clone(), allied: none };
        for (a, b) in tables.ids().flat_map(|a| tables.ids().map(move |b| (a, b))) {
            relations.set(a, b, by_rules(tables, a, b));
        }
        relations
    }

    /// Each pair that does not stand as the rules have it.
    pub fn changed(&self, tables: &Tables) -> impl Iterator<Item = (FactionId, FactionId, Relation)> {
        let pairs = (0..self.hostile.len()).flat_map(move |a| (0..a).map(move |b| (tables.nth(a), tables.nth(b))));
        pairs.map(|(a, b)| (a, b, self.between(a, b))).filter(move |&(a, b, now)| now != by_rules(tables, a, b))
    }

    pub fn set(&mut self, a: FactionId, b: FactionId, relation: Relation) {
        for (from, to) in [(a, b), (b, a)] {
            for (sets, member) in [(&mut self.hostile, Relation::Hostile), (&mut self.allied, Relation::Allied)] {
                sets[from.index()] =
                    sets[from.index()] & !(1 << to.number()) | u64::from(relation == member) << to.number();
            }
            self.hostile_sides[from.index()] = self.sides(self.hostile[from.index()]);
        }
    }

    /// The side bits that let a set of factions through a filter.
    #[inline]
    pub fn sides(&self, factions: u64) -> u32 {
        super::category::sides(factions, self.hostile.len())
    }

    pub fn between(&self, a: FactionId, b: FactionId) -> Relation {
        match [&self.hostile, &self.allied].map(|sets| sets[a.index()] >> b.number() & 1 == 1) {
            [true, _] => Relation::Hostile,
            [_, true] => Relation::Allied,
            _ => Relation::Neutral,
        }
    }

    /// The factions that stand in a relation to one.
    pub fn with(&self, faction: FactionId, relation: Relation) -> u64 {
        let (hostile, allied) = (self.hostile[faction.index()], self.allied[faction.index()]);
        match relation {
            Relation::Hostile => hostile,
            Relation::Allied => allied,
            Relation::Neutral => !(hostile | allied),
        }
    }

    /// The factions that are hostile to one, and their side bits.
    #[inline]
    pub fn enemies_of(&self, faction: FactionId) -> (u64, u32) {
        (self.hostile[faction.index()], self.hostile_sides[faction.index()])
    }

    /// The factions that something caused by `faction` reaches. What nobody causes reaches all.
    #[inline]
    pub fn reached(&self, faction: Option<FactionId>, affects: Affects) -> u64 {
        match (faction, affects) {
            (Some(faction), Affects::Enemies) => self.hostile[faction.index()],
            (Some(faction), Affects::Allies | Affects::OtherAllies) => self.allied[faction.index()],
            (None, _) | (_, Affects::Others | Affects::All) => u64::MAX,
        }
    }
}

fn by_rules(tables: &Tables, a: FactionId, b: FactionId) -> Relation {
    let (first, second) = (&tables.factions[a.index()], &tables.factions[b.index()]);
    if a == b || first.allies.contains(&b) || second.allies.contains(&a) {
        Relation::Allied
    } else if first.neutral || second.neutral {
        Relation::Neutral
    } else {
        Relation::Hostile
    }
}
