//! Stat blocks are stored as what they are resolved from, and resolved again by whoever reads them.

use super::LoadError;
use super::archive::{Archive, StoredColumn, StoredTable};
use super::codec::Refusal;
use crate::limits::{MAX_ITEMS, MAX_LEVEL, MAX_VALUE};
use crate::rules::tables::Tables;
use crate::rules::{
    BuffId, Compact, Definition, Dictionary, PoolId, Tags, Translate, Untranslatable, UpgradeId, WeaponId,
};
use crate::state::fields::ScalarType;
use crate::state::{Condition, Loadout, StatBlock, StatKey, State, Upgrades};
use hashbrown::HashMap;
use std::sync::Arc;

const TABLE: &str = "stat_blocks";

#[derive(Clone, Default)]
pub(super) struct StoredBlock {
    /// What the other records know it by. 0 is nobody's, and is never stored.
    pub number: u32,
    pub loadout: Loadout,
    pub condition: Condition,
    pub upgrades: Vec<(UpgradeId, u32)>,
    /// What it had under the rules that it was stored with, to tell what other rules have changed.
    pub pools: Vec<PoolId>,
    pub weapons: Vec<u32>,
}

/// Each field is a column of values in postcard's encoding.
macro_rules! stored_fields {
    ($visit:ident!) => {
        // A new field of a stat block's key fails to compile here, until it has a column.
        let _ = |StoredBlock { number: _, loadout, condition, upgrades: _, pools: _, weapons: _ }| {
            let Loadout {
                digest: _,
                kind: _,
                faction: _,
                level: _,
                items: _,
                sources: _,
                added_tags: _,
                removed_tags: _,
                immunities: _,
                abilities: _,
                aura_switches: _,
            } = loadout;
            let Condition { buffs: _, charmed_by: _, level: _, returning: _, inherited: _ } = condition;
        };
        $visit!(number, upgrades, pools, weapons, loadout.kind, loadout.faction, loadout.level, loadout.items);
        $visit!(loadout.sources, loadout.added_tags, loadout.removed_tags, loadout.immunities, loadout.abilities);
        $visit!(loadout.aura_switches, condition.buffs, condition.charmed_by, condition.level, condition.returning);
        $visit!(condition.inherited);
    };
}

impl StoredBlock {
    pub fn of(number: u32, block: &StatBlock, tables: &Tables) -> Self {
        Self {
            number,
            loadout: Loadout::clone(&block.key().loadout),
            condition: block.key().condition.clone(),
            upgrades: block.upgrades().to_vec(),
            pools: tables.kinds[block.kind.index()].pools.iter().map(|pool| pool.id).collect(),
            weapons: block.weapons.iter().map(|weapon| weapon.weapon).collect(),
        }
    }

