//! Everything that a stat block is resolved from.

use crate::rules::def::Control;
use crate::rules::tables::Tables;
use crate::rules::{
    AbilityId, BuffId, Compact, Definition, FactionId, Immunity, ItemId, KindId, Operation, Override, Source, Tags,
    Trait, UpgradeId,
};
use crate::state::{ActiveBuff, Digest, StatBlocks};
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

    pub fn level(&self) -> u32 {
        self.condition.level.unwrap_or(self.loadout.level)
    }
}

impl Condition {
    /// What this condition inherits, with what a unit has now.
    #[inline]
    pub fn updated(
        &self,
        buffs: &[ActiveBuff],
        level: Option<u32>,
        returning: bool,
        tables: &Tables,
        stat_blocks: &StatBlocks,
    ) -> Self {
        let mut condition =
            Self { inherited: SmallVec::from_slice(&self.inherited), level, returning, ..Self::default() };
        for buff in buffs {
            let def = &tables.buffs[buff.id.index()];
            if def.alters_stats {
                condition.add_stacks(buff.id, buff.count());
            }
            if def.control == Some(Control::Charm) {
                condition.charmed_by = stat_blocks.get(buff.dealer.stat_block).offense.faction.or(condition.charmed_by);
            }
        }
        condition
    }

    #[inline]
    pub fn add_stacks(&mut self, buff: Compact<BuffId>, stacks: u16) {
        match self.buffs.iter().rposition(|held| held.0 <= buff) {
            Some(at) if self.buffs[at].0 == buff => self.buffs[at].1 = self.buffs[at].1.saturating_add(stacks),
            before => self.buffs.insert(before.map_or(0, |at| at + 1), (buff, stacks)),
        }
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
        self.items.sort_unstable();
        self.sources.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        self.immunities.sort_unstable();
        self.abilities.sort_unstable();
        let mut digest = Digest::default();
        digest.pair(self.kind.number(), self.faction.number()).word(self.level);
        digest.each(1, &self.items, |digest, item| digest.word(item.number()));
        digest.each(2, &self.sources, |digest, (name, source)| digest_source(digest.bytes(name.as_bytes()), source));
        digest_tags(digest_tags(&mut digest, 3, self.added_tags), 4, self.removed_tags);
        digest.each(5, &self.immunities, |digest, &(immunity, immune)| digest_immunity(digest, immunity).word(immune));
        digest.each(10, &self.abilities, |digest, &(ability, granted)| digest.pair(ability.number(), granted));
        digest.each(11, &self.aura_switches, |digest, &(buff, on)| digest.pair(buff.number(), on));
        self.digest = digest.finish();
        Arc::new(self)
    }
}

fn digest_tags(digest: &mut Digest, label: u8, tags: Tags) -> &mut Digest {
    digest.each(label, (tags != 0).then_some(tags), |digest, tags| digest.word(tags as u64).word((tags >> 64) as u64))
}

fn digest_immunity(digest: &mut Digest, immunity: Immunity) -> &mut Digest {
    match immunity {
        Immunity::Damage(damage_type) => digest.pair(0u8, damage_type.number()),
        Immunity::Control(control) => digest.pair(1u8, control as u8),
        Immunity::Buff(buff) => digest.pair(2u8, buff.number()),
    }
}

fn digest_source<'a>(digest: &'a mut Digest, source: &Source) -> &'a mut Digest {
    digest.each(6, &source.modifiers, |digest, modifier| {
        let (operation, priority) = match modifier.operation {
            Operation::Add => (0u8, 0),
            Operation::Increase => (1, 0),
            Operation::Multiply => (2, 0),
            Operation::Set { priority } => (3, priority),
        };
        digest.pair(modifier.stat.number(), operation).pair(priority as u32, modifier.value.to_bits())
    });
    digest.each(7, &source.overrides, |digest, &(value, priority)| {
        let (key, value): (u8, u32) = match value {
            Override::Trait(Trait::Movement(movement)) => (0, movement as u32),
            Override::Trait(Trait::ArmorType(id)) => (1, id.number().into()),
            Override::Trait(Trait::AttackType(id)) => (2, id.number().into()),
            Override::Trait(Trait::DamageType(id)) => (3, id.number().into()),
            Override::Trait(Trait::CanAct(can)) => (4, can.into()),
            Override::Trait(Trait::CanMove(can)) => (5, can.into()),
            Override::Trait(Trait::CanAttack(can)) => (6, can.into()),
            Override::Trait(Trait::CanCast(can)) => (7, can.into()),
            Override::Trait(Trait::Invulnerable(is)) => (8, is.into()),
            Override::Trait(Trait::Stealth(has)) => (11, has.into()),
            Override::Trait(Trait::Detection(has)) => (12, has.into()),
            Override::Projectile(place) => (9, place),
            Override::Splash(place) => (10, place),
            Override::Tag(tag) => (13, tag.number().into()),
        };
        digest.pair(key, value).word(priority as u32)
    });
    digest_tags(digest, 8, source.tags)
        .each(9, &source.immunities, |digest, &immunity| digest_immunity(digest, immunity))
}
