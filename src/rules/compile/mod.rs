//! Validates authored rules and compiles them to tables.

mod ability;
mod action;
mod area;
mod behaviour;
mod buff;
pub(crate) mod check;
mod effect;
mod pool;
mod source;
mod tuning;
mod unit;
mod vocabulary;
mod weapon;

use super::def::{Amount, BuffDef, Control, FactionDef, ItemDef, Level, RulesDef, UpgradeDef};
use super::tables::{self, Damage, Faction, Grant, Item, Roll, Tables, Upgrade};
use super::{At, DamageTypeId, Definition, Info, Problem, RulesError, Source, TagId, Tags, Time};
use crate::limits::MAX_LEVEL;
use check::{AMOUNT, Bounds, CHANCE, Checker, LEVEL, PERIOD, between};
use std::collections::BTreeMap;

/// The newest file format that this release reads.
const FORMAT_VERSION: f64 = 1.0;

/// The priority of each sort of source's `set` modifiers and traits, where it gives none.
mod priority {
    pub const INNATE: i32 = 0;
    pub const UPGRADE: i32 = 50;
    pub const ITEM: i32 = 100;
    pub const BUFF: i32 = 200;
}

struct Compiler<'a> {
    def: &'a RulesDef,
    tables: Tables,
    check: Checker,
    /// The values that each stat's base may take.
    stat_bounds: Vec<Bounds>,
    /// The names of the groups of buffs and auras.
    groups: BTreeMap<String, u32>,
    /// Buffs that effects are short for. Their ids follow the named ones.
    implied_buffs: Vec<tables::Buff>,
    effect_depth: usize,
}

/// After a problem the tables are good only for looking names up.
pub(super) fn compile(def: &RulesDef) -> (Tables, Result<(), RulesError>) {
    let (root, mut check) = (At::Root, Checker::default());
    if let Some(version) = def.version.filter(|&version| version != FORMAT_VERSION) {
        check.refuse(root.key("version"), format!("this release reads format {FORMAT_VERSION}, not {version}"));
    }
    let tuning = tuning::compile(&mut check, root.key("tuning"), &def.tuning);
    let tables = Tables { tuning, damages: vec![Damage::plain()], grants: Grant::BUILT_IN.into(), ..Tables::default() };
    let (stat_bounds, groups, implied_buffs) = Default::default();
    let mut compiler = Compiler { def, tables, check, stat_bounds, groups, implied_buffs, effect_depth: 0 };

    // Ids are only sound while every list is within its limit.
    if !compiler.vocabulary() {
        return (compiler.tables, compiler.check.finish(()));
    }
    compiler.tables.factions = compiler.each("factions", &def.factions, Compiler::faction);
    compiler.tables.buffs = compiler.each("buffs", &def.buffs, Compiler::buff);
    compiler.tables.buffs_grant_immunity = compiler.tables.buffs.iter().any(|buff| !buff.source.immunities.is_empty());
    compiler.tables.items = compiler.each("items", &def.items, Compiler::item);
    compiler.tables.upgrades = compiler.each("upgrades", &def.upgrades, Compiler::upgrade);
    compiler.tables.named_effects =
        compiler.each("effects", &def.effects, |compiler, at, def| compiler.effects(at.key("effects"), &def.effects));
    compiler.tables.abilities = compiler.each("abilities", &def.abilities, Compiler::ability);
    compiler.tables.curves = compiler.each("curves", &def.curves, Compiler::curve);
    compiler.tables.loot_tables = compiler.each("loot_tables", &def.loot_tables, Compiler::loot_table);
    compiler.kinds();
    let flee_time =
        compiler.check.number(root.key("tuning").key("flee_time"), def.tuning.flee_time.unwrap_or(3.0), PERIOD);
    if def.factions.values().any(|faction| faction.wildlife) {
        let fear = BuffDef::default().control(Control::Fear).duration(flee_time).dispellable(false);
        let flee = compiler.implied_buff(root.key("tuning").key("flee_time"), &fear, false);
        compiler.tables.flee = Some(add(&mut compiler.tables.grants, flee));
    }
    compiler.tables.has_timers = !def.abilities.is_empty()
        || !compiler.tables.summons.is_empty()
        || compiler.tables.kinds.iter().any(|kind| kind.roam.is_some());
    compiler.tables.buffs.append(&mut compiler.implied_buffs);
    (Tables { def: def.clone(), ..compiler.tables }, compiler.check.finish(()))
}

impl<'a> Compiler<'a> {
    fn each<Def, T>(
        &mut self,
        key: &str,
        defs: &'a BTreeMap<String, Def>,
        compile: impl Fn(&mut Self, At<'_>, &'a Def) -> T,
    ) -> Vec<T> {
        defs.iter().map(|(name, def)| compile(self, At::Root.key(key).key(name), def)).collect()
    }

