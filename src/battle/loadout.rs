//! Commands that change what a unit is: sources, equipment, tags, level, kind, faction and parent.

use super::{Battle, Error};
use crate::engine::Scope;
use crate::limits::{MAX_DEFINITIONS, MAX_LEVEL, MAX_VALUE};
use crate::rules::def::RemoveOn;
use crate::rules::{
    AbilityId, BuffId, Definition, FactionId, Immunity, ItemId, KindId, Listed, Operation, Override, PoolId, Source,
    TagId, Trait, UpgradeId,
};
use crate::state::{Loadout, StatBlock, StatKey, State, UnitId, column};
use crate::unit::{buffs, experience};
use hashbrown::HashMap;
use std::sync::Arc;

pub(super) fn check_level(level: u32) -> Result<u32, Error> {
    Error::check("level", level, 1.0, MAX_LEVEL.into()).map(|_| level)
}

impl State {
    pub(crate) fn checked_source(&self, mut source: Source) -> Result<Arc<Source>, Error> {
        let entries = source.modifiers.len().max(source.overrides.len()).max(source.immunities.len());
        Error::check("number of entries in a source", entries as f64, 0.0, MAX_DEFINITIONS as f64)?;
        for modifier in &mut source.modifiers {
            let least = if modifier.operation == Operation::Multiply { 0.0 } else { -MAX_VALUE };
            modifier.stat = self.known(modifier.stat)?;
            modifier.value = Error::check("modifier", modifier.value, least.into(), MAX_VALUE.into())? as f32;
        }
        source.tags.checked_ilog2().map(|highest| self.known(TagId::at(highest as usize, None))).transpose()?;
        for (value, _) in &mut source.overrides {
            match value {
                Override::Trait(Trait::ArmorType(id)) => *id = self.known(*id)?,
                Override::Trait(Trait::AttackType(id)) => *id = self.known(*id)?,
                Override::Trait(Trait::DamageType(id)) => *id = self.known(*id)?,
                Override::Tag(tag) => source.tags |= 1 << self.known(*tag)?.index(),
                _ => {}
            }
        }
        source.overrides.retain(|(value, _)| !matches!(value, Override::Tag(_)));
        for immunity in &mut source.immunities {
            *immunity = self.known_immunity(*immunity)?;
        }
        Ok(Arc::new(source))
    }

    pub(super) fn known_immunity(&self, immunity: Immunity) -> Result<Immunity, Error> {
        match immunity {
            Immunity::Damage(id) => self.known(id).map(Immunity::Damage),
            Immunity::Buff(id) => self.known(id).map(Immunity::Buff),
            Immunity::Control(_) => Ok(immunity),
        }
    }
}

impl Battle {
    pub(super) fn run_set_source(&mut self, units: &[UnitId], name: &str, source: Source) -> Result<(), Error> {
        let (name, source) = (name.into(), self.state.checked_source(source)?);
        self.change_loadouts(units, |loadout| loadout.set_source(&name, Some(&source)))
    }

    pub(super) fn run_remove_source(&mut self, units: &[UnitId], name: &str) -> Result<(), Error> {
        let name = name.into();
        self.change_loadouts(units, |loadout| loadout.set_source(&name, None))
    }

    pub(super) fn run_equip(&mut self, units: &[UnitId], item: ItemId) -> Result<(), Error> {
        let (item, rules) = (self.known(item)?, self.rules().clone());
        self.try_change_loadouts(units, |unit, level, loadout| {
            rules.0.can_equip(item, &loadout.items, level).map_err(|refusal| Error::CannotEquip(unit, refusal))?;
            loadout.items.push(item);
            Ok(())
        })
    }

    pub(super) fn run_unequip(&mut self, units: &[UnitId], item: ItemId) -> Result<(), Error> {
        let item = self.known(item)?;
        self.try_change_loadouts(units, |unit, _, loadout| {
            loadout.unequip(item).then_some(()).ok_or(Error::NotEquipped(unit))
        })
    }

    pub(super) fn run_set_tag(&mut self, units: &[UnitId], tag: TagId, tagged: bool) -> Result<(), Error> {
        let bit = 1 << self.known(tag)?.number();
        let (added, removed) = if tagged { (bit, 0) } else { (0, bit) };
        self.change_loadouts(units, |loadout| {
            (loadout.added_tags, loadout.removed_tags) =
                (loadout.added_tags & !bit | added, loadout.removed_tags & !bit | removed);
        })
    }

    pub(super) fn run_set_immunity(&mut self, units: &[UnitId], immunity: Immunity, immune: bool) -> Result<(), Error> {
        let immunity = self.state.known_immunity(immunity)?;
        self.change_loadouts(units, |loadout| switch(&mut loadout.immunities, immunity, immune))
    }

    pub(super) fn run_set_ability(&mut self, units: &[UnitId], ability: AbilityId, granted: bool) -> Result<(), Error> {
        let ability = self.known(ability)?;
        self.change_loadouts(units, |loadout| switch(&mut loadout.abilities, ability, granted))
    }

    pub(super) fn run_switch_aura(&mut self, units: &[UnitId], buff: BuffId, on: bool) -> Result<(), Error> {
        let buff = self.known(buff)?;
        let auras = &self.rules().0.auras;
        let in_its_group = |group| auras.iter().any(|aura| aura.buff == buff && aura.group == Some(group));
        let rivals: Vec<_> =
            auras.iter().filter(|aura| on && aura.group.is_some_and(in_its_group)).map(|aura| aura.buff).collect();
        self.change_loadouts(units, |loadout| {
            rivals.iter().for_each(|&rival| switch(&mut loadout.aura_switches, rival, false));
            switch(&mut loadout.aura_switches, buff, on);
        })
    }

