//! Random commands, valid and not, thrown at random rule sets. Twin battles that save, roll back and swap rules at
//! random moments must match the unbroken one, and so must a replay and two replicas.
//!
//! `MANIPLE_SIMULATION_TICKS` sets how long it runs, and `MANIPLE_SIMULATION_SEED` the seed of the first round.

mod audience;
mod breeding;
mod chooser;
mod commands;
mod genes;
mod invariants;
mod kept_files;
mod listing;
mod mending;
mod round;
mod rule_sets;
mod schema;
mod script;
mod twins;
mod variety;

use commands::COMMANDS;
use maniple::EventKinds;
use round::{Coverage, Round};
use twins::Habit;

const QUICK_TICKS: u64 = 2_400;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

#[test]
fn twins_replays_and_replicas_match_the_unbroken_battle() {
    let (wanted, first) = (setting("MANIPLE_SIMULATION_TICKS", QUICK_TICKS), setting("MANIPLE_SIMULATION_SEED", 0));
    let (mut coverage, mut ticks, mut seed, mut failed) = (Coverage::new(), 0, first, Vec::new());
    // A long run goes on past a failure, to find the next.
    while ticks < wanted && failed.len() < 10 {
        let round = std::panic::AssertUnwindSafe(|| Round::new(seed, &[], &mut coverage).run());
        match std::panic::catch_unwind(round) {
            Ok(ran) => ticks += u64::from(ran),
            Err(_) => failed.push(seed),
        }
        seed += 1;
        if (seed - first).is_multiple_of(100) {
            println!("{ticks} ticks, up to seed {seed}");
        }
    }
    println!("{ticks} ticks in {} rounds", seed - first);
    assert!(failed.is_empty(), "the seeds {failed:?} failed");

    let outcomes = COMMANDS.iter().flat_map(|(name, _)| ["accepted", "refused"].map(|how| format!("{name} {how}")));
    let expected = outcomes.chain(EventKinds::all().iter().map(|kind| format!("{kind:?}")));
    let missed: Vec<_> = expected.filter(|what| coverage.get(what).is_none_or(|&count| count == 0)).collect();
    assert!(wanted < QUICK_TICKS || missed == ["SetMoverOfAll refused"], "the simulation never reached {missed:?}");
}

#[test]
#[should_panic(expected = "with no events: the checksums differ")]
fn a_planted_fault_is_caught() {
    Round::new(0, &[Habit::LosesPrecision], &mut Coverage::new()).run();
}

#[test]
fn every_command_is_made_up() {
    let source = include_str!("../../src/battle/commands.rs");
    let declared = source.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let names: Vec<_> = declared.filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert_eq!(names, COMMANDS.iter().map(|command| command.0).collect::<Vec<_>>());
}
