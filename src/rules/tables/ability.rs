//! Compiled abilities, rotations and procs.

use super::{Effects, Level, UnitFilter};
use crate::rules::def::{Affects, CooldownClass, OnDamage, TargetRule, Targeting, Trigger};
use crate::rules::{AbilityId, PoolId, Time};

pub(crate) struct Ability {
    pub targeting: Targeting,
    pub range: f32,
    pub affects: Affects,
    pub targets: UnitFilter,
    pub corpses: bool,
    pub costs: Vec<(PoolId, Level)>,
    pub cast_time: Time,
    /// Its duration, and its period.
    pub channel: Option<(Time, Time)>,
    pub cooldown: Time,
    /// How many, and how long each takes to return.
    pub charges: Option<(u32, Time)>,
    pub class: CooldownClass,
    pub global_cooldown: bool,
    pub on_damage: OnDamage,
    pub pushback: Time,
    pub effects: Effects,
}

#[derive(Clone)]
pub(crate) struct Rotation {
    pub ability: AbilityId,
    pub rule: TargetRule,
    pub own_health: std::ops::RangeInclusive<f32>,
    pub target_health: f32,
    pub every: Time,
}

/// In each set of bits, none means any.
pub(crate) struct Proc {
    pub trigger: Trigger,
    pub chance: f32,
    pub cooldown: Time,
    pub damage_types: u64,
    pub sources: u64,
    pub channels: u64,
    pub projectile: Option<bool>,
    pub abilities: Vec<AbilityId>,
    pub targets: UnitFilter,
    /// The grant that sets it off.
    pub grant: u32,
    pub chain_depth: u16,
    pub effects: Effects,
}
