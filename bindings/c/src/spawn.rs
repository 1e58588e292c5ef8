//! Adding, removing and placing units.

use crate::arguments::offer_all;
use crate::battle::Battle;
use crate::commands::{command, command_with_reply};
use crate::ids::{FactionId, KindId, id};
use crate::orders::Order;
use crate::status::{Checked, Status};
use crate::values::{Placement, UnitId, Vec2, all};
use maniple::{Command, Reply};

/// A unit to add. Past its kind and faction, zeros stand it idle at the origin, facing along x.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Spawn {
    /// Its kind.
    pub kind: KindId,
    /// Its faction.
    pub faction: FactionId,
    /// Its level, or 0 for its kind's.
    pub level: u32,
    /// A number of the host's, such as its own entity, that views and events give back.
    pub user_data: u64,
    /// Where it stands, and where it will respawn.
    pub position: Vec2,
    /// Which way it looks. The length does not matter.
    pub facing: Vec2,
    /// Its first order.
    pub order: Order,
}

impl Spawn {
    unsafe fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::Spawn> {
        let spawn = maniple::Spawn::new(id(rules, self.kind)?, id(rules, self.faction)?);
        let spawn = spawn.at(self.position.into()).order(self.order.checked()?).user_data(self.user_data);
        let spawn = if self.facing == Vec2::default() { spawn } else { spawn.facing(self.facing.into()) };
        Ok(if self.level == 0 { spawn } else { spawn.level(self.level) })
    }
}

/// Adds units. Unless `ids` is null, it gets their `count` ids in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_spawn(
    battle: *mut Battle,
    spawns: *const Spawn,
    count: usize,
    ids: *mut UnitId,
) -> Status {
    let spawn = |rules: &_| {
        let spawns = list!(spawns, count).iter().map(|spawn| spawn.checked(rules));
        Ok(Command::Spawn { spawns: spawns.collect::<Checked<_>>()? })
    };
    command_with_reply(battle, spawn, |reply| match reply {
        Reply::Spawned(spawned) => offer_all(ids, spawned.into_iter().map(UnitId::from)),
        _ => offer_all(ids, std::iter::repeat_n(UnitId::default(), count)),
    })
}

/// Removes units, alive or dead. Their shots and the buffs that they gave others carry on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_despawn(battle: *mut Battle, units: *const UnitId, count: usize) -> Status {
    command(battle, |_| Ok(Command::Despawn { units: all(list!(units, count)) }))
}

/// Puts each unit at a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_teleport(
    battle: *mut Battle,
    places: *const Placement,
    count: usize,
) -> Status {
    command(battle, |_| Ok(Command::Teleport { moves: all(list!(places, count)) }))
}

/// Sets where each unit respawns, roams and is leashed to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_home(
    battle: *mut Battle,
    places: *const Placement,
    count: usize,
) -> Status {
    command(battle, |_| Ok(Command::SetHome { homes: all(list!(places, count)) }))
}

/// Takes units off the field, as into a garrison. Their pools, buffs and cooldowns run on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_withdraw(battle: *mut Battle, units: *const UnitId, count: usize) -> Status {
    command(battle, |_| Ok(Command::Withdraw { units: all(list!(units, count)) }))
}

/// Puts each unit on the field at a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_deploy(battle: *mut Battle, places: *const Placement, count: usize) -> Status {
    command(battle, |_| Ok(Command::Deploy { places: all(list!(places, count)) }))
}
