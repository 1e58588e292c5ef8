//! Holds the exported functions to the Rust API. The tests in C cover bad arguments.

mod commands;
mod guide;
mod reading;
mod swaps;

use crate::battle::*;
use crate::ids::number;
use crate::numbering::Numbered;
use crate::rules::*;
use crate::status::{Status, maniple_last_error};
use crate::values::{UnitId, Vec2};
use maniple::{EventKinds, vec2};
use std::ffi::CStr;
use std::mem::MaybeUninit;

const ARENA: &str = include_str!("../../tests/arena.toml");
const SEED: u64 = 7;

fn last_error() -> String {
    unsafe { CStr::from_ptr(maniple_last_error()) }.to_string_lossy().into()
}

#[track_caller]
fn ok(status: Status) {
    assert_eq!(status, Status::Ok, "{}", last_error());
}

/// What a call writes.
#[track_caller]
fn get<T>(call: impl FnOnce(*mut T) -> Status) -> T {
    let mut result = MaybeUninit::uninit();
    ok(call(result.as_mut_ptr()));
    unsafe { result.assume_init() }
}

/// What a call lists.
#[track_caller]
fn listed<T>(call: impl FnOnce(*mut T, usize, *mut usize) -> Status) -> Vec<T> {
    let mut items = Vec::with_capacity(64);
    let count = get(|count| call(items.as_mut_ptr(), items.capacity(), count));
    unsafe { items.set_len(count) };
    items
}

fn at(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

/// A battle behind a handle, and its twin in plain Rust. Both start with a red archer, a red banner and a blue dummy.
struct Twins {
    handle: *mut Battle,
    rust: maniple::Battle,
    units: [maniple::UnitId; 3],
}

impl Twins {
    fn new() -> Self {
        let config = Config { seed: SEED, events: EventKinds::all().bits(), ..Config::default() };
        let rules = get(|rules| unsafe { maniple_rules_from_toml(ARENA.as_ptr().cast(), ARENA.len(), rules) });
        let handle = get(|battle| unsafe { maniple_battle_new(rules, &config, battle) });
        ok(unsafe { maniple_rules_free(rules) });

        let rules = maniple::Rules::from_toml(ARENA).unwrap();
        let spawns =
            [("archer", "red", 0.0), ("banner", "red", -9.0), ("dummy", "blue", 5.0)].map(|(kind, side, x)| {
                maniple::Spawn::new(rules.find(kind).unwrap(), rules.find(side).unwrap()).at(vec2(x, 1.0)).user_data(40)
            });
        let config = maniple::Config { seed: SEED, events: EventKinds::all(), ..maniple::Config::default() };
        let mut rust = maniple::Battle::new(rules, config).unwrap();
        let units = rust.spawn_all(&spawns).unwrap().try_into().unwrap();
        ok(unsafe { change(handle, |battle| Ok(battle.spawn_all(&spawns).map(drop)?)) });
        Self { handle, rust, units }
    }

    /// A definition's id on each side.
    fn id<Id: Numbered>(&self, name: &str) -> (u16, Id) {
        let id = self.rust.rules().find(name).unwrap();
        (number(id), id)
    }

    fn ids(&self) -> [UnitId; 3] {
        self.units.map(UnitId::from)
    }

    fn checksum(&self) -> u64 {
        get(|checksum| unsafe { maniple_battle_checksum(self.handle, checksum) })
    }

    /// Does the same to both, in Rust.
    fn both<T>(&mut self, act: impl Fn(&mut maniple::Battle) -> Result<T, maniple::Error>) {
        act(&mut self.rust).unwrap();
        ok(unsafe { change(self.handle, |battle| Ok(act(battle).map(drop)?)) });
    }

    fn step(&mut self) {
        self.rust.step();
        ok(unsafe { maniple_battle_step(self.handle) });
    }
}

impl Drop for Twins {
    fn drop(&mut self) {
        ok(unsafe { maniple_battle_free(self.handle) });
    }
}

#[test]
fn a_panic_is_an_error_that_leaves_the_battle_fit_only_to_be_freed() {
    let twins = Twins::new();
    assert_eq!(unsafe { change(twins.handle, |_| panic!("row {} is lost", twins.units.len())) }, Status::Panicked);
    assert_eq!(last_error(), "a fault in the engine: row 3 is lost");
    assert_eq!(unsafe { maniple_battle_step(twins.handle) }, Status::Panicked);
}

#[test]
fn the_bits_of_event_kinds_are_the_engines() {
    let header = include_str!("../../include/maniple.h");
    for (name, kind) in EventKinds::all().iter_names().chain([("ALL", EventKinds::all())]) {
        let line = format!("MANIPLE_EVENT_KINDS_{name} = {},", kind.bits());
        assert!(header.contains(&line), "the header lacks {line}");
    }
}