    fn list<Def, T>(
        &mut self,
        at: At<'_>,
        defs: &[Def],
        mut compile: impl FnMut(&mut Self, At<'_>, &Def) -> T,
    ) -> Vec<T> {
        self.check.at_most(at, defs.len(), crate::limits::MAX_DEFINITIONS);
        defs.iter().enumerate().map(|(index, def)| compile(self, at.index(index), def)).collect()
    }

    /// The id of a name, or after a problem the first of its sort.
    fn id<Id: Definition + Default>(&mut self, at: At<'_>, name: &str) -> Id {
        self.check.name(at, &self.tables, name).unwrap_or_default()
    }

    fn id_or<Id: Definition + Default>(&mut self, at: At<'_>, name: &Option<String>, default: Id) -> Id {
        name.as_ref().map_or(default, |name| self.id(at, name))
    }

    fn required_id<Id: Definition>(&mut self, at: At<'_>, name: &Option<String>) -> Option<Id> {
        let name = self.check.required(at, name.as_ref())?;
        self.check.name(at, &self.tables, name)
    }

    fn ids<Id: Definition>(&mut self, at: At<'_>, names: &[String]) -> Vec<Id> {
        let ids = self.list(at, names, |compiler, at, name| compiler.check.name(at, &compiler.tables, name));
        ids.into_iter().flatten().collect()
    }

    /// Refuses a key that was `given` without what it depends on.
    fn needs(&mut self, at: At<'_>, given: bool, met: bool, what: &str) {
        if given && !met {
            self.check.report(at, Problem::new(format!("this key needs {what}")).advise("add that, or remove the key"));
        }
    }

    /// Gives the next id of a sort to something that has no name but its path. Saves know it by that and by its content.
    fn name_by_path<Id: Definition>(
        &mut self,
        at: At<'_>,
        def: &impl serde::Serialize,
        info: impl FnOnce(&str) -> Info,
    ) -> usize {
        let (names, mut name) = (self.tables.names_mut::<Id>(), at.path());
        while names.find(&name).is_some() {
            name.push('\'');
        }
        names.define_unnamed(info(&name), super::written::content_hash(def))
    }

    fn group(&mut self, name: &Option<String>) -> Option<u32> {
        let next = self.groups.len() as u32;
        name.clone().map(|name| *self.groups.entry(name).or_insert(next))
    }

    fn tags(&mut self, at: At<'_>, names: &[String]) -> Tags {
        self.ids::<TagId>(at, names).into_iter().fold(0, |tags, tag| tags | 1 << tag.number())
    }

    fn damage_type_bits(&mut self, at: At<'_>, names: &[String]) -> u64 {
        bits(self.ids::<DamageTypeId>(at, names).into_iter().map(|id| id.number()))
    }

    fn time(&mut self, at: At<'_>, seconds: f64, bounds: Bounds) -> Time {
        Time::from_seconds(self.check.number(at, seconds, bounds), self.tables.tuning.tick_rate)
    }

    fn roll(&mut self, at: At<'_>, amount: Option<Amount>) -> Roll {
        let Amount { least, most } = self.check.required(at, amount).unwrap_or_default();
        if least > most {
            let problem = Problem::new(format!("the range runs backwards, from {least} to {most}"));
            self.check.report(at, Problem { suggestion: Some(format!("[{most}, {least}]")), ..problem });
        }
        let fixed = least.to_bits() == most.to_bits();
        let least = self.check.real(at, least, AMOUNT);
        let most = if fixed { least } else { self.check.real(at, most, AMOUNT) };
        Roll { least, most, whole: least.fract() == 0.0 && most.fract() == 0.0 }
    }

    fn level(&mut self, at: At<'_>, level: Level) -> tables::Level {
        match level {
            Level::Value(value) => tables::Level { value: self.check.number(at, value, AMOUNT), share: 0.0 },
            Level::Share(share) => tables::Level { value: 0.0, share: self.check.number(at, share, CHANCE) },
        }
    }

    fn faction(&mut self, at: At<'_>, def: &FactionDef) -> Faction {
        let table = at.key("upgrades");
        let upgrades = def.upgrades.iter().map(|(name, &level)| {
            let at = table.key(name);
            (self.id(at, name), self.check.whole(at, level, between(0.0, MAX_LEVEL.into())))
        });
        let upgrades = upgrades.filter(|&(_, level)| level > 0).collect();
        Faction {
            neutral: def.neutral,
            wildlife: def.wildlife,
            upgrades,
            allies: self.ids(at.key("allies"), &def.allies),
        }
    }

    fn item(&mut self, at: At<'_>, def: &ItemDef) -> Item {
        Item {
            source: self.source(at, &def.source(), priority::ITEM, Source::default()),
            slots: self.ids(at.key("slots"), &def.slots),
            required_level: self.check.whole(at.key("required_level"), def.required_level.unwrap_or(1.0), LEVEL),
            weapons: self.weapons(at.key("weapons"), &def.weapons),
            keeps_own_weapons: def.keeps_own_weapons,
        }
    }

    fn upgrade(&mut self, at: At<'_>, def: &UpgradeDef) -> Upgrade {
        let source = self.source(at, &def.source(), priority::UPGRADE, Source::default());
        Upgrade { source, targets: self.filter(at.key("targets"), &def.targets) }
    }
}

/// Adds an entry to a table, and returns its place.
fn add<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}

/// A set of small numbers, one bit each.
fn bits(members: impl Iterator<Item = u8>) -> u64 {
    members.fold(0, |bits, member| bits | 1 << member)
}

/// Replaces an inherited value, if the definition gives one.
fn set<T>(field: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *field = value;
    }
}