    pub fn table<'b>(blocks: impl Iterator<Item = &'b Self> + Clone) -> StoredTable<'static> {
        let (mut columns, blank) = (Vec::new(), Self::default());
        macro_rules! write {
            ($($first:ident $(.$second:ident)?),*) => {$(
                if blocks.clone().any(|block| block.$first$(.$second)? != blank.$first$(.$second)?) {
                    let values: Vec<_> = blocks.clone().map(|block| &block.$first$(.$second)?).collect();
                    let bytes = postcard::to_stdvec(&values).expect("every list has a length");
                    let name = concat!(stringify!($first) $(, ".", stringify!($second))?);
                    columns.push(StoredColumn::new(name.into(), ScalarType::Encoded, bytes));
                }
            )*};
        }
        stored_fields!(write!);
        StoredTable::new(TABLE, blocks.count(), columns)
    }

    /// Checked, and with the ids of the dictionary's rules.
    pub fn read_all(archive: &Archive<'_>, dictionary: &Dictionary, state: &State) -> Result<Vec<Self>, LoadError> {
        let Some(table) = archive.table(TABLE) else { return Ok(Vec::new()) };
        let mut blocks = vec![Self::default(); table.rows as usize];
        macro_rules! read {
            ($($first:ident $(.$second:ident)?),*) => {$(
                let bytes = table.column(concat!(stringify!($first) $(, ".", stringify!($second))?), ScalarType::Encoded)?;
                let values: Vec<_> = if bytes.is_empty() { Vec::new() } else { postcard::from_bytes(bytes)? };
                blocks.iter_mut().zip(values).for_each(|(block, value)| block.$first$(.$second)? = value);
            )*};
        }
        stored_fields!(read!);
        for block in &mut blocks {
            block.translate(dictionary)?;
            block.check(state).map_err(|refusal| refusal.of("a loadout"))?;
        }
        Ok(blocks)
    }

    fn translate(&mut self, dictionary: &Dictionary) -> Result<(), Untranslatable> {
        let Self { loadout, condition, upgrades, pools, weapons, .. } = self;
        // To be without what the rules have lost takes no switch.
        let is_lost = |id: &mut dyn Translate| matches!(id.translate(dictionary), Err(Untranslatable::Missing { .. }));
        loadout.immunities.retain(|&(mut id, on)| on || !is_lost(&mut id));
        loadout.abilities.retain(|&(mut id, on)| on || !is_lost(&mut id));
        loadout.aura_switches.retain(|&(mut id, on)| on || !is_lost(&mut id));
        for bit in (0..Tags::BITS).map(|tag| 1 << tag) {
            if loadout.removed_tags & bit != 0
                && matches!(dictionary.tags(&mut { bit }), Err(Untranslatable::Missing { .. }))
            {
                loadout.removed_tags &= !bit;
            }
        }
        let ids: [&mut dyn Translate; 9] = [
            &mut loadout.kind,
            &mut loadout.faction,
            &mut loadout.items,
            &mut loadout.immunities,
            &mut loadout.abilities,
            &mut loadout.aura_switches,
            &mut condition.charmed_by,
            upgrades,
            pools,
        ];
        ids.into_iter().try_for_each(|ids| ids.translate(dictionary))?;
        for (buff, _) in &mut condition.buffs {
            *buff = Compact::at(dictionary.place(<BuffId as crate::rules::Listed>::LIST, buff.index())?);
        }
        for weapon in weapons {
            let place = dictionary.place(<WeaponId as crate::rules::Listed>::LIST, *weapon as usize);
            *weapon = place.map_or(u32::MAX, |place| place as u32);
        }
        loadout.sources.iter_mut().try_for_each(|(_, source)| Arc::make_mut(source).translate(dictionary))?;
        dictionary.tags(&mut loadout.added_tags).and(dictionary.tags(&mut loadout.removed_tags))
    }

    fn check(&mut self, state: &State) -> Result<(), Refusal> {
        let (Self { loadout, condition, upgrades, .. }, is_level) = (self, |level| (1..=MAX_LEVEL).contains(&level));
        let checks = [
            ("level", is_level(loadout.level) && condition.level.is_none_or(is_level)),
            ("number of items", loadout.items.len() <= MAX_ITEMS),
            ("parent's stat", condition.inherited.iter().all(|&bits| f32::from_bits(bits).abs() <= MAX_VALUE)),
            ("upgrade's level", upgrades.iter().all(|upgrade| is_level(upgrade.1))),
        ];
        if let Some((what, _)) = checks.into_iter().find(|check| !check.1) {
            return Err(Refusal::OutOfRange(what.into()));
        }
        for (_, source) in &mut loadout.sources {
            *source = state.checked_source((**source).clone()).map_err(LoadError::invalid)?;
        }
        condition.buffs.sort_unstable();
        upgrades.sort_unstable_by_key(|(upgrade, _)| upgrade.number());
        Ok(())
    }
}

/// Makes equal loadouts one, which are then quicker to compare.
#[derive(Default)]
pub(super) struct Loadouts(HashMap<u64, Arc<Loadout>>);

impl Loadouts {
    pub fn key_of(&mut self, block: &mut StoredBlock) -> (Upgrades, StatKey) {
        let loadout = std::mem::take(&mut block.loadout).seal();
        let shared = self.0.entry(loadout.digest()).or_insert_with(|| loadout.clone());
        let loadout = if *shared == loadout { shared.clone() } else { loadout };
        (block.upgrades[..].into(), StatKey { loadout, condition: std::mem::take(&mut block.condition) })
    }
}
