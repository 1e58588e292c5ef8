//! Modifiers, traits and immunities, and the sources that bundle them.

use crate::ids::{ArmorTypeId, AttackTypeId, BuffId, DamageTypeId, StatId, id};
use crate::status::Checked;
use crate::values::TagSet;
use bytemuck::CheckedBitPattern;
use std::mem::MaybeUninit;

/// How a modifier acts: a stat is `(base + adds) x (1 + increases) x multiplies`, unless it is set.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum Operation {
    /// Added to the base.
    Add,
    /// A fraction, summed with other increases.
    Increase,
    /// Multiplies the whole.
    Multiply,
    /// Replaces the whole.
    Set,
}

/// One change to one stat or attribute.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Modifier {
    /// The stat.
    pub stat: StatId,
    /// How it acts.
    pub operation: MaybeUninit<Operation>,
    /// Its size.
    pub value: f32,
    /// Among those that set a stat, the highest wins.
    pub priority: i32,
}

/// How a unit moves.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum Movement {
    /// On the ground layer.
    Walk,
    /// On the air layer.
    Fly,
    /// On the water layer.
    Swim,
    /// On the ground layer; the host may let it cross water.
    Hover,
    /// In a way that this list lacks, which cannot be given.
    Other = 255,
}

accept!(Movement => maniple::def::Movement: Walk Fly Swim Hover, not Other);
report!(maniple::def::Movement => Movement: Walk Fly Swim Hover, else Other);

/// Which trait to override.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum TraitKind {
    /// How it moves.
    Movement,
    /// Its armor type.
    ArmorType,
    /// The attack type of its weapons.
    AttackType,
    /// The damage type of its weapons.
    DamageType,
    /// Whether it can move, attack or cast at all.
    CanAct,
    /// Whether it can move.
    CanMove,
    /// Whether it can use weapons.
    CanAttack,
    /// Whether it can cast and emit auras.
    CanCast,
    /// Whether it takes no damage and cannot be targeted.
    Invulnerable,
    /// Whether enemies need detection to pick it.
    Stealth,
    /// Whether it can pick targets that have stealth.
    Detection,
}

/// An override of one trait. The first four kinds read the field of their name, and the rest read `on`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Trait {
    /// Which trait.
    pub kind: MaybeUninit<TraitKind>,
    /// The highest wins. Items default to 100, and buffs to 200.
    pub priority: i32,
    /// The way to move.
    pub movement: MaybeUninit<Movement>,
    /// The armor type.
    pub armor_type: ArmorTypeId,
    /// The attack type.
    pub attack_type: AttackTypeId,
    /// The damage type.
    pub damage_type: DamageTypeId,
    /// The answer.
    pub on: bool,
}

impl Trait {
    unsafe fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::Trait> {
        Ok(match choice!(self.kind) {
            TraitKind::Movement => maniple::Trait::Movement(Movement::checked(self.movement)?),
            TraitKind::ArmorType => maniple::Trait::ArmorType(id(rules, self.armor_type)?),
            TraitKind::AttackType => maniple::Trait::AttackType(id(rules, self.attack_type)?),
            TraitKind::DamageType => maniple::Trait::DamageType(id(rules, self.damage_type)?),
            TraitKind::CanAct => maniple::Trait::CanAct(self.on),
            TraitKind::CanMove => maniple::Trait::CanMove(self.on),
            TraitKind::CanAttack => maniple::Trait::CanAttack(self.on),
            TraitKind::CanCast => maniple::Trait::CanCast(self.on),
            TraitKind::Invulnerable => maniple::Trait::Invulnerable(self.on),
            TraitKind::Stealth => maniple::Trait::Stealth(self.on),
            TraitKind::Detection => maniple::Trait::Detection(self.on),
        })
    }
}

/// A category of crowd control.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Control {
    /// Cannot move, attack or cast.
    Stun,
    /// Cannot move.
    Root,
    /// Cannot cast.
    Silence,
    /// Cannot use weapons.
    Disarm,
    /// Runs away from the cause.
    Fear,
    /// Fights for the applier's faction.
    Charm,
    /// As stun, until it takes damage.
    Sleep,
    /// As stun; the host changes its looks.
    Polymorph,
    /// Slowed by the buff's modifiers.
    Slow,
    /// Is thrown away from the cause.
    Knockback,
    /// As stun; the host lifts it.
    Knockup,
    /// Must attack the applier.
    Taunt,
}

accept!(Control => maniple::def::Control:
    Stun Root Silence Disarm Fear Charm Sleep Polymorph Slow Knockback Knockup Taunt);

/// What sort of thing an immunity is to.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum ImmunityKind {
    /// A damage type.
    DamageType,
    /// Every buff of a category of crowd control.
    Control,
    /// One buff.
    Buff,
}

/// Something that a unit can be immune to. Each kind reads the field of its name.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Immunity {
    /// What sort of thing.
    pub kind: MaybeUninit<ImmunityKind>,
    /// The category.
    pub control: MaybeUninit<Control>,
    /// The damage type.
    pub damage_type: DamageTypeId,
    /// The buff.
    pub buff: BuffId,
}

impl Immunity {
    pub(crate) unsafe fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::Immunity> {
        Ok(match choice!(self.kind) {
            ImmunityKind::DamageType => maniple::Immunity::Damage(id(rules, self.damage_type)?),
            ImmunityKind::Control => maniple::Immunity::Control(Control::checked(self.control)?),
            ImmunityKind::Buff => maniple::Immunity::Buff(id(rules, self.buff)?),
        })
    }
}

/// Changes to a unit that come and go together.
#[repr(C)]
pub struct Source {
    /// Changes to stats.
    pub modifiers: *const Modifier,
    /// How many.
    pub modifier_count: usize,
    /// Overrides of traits.
    pub traits: *const Trait,
    /// How many.
    pub trait_count: usize,
    /// Immunities.
    pub immunities: *const Immunity,
    /// How many.
    pub immunity_count: usize,
    /// Tags.
    pub tags: TagSet,
}

impl Source {
    pub(crate) unsafe fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::Source> {
        let Self { modifiers, traits, immunities, .. } = *self;
        let mut source = maniple::Source::default();
        for modifier in list!(modifiers, self.modifier_count) {
            let operation = match choice!(modifier.operation) {
                Operation::Add => maniple::Operation::Add,
                Operation::Increase => maniple::Operation::Increase,
                Operation::Multiply => maniple::Operation::Multiply,
                Operation::Set => maniple::Operation::Set { priority: modifier.priority },
            };
            source = source.modifier(id(rules, modifier.stat)?, operation, modifier.value);
        }
        for value in list!(traits, self.trait_count) {
            source = source.with_trait(value.checked(rules)?, value.priority);
        }
        for immunity in list!(immunities, self.immunity_count) {
            source = source.immune_to(immunity.checked(rules)?);
        }
        self.tags.numbers().try_fold(source, |source, tag| Ok(source.tag(id(rules, tag)?)))
    }
}
