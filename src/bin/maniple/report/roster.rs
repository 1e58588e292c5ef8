//! Who is who, and which units the page shows.

use super::lot;
use maniple::events::PresenceChange;
use maniple::{Battle, FactionId, KindId, Unit, UnitId};
use std::collections::BTreeMap;

/// Of more units than this, the page shows a sample.
const SHOWN: usize = 25_000;
/// Units that join later are shown until there are this many.
const MOST_SHOWN: usize = 2 * SHOWN;

/// The faction that a unit belongs to, and its kind.
pub type Troop = (FactionId, KindId);

#[derive(Clone, Copy)]
pub struct Member {
    id: UnitId,
    pub troop: Troop,
    pub radius: f32,
    /// Its place in the cast, if it is shown.
    pub slot: Option<usize>,
}

pub struct Roster {
    /// By the index of the id. A despawned unit stays until its index is reused, so its last shots count for it.
    members: Vec<Option<Member>>,
    pub cast: Vec<Member>,
    pub fielded: BTreeMap<Troop, u64>,
    /// The chance that a unit is shown.
    share: f64,
}

impl Roster {
    pub fn new(battle: &Battle) -> Self {
        let share = fair_share(battle);
        let mut roster = Self { members: Vec::new(), cast: Vec::new(), fielded: BTreeMap::new(), share };
        battle.units().for_each(|unit| roster.enlist(unit));
        roster
    }

    pub fn watch(&mut self, battle: &Battle) {
        // A game may start recording before it spawns its armies.
        self.share = self.share.min(fair_share(battle));
        let spawned = battle.events().presence().iter().filter(|event| event.change == PresenceChange::Spawned);
        spawned.filter_map(|event| battle.unit(event.unit.id)).for_each(|unit| self.enlist(unit));
    }

    pub fn get(&self, id: UnitId) -> Option<&Member> {
        self.members.get(id.index())?.as_ref().filter(|member| member.id == id)
    }

    pub fn enlisted(&self) -> u64 {
        self.fielded.values().sum()
    }

    fn enlist(&mut self, unit: Unit<'_>) {
        let id = unit.id();
        if self.get(id).is_some() {
            return;
        }
        let slot = (self.cast.len() < MOST_SHOWN && lot(id.to_bits()) < self.share).then_some(self.cast.len());
        let member = Member { id, troop: (unit.own_faction(), unit.kind()), radius: unit.radius(), slot };
        self.members.resize(self.members.len().max(id.index() + 1), None);
        self.members[id.index()] = Some(member);
        self.cast.extend(slot.map(|_| member));
        *self.fielded.entry(member.troop).or_default() += 1;
    }
}

fn fair_share(battle: &Battle) -> f64 {
    SHOWN as f64 / battle.unit_count() as f64
}
