//! Definitions as authored, their validation, and the compiled tables that passes read.

mod compile;
pub mod def;
mod document;
mod equipment;
mod ids;
mod problem;
mod source;
pub(crate) mod tables;
mod time;
mod written;

pub(crate) use compile::check::{self, Checker};
pub use def::effect::DamageSource;
pub(crate) use document::Document;
pub use equipment::EquipRefusal;
pub use ids::{
    AbilityId, ArmorTypeId, AttackTypeId, BuffId, CurveId, CustomEffectId, DamageTypeId, Definition, EffectId,
    FactionId, ItemId, KindId, LootTableId, PoolId, ResourceId, SlotId, StatId, TagId, UpgradeId,
};
pub(crate) use ids::{LISTS, ProcId, ProjectileId, SORTS, VolleyId, WeaponId, ZoneId};
pub(crate) use problem::At;
pub use problem::{Problem, RulesError};
pub(crate) use source::{Immunities, Modifier, Override, Tags};
pub use source::{Immunity, Operation, Source, Trait};
pub use tables::Goods;
pub(crate) use time::Time;

use def::RulesDef;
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
        compile::compile(def).map(|tables| Self(Arc::new(tables)))
    }

    /// Reads the rules of a TOML file. Its armies, if it has any, are for [`Scenario`](crate::Scenario).
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        Self::from_document(&Document::parse(text)?)
    }

    pub(crate) fn from_document(document: &Document<'_>) -> Result<Self, RulesError> {
        Self::new(&document.rules()?).map_err(|error| document.locate(error))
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
        (index < self.0.names::<Id>().len()).then(|| Id::at(index))
    }

    /// The names and description of a definition, or `None` for an id that these rules do not have.
    pub fn info<Id: Definition>(&self, id: Id) -> Option<&Info> {
        self.0.names::<Id>().info(id.index())
    }
}

impl RulesDef {
    /// Reads a file without validating it, so that code can change it before [`Rules::new`].
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        Document::parse(text)?.rules()
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = |names: &tables::Names| names.all().map(String::from).collect::<Vec<_>>();
        let (units, factions) = (names(self.0.names::<KindId>()), names(self.0.names::<FactionId>()));
        formatter.debug_struct("Rules").field("units", &units).field("factions", &factions).finish_non_exhaustive()
    }
}
