//! Reading one unit.

use super::{Battle, Stats};
use crate::rules::{FactionId, ItemId, KindId, StatId};
use crate::state::{Dense, Listed, Order, StatBlock, State, UnitId, column};
use glam::Vec2;

/// A view of one unit. To read many, [`Battle::columns`] is far quicker.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub(super) state: &'a State,
    pub(super) row: usize,
    stat_block: &'a StatBlock,
}

impl Battle {
    /// The unit of an id, alive or dead, or `None` if the id is stale.
    pub fn unit(&self, id: UnitId) -> Option<Unit<'_>> {
        Unit::find(&self.state, id)
    }

    /// Every unit, in the order of [`Self::columns`].
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit<'_>> + Clone {
        (0..self.unit_count()).map(|row| Unit::at(&self.state, row))
    }
}

impl<'a> Unit<'a> {
    pub(super) fn find(state: &'a State, id: UnitId) -> Option<Self> {
        state.facts.ids.row(id).map(|row| Self::at(state, row))
    }

    fn at(state: &'a State, row: usize) -> Self {
        Self { state, row, stat_block: state.facts.stat_blocks.get(state.units.get::<column::StatBlock>(row)) }
    }

    pub(super) fn get<C: Dense<Value: Copy>>(&self) -> C::Value {
        self.state.units.get::<C>(self.row)
    }

    pub(super) fn stat_block(&self) -> &'a StatBlock {
        self.stat_block
    }

    pub(super) fn list<C: Listed>(&self) -> &'a [C::Value] {
        &self.state.units.lists::<C>()[self.row]
    }

    pub(super) fn one<C: Listed>(&self) -> Option<C::Value> {
        self.list::<C>().first().copied()
    }

    /// Its id.
    pub fn id(&self) -> UnitId {
        self.get::<column::Id>()
    }

    /// Its place in [`Battle::columns`], until the next step, spawn or despawn.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The number that it was spawned with.
    pub fn user_data(&self) -> u64 {
        self.get::<column::UserData>()
    }

    /// Its kind.
    pub fn kind(&self) -> KindId {
        self.stat_block.kind
    }

    /// The faction that it fights for, which a charm changes.
    pub fn faction(&self) -> FactionId {
        self.stat_block.faction
    }

    /// The faction that it belongs to.
    pub fn own_faction(&self) -> FactionId {
        self.stat_block().key().loadout.faction
    }

    /// Its centre.
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.get::<column::X>(), self.get::<column::Y>())
    }

    /// Which way it looks, with length 1.
    pub fn facing(&self) -> Vec2 {
        Vec2::new(self.get::<column::FacingX>(), self.get::<column::FacingY>())
    }

    /// The radius of its disc.
    pub fn radius(&self) -> f32 {
        self.stat_block.radius
    }

    /// Whether it lives. A unit without a health pool always does.
    pub fn is_alive(&self) -> bool {
        self.get::<column::Alive>()
    }

    /// Its health, or 0 without a health pool.
    pub fn health(&self) -> f64 {
        self.get::<column::Health>()
    }

    /// Its maximum health, or 0 without a health pool.
    pub fn max_health(&self) -> f32 {
        self.get::<column::MaxHealth>()
    }

    /// Whether it has dealt or taken a hit within `out_of_combat_after`.
    pub fn in_combat(&self) -> bool {
        self.state.facts.now < self.state.units.read::<column::CombatEnds>()[self.row].get()
    }

    /// The enemy that it is fighting, as of the last tick.
    pub fn target(&self) -> Option<UnitId> {
        self.get::<column::Target>().some()
    }

    /// The order that it is carrying out.
    pub fn order(&self) -> Order {
        Order::join(
            self.get::<column::CurrentOrder>(),
            Vec2::new(self.get::<column::GoalX>(), self.get::<column::GoalY>()),
            self.one::<column::OrderDetails>().unwrap_or_default().target,
        )
    }

    /// The orders that wait, the next first.
    pub fn queued_orders(&self) -> Vec<Order> {
        self.list::<column::QueuedOrders>().iter().rev().copied().collect()
    }

    /// Its level, from 1.
    pub fn level(&self) -> u32 {
        self.stat_block().key().level()
    }

    /// What it has equipped, in id order.
    pub fn items(&self) -> &'a [ItemId] {
        &self.stat_block().key().loadout.items
    }

    /// Whether the host has set a source of this name on it.
    pub fn has_source(&self, name: &str) -> bool {
        self.stat_block().key().loadout.sources.iter().any(|source| *source.0 == *name)
    }

    /// The unit that its links follow.
    pub fn parent(&self) -> Option<UnitId> {
        self.state.links.parent(self.id())
    }

    /// Its stats, traits, tags and immunities as they now stand.
    pub fn stats(&self) -> Stats<'a> {
        Stats::of(self.state, self.stat_block())
    }

    /// Short for `stats().get(stat)`.
    pub fn stat(&self, stat: StatId) -> f32 {
        self.stats().get(stat)
    }
}

impl std::fmt::Debug for Unit<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Unit");
        fields
            .field("id", &self.id())
            .field("position", &self.position())
            .field("health", &self.health())
            .finish_non_exhaustive()
    }
}
