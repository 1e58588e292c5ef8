//! The two factions that units are tried out for.

use super::{DesignError, name, own};
use crate::engine::Engine;
use crate::lanes::greater;
use crate::rules::def::{Affects, FactionDef, RulesDef};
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
        let factions @ [first, second] = [own(rules, factions[0])?, own(rules, factions[1])?];
        if Battle::new(rules.clone(), Config::default())?.relation(first, second) != Some(Relation::Hostile) {
            return Err(DesignError::AtPeace(name(rules, first)?, name(rules, second)?));
        }
        Ok(Self { rules: Rules::new(&without_respawns(rules))?, factions })
    }

    /// The kinds that can both hurt and be hurt. This leaves out those that exist only to be extended.
    pub fn fighters(&self) -> Vec<KindId> {
        let is_equipped =
            |kind: &Kind| kind.equipment.iter().any(|it| !self.rules.0.items[it.index()].weapons.is_empty());
        let fights = |kind: &Kind| !kind.rotation.is_empty() || !kind.weapons.is_empty() || is_equipped(kind);
        self.rules.all().filter(|&id| self.mortal(id).is_ok_and(fights)).collect()
    }

    pub(super) fn kind(&self, id: KindId) -> Result<&Kind, DesignError> {
        Ok(&self.rules.0.kinds[own(&self.rules, id)?.index()])
    }

    /// Two kinds as these rules number them.
    pub(super) fn own_kinds(&self, kinds: [KindId; 2]) -> Result<[KindId; 2], DesignError> {
        Ok([own(&self.rules, kinds[0])?, own(&self.rules, kinds[1])?])
    }

    pub(super) fn mortal(&self, id: KindId) -> Result<&Kind, DesignError> {
        let kind = self.kind(id)?;
        kind.pool(PoolId::HEALTH).map(|_| kind).ok_or(DesignError::NoHealth(name(&self.rules, id)?))
    }

    /// The least and the greatest range of each weapon that a kind wields on a side, with all its bonuses.
    pub(super) fn weapon_ranges(&self, id: KindId, side: usize) -> impl Iterator<Item = (f32, f32)> {
        let tables = &self.rules.0;
        let own_share = tables.kinds[id.index()].radius + tables.tuning.range_padding;
        let traces = Engine::explain(&self.rules, [(id, self.factions[side]); 2], false, false);
        let weapons = traces.into_iter().map(|trace| trace.weapon);
        weapons.map(move |it| (tables.weapons[it.weapon as usize].min_range, greater(it.range - own_share, 0.0)))
    }

    /// From how far a kind can strike, by a weapon or by an ability of its rotation.
    pub(super) fn reach(&self, id: KindId, side: usize) -> f32 {
        let tables = &self.rules.0;
        let abilities = tables.kinds[id.index()].rotation.iter().map(|entry| &tables.abilities[entry.ability.index()]);
        let attacks = abilities.filter(|ability| !matches!(ability.affects, Affects::Allies | Affects::OtherAllies));
        self.weapon_ranges(id, side).map(|(_, range)| range).chain(attacks.map(|it| it.range)).fold(0.0, greater)
    }
}

fn without_respawns(rules: &Rules) -> RulesDef {
    let mut def = rules.0.def.clone();
    def.units.values_mut().for_each(|unit| unit.respawn = None);
    def
}
