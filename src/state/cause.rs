//! Who is behind an effect, and what it is aimed at.

use super::fields::prelude::*;
use super::{DamageSource, Dealer, Delivery, Dice, UnitId};
use crate::limits::{MAX_CHAIN_DEPTH, MAX_VALUE};
use crate::rules::tables::Tables;
use crate::rules::{AbilityId, Compact, Listed};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a cast or an effect is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// The unit that casts or causes it.
    Caster,
    /// A unit.
    Unit(UnitId),
    /// A point. Effects that need a unit do nothing there.
    Point(Vec2),
    /// A direction from the caster. Its length does not matter.
    Direction(Vec2),
}

record! {
    /// How an effect came about, for procs to match.
    #[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Provenance {
        /// One more than the ability's id, or 0.
        pub ability: u16 = state(Values::OptionalPlace(AbilityId::LIST)).seen_by(Anyone),
        /// How many procs stand between it and its first cause.
        pub depth: u16 = state(between(0.0, MAX_CHAIN_DEPTH as f64 + 1.0)).seen_by(Anyone),
        pub by_projectile: bool = PART,
    }
}

impl Provenance {
    pub fn with_ability(self, ability: Option<Compact<AbilityId>>) -> Self {
        Self { ability: ability.map_or(0, |ability| ability.0 + 1), ..self }
    }

    pub fn ability(self) -> Option<Compact<AbilityId>> {
        self.ability.checked_sub(1).map(|index| Compact::at(index.into()))
    }

    pub fn ability_in(self, tables: &Tables) -> Option<AbilityId> {
        self.ability().map(|ability| tables.id(ability))
    }

    /// The part that a buff keeps.
    #[inline(always)]
    pub fn lineage(self) -> [u16; 2] {
        [self.ability, self.depth]
    }

    #[inline(always)]
    pub fn of_lineage([ability, depth]: [u16; 2]) -> Self {
        Self { ability, depth, by_projectile: false }
    }

    /// That of a proc that this one set off.
    pub fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..Self::default() }
    }
}

record! {
    pub(crate) struct Cause {
        pub dealer: Dealer = PART,
        pub source: DamageSource = PART,
        pub provenance: Provenance = PART,
        pub dice: Dice = state(ANY).seen_by(Spectators),
        /// Falloff and stacks, for every amount.
        pub scale: f32 = state(between(0.0, MAX_VALUE as f64)).seen_by(Anyone),
        /// Where it comes from, and where it is aimed.
        pub origin: Vec2 = state(NEAR_WORLD).seen_by(Anyone),
        pub aim: Vec2 = state(NEAR_WORLD).seen_by(Anyone),
        /// The row of the unit that it is aimed at, if it is aimed at one.
        pub target: Option<u32> = DERIVED,
    }
}

impl Cause {
    /// At full strength, and aimed at where it comes from.
    #[inline(always)]
    pub fn new(dealer: Dealer, source: DamageSource, dice: Dice, origin: Vec2) -> Self {
        Self { dealer, source, provenance: Provenance::default(), dice, scale: 1.0, origin, aim: origin, target: None }
    }

    #[inline(always)]
    pub fn at(self, aim: Vec2, target: Option<u32>) -> Self {
        Self { aim, target, ..self }
    }

    #[inline(always)]
    pub fn delivery(&self, target: u32, grant: u32) -> Delivery {
        let Self { dealer, source, provenance, dice, scale, origin, .. } = *self;
        Delivery { target, dealer, grant, scale, dice, origin, source, provenance }
    }
}

impl Delivery {
    /// Aimed at its target, which stands at `aim`.
    #[inline(always)]
    pub fn cause(&self, aim: Vec2) -> Cause {
        let Self { target, dealer, scale, dice, origin, source, provenance, .. } = *self;
        Cause { dealer, source, provenance, dice, scale, origin, aim, target: Some(target) }
    }
}

impl super::Hit {
    /// For what follows from it, at full strength. Its victim stands at `aim`.
    #[inline(always)]
    pub fn cause(&self, aim: Vec2) -> Cause {
        let Self { victim, dealer, dice, origin, source, provenance, .. } = *self;
        Cause { dealer, source, provenance, dice, scale: 1.0, origin, aim, target: Some(victim) }
    }
}

record! {
    struct TargetFields {
        variant: u16 = state(between(0.0, 3.0)).seen_by(Anyone),
        unit: UnitId = PART,
        /// Or the direction.
        point: Vec2 = state(POSITION).seen_by(Anyone),
    }
}

record_as!(Target => TargetFields:
    |target: Target| match target {
        Target::Caster => TargetFields::blank(),
        Target::Unit(unit) => TargetFields { variant: 1, unit, ..TargetFields::blank() },
        Target::Point(point) => TargetFields { variant: 2, point, ..TargetFields::blank() },
        Target::Direction(point) => TargetFields { variant: 3, point, ..TargetFields::blank() },
    },
    |fields: TargetFields| match fields.variant {
        1 => Target::Unit(fields.unit),
        2 => Target::Point(fields.point),
        3 => Target::Direction(fields.point),
        _ => Target::Caster,
    }
);
