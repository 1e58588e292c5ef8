//! A source: everything that one kind, item, buff, upgrade or host call does to a unit.

use super::def::{Control, Movement};
use super::{ArmorTypeId, AttackTypeId, BuffId, DamageTypeId, StatId, TagId};
use serde::{Deserialize, Serialize};

/// A set of tags, one bit each.
pub(crate) type Tags = u128;

/// How a modifier acts: a stat is `(base + adds) x (1 + increases) x multiplies`, unless it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Operation {
    /// Added to the base.
    Add,
    /// A fraction, summed with other increases.
    Increase,
    /// Multiplies the whole.
    Multiply,
    /// Replaces the whole.
    Set {
        /// The highest wins.
        priority: i32,
    },
}

/// One change to one stat or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modifier {
    pub stat: StatId,
    pub operation: Operation,
    pub value: f32,
}

/// The value of one of a unit's traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trait {
    /// How it moves.
    Movement(Movement),
    /// Its column of the matrix.
    ArmorType(ArmorTypeId),
    /// The attack type of its weapons.
    AttackType(AttackTypeId),
    /// The damage type of its weapons.
    DamageType(DamageTypeId),
    /// Whether it can move, attack or cast at all.
    CanAct(bool),
    /// Whether it can move.
    CanMove(bool),
    /// Whether it can use weapons.
    CanAttack(bool),
    /// Whether it can cast and emit auras.
    CanCast(bool),
    /// Whether it takes no damage and cannot be targeted.
    Invulnerable(bool),
    /// Whether enemies need detection to pick it as a target.
    Stealth(bool),
    /// Whether it can pick targets that have stealth.
    Detection(bool),
}

/// A trait, or one of the overrides that point into the compiled tables and so come only from rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Override {
    Trait(Trait),
    /// A host's, until a battle has found its place among the tags.
    Tag(TagId),
    #[serde(skip)]
    Projectile(u32),
    #[serde(skip)]
    Splash(u32),
}

/// Something that a unit can be immune to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Immunity {
    /// A damage type.
    Damage(DamageTypeId),
    /// Every buff of a category of crowd control.
    Control(Control),
    /// One buff.
    Buff(BuffId),
}

/// Immunities in the form that hits and grants test.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Immunities {
    damage: u64,
    controls: u64,
    buffs: Vec<BuffId>,
}

impl Immunities {
    pub fn set(&mut self, immunity: Immunity, immune: bool) {
        let (bits, bit) = match immunity {
            Immunity::Damage(damage_type) => (&mut self.damage, damage_type.number()),
            Immunity::Control(control) => (&mut self.controls, control as u8),
            Immunity::Buff(buff) => {
                self.buffs.retain(|&held| held != buff);
                return self.buffs.extend(immune.then_some(buff));
            }
        };
        *bits = *bits & !(1 << bit) | u64::from(immune) << bit;
    }

    pub fn cover_buffs(&self) -> bool {
        self.controls != 0 || !self.buffs.is_empty()
    }

    #[inline(always)]
    pub fn has(&self, immunity: Immunity) -> bool {
        match immunity {
            Immunity::Damage(damage_type) => self.damage >> damage_type.number() & 1 == 1,
            Immunity::Control(control) => self.controls >> control as u8 & 1 == 1,
            Immunity::Buff(buff) => self.buffs.contains(&buff),
        }
    }
}

/// Changes to a unit that come and go together. The host puts one on units, under a name, with
/// [`Battle::set_source`](crate::Battle::set_source).
///
/// ```
/// use maniple::{Source, StatId, Trait, def::Movement};
///
/// let high_ground = Source::default().increase(StatId::ATTACK_RANGE_BONUS, 0.25).plus(StatId::ARMOR, 2.0);
/// let wings = Source::default().with_trait(Trait::Movement(Movement::Fly), 300);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Source {
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) overrides: Vec<(Override, i32)>,
    pub(crate) tags: Tags,
    pub(crate) immunities: Vec<Immunity>,
    #[serde(skip)]
    pub(crate) auras: Vec<u32>,
    #[serde(skip)]
    pub(crate) procs: Vec<u32>,
    #[serde(skip)]
    pub(crate) abilities: Vec<super::AbilityId>,
}

impl Source {
    /// Adds a modifier.
    pub fn modifier(mut self, stat: StatId, operation: Operation, value: f32) -> Self {
        self.modifiers.push(Modifier { stat, operation, value: crate::lanes::snap(value) });
        self
    }

    /// Adds to a stat's base.
    pub fn plus(self, stat: StatId, value: f32) -> Self {
        self.modifier(stat, Operation::Add, value)
    }

    /// Increases a stat by a fraction, summed with its other increases.
    pub fn increase(self, stat: StatId, fraction: f32) -> Self {
        self.modifier(stat, Operation::Increase, fraction)
    }

    /// Multiplies a stat.
    pub fn multiply(self, stat: StatId, factor: f32) -> Self {
        self.modifier(stat, Operation::Multiply, factor)
    }

    /// Sets a stat, unless something of a higher priority does.
    pub fn set(self, stat: StatId, value: f32, priority: i32) -> Self {
        self.modifier(stat, Operation::Set { priority }, value)
    }

    /// Overrides a trait, unless something of a higher priority does. Items default to 100 and buffs to 200.
    pub fn with_trait(mut self, value: Trait, priority: i32) -> Self {
        self.overrides.push((Override::Trait(value), priority));
        self
    }

    /// Gives the unit a tag.
    pub fn tag(mut self, tag: TagId) -> Self {
        self.overrides.push((Override::Tag(tag), 0));
        self
    }

    /// Makes the unit immune.
    pub fn immune_to(mut self, immunity: Immunity) -> Self {
        self.immunities.push(immunity);
        self
    }
}
