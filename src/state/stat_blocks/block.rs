//! One resolved stat block. All that a pass reads of it lies in the block itself, in a flat array.

use super::{ResolvedWeapon, StatKey, Upgrades};
use crate::lanes::{greater, lesser};
use crate::rules::def::{Control, Movement, RemoveOn, Trigger};
use crate::rules::tables::{Pool, Tables};
use crate::rules::{
    AbilityId, ArmorTypeId, AttackTypeId, DamageTypeId, Definition, FactionId, Immunities, KindId, PoolId, StatId, Tags,
};
use smallvec::SmallVec;
use std::ops::Deref;
use std::sync::Arc;

/// The built-in damage types but for true damage, and the first few pools, have their numbers in the block.
pub(super) const NEAR_RESISTANCES: usize = 9;
pub(super) const NEAR_POOLS: usize = 4;

/// It dereferences to its [`Conduct`], and that to its [`Repertoire`].
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct StatBlock {
    pub conduct: Conduct,
    pub(super) pools: [PoolNumbers; NEAR_POOLS],
    pub defense: Defense,
    pub offense: Offense,
    pub(super) fingerprint: Fingerprint,
    pub(super) detail: Arc<Detail>,
}

/// Stands for a key and its upgrades: a hash of what only commands change, and one of what changes as a battle runs.
pub(super) type Fingerprint = [u64; 2];

/// All that a unit's flags, timers and body are derived from.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Conduct {
    pub repertoire: Arc<Repertoire>,
    pub kind: KindId,
    /// The side that it fights for, which a charm changes.
    pub faction: FactionId,
    pub movement: Movement,
    pub can_move: bool,
    pub can_attack: bool,
    pub can_cast: bool,
    pub invulnerable: bool,
    /// Whether it has health.
    pub mortal: bool,
    /// Whether a buff or a pool takes damage before its health does.
    pub absorbs: bool,
    pub buffs_absorb: bool,
    /// Whether any pool needs more than the regeneration pass gives.
    pub tended: bool,
    /// One bit for each pool whose value must be watched, as it has marks or drains.
    pub watched_pools: u64,
    /// One bit for each category of control that it is under, each event that ends a buff of its, and each trigger.
    pub(super) controls: u16,
    pub(super) remove_on: u8,
    pub(super) triggers: u8,
    pub radius: f32,
    /// Distance a tick.
    pub speed: f32,
    pub aggro_range: f32,
    pub vision_radius: f32,
    pub category: u32,
    /// The longest range, and every layer, among the weapons.
    pub longest_range: f32,
    pub weapon_layers: u8,
    pub detects: bool,
    /// Whether a dodge roll is moving it.
    pub rolls: bool,
    /// Whether it swings at resource nodes at another rate.
    pub gathers: bool,
    /// Whether a hit on it does more than harm it: it has threat, yields, or flees.
    pub responds: bool,
    /// Whether anything follows from its death but the event.
    pub has_death_effects: bool,
}

/// What it can do and what it is. Blocks that differ only in their numbers share one, so these are few and stay in cache.
#[derive(Default, PartialEq)]
pub(crate) struct Repertoire {
    pub tags: Tags,
    pub immunities: Immunities,
    pub weapons: SmallVec<[ResolvedWeapon; 1]>,
    pub auras: SmallVec<[u32; 2]>,
    /// In id order.
    pub abilities: SmallVec<[AbilityId; 4]>,
    pub procs: SmallVec<[u32; 4]>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct PoolNumbers {
    /// Before it is held to the pool's minimum.
    max: f32,
    pub regen: f32,
    pub multiplier: f32,
}

/// The numbers that a hit takes from its victim.
#[derive(Clone, Copy, Default)]
pub(crate) struct Defense {
    pub armor: f32,
    pub shield_armor: f32,
    /// Within its cap.
    pub evade_chance: f32,
    pub thorns: f32,
    /// With `resist_all` added.
    pub(super) resistances: [f32; NEAR_RESISTANCES],
    pub armor_type: ArmorTypeId,
}

/// The numbers that a hit takes from its dealer.
#[derive(Clone, Copy)]
pub(crate) struct Offense {
    pub faction: Option<FactionId>,
    pub crit_chance: f32,
    pub crit_factor: f32,
    pub penetration: f32,
    pub lifesteal: f32,
    pub mana_steal: f32,
    pub weapon_bonus: Applied,
    pub physical_power: Applied,
    pub spell_power: Applied,
    pub projectile_speed: Applied,
    pub threat: f32,
    pub damage_type: Option<DamageTypeId>,
    pub attack_type: Option<AttackTypeId>,
    pub splash: Option<u32>,
    /// Whether it has a pool that must hear of the hits that it deals.
    pub follows_combat: bool,
    /// Stands for all of the above, where a stat block's id would depend on the order of work.
    pub digest: u64,
}

/// A stat that acts on some other number, as power does on a hit: `(number + adds) x scale`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Applied {
    pub scale: f32,
    /// Already scaled.
    pub flat: f32,
}

