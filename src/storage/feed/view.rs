//! Which units an audience knows of, and how well.

use super::aliases::Aliases;
use crate::battle::Battle;
use crate::effects::{is_in_sight, is_watched};
use crate::engine::Whereabouts;
use crate::rules::FactionId;
use crate::rules::tables::Tables;
use crate::space::Body;
use crate::state::fields::{Audience, Viewer};
use crate::state::{NO_ROW, OrderKind, Relation, UnitId, column};
use glam::Vec2;
use hashbrown::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard};

/// Which fields of a unit an audience gets, unless the unit is hidden.
pub(super) type Clearance = Option<Audience>;

#[derive(Clone, Copy, Default)]
struct Sighting {
    id: UnitId,
    row: u32,
    clearance: Clearance,
}

#[derive(Default)]
pub(super) struct View {
    /// `None` sees all.
    faction: Option<FactionId>,
    /// By each unit's index.
    now: Vec<Sighting>,
    /// One bit for each faction with a unit in view.
    met: u64,
    /// What was known of the units that have left the field, until the events of their leaving have been read.
    departed: HashMap<UnitId, Audience>,
    may_forget: bool,
    /// The despawned units of its own side, which may yet earn a kill, and how many were left by the last pruning.
    own_despawned: (HashSet<UnitId>, usize),
    /// The battle's count of rollbacks and loads, after which an id may be another unit's.
    returns: u64,
    aliases: Mutex<Aliases>,
}

impl View {
    pub fn look(&mut self, battle: &mut Battle, faction: Option<FactionId>) {
        if faction.is_some() {
            battle.space();
        }
        if std::mem::take(&mut self.may_forget) {
            self.departed.clear();
        }
        if std::mem::replace(&mut self.returns, battle.engine.returns) != battle.engine.returns {
            self.now.clear();
            self.departed.clear();
            self.own_despawned.0.clear();
        }
        let (facts, columns) = (&battle.state.facts, battle.columns());
        if faction.is_some() {
            let gone = self.now.iter().filter(|unit| facts.ids.row(unit.id).is_none_or(|row| columns.withdrawn()[row]));
            self.departed.extend(gone.filter_map(|unit| Some((unit.id, unit.clearance?))));
        }
        self.now.clear();
        self.now.resize(facts.ids.slot_count(), Sighting::default());
        (self.faction, self.met) = (faction, 0);
        for (row, &id) in (0..).zip(columns.ids()) {
            self.now[id.index()] = Sighting { id, row, clearance: Some(Audience::Spectators) };
        }
        let Some(faction) = faction else { return };

        let (stat_blocks, orders) =
            (battle.state.units.read::<column::StatBlock>(), battle.state.units.read::<column::CurrentOrder>());
        let whereabouts = |row: usize| {
            let (stat_block, position) =
                (facts.stat_blocks.get(stat_blocks[row]), Vec2::new(columns.x()[row], columns.y()[row]));
            Whereabouts::new(columns.ids()[row], stat_block, position, columns.alive()[row], columns.withdrawn()[row])
        };
        for (row, &id) in columns.ids().iter().enumerate() {
            let unit = whereabouts(row);
            let clearance = judge(battle, &stat_blocks, faction, &unit);
            let most = if orders[row] == OrderKind::Hunt { Audience::Allies } else { Audience::AlliesUnlessHunting };
            self.now[id.index()].clearance = clearance.map(|it| if it == Audience::Allies { most } else { it });
            self.met |= u64::from(clearance.is_some()) << unit.factions[1].number();
        }
        // One that has left the field is judged by where it was last, whether or not it had been seen before.
        for unit in battle.engine.departures.iter().flatten() {
            let was_seen = self.departed.remove(&unit.id).is_some();
            let unit = Whereabouts { withdrawn: unit.withdrawn && !was_seen, ..*unit };
            self.departed.extend(judge(battle, &stat_blocks, faction, &unit).map(|it| (unit.id, it)));
        }
        self.departed.retain(|&id, clearance| {
            let Some(row) = facts.ids.row(id) else {
                self.own_despawned.0.extend((*clearance >= Audience::Allies).then_some(id));
                return true;
            };
            let unit = Whereabouts { withdrawn: false, ..whereabouts(row) };
            judge(battle, &stat_blocks, faction, &unit).map(|now| *clearance = now).is_some()
        });
    }

