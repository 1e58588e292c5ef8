//! Threat tables: who has angered a unit, and how much.

use super::Actor;
use crate::lanes::lesser;
use crate::limits::MAX_VALUE;
use crate::state::{Dealer, UnitId, flag};

pub(crate) fn held_for(unit: &Actor<'_, '_>, other: UnitId) -> f32 {
    unit.extras().and_then(|extras| extras.threat.iter().find(|entry| entry.0 == other)).map_or(0.0, |entry| entry.1)
}

pub(crate) fn has_any(unit: &Actor<'_, '_>) -> bool {
    unit.extras().is_some_and(|extras| !extras.threat.is_empty())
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
    let table = &mut unit.extras_mut().threat;
    let place = table.binary_search_by_key(&other, |entry| entry.0).unwrap_or_else(|place| {
        table.insert(place, (other, 0.0));
        place
    });
    table[place].1 = crate::lanes::snap(lesser(change(table[place].1), MAX_VALUE));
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
    let rivals = unit.extras().into_iter().flat_map(|extras| &extras.threat).filter(|entry| entry.0 != other);
    let top = rivals.map(|entry| entry.1).fold(1.0, crate::lanes::greater) * unit.tables.tuning.threat.switch_at;
    change(unit, other, |held| crate::lanes::greater(held, top));
}
