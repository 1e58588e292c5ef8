//! Loading rules, and turning their names into ids.

use crate::arguments::{create, destroy, utf8};
use crate::ids::{id, number};
use crate::numbering::{ForSort, Numbered, Numbering, count, for_sort};
use crate::status::{Checked, Failure, Status, guard};
use crate::values::Text;
use bytemuck::CheckedBitPattern;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::OnceLock;

/// A validated rule set. Any number of battles and threads can share one.
pub struct Rules {
    pub(crate) rules: maniple::Rules,
    /// Settled once the handle gives out an id, or a battle takes it.
    pub(crate) numbering: OnceLock<Numbering>,
}

impl From<maniple::Rules> for Rules {
    fn from(rules: maniple::Rules) -> Self {
        Self { rules, numbering: OnceLock::new() }
    }
}

impl Rules {
    pub(crate) fn numbering(&self) -> &Numbering {
        self.numbering.get_or_init(Numbering::default)
    }

    fn ask<'a, T, Job: ForSort<T>>(&'a self, sort: Sort, job: impl FnOnce(&'a maniple::Rules) -> Job) -> T {
        self.numbering().during(|| for_sort(sort, job(&self.rules)))
    }
}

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

struct Find<'a>(&'a maniple::Rules, &'a str);

impl ForSort<Result<u16, maniple::RulesError>> for Find<'_> {
    fn run<Id: Numbered>(self) -> Result<u16, maniple::RulesError> {
        self.0.find::<Id>(self.1).map(number)
    }
}

struct Count<'a>(&'a maniple::Rules);

impl ForSort<usize> for Count<'_> {
    fn run<Id: Numbered>(self) -> usize {
        count::<Id>(self.0)
    }
}

struct Describe<'a>(&'a maniple::Rules, u16);

impl<'a> ForSort<Checked<Option<&'a maniple::Info>>> for Describe<'a> {
    fn run<Id: Numbered>(self) -> Checked<Option<&'a maniple::Info>> {
        let Self(rules, number) = self;
        match id::<Id>(rules, number) {
            Err(_) if usize::from(number) < count::<Id>(rules) => Ok(None),
            found => Ok(rules.info(found?)),
        }
    }
}

/// Loads the rules of a TOML file from its `length` bytes. An error lists every problem, with its line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_from_toml(toml: *const c_char, length: usize, rules: *mut *mut Rules) -> Status {
    guard(|| {
        create(out!(rules), || {
            let text = utf8(bytemuck::cast_slice(list!(toml, length)), "toml")?;
            Ok(maniple::Rules::from_toml(text)?.into())
        })
    })
}

/// Loads the rules of a file on disk, and of the files that it lists under `include`. The path is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_from_file(path: *const c_char, rules: *mut *mut Rules) -> Status {
    guard(|| create(out!(rules), || Ok(maniple::Rules::from_file(name!(path))?.into())))
}

/// Frees the handle, if it is not null. Battles keep the rules that they run by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_free(rules: *mut Rules) -> Status {
    guard(|| destroy(rules))
}

/// Finds the id of a name. Look ids up once, and keep them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_find(
    rules: *const Rules,
    sort: MaybeUninit<Sort>,
    name: *const c_char,
    id: *mut u16,
) -> Status {
    guard(|| {
        let name = name!(name);
        let found = given!(rules).ask(choice!(sort), |rules| Find(rules, name));
        out!(id).write(found.map_err(|error| Failure(Status::UnknownDefinition, error.to_string()))?);
        Ok(())
    })
}

/// Counts the definitions of a sort. Their ids run from 0. One that a swap of rules removed keeps its id, with no name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_count(
    rules: *const Rules,
    sort: MaybeUninit<Sort>,
    count: *mut usize,
) -> Status {
    guard(|| Ok(_ = out!(count).write(given!(rules).ask(choice!(sort), Count))))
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
        let found = given!(rules).ask(choice!(sort), |rules| Describe(rules, id))?;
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
    guard(|| Ok(_ = out!(tick_rate).write(given!(rules).rules.tick_rate())))
}

/// Hashes all that has a bearing on a fight. Lockstep peers must agree on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_rules_fingerprint(rules: *const Rules, fingerprint: *mut u64) -> Status {
    guard(|| Ok(_ = out!(fingerprint).write(given!(rules).rules.fingerprint())))
}

/// A number that rises with each release that changes what happens in a battle. Lockstep peers must agree on it.
#[unsafe(no_mangle)]
pub extern "C" fn maniple_simulation_version() -> u32 {
    maniple::SIMULATION_VERSION
}
