//! Threat tables: who has angered a unit, and how much.

use super::Actor;
use crate::lanes::lesser;
use crate::limits::MAX_VALUE;
use crate::state::{Dealer, ThreatEntry, UnitId, flag};

pub(crate) fn held_for(unit: &Actor<'_, '_>, other: UnitId) -> f32 {
    unit.me.threat[unit.at].iter().find(|entry| entry.rival == other).map_or(0.0, |entry| entry.amount)
}

pub(crate) fn has_any(unit: &Actor<'_, '_>) -> bool {
    !unit.me.threat[unit.at].is_empty()
}

/// Does nothing to a unit without a table.
pub(crate) fn change(unit: &mut Actor<'_, '_>, other: UnitId, change: impl FnOnce(f32) -> f32) {
    if unit.kind().threat.is_none()
        || other.some().is_none()
        || other == unit.id()
        || unit.is_dead()
        || unit.is_returning()
    {
        return;
    }
    let (tables, at) = (&mut unit.me.threat, unit.at);
    let place = tables[at].binary_search_by_key(&other, |entry| entry.rival).unwrap_or_else(|place| {
        tables.insert(at, place, ThreatEntry { rival: other, amount: 0.0 });
        place
    });
    let held = &mut tables[at][place].amount;
    *held = crate::lanes::snap(lesser(change(*held), MAX_VALUE));
    if !unit.has(flag::HAS_TARGET) {
        unit.set(flag::LOOK, true);
    }
}

pub(crate) fn add(unit: &mut Actor<'_, '_>, dealer: Dealer, amount: f32) {
    let threat = lesser(amount, MAX_VALUE) * unit.facts.stat_blocks.get(dealer.stat_block).offense.threat;
    change(unit, dealer.id, |held| held + threat);
}

/// Makes a unit the one that it would choose once a taunt wears off.
pub(crate) fn put_on_top(unit: &mut Actor<'_, '_>, other: UnitId) {
    let rivals = unit.me.threat[unit.at].iter().filter(|entry| entry.rival != other);
    let top = rivals.map(|entry| entry.amount).fold(1.0, crate::lanes::greater) * unit.tables.tuning.threat.switch_at;
    change(unit, other, |held| crate::lanes::greater(held, top));
}