    pub(super) fn run_set_level(&mut self, units: &[UnitId], level: u32) -> Result<(), Error> {
        let level = check_level(level)?;
        self.change_loadouts(units, |loadout| loadout.level = level)?;
        self.edit(units, |settler, row| experience::reset(&mut settler.actor(row)))
    }

    pub(super) fn run_set_faction(&mut self, units: &[UnitId], faction: FactionId) -> Result<(), Error> {
        let faction = self.known(faction)?;
        self.change_loadouts(units, |loadout| loadout.faction = faction)
    }

    pub(super) fn run_morph(&mut self, units: &[UnitId], kind: KindId) -> Result<(), Error> {
        let kind = self.known(kind)?;
        let corpse = units.iter().find(|&&unit| self.unit(unit).is_some_and(|unit| !unit.is_alive()));
        if let Some(&corpse) = corpse.filter(|_| self.rules().0.kinds[kind.index()].pool(PoolId::HEALTH).is_none()) {
            return Err(Error::CorpseNeedsHealth(corpse));
        }
        self.change_loadouts(units, |loadout| loadout.kind = kind)
    }

    pub(super) fn run_set_upgrade(&mut self, faction: FactionId, upgrade: UpgradeId, level: u32) -> Result<(), Error> {
        let (faction, upgrade) = (self.known(faction)?, self.known(upgrade)?);
        Error::check("level", level, 0.0, MAX_LEVEL.into())?;
        if self.upgrade_level(faction, upgrade) != level {
            let Self { state, engine, pool, .. } = self;
            state.facts.stat_blocks.set_upgrade(faction, upgrade, level);
            pool.run_if(engine.is_worth_sharing(state.units.len()), |workers| {
                engine.renew_stat_blocks(state, faction, workers)
            });
            self.settle(Scope::Links);
        }
        Ok(())
    }

    /// The level of a faction's upgrade, or 0 if it does not have it.
    pub fn upgrade_level(&self, faction: FactionId, upgrade: UpgradeId) -> u32 {
        let upgrades = self.known(faction).map_or(&[][..], |faction| self.state.facts.stat_blocks.upgrades(faction));
        upgrades.iter().find(|held| self.known(upgrade) == Ok(held.0)).map_or(0, |held| held.1)
    }

    pub(super) fn run_set_parent(&mut self, units: &[UnitId], parent: Option<UnitId>) -> Result<(), Error> {
        self.rows(units).and(parent.map(|parent| self.row(parent)).transpose())?;
        let links = &self.state.links;
        // Only a unit with children, or the parent itself, can close a circle.
        if units.iter().any(|&unit| Some(unit) == parent || links.children(unit).next().is_some()) {
            let ancestors: hashbrown::HashSet<_> = std::iter::successors(parent, |&unit| links.parent(unit)).collect();
            units
                .iter()
                .find(|unit| ancestors.contains(*unit))
                .map_or(Ok(()), |&unit| Err(Error::ParentCycle(unit)))?;
        }
        for &unit in units {
            self.engine.unlink(&mut self.state, unit);
            parent.into_iter().for_each(|parent| _ = self.state.links.link(unit, parent));
        }
        self.engine.changed_parents.extend(units);
        self.settle(Scope::Reached);
        Ok(())
    }

    fn change_loadouts(&mut self, units: &[UnitId], change: impl Fn(&mut Loadout)) -> Result<(), Error> {
        self.try_change_loadouts(units, |_, _, loadout| {
            change(loadout);
            Ok(())
        })
    }

    /// Units that share a stat block change alike, so each stat block is changed once.
    fn try_change_loadouts(
        &mut self,
        units: &[UnitId],
        change: impl Fn(UnitId, u32, &mut Loadout) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let rows = self.rows(units)?;
        let old_blocks: Vec<_> = {
            let stat_blocks = self.state.units.read::<column::StatBlock>();
            rows.iter().map(|&row| stat_blocks[row]).collect()
        };
        let (facts, mut new_blocks) = (&mut self.state.facts, HashMap::new());
        for (&unit, &old) in units.iter().zip(&old_blocks) {
            if let hashbrown::hash_map::Entry::Vacant(entry) = new_blocks.entry(old) {
                let StatKey { loadout, mut condition } = facts.stat_blocks.get(old).key().clone();
                let mut changed = Loadout::clone(&loadout);
                change(unit, facts.stat_blocks.get(old).key().level(), &mut changed)?;
                if changed.kind != loadout.kind {
                    condition.inherited.clear();
                }
                entry.insert(
                    facts.stat_blocks.find_or_resolve(&facts.rules.0, StatKey { loadout: changed.seal(), condition }),
                );
            }
        }
        let mut old_blocks = old_blocks.into_iter();
        self.edit_rows(rows, |settler, row| {
            let Some(old) = old_blocks.next().filter(|&old| settler.rows.bodies.stat_block[row] == old) else { return };
            settler.adopt(row, new_blocks[&old]);
            let weapons = |stat_block: &StatBlock| {
                stat_block.weapons.iter().map(|weapon| weapon.weapon).collect::<smallvec::SmallVec<[u32; 4]>>()
            };
            let old_weapons = weapons(settler.facts.stat_blocks.get(old));
            let mut unit = settler.actor(row);
            if weapons(unit.stat_block) != old_weapons {
                buffs::break_on(&mut unit, RemoveOn::WeaponChange);
            }
        });
        Ok(())
    }
}

/// Records the host's latest word on something, last in the list.
fn switch<T: PartialEq>(list: &mut Vec<(T, bool)>, what: T, on: bool) {
    list.retain(|held| held.0 != what);
    list.push((what, on));
}
