//! Battles that start with their armies in place.

use crate::arguments::{create, utf8};
use crate::battle::{Battle, Config, hold};
use crate::ids::{FactionId, NO_ID, number};
use crate::session::Fight;
use crate::status::{Checked, Failure, Status, guard};
use maniple::{Scenario, Workload};
use std::ffi::c_char;

/// Whether and how a scenario has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Ending {
    /// It goes on.
    Undecided,
    /// No enemies of the winner remain.
    Victory,
    /// Nobody remains.
    Draw,
    /// For a minute nobody was hurt or closed on an enemy.
    Stalemate,
    /// Its `time_limit` ran out.
    TimeUp,
    /// In a way that this list lacks.
    Other = 255,
}

report!(maniple::Outcome => Ending: Draw Stalemate TimeUp, else Other);

/// How a scenario stands.
#[repr(C)]
pub struct Outcome {
    /// Whether and how it has ended.
    pub ending: Ending,
    /// The winner of a victory, or else no id.
    pub winner: FactionId,
}

fn scaled(scenario: Scenario, units: usize) -> Checked<Scenario> {
    Ok(if units == 0 { scenario } else { scenario.with_units(units)? })
}

fn start(scenario: &Scenario, config: &Config) -> Checked<Battle> {
    Ok(Fight::Scenario(Box::new(scenario.start(config.checked()?)?)).into())
}

/// Starts the battle that a TOML file of rules and armies describes. Unless `units` is 0, it scales the armies to
/// that many in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_from_scenario(
    toml: *const c_char,
    length: usize,
    units: usize,
    config: *const Config,
    battle: *mut *mut Battle,
) -> Status {
    guard(|| {
        create(out!(battle), || {
            let config = given!(config);
            let scenario = Scenario::from_toml(utf8(bytemuck::cast_slice(list!(toml, length)), "toml")?)?;
            start(&scaled(scenario, units)?, config)
        })
    })
}

/// `maniple_battle_from_scenario` for a file on disk, which may list others under `include`. The path is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_from_scenario_file(
    path: *const c_char,
    units: usize,
    config: *const Config,
    battle: *mut *mut Battle,
) -> Status {
    guard(|| create(out!(battle), || start(&scaled(Scenario::from_file(name!(path))?, units)?, given!(config))))
}

/// Starts one of the benchmark workloads, such as `brawl`, with this many units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_from_workload(
    name: *const c_char,
    units: usize,
    config: *const Config,
    battle: *mut *mut Battle,
) -> Status {
    guard(|| {
        create(out!(battle), || {
            let name = name!(name);
            let workload = Workload::from_name(name).ok_or_else(|| {
                let names: Vec<_> = Workload::ALL.iter().map(|workload| workload.name()).collect();
                Failure(Status::InvalidArgument, format!("no workload is named `{name}`: try {}", names.join(", ")))
            })?;
            start(&workload.scenario(units)?, given!(config))
        })
    })
}

/// Gives how a scenario or a workload stands. Ask after every step, since this is what watches for a stalemate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_outcome(battle: *mut Battle, outcome: *mut Outcome) -> Status {
    hold(battle, |session| {
        let outcome = out!(outcome);
        let Fight::Scenario(run) = &mut session.fight else {
            return Err(Failure(Status::Refused, "only a scenario or a workload has an outcome".into()));
        };
        outcome.write(match run.outcome() {
            Some(maniple::Outcome::Victory(winner)) => Outcome { ending: Ending::Victory, winner: number(winner) },
            other => Outcome { ending: other.map_or(Ending::Undecided, Ending::from), winner: NO_ID },
        });
        Ok(())
    })
}
