//! Loading rules, and turning their names into ids.

use crate::arguments::{create, destroy, utf8};
use crate::ids::{id, number};
use crate::status::{Checked, Failure, Status, guard};
use crate::values::Text;
use bytemuck::CheckedBitPattern;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A validated rule set. Any number of battles and threads can share one.
pub struct Rules(pub(crate) maniple::Rules);

/// A sort of definition.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Sort {
    /// Kinds of unit.
    Kind,
    /// Factions.
    Faction,
    /// Buffs.
    Buff,
    /// Items.
    Item,
    /// Upgrades.
    Upgrade,
    /// Named effects.
    Effect,
    /// Stats and attributes.
    Stat,
    /// Pools.
    Pool,
    /// Tags.
    Tag,
    /// Damage types.
    DamageType,
    /// Attack types.
    AttackType,
    /// Armor types.
    ArmorType,
    /// Abilities.
    Ability,
    /// Effects that the host carries out.
    CustomEffect,
    /// Resources.
    Resource,
}

/// What a user interface shows of a definition. The texts last as long as the handle of the rules.
#[repr(C)]
pub struct Info {
    /// The key that files know it by.
    pub name: Text,
    /// The name to show.
    pub display_name: Text,
    /// Text for a tooltip.
    pub description: Text,
}

/// What rules can be asked about one sort.
struct Lookup {
    find: fn(&maniple::Rules, &str) -> Result<u16, maniple::RulesError>,
    count: fn(&maniple::Rules) -> usize,
    info: fn(&maniple::Rules, u16) -> Checked<Option<&maniple::Info>>,
}

impl Lookup {
    fn of<Id: maniple::Definition>() -> Self {
        Self {
            find: |rules, name| rules.find::<Id>(name).map(number),
            count: |rules| rules.all::<Id>().len(),
            info: |rules, number| Ok(rules.info::<Id>(id(rules, number)?)),
        }
    }
}

fn lookup(sort: Sort) -> Lookup {
    match sort {
        Sort::Kind => Lookup::of::<maniple::KindId>(),
        Sort::Faction => Lookup::of::<maniple::FactionId>(),
        Sort::Buff => Lookup::of::<maniple::BuffId>(),
        Sort::Item => Lookup::of::<maniple::ItemId>(),
        Sort::Upgrade => Lookup::of::<maniple::UpgradeId>(),
        Sort::Effect => Lookup::of::<maniple::EffectId>(),
        Sort::Stat => Lookup::of::<maniple::StatId>(),
        Sort::Pool => Lookup::of::<maniple::PoolId>(),
        Sort::Tag => Lookup::of::<maniple::TagId>(),
        Sort::DamageType => Lookup::of::<maniple::DamageTypeId>(),
        Sort::AttackType => Lookup::of::<maniple::AttackTypeId>(),
        Sort::ArmorType => Lookup::of::<maniple::ArmorTypeId>(),
        Sort::Ability => Lookup::of::<maniple::AbilityId>(),
        Sort::CustomEffect => Lookup::of::<maniple::CustomEffectId>(),
        Sort::Resource => Lookup::of::<maniple::ResourceId>(),
    }
}

/// Loads the rules of a TOML file from its `length` bytes. An error lists every problem, with its line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_from_toml(toml: *const c_char, length: usize, rules: *mut *mut Rules) -> Status {
    guard(|| {
        create(out!(rules), || {
            let text = utf8(bytemuck::cast_slice(list!(toml, length)), "toml")?;
            Ok(Rules(maniple::Rules::from_toml(text)?))
        })
    })
}

/// Loads the rules of a file on disk, and of the files that it lists under `include`. The path is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_from_file(path: *const c_char, rules: *mut *mut Rules) -> Status {
    guard(|| create(out!(rules), || Ok(Rules(maniple::Rules::from_file(name!(path))?))))
}

/// Frees the handle, if it is not null. Battles keep the rules that they run by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_free(rules: *mut Rules) -> Status {
    guard(|| destroy(rules))
}

/// Finds the id of a name. Ids belong to one rule set: look them up once, and keep them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_find(
    rules: *const Rules,
    sort: MaybeUninit<Sort>,
    name: *const c_char,
    id: *mut u16,
) -> Status {
    guard(|| {
        let found = (lookup(choice!(sort)).find)(&given!(rules).0, name!(name));
        out!(id).write(found.map_err(|error| Failure(Status::UnknownDefinition, error.to_string()))?);
        Ok(())
    })
}

/// Counts the definitions of a sort. Their ids run from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_count(
    rules: *const Rules,
    sort: MaybeUninit<Sort>,
    count: *mut usize,
) -> Status {
    guard(|| Ok(_ = out!(count).write((lookup(choice!(sort)).count)(&given!(rules).0))))
}

/// Gives the names and description of a definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_info(
    rules: *const Rules,
    sort: MaybeUninit<Sort>,
    id: u16,
    info: *mut Info,
) -> Status {
    guard(|| {
        let found = (lookup(choice!(sort)).info)(&given!(rules).0, id)?;
        let text = |field: fn(&maniple::Info) -> &str| found.map_or("", field).into();
        out!(info).write(Info {
            name: text(|info| &info.name),
            display_name: text(|info| &info.display_name),
            description: text(|info| &info.description),
        });
        Ok(())
    })
}

/// Gives the ticks in a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_tick_rate(rules: *const Rules, tick_rate: *mut u32) -> Status {
    guard(|| Ok(_ = out!(tick_rate).write(given!(rules).0.tick_rate())))
}

/// Hashes all that has a bearing on a fight. Lockstep peers must agree on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_fingerprint(rules: *const Rules, fingerprint: *mut u64) -> Status {
    guard(|| Ok(_ = out!(fingerprint).write(given!(rules).0.fingerprint())))
}

/// A number that rises with each release that changes what happens in a battle. Lockstep peers must agree on it.
#[unsafe(no_mangle)]
pub extern "C" fn maniple_simulation_version() -> u32 {
    maniple::SIMULATION_VERSION
}
