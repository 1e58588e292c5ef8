//! Once its buffers have grown, a tick on one thread allocates nothing.
#![allow(unsafe_code, reason = "a global allocator cannot be written without it")]

use maniple::{Config, EventKinds, Workload};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// For each thread, since the test harness and other tests allocate meanwhile.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator. The provided `realloc` and `alloc_zeroed`
// call `alloc`, so they count too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller makes the promises that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

fn assert_steady_ticks_allocate_nothing(events: EventKinds) {
    let config = Config { events, ..Config::default() };
    let mut battle = Workload::Brawl.scenario(2000).unwrap().start(config).unwrap().into_battle();
    let warm_up = allocations_in(|| (0..1800).for_each(|_| battle.step()));
    assert!(warm_up > 0, "the counter does not count");

    let before = battle.tally();
    assert_eq!(allocations_in(|| (0..300).for_each(|_| battle.step())), 0);
    let work = battle.tally().since(&before);
    assert!(work.hits > 0 && work.deaths > 0 && work.buff_applications > 0, "the brawl has died down: {work:?}");
}

#[test]
fn a_steady_tick_allocates_nothing() {
    assert_steady_ticks_allocate_nothing(EventKinds::empty());
}

#[test]
fn a_steady_tick_allocates_nothing_while_recording_every_event() {
    assert_steady_ticks_allocate_nothing(EventKinds::all());
}

#[test]
fn a_steady_snapshot_and_rollback_allocate_next_to_nothing() {
    let mut battle = Workload::Brawl.scenario(2000).unwrap().start(Config::default()).unwrap().into_battle();
    let mut snapshot = battle.snapshot();
    let mut predict = || {
        let saving = allocations_in(|| battle.snapshot_into(&mut snapshot));
        (0..4).for_each(|_| battle.step());
        let returning = allocations_in(|| battle.rollback(&snapshot).unwrap());
        battle.step();
        saving + returning
    };
    (0..300).for_each(|_| _ = predict());
    let allocations: usize = (0..50).map(|_| predict()).sum();
    assert!(allocations <= 50 * 20, "{allocations} in 50 rounds");
}
