//! Changing and reading pools.

use crate::battle::Battle;
use crate::commands::command;
use crate::ids::{PoolId, id};
use crate::status::Status;
use crate::unit::read_unit;
use crate::values::{UnitId, all};
use bytemuck::CheckedBitPattern;
use maniple::Command;
use std::mem::MaybeUninit;

/// What to do with a pool and an amount.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum PoolChange {
    /// Take the amount if every unit can pay, and otherwise refuse.
    Spend,
    /// Add it, up to the maximum.
    Restore,
    /// Take it, down to the minimum.
    Drain,
    /// Put the pool there, whatever its multiplier, switches and waits.
    Set,
    /// Ignore it, and return the pool to its `reset_to` value and its switches to their defaults.
    Reset,
}

/// Something about a pool that the host can turn on and off.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum PoolSwitch {
    /// While off, the pool is frozen.
    Enabled,
    /// While on, the pool is frozen.
    Immune,
    /// While off, it does not regenerate.
    Regenerating,
    /// While on, it loses its `degen` in place of regenerating.
    Degenerating,
}

accept!(PoolSwitch => maniple::PoolSwitch: Enabled Immune Regenerating Degenerating);

/// One pool of one unit. All zeros if the unit lacks it.
#[derive(Default)]
#[repr(C)]
pub struct PoolStatus {
    /// Its value.
    pub value: f64,
    /// Its minimum.
    pub min: f64,
    /// Its maximum, with modifiers.
    pub max: f64,
    /// What it gains a second just now.
    pub rate: f32,
    /// Whether the unit has this pool.
    pub exists: bool,
    /// False once disabled, by the host or by running empty.
    pub enabled: bool,
    /// Whether it ignores changes just now.
    pub immune: bool,
}

/// Changes a pool of each unit. Taking the last health kills, and the dead gain none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_change_pool(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    pool: PoolId,
    how: MaybeUninit<PoolChange>,
    amount: f64,
) -> Status {
    command(battle, |rules| {
        let (units, pool) = (all(list!(units, count)), id(rules, pool)?);
        Ok(match choice!(how) {
            PoolChange::Spend => Command::Spend { units, pool, amount },
            PoolChange::Restore => Command::Restore { units, pool, amount },
            PoolChange::Drain => Command::Drain { units, pool, amount },
            PoolChange::Set => Command::SetPool { units, pool, value: amount },
            PoolChange::Reset => Command::ResetPool { units, pool },
        })
    })
}

/// Turns something about a pool on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_switch_pool(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    pool: PoolId,
    which: MaybeUninit<PoolSwitch>,
    on: bool,
) -> Status {
    command(battle, |rules| {
        Ok(Command::SwitchPool {
            units: all(list!(units, count)),
            pool: id(rules, pool)?,
            switch: PoolSwitch::checked(which)?,
            on,
        })
    })
}

/// Restarts the units' combat timers, as a hit does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_mark_in_combat(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
) -> Status {
    command(battle, |_| Ok(Command::MarkInCombat { units: all(list!(units, count)) }))
}

/// Gives one of a unit's pools.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_pool(
    battle: *const Battle,
    unit: UnitId,
    pool: PoolId,
    status: *mut PoolStatus,
) -> Status {
    let convert = |maniple::PoolStatus { value, min, max, rate, enabled, immune, .. }| PoolStatus {
        value,
        min,
        max,
        rate,
        exists: true,
        enabled,
        immune,
    };
    read_unit(battle, unit, |unit, rules| {
        out!(status).write(unit.pool(id(rules, pool)?).map(convert).unwrap_or_default());
        Ok(())
    })
}
