//! Everything that a stat block is resolved from.

use crate::rules::def::Control;
use crate::rules::tables::Tables;
use crate::rules::{
    AbilityId, BuffId, Compact, Definition, FactionId, Immunity, ItemId, KindId, Source, Tags, UpgradeId,
};
use crate::state::{ActiveBuff, Digest, StatBlocks, scramble};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct StatKey {
    pub loadout: Arc<Loadout>,
    pub condition: Condition,
}

/// The sources that only a command changes. Lists are sorted, so that equal units have equal loadouts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Loadout {
    pub digest: u64,
    pub kind: KindId,
    pub faction: FactionId,
    pub level: u32,
    pub items: Vec<ItemId>,
    pub sources: Vec<(Arc<str>, Arc<Source>)>,
    /// The host's word on tags and immunities, which outranks the unit's kind.
    pub added_tags: Tags,
    pub removed_tags: Tags,
    pub immunities: Vec<(Immunity, bool)>,
    pub abilities: Vec<(AbilityId, bool)>,
    /// Auras by their buff, the last switched last.
    pub aura_switches: Vec<(BuffId, bool)>,
}

/// The sources that change as a battle runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    /// Each buff that alters the stat block, with its stacks, in id order.
    pub buffs: SmallVec<[(Compact<BuffId>, u16); 12]>,
    pub charmed_by: Option<FactionId>,
    /// The level that experience has brought it to.
    pub level: Option<u32>,
    pub returning: bool,
    /// The bits of the parent's value for each of the kind's stat links; empty without a parent.
    pub inherited: SmallVec<[u32; 2]>,
}

impl StatKey {
    pub fn digest(&self, upgrades: &[(UpgradeId, u32)]) -> u64 {
        let (Condition { buffs, charmed_by, level, returning, inherited }, mut digest) =
            (&self.condition, Digest::default());
        digest
            .word(self.loadout.digest)
            .word(*returning)
            .each(1, *charmed_by, |digest, side| digest.word(side.number()));
        digest.each(2, *level, Digest::word).each(3, inherited.iter().copied(), Digest::word);
        digest.each(4, buffs, |digest, &(buff, stacks)| digest.pair(buff.0, stacks));
        digest.each(5, upgrades, |digest, &(upgrade, level)| digest.pair(upgrade.number(), level)).finish()
    }

    pub(super) fn fingerprint(&self, upgrades: &[(UpgradeId, u32)]) -> [u64; 2] {
        let mut digest = Digest::default();
        digest.word(self.loadout.digest).each(3, self.condition.inherited.iter().copied(), Digest::word);
        digest.each(5, upgrades, |digest, &(upgrade, level)| digest.pair(upgrade.number(), level));
        [digest.finish(), self.condition.fingerprint()]
    }

    pub fn level(&self) -> u32 {
        self.condition.level.unwrap_or(self.loadout.level)
    }
}

impl Condition {
    /// All but what it inherits. `buffs` are in id order.
    #[inline(always)]
    pub fn of(
        buffs: &[ActiveBuff],
        level: Option<u32>,
        returning: bool,
        tables: &Tables,
        stat_blocks: &StatBlocks,
    ) -> Self {
        let mut condition = Self { level, returning, ..Self::default() };
        for buff in buffs {
            let def = &tables.buffs[buff.id.index()];
            match condition.buffs.last_mut() {
                _ if !def.alters_stats => {}
                Some(last) if last.0 == buff.id => last.1 = last.1.saturating_add(buff.count()),
                _ => condition.buffs.push((buff.id, buff.count())),
            }
            if def.control == Some(Control::Charm) {
                condition.charmed_by = stat_blocks.get(buff.dealer.stat_block).offense.faction.or(condition.charmed_by);
            }
        }
        condition
    }

    /// Of all but what it inherits.
    #[inline(always)]
    pub(super) fn fingerprint(&self) -> u64 {
        let Self { buffs, charmed_by, level, returning, inherited: _ } = self;
        let rest = u64::from(level.unwrap_or(0)) << 16
            | charmed_by.map_or(0, |side| side.index() as u64 + 1) << 1
            | u64::from(*returning);
        let words = buffs.iter().map(|&(buff, stacks)| 1 << 63 | u64::from(buff.0) << 16 | u64::from(stacks));
        words.fold(scramble(rest), |sum, word| sum.wrapping_add(scramble(word)))
    }
}

impl Loadout {
    pub fn new(tables: &Tables, kind: KindId, faction: FactionId) -> Self {
        let def = &tables.kinds[kind.index()];
        Self { kind, faction, level: def.level, items: def.equipment.clone(), ..Self::default() }
    }

    #[inline]
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// Returns whether it had the item.
    pub fn unequip(&mut self, item: ItemId) -> bool {
        self.items.iter().position(|&held| held == item).map(|place| self.items.remove(place)).is_some()
    }

    pub fn set_source(&mut self, name: &Arc<str>, source: Option<&Arc<Source>>) {
        self.sources.retain(|held| held.0 != *name);
        self.sources.extend(source.map(|source| (name.clone(), source.clone())));
    }

    /// Sorts the lists and takes the digest.
    pub fn seal(mut self) -> Arc<Self> {
        self.items.sort_unstable_by_key(|item| item.number());
        self.sources.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        self.immunities.sort_unstable();
        self.abilities.sort_unstable_by_key(|(ability, _)| ability.number());
        let mut digest = Digest::default();
        macro_rules! hash {
            ($($field:ident),*) => {
                let Self { digest: _, $($field),* } = &self;
                $(digest.field(stringify!($field), $field);)*
            };
        }
        hash!(kind, faction, level, items, sources, added_tags, removed_tags, immunities, abilities, aura_switches);
        self.digest = digest.finish();
        Arc::new(self)
    }
}
