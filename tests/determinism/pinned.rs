//! Each workload ends on its pinned checksum.

use crate::pins::{self, Pin};
use maniple::{Config, EventKinds, Threads, Workload};

/// Larger battles are fought only once, to keep the suite short.
const MOST_UNITS_TO_VARY: usize = 10_000;

fn is_small(pin: &Pin) -> bool {
    pin.units <= MOST_UNITS_TO_VARY
}

pub fn small_pins() -> impl Iterator<Item = Pin> {
    pins::all().into_iter().filter(is_small)
}

#[track_caller]
pub fn assert_pinned(pins: impl Iterator<Item = Pin>, config: Config) {
    let mismatches: Vec<_> = pins.filter_map(|pin| pin.mismatch(&pin.fight(config.clone()))).collect();
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn every_workload_is_pinned() {
    for workload in Workload::ALL {
        assert!(small_pins().any(|pin| pin.battle == workload.name()), "{workload:?}");
    }
}

#[test]
fn the_pins_hold_on_one_thread_in_battles_that_are_well_under_way() {
    let mut mismatches = Vec::new();
    for pin in small_pins() {
        let mut run = pin.start(Config::default());
        let mut rows_were_sorted = false;
        for _ in 0..pin.ticks {
            let before = run.battle().columns().ids().to_vec();
            run.step();
            let kept = before.iter().zip(run.battle().columns().ids()).filter(|(then, now)| then == now).count();
            rows_were_sorted |= run.battle().tick() > 1 && kept < pin.units / 2;
        }
        let is_peaceful = ["idle", "blob"].contains(&pin.battle.as_str());
        assert!(is_peaceful || run.battle().tally().deaths > pin.units as u64 / 200, "few died in {pin:?}");
        assert!(pin.battle != "churn" || rows_were_sorted, "the rows of {pin:?} were never sorted");
        mismatches.extend(pin.mismatch(run.battle()));
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn the_pins_hold_on_five_threads_in_small_chunks_with_every_event() {
    let (threads, events) = (Threads::Count(5), EventKinds::all());
    assert_pinned(small_pins(), Config { threads, events, chunk_rows: Some(64), ..Config::default() });
}

#[test]
fn the_large_pins_hold_on_two_threads() {
    let large = pins::all().into_iter().filter(|pin| !is_small(pin));
    assert_pinned(large, Config { threads: Threads::Count(2), ..Config::default() });
}
