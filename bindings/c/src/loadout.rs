//! Commands that change what a unit is: sources, equipment, tags, level, kind, faction and parent.

use crate::battle::{Battle, read};
use crate::commands::command;
use crate::ids::{AbilityId, BuffId, FactionId, ItemId, KindId, TagId, UpgradeId, id};
use crate::source::{Immunity, Source};
use crate::status::Status;
use crate::values::{UnitId, all};
use maniple::Command;
use std::ffi::c_char;

/// Puts a source on units under a name, replacing any that they have of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_source(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    name: *const c_char,
    source: *const Source,
) -> Status {
    command(battle, |rules| {
        Ok(Command::SetSource {
            units: all(list!(units, count)),
            name: name!(name).into(),
            source: given!(source).checked(rules)?,
        })
    })
}

/// Takes a named source off the units that have it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_remove_source(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    name: *const c_char,
) -> Status {
    command(battle, |_| Ok(Command::RemoveSource { units: all(list!(units, count)), name: name!(name).into() }))
}

/// Equips each unit with an item. Its slots must be free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_equip(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    item: ItemId,
) -> Status {
    command(battle, |rules| Ok(Command::Equip { units: all(list!(units, count)), item: id(rules, item)? }))
}

/// Takes one of an item off each unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_unequip(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    item: ItemId,
) -> Status {
    command(battle, |rules| Ok(Command::Unequip { units: all(list!(units, count)), item: id(rules, item)? }))
}

/// Gives units a tag, or takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_tag(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    tag: TagId,
    tagged: bool,
) -> Status {
    command(battle, |rules| Ok(Command::SetTag { units: all(list!(units, count)), tag: id(rules, tag)?, tagged }))
}

/// Makes units immune, or not. Buffs that they have stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_immunity(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    immunity: *const Immunity,
    immune: bool,
) -> Status {
    command(battle, |rules| {
        Ok(Command::SetImmunity { units: all(list!(units, count)), immunity: given!(immunity).checked(rules)?, immune })
    })
}

/// Grants units an ability, or revokes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_ability(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    ability: AbilityId,
    granted: bool,
) -> Status {
    command(battle, |rules| {
        Ok(Command::SetAbility { units: all(list!(units, count)), ability: id(rules, ability)?, granted })
    })
}

/// Switches on or off the units' auras that grant a buff.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_switch_aura(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    buff: BuffId,
    on: bool,
) -> Status {
    command(battle, |rules| Ok(Command::SwitchAura { units: all(list!(units, count)), buff: id(rules, buff)?, on }))
}

/// Sets the units' level, from 1, with no experience toward the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_level(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    level: u32,
) -> Status {
    command(battle, |_| Ok(Command::SetLevel { units: all(list!(units, count)), level }))
}

/// Gives experience to each unit that has a curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_add_experience(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    amount: f64,
) -> Status {
    command(battle, |_| Ok(Command::AddExperience { units: all(list!(units, count)), amount }))
}

/// Hands units to another faction, whose upgrades they then have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_faction(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    faction: FactionId,
) -> Status {
    command(battle, |rules| Ok(Command::SetFaction { units: all(list!(units, count)), faction: id(rules, faction)? }))
}

/// Turns units into another kind in place. They keep their ids, orders, buffs, items, level and sources.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_morph(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    kind: KindId,
) -> Status {
    command(battle, |rules| Ok(Command::Morph { units: all(list!(units, count)), kind: id(rules, kind)? }))
}

/// Gives units a parent, whose stats and pools their kind's `links` follow. No unit takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_parent(
    battle: *mut Battle,
    units: *const UnitId,
    count: usize,
    parent: UnitId,
) -> Status {
    command(battle, |_| Ok(Command::SetParent { units: all(list!(units, count)), parent: parent.some() }))
}

/// Sets the level of an upgrade for a whole faction, and for the units that it spawns later. 0 removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_upgrade(
    battle: *mut Battle,
    faction: FactionId,
    upgrade: UpgradeId,
    level: u32,
) -> Status {
    command(battle, |rules| {
        Ok(Command::SetUpgrade { faction: id(rules, faction)?, upgrade: id(rules, upgrade)?, level })
    })
}

/// Gives the level of a faction's upgrade, or 0 if it does not have it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_upgrade_level(
    battle: *const Battle,
    faction: FactionId,
    upgrade: UpgradeId,
    level: *mut u32,
) -> Status {
    read(battle, |battle| {
        out!(level).write(battle.upgrade_level(id(battle.rules(), faction)?, id(battle.rules(), upgrade)?));
        Ok(())
    })
}
