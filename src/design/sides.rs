//! The two factions that units are tried out for.

use super::{DesignError, name};
use crate::rules::def::{FactionDef, RulesDef};
use crate::rules::tables::Kind;
use crate::{Battle, Config, Definition, FactionId, KindId, PoolId, Relation, Rules, RulesError};

/// Two hostile factions under a copy of some rules in which nobody respawns. Unit ids carry over to it.
#[derive(Clone, Debug)]
pub struct Sides {
    pub(super) rules: Rules,
    pub(super) factions: [FactionId; 2],
}

impl Sides {
    /// Two factions without upgrades, in place of the rules' own.
    pub fn plain(rules: &Rules) -> Result<Self, RulesError> {
        let mut def = without_respawns(rules);
        def.factions = ["first", "second"].map(|name| (name.into(), FactionDef::default())).into();
        let rules = Rules::new(&def)?;
        Ok(Self { factions: [rules.faction("first")?, rules.faction("second")?], rules })
    }

    /// Two of the rules' own factions, with their upgrades.
    pub fn of(rules: &Rules, factions: [FactionId; 2]) -> Result<Self, DesignError> {
        let [first, second] = factions;
        if Battle::new(rules.clone(), Config::default())?.relation(first, second) != Some(Relation::Hostile) {
            return Err(DesignError::AtPeace(name(rules, first)?, name(rules, second)?));
        }
        Ok(Self { rules: Rules::new(&without_respawns(rules))?, factions })
    }

    /// The kinds that can both hurt and be hurt. This leaves out those that exist only to be extended.
    pub fn fighters(&self) -> Vec<KindId> {
        let fights = |&id: &KindId| {
            self.mortal(id).is_ok_and(|kind| !kind.rotation.is_empty() || self.reaches(kind).next().is_some())
        };
        self.rules.all().filter(fights).collect()
    }

    pub(super) fn kind(&self, id: KindId) -> Result<&Kind, DesignError> {
        name(&self.rules, id)?;
        Ok(&self.rules.0.kinds[id.index()])
    }

    pub(super) fn mortal(&self, id: KindId) -> Result<&Kind, DesignError> {
        let kind = self.kind(id)?;
        kind.pool(PoolId::HEALTH).map(|_| kind).ok_or(DesignError::NoHealth(name(&self.rules, id)?))
    }

    /// The least and the greatest range of each of a kind's weapons, its items' included.
    pub(super) fn reaches<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = (f32, f32)> {
        let tables = &self.rules.0;
        let weapons = kind.equipment.iter().flat_map(|item| &tables.items[item.index()].weapons).chain(&kind.weapons);
        weapons.map(|&place| &tables.weapons[place as usize]).map(|weapon| (weapon.min_range, weapon.range))
    }
}

fn without_respawns(rules: &Rules) -> RulesDef {
    let mut def = rules.0.def.clone();
    def.units.values_mut().for_each(|unit| unit.respawn = None);
    def
}
