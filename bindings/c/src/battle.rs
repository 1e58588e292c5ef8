//! The handle of a battle: making it, stepping it, and keeping calls on it apart.

use crate::arguments::{create, destroy, fill, offer};
use crate::events::checked_kinds;
use crate::ids::EventMask;
use crate::numbering::Numbering;
use crate::rules::Rules;
use crate::session::{Fight, Session};
use crate::status::{Checked, Failure, Status, guard};
use crate::values::Text;
use std::sync::{PoisonError, RwLock, TryLockError};

/// One fight, stepped at a fixed rate.
pub struct Battle(RwLock<Session>);

impl Battle {
    pub(crate) fn new(fight: Fight, numbering: &Numbering) -> Self {
        Self(RwLock::new(Session::new(fight, numbering.clone())))
    }
}

impl From<Fight> for Battle {
    fn from(fight: Fight) -> Self {
        Self::new(fight, &Numbering::default())
    }
}

impl<Guard> From<TryLockError<Guard>> for Failure {
    fn from(error: TryLockError<Guard>) -> Self {
        match error {
            TryLockError::WouldBlock => {
                Self(Status::Busy, "the battle is in another call, on another thread or around this hook".into())
            }
            TryLockError::Poisoned(_) => {
                Self(Status::Panicked, "a fault in the engine interrupted this battle, so it can only be freed".into())
            }
        }
    }
}

/// Runs a call that others may read beside.
pub(crate) unsafe fn read(battle: *const Battle, body: impl FnOnce(&maniple::Battle) -> Checked) -> Status {
    read_session(battle, |session| body(session.fight.battle()))
}

pub(crate) unsafe fn read_session(battle: *const Battle, body: impl FnOnce(&Session) -> Checked) -> Status {
    guard(|| {
        let session = given!(battle).0.try_read()?;
        session.numbering.during(|| body(&session))
    })
}

/// Runs a call that needs the handle to itself.
pub(crate) unsafe fn hold(battle: *mut Battle, body: impl FnOnce(&mut Session) -> Checked) -> Status {
    guard(|| {
        let mut session = given!(battle).0.try_write()?;
        session.numbered.get_mut().unwrap_or_else(PoisonError::into_inner).are_current = false;
        session.numbering.clone().during(|| body(&mut session))
    })
}

/// Runs a call that changes the battle.
pub(crate) unsafe fn change(battle: *mut Battle, body: impl FnOnce(&mut maniple::Battle) -> Checked) -> Status {
    hold(battle, |session| body(session.fight.battle_mut()?))
}

/// The settings of a battle. Only the seed has a bearing on what happens in it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Config {
    /// Decides every roll.
    pub seed: u64,
    /// How many threads work on a tick, the caller's included. With 0 or 1, the battle starts none.
    pub threads: u32,
    /// The kinds of event to record.
    pub events: EventMask,
    /// Whether to time each pass.
    pub profile: bool,
}

impl Config {
    pub(crate) fn checked(&self) -> Checked<maniple::Config> {
        Ok(maniple::Config {
            seed: self.seed,
            threads: maniple::Threads::Count(self.threads.max(1) as usize),
            events: checked_kinds(self.events)?,
            profile: self.profile,
            ..maniple::Config::default()
        })
    }
}

/// Running totals since the battle began.
#[repr(C)]
pub struct Tally {
    /// Hits that reached a living unit.
    pub hits: u64,
    /// The health that they removed.
    pub damage: f64,
    /// Deaths.
    pub deaths: u64,
    /// New buffs and refreshes.
    pub buff_applications: u64,
    /// Abilities cast.
    pub casts: u64,
    /// Procs triggered.
    pub procs: u64,
}

/// The time that the last step spent in one pass.
#[repr(C)]
pub struct PassTime {
    /// The pass's name, which is never freed.
    pub name: Text,
    /// The time, summed over threads.
    pub seconds: f64,
}

/// Makes an empty battle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_new(
    rules: *const Rules,
    config: *const Config,
    battle: *mut *mut Battle,
) -> Status {
    guard(|| {
        create(out!(battle), || {
            let rules = given!(rules);
            let battle = maniple::Battle::new(rules.rules.clone(), given!(config).checked()?)?;
            Ok(Battle::new(Fight::Plain(Box::new(battle)), rules.numbering()))
        })
    })
}

/// Frees a battle, if it is not null, and lets its threads end. A hook cannot free its own battle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_free(battle: *mut Battle) -> Status {
    guard(|| {
        if let Some(Err(busy @ TryLockError::WouldBlock)) = battle.as_ref().map(|battle| battle.0.try_write()) {
            return Err(busy.into());
        }
        destroy(battle)
    })
}

/// Runs one tick. For a workload, it first makes that workload's own calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_step(battle: *mut Battle) -> Status {
    hold(battle, |session| {
        match &mut session.fight {
            Fight::Scenario(run) => run.step(),
            other => other.battle_mut()?.step(),
        }
        Ok(())
    })
}

/// Lets time pass, and runs the ticks that fall due. Pass 0 to pause, and less than a frame took for slow motion.
///
/// The events are then those of all these ticks. Unless `blend` is null, it gets the share of the next tick that has
/// passed, from 0 up to 1. A workload's own calls are not made. A host that moves units must act before every tick, so
/// it uses `maniple_battle_ticks_due` instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_advance(battle: *mut Battle, seconds: f32, blend: *mut f32) -> Status {
    change(battle, |battle| {
        offer(blend, battle.advance(seconds)?);
        Ok(())
    })
}

/// Lets time pass as `maniple_battle_advance` does, but only counts the ticks that fall due.
///
/// For each of them, move your units, step, and read the events. `blend` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_ticks_due(
    battle: *mut Battle,
    seconds: f32,
    ticks: *mut u32,
    blend: *mut f32,
) -> Status {
    change(battle, |battle| {
        let (ticks, (due, share)) = (out!(ticks), battle.ticks_due(seconds)?);
        ticks.write(due);
        offer(blend, share);
        Ok(())
    })
}

/// Makes a new handle to the battle's rules, for the caller to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_rules(battle: *const Battle, rules: *mut *mut Rules) -> Status {
    read(battle, |battle| {
        create(out!(rules), || Ok(Rules { rules: battle.rules().clone(), numbering: Numbering::in_force().into() }))
    })
}

/// Gives how many ticks have run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_tick(battle: *const Battle, tick: *mut u32) -> Status {
    read(battle, |battle| Ok(_ = out!(tick).write(battle.tick())))
}

/// Hashes the state. The same rules, seed and commands give the same hash on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_checksum(battle: *const Battle, checksum: *mut u64) -> Status {
    read(battle, |battle| Ok(_ = out!(checksum).write(battle.checksum())))
}

/// Gives the counts of hits, damage and deaths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_tally(battle: *const Battle, tally: *mut Tally) -> Status {
    read(battle, |battle| {
        let totals @ maniple::Tally { hits, deaths, buff_applications, casts, procs, .. } = battle.tally();
        out!(tally).write(Tally { hits, damage: totals.damage(), deaths, buff_applications, casts, procs });
        Ok(())
    })
}

/// Lists the time that each pass took in the last step. All are 0 unless the config had `profile` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_profile(
    battle: *const Battle,
    buffer: *mut PassTime,
    capacity: usize,
    count: *mut usize,
) -> Status {
    read(battle, |battle| {
        let profile = battle.profile();
        let time =
            |&pass: &maniple::Pass| PassTime { name: pass.name().into(), seconds: profile.time(pass).as_secs_f64() };
        fill(buffer, capacity, count, maniple::Pass::ALL.iter().map(time))
    })
}
