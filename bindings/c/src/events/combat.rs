//! The events of hits, heals, buffs, shots and casts.

use crate::casts::Target;
use crate::damage::{Channel, DamageSource};
use crate::ids::{AbilityId, BuffId, CustomEffectId, DamageTypeId, number, number_or_none};
use crate::values::{UnitRef, Vec2};
use maniple::events;

/// What became of a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum HitOutcome {
    /// It reached the victim, if only for 0.
    Landed,
    /// The victim evaded it.
    Evaded,
    /// The victim is invulnerable, has no health pool, or is immune to every part.
    Immune,
    /// A hook cancelled it.
    Cancelled,
    /// Something that this list lacks.
    Other = 255,
}

report!(events::HitOutcome => HitOutcome: Landed Evaded Immune Cancelled, else Other);

/// A hit that was aimed at a living unit.
#[repr(C)]
pub struct Hit {
    /// The victim.
    pub unit: UnitRef,
    /// Who dealt it, or no unit.
    pub attacker: UnitRef,
    /// What became of it. The amounts are 0 unless it landed.
    pub outcome: HitOutcome,
    /// The health removed.
    pub applied: f32,
    /// What shields, buffs and hooks took.
    pub absorbed: f32,
    /// What went beyond the victim's health.
    pub overkill: f32,
    /// Where the victim stood.
    pub position: Vec2,
    /// Its channel.
    pub channel: Channel,
    /// How it came about.
    pub source: DamageSource,
    /// The type of its first part.
    pub damage_type: DamageTypeId,
    /// The ability that caused it, or no id.
    pub ability: AbilityId,
    /// Whether it was critical.
    pub crit: bool,
}

impl From<&events::Hit> for Hit {
    fn from(hit: &events::Hit) -> Self {
        Self {
            unit: hit.unit.into(),
            attacker: hit.attacker.into(),
            outcome: hit.outcome.into(),
            applied: hit.applied,
            absorbed: hit.absorbed,
            overkill: hit.overkill,
            position: hit.position.into(),
            channel: hit.channel.into(),
            source: hit.source.into(),
            damage_type: number(hit.damage_type),
            ability: number_or_none(hit.ability),
            crit: hit.crit,
        }
    }
}

/// Health restored by a heal or by lifesteal.
#[repr(C)]
pub struct Heal {
    /// Who was healed.
    pub unit: UnitRef,
    /// Who healed it, or no unit.
    pub healer: UnitRef,
    /// The health that it really gained.
    pub amount: f32,
    /// Whether it was critical.
    pub crit: bool,
    /// Whether it was a buff's pulse.
    pub pulse: bool,
}

impl From<&events::Heal> for Heal {
    fn from(&events::Heal { unit, healer, amount, crit, pulse, .. }: &events::Heal) -> Self {
        Self { unit: unit.into(), healer: healer.into(), amount, crit, pulse }
    }
}

/// What happened to a buff. Each that is added ends in exactly one of the five ways from `Expired` on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum BuffChange {
    /// A new instance began.
    Added,
    /// An instance was refreshed, lengthened or given a stack.
    Refreshed,
    /// The unit is immune to it.
    Immune,
    /// Its time ran out.
    Expired,
    /// A dispel or the host removed it.
    Dispelled,
    /// Another application replaced or removed it.
    Replaced,
    /// Something in its `remove_on` happened, or its absorb was used up.
    Broken,
    /// Its carrier died or was despawned.
    CarrierGone,
    /// Something that this list lacks.
    Other = 255,
}

report!(events::BuffChange => BuffChange: Added Refreshed Immune, else Other);
report!(events::Removal => BuffChange: Expired Dispelled Replaced Broken CarrierGone, else Other);

/// A change to a unit's buffs.
#[repr(C)]
pub struct BuffEvent {
    /// The carrier.
    pub unit: UnitRef,
    /// What happened.
    pub change: BuffChange,
    /// The buff.
    pub buff: BuffId,
    /// The instance's stacks, after an application or before a removal.
    pub stacks: u16,
}

impl From<&events::BuffEvent> for BuffEvent {
    fn from(event: &events::BuffEvent) -> Self {
        let change = match event.change {
            events::BuffChange::Removed(removal) => removal.into(),
            other => other.into(),
        };
        Self { unit: event.unit.into(), change, buff: number(event.buff), stacks: event.stacks }
    }
}

/// What happened to a projectile. Each launch is followed in time by one of the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum ShotChange {
    /// It set off.
    Launched,
    /// It arrived, whether or not anyone was there.
    Landed,
    /// Its lifetime ran out, or it lost its target.
    Fizzled,
    /// Something that this list lacks.
    Other = 255,
}

report!(events::ShotChange => ShotChange: Launched Landed Fizzled, else Other);

/// The start or the end of a projectile's flight.
#[repr(C)]
pub struct ShotEvent {
    /// Who fired it.
    pub unit: UnitRef,
    /// The same at both ends.
    pub shot: u64,
    /// What happened.
    pub change: ShotChange,
    /// Where it starts or ends.
    pub position: Vec2,
}

impl From<&events::ShotEvent> for ShotEvent {
    fn from(&events::ShotEvent { unit, shot, change, position, .. }: &events::ShotEvent) -> Self {
        Self { unit: unit.into(), shot, change: change.into(), position: position.into() }
    }
}

/// The start or the end of a lasting area.
#[repr(C)]
pub struct ZoneEvent {
    /// Who laid it, or no unit.
    pub unit: UnitRef,
    /// The same at both ends.
    pub zone: u64,
    /// Its aim point.
    pub position: Vec2,
    /// Whether this is the end.
    pub ended: bool,
}

impl From<&events::ZoneEvent> for ZoneEvent {
    fn from(&events::ZoneEvent { unit, zone, ended, position, .. }: &events::ZoneEvent) -> Self {
        Self { unit: unit.into(), zone, position: position.into(), ended }
    }
}

/// What happened to a cast. Each that starts is later finished or interrupted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum CastChange {
    /// It was paid for and began.
    Started,
    /// Its cast time is over: it took effect, or its channel began.
    Released,
    /// It is over.
    Finished,
    /// It was cut short.
    Interrupted,
    /// It was queued, and will not start after all.
    Dropped,
    /// Something that this list lacks.
    Other = 255,
}

report!(events::CastChange => CastChange: Started Released Finished Interrupted Dropped, else Other);

/// A step in a cast.
#[repr(C)]
pub struct CastEvent {
    /// The caster.
    pub unit: UnitRef,
    /// What happened.
    pub change: CastChange,
    /// What it is aimed at.
    pub target: Target,
    /// The ability.
    pub ability: AbilityId,
}

impl From<&events::CastEvent> for CastEvent {
    fn from(&events::CastEvent { unit, ability, target, change, .. }: &events::CastEvent) -> Self {
        Self { unit: unit.into(), change: change.into(), target: target.into(), ability: number(ability) }
    }
}

/// An effect for the host to carry out.
#[repr(C)]
pub struct CustomEffect {
    /// Who caused it, or no unit.
    pub unit: UnitRef,
    /// Whom it is aimed at, or no unit.
    pub target: UnitRef,
    /// Where it is aimed.
    pub position: Vec2,
    /// Falloff and stacks, as a factor.
    pub strength: f32,
    /// Which effect.
    pub effect: CustomEffectId,
}

impl From<&events::CustomEffect> for CustomEffect {
    fn from(&events::CustomEffect { unit, effect, target, position, strength, .. }: &events::CustomEffect) -> Self {
        Self { unit: unit.into(), target: target.into(), position: position.into(), strength, effect: number(effect) }
    }
}
