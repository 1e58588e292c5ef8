//! Definitions as authored, their validation, and the compiled tables that passes read.

mod built_in;
mod compile;
pub mod def;
mod dictionary;
mod document;
mod equipment;
mod files;
mod ids;
mod problem;
#[cfg(feature = "schema")]
mod schema;
mod source;
pub(crate) mod tables;
mod time;
mod tree;
mod wording;
mod written;

pub(crate) use compile::check::{self, Checker};
pub use def::effect::DamageSource;
pub(crate) use dictionary::{Dictionary, Translate, Untranslatable, Vocabulary, translate};
pub(crate) use document::Document;
pub use equipment::EquipRefusal;
pub(crate) use files::Files;
pub(crate) use ids::sealed::Listed;
pub use ids::{
    AbilityId, ArmorTypeId, AttackTypeId, BuffId, CurveId, CustomEffectId, DamageTypeId, Definition, EffectId,
    FactionId, ItemId, KindId, LootTableId, PoolId, ResourceId, SlotId, StatId, TagId, UpgradeId,
};
pub(crate) use ids::{Compact, LISTS, ProcId, ProjectileId, SORTS, VolleyId, WeaponId, ZoneId};
pub(crate) use problem::At;
pub use problem::{Problem, RulesError};
pub(crate) use source::{Immunities, Modifier, Override, Tags};
pub use source::{Immunity, Operation, Source, Trait};
pub use tables::Goods;
pub(crate) use time::Time;

use def::RulesDef;
use std::path::Path;
use std::sync::Arc;
use tables::Tables;

/// The free-form `extra` table of a definition.
pub type Extra = toml::Table;

/// What a user interface shows of a definition.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The key that files and [`Rules`] know it by.
    pub name: String,
    /// The name to show.
    pub display_name: String,
    /// Text for a tooltip.
    pub description: String,
    /// Whatever the host keeps here.
    pub extra: Extra,
}

/// A validated rule set. Clones share it, so any number of battles can use one.
#[derive(Clone)]
pub struct Rules(pub(crate) Arc<Tables>);

impl Rules {
    /// Validates and compiles rules that were built in code.
    pub fn new(def: &RulesDef) -> Result<Self, RulesError> {
        let (tables, verdict) = compile::compile(def);
        verdict.map(|()| Self(Arc::new(tables)))
    }

    /// Reads the rules of a TOML file. Its armies, if it has any, are for [`Scenario`](crate::Scenario).
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        Self::from_files(&Files::of_text(text)?)
    }

    /// Reads the rules of a file on disk, and of the files that it lists under `include`.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, RulesError> {
        Self::from_files(&Files::read(path.as_ref())?)
    }

    fn from_files(files: &Files<'_>) -> Result<Self, RulesError> {
        let mut document = Document::parse(files)?;
        let rules = Self::unchecked(&mut document)?;
        document.finish(rules)
    }

    /// The problems go to the document. Until that has found none, these rules are good only for looking names up.
    pub(crate) fn unchecked(document: &mut Document<'_>) -> Result<Self, RulesError> {
        let (tables, verdict) = compile::compile(&document.rules()?);
        document.check(verdict);
        Ok(Self(Arc::new(tables)))
    }

    /// A kind's `cost`, if it has one.
    pub fn cost(&self, kind: KindId) -> Option<f64> {
        self.0.kinds[self.0.own(kind)?.index()].cost
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.tuning.tick_rate
    }

    /// Every id of one sort, such as `rules.all::<FactionId>()`.
    pub fn all<Id: Definition>(&self) -> impl ExactSizeIterator<Item = Id> + Clone + use<Id> {
        self.0.ids()
    }

    /// The definition of a name, such as `rules.find::<BuffId>("poison")`.
    pub fn find<Id: Definition>(&self, name: &str) -> Result<Id, RulesError> {
        self.0.find(name).map_err(Into::into)
    }

    /// The id that has this [`index`](Definition::index), if these rules have one.
    pub fn nth<Id: Definition>(&self, index: usize) -> Option<Id> {
        (index < self.0.names::<Id>().len()).then(|| self.0.nth(index))
    }

    /// What an id from any rules is in these, or `None` if they do not have its name. Battles do this themselves;
    /// a host needs it only for a current [`index`](Definition::index).
    pub fn own<Id: Definition>(&self, id: Id) -> Option<Id> {
        self.0.own(id)
    }

    /// The names and description of a definition, or `None` for an id that these rules do not have.
    pub fn info<Id: Definition>(&self, id: Id) -> Option<&Info> {
        self.0.names::<Id>().info(self.0.own(id)?.index())
    }
}

impl RulesDef {
    /// Reads a file without validating it, so that code can change it before [`Rules::new`].
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let files = Files::of_text(text)?;
        let mut document = Document::parse(&files)?;
        let def = document.rules()?;
        document.finish(def)
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = |names: &tables::Names| names.all().map(String::from).collect::<Vec<_>>();
        let (units, factions) = (names(self.0.names::<KindId>()), names(self.0.names::<FactionId>()));
        formatter.debug_struct("Rules").field("units", &units).field("factions", &factions).finish_non_exhaustive()
    }
}