    /// For when the last step's events have been read. Now and then, forgets what nothing names any more.
    pub fn forget_the_past(&mut self, battle: &Battle) {
        const SLACK: usize = 1024;
        self.may_forget = true;
        self.aliases.get_mut().expect("no holder panics").prune(&battle.state);
        let (own, kept) = &mut self.own_despawned;
        if own.len() > 2 * *kept + battle.unit_count() / 8 + SLACK {
            let mut named = HashSet::new();
            battle.state.each_dealer(|dealer| named.extend(own.take(&dealer.id)));
            (*kept, *own) = (named.len(), named);
        }
    }

    pub fn with<T>(&self, battle: &Battle, watch: impl FnOnce(&Watcher<'_>) -> T) -> T {
        watch(&Watcher { view: self, battle, stat_blocks: &battle.state.units.read::<column::StatBlock>() })
    }
}

fn is_ally(battle: &Battle, faction: FactionId, other: FactionId) -> bool {
    battle.state.facts.relations.between(faction, other) == Relation::Allied
}

fn judge(battle: &Battle, stat_blocks: &[u32], faction: FactionId, unit: &Whereabouts) -> Clearance {
    if unit.factions.into_iter().any(|side| is_ally(battle, faction, side)) {
        return Some(Audience::Allies);
    }
    let (facts, index) = (&battle.state.facts, &battle.engine.index);
    let body = Body { position: unit.position, radius: unit.radius, category: 0, row: NO_ROW };
    let detector = |row: usize| Some(facts.stat_blocks.get(stat_blocks[row])).filter(|block| block.detects);
    let seen = !unit.withdrawn
        && is_in_sight(facts, index, faction, &body, |row| stat_blocks[row])
        && (!unit.sneaks || is_watched(facts, index, faction, &body, detector));
    seen.then_some(Audience::Anyone)
}

/// A view, with the battle that it has just looked at.
pub(super) struct Watcher<'a> {
    view: &'a View,
    pub battle: &'a Battle,
    pub stat_blocks: &'a [u32],
}

impl Watcher<'_> {
    pub fn sees_all(&self) -> bool {
        self.view.faction.is_none()
    }

    /// The units in view, in the order of their indices: each one's id, row and clearance.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, u32, Audience)> {
        self.view.now.iter().filter_map(|unit| Some((unit.id, unit.row, unit.clearance?)))
    }

    /// One that has just left the field is known as it was.
    pub fn clearance(&self, id: UnitId) -> Clearance {
        if self.sees_all() {
            return Some(Audience::Spectators);
        }
        let now = self.view.now.get(id.index()).filter(|unit| unit.id == id).and_then(|unit| unit.clearance);
        now.or_else(|| self.view.departed.get(&id).copied().filter(|_| !self.is_on_field(id)))
            .or_else(|| self.view.own_despawned.0.contains(&id).then_some(Audience::Allies))
    }

    pub fn is_on_field(&self, id: UnitId) -> bool {
        self.battle.unit(id).is_some_and(|unit| unit.is_on_field())
    }

    pub fn aliases(&self) -> MutexGuard<'_, Aliases> {
        self.view.aliases.lock().expect("no holder panics")
    }
}

impl Viewer for Watcher<'_> {
    fn tables(&self) -> &Tables {
        &self.battle.rules().0
    }

    #[inline]
    fn is_hidden(&self, unit: UnitId) -> bool {
        unit != UnitId::NONE && self.clearance(unit).is_none()
    }

    fn sees(&self, position: Vec2) -> bool {
        let (battle, point) = (self.battle, Body { position, radius: 0.0, category: 0, row: NO_ROW });
        let sees = |faction| {
            is_in_sight(&battle.state.facts, &battle.engine.index, faction, &point, |row| self.stat_blocks[row])
        };
        self.view.faction.is_none_or(sees)
    }

    fn is_ally(&self, other: FactionId) -> bool {
        self.view.faction.is_none_or(|faction| is_ally(self.battle, faction, other))
    }

    fn is_own(&self, stat_block: u32) -> bool {
        self.battle.state.facts.stat_blocks.get(stat_block).offense.faction.is_some_and(|side| self.is_ally(side))
    }

    fn has_met(&self, faction: FactionId) -> bool {
        self.view.met >> faction.number() & 1 == 1
    }

    fn alias(&self, id: u64) -> u64 {
        self.aliases().of(id).number
    }
}
