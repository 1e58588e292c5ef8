//! Puts the events of all workers in one order.

use crate::limits::MAX_THREADS;
use crate::state::{MAX_SLOTS, UnitId};

/// Moves every worker's events to `merged`, sorted by unit, and returns them. Each unit's own keep their order,
/// though the sort is an unstable one, which allocates nothing.
pub(super) fn merge_by_unit<'m, W, Event: Copy>(
    workers: &mut [W],
    log: impl Fn(&mut W) -> &mut Vec<Event>,
    merged: &'m mut Vec<Event>,
    order: &mut Vec<u64>,
    unit: impl Fn(&Event) -> UnitId,
) -> &'m mut [Event] {
    // A key is the unit, the worker, and the place in its log.
    const PLACE_BITS: u32 = 31;
    const UNIT_SHIFT: u32 = PLACE_BITS + MAX_THREADS.ilog2();
    const { assert!(MAX_SLOTS as u64 <= 1 << (u64::BITS - UNIT_SHIFT)) };
    order.clear();
    for (seat, worker) in (0..).zip(&mut *workers) {
        let places = (seat << PLACE_BITS..).zip(&*log(worker));
        order.extend(places.map(|(place, event)| (unit(event).index() as u64) << UNIT_SHIFT | place));
    }
    order.sort_unstable();
    let place = |key: u64| (((key % (1 << UNIT_SHIFT)) >> PLACE_BITS) as usize, (key % (1 << PLACE_BITS)) as usize);
    let start = merged.len();
    merged.extend(order.iter().map(|&key| place(key)).map(|(seat, at)| log(&mut workers[seat])[at]));
    workers.iter_mut().for_each(|worker| log(worker).clear());
    &mut merged[start..]
}