impl Applied {
    pub const NEUTRAL: Self = Self { scale: 1.0, flat: 0.0 };

    #[inline(always)]
    pub fn to(self, number: f32) -> f32 {
        number * self.scale + self.flat
    }
}

/// What tooltips, saves and rare paths read.
#[derive(Default)]
pub(super) struct Detail {
    pub key: StatKey,
    /// Its faction's, when it was resolved.
    pub upgrades: Upgrades,
    /// Each stat's value, then each stat's scale.
    pub stats: Vec<f32>,
}

impl Detail {
    #[inline(always)]
    pub fn stat(&self, stat: StatId) -> f32 {
        self.stats[stat.index()]
    }

    pub fn applied(&self, stat: StatId) -> Applied {
        Applied { scale: self.stats[self.stats.len() / 2 + stat.index()], flat: self.stat(stat) }
    }

    /// The floor keeps the fraction of a reload meaningful.
    pub fn haste(&self) -> f32 {
        greater(self.applied(StatId::ATTACK_SPEED).to(1.0), 0.001)
    }

    pub fn pool(&self, tables: &Tables, pool: PoolId) -> PoolNumbers {
        let stats = tables.pool_stats[pool.index()];
        PoolNumbers {
            max: self.stat(stats.max),
            regen: self.stat(stats.regen),
            multiplier: self.stat(stats.multiplier),
        }
    }

    pub fn resistance(&self, tables: &Tables, damage_type: usize) -> f32 {
        self.stat(tables.damage_types[damage_type].resist) + self.stat(StatId::RESIST_ALL)
    }
}

impl Deref for StatBlock {
    type Target = Conduct;

    #[inline(always)]
    fn deref(&self) -> &Conduct {
        &self.conduct
    }
}

impl Deref for Conduct {
    type Target = Repertoire;

    #[inline(always)]
    fn deref(&self) -> &Repertoire {
        &self.repertoire
    }
}

impl Conduct {
    #[inline(always)]
    pub fn under(&self, control: Control) -> bool {
        self.controls >> control as u8 & 1 == 1
    }

    /// Whether it has a buff that this would end.
    #[inline(always)]
    pub fn minds(&self, event: RemoveOn) -> bool {
        self.remove_on >> event as u8 & 1 == 1
    }

    #[inline(always)]
    pub fn reacts_to(&self, trigger: Trigger) -> bool {
        self.triggers >> trigger as u8 & 1 == 1
    }
}

impl StatBlock {
    pub fn key(&self) -> &StatKey {
        &self.detail.key
    }

    pub fn upgrades(&self) -> &Upgrades {
        &self.detail.upgrades
    }

    /// Any stat, two loads further away than the fields.
    #[inline(always)]
    pub fn stat(&self, stat: StatId) -> f32 {
        self.detail.stat(stat)
    }

    pub fn applied(&self, stat: StatId) -> Applied {
        self.detail.applied(stat)
    }

    /// How many times faster than usual it attacks.
    pub fn haste(&self) -> f32 {
        self.detail.haste()
    }

    #[inline(always)]
    pub fn pool(&self, tables: &Tables, pool: &Pool) -> PoolNumbers {
        let near = self.pools.get(pool.extra.map_or(0, |extra| extra + 1));
        near.copied().unwrap_or_else(|| self.detail.pool(tables, pool.id))
    }

    #[inline(always)]
    pub fn resistance(&self, tables: &Tables, damage_type: DamageTypeId) -> f32 {
        let near = self.defense.resistances.get(damage_type.index());
        near.copied().unwrap_or_else(|| self.detail.resistance(tables, damage_type.index()))
    }

    #[inline(always)]
    pub fn armor(&self, stat: StatId) -> f32 {
        if stat.index() == StatId::ARMOR.index() { self.defense.armor } else { self.stat(stat) }
    }

    /// A pool's maximum. Health's stays at 1 or more, so that no modifier kills.
    #[inline]
    pub fn max_of(&self, tables: &Tables, pool: &Pool) -> f32 {
        let base = || tables.kinds[self.kind.index()].stats[tables.pool_stats[pool.id.index()].max.index()];
        let least = greater(pool.min as f32, if pool.is_health() { lesser(base(), 1.0) } else { 0.0 });
        greater(self.pool(tables, pool).max, least)
    }

    /// Whether the two differ in nothing but the numbers of hits.
    pub fn acts_like(&self, other: &Self, tables: &Tables) -> bool {
        let kind = &tables.kinds[self.kind.index()];
        self.conduct == other.conduct
            && kind.pools.iter().all(|pool| self.pool(tables, pool) == other.pool(tables, pool))
            // A unit that roams or is leashed may be due a change of pace.
            && kind.roam.is_none() && kind.leash.is_none()
    }
}
