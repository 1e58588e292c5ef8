//! What each kind of event says.

use crate::rules::def::Channel;
use crate::rules::{AbilityId, BuffId, CustomEffectId, DamageTypeId, FactionId, Goods, KindId, PoolId};
use crate::state::fields::prelude::*;
use crate::state::{DamageSource, Target, UnitId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A unit, with the host's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitRef {
    /// The unit.
    pub id: UnitId,
    /// What it was spawned with.
    pub user_data: u64,
}

impl UnitRef {
    pub(crate) const NOBODY: Self = Self { id: UnitId::NONE, user_data: 0 };

    #[inline(always)]
    pub(crate) fn some(self) -> Option<Self> {
        self.id.some().map(|_| self)
    }
}

record! {
    struct UnitRefFields {
        id: UnitId = SHOWN,
        user_data: u64 = SHOWN,
    }
}

// To hide the id is to hide the host's number too.
record_as!(UnitRef => UnitRefFields:
    |UnitRef { id, user_data }| UnitRefFields { id, user_data },
    |UnitRefFields { id, user_data }| UnitRef { id, user_data }.some().unwrap_or(UnitRef::NOBODY)
);
record_as!(Option<UnitRef> => UnitRef: |unit: Option<UnitRef>| unit.unwrap_or(UnitRef::NOBODY), UnitRef::some);

record! {
    /// A hit that was aimed at a living unit.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Hit {
        /// The victim.
        pub unit: UnitRef = SHOWN,
        /// Who dealt it, if anyone.
        pub attacker: Option<UnitRef> = SHOWN,
        /// What became of it. The amounts are 0 unless it landed.
        pub outcome: HitOutcome = SHOWN,
        /// The health removed.
        pub applied: f32 = SHOWN,
        /// What shields, buffs and hooks took.
        pub absorbed: f32 = SHOWN,
        /// What went beyond the victim's health.
        pub overkill: f32 = SHOWN,
        /// Whether it was critical.
        pub crit: bool = SHOWN,
        /// The type of its first part.
        pub damage_type: DamageTypeId = SHOWN,
        /// Its channel.
        pub channel: Channel = SHOWN,
        /// How it came about.
        pub source: DamageSource = SHOWN,
        /// The ability that caused it, if one did.
        pub ability: Option<AbilityId> = SHOWN,
        /// Where the victim stood.
        pub position: Vec2 = SHOWN,
    }
}

/// What became of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum HitOutcome {
    /// It reached the victim, if only for 0.
    Landed,
    /// The victim evaded it.
    Evaded,
    /// The victim is invulnerable, has no health pool, or is immune to every part.
    Immune,
    /// A hook cancelled it.
    Cancelled,
}

choices!(HitOutcome { 0: Landed, 1: Evaded, 2: Immune, 3: Cancelled });

record! {
    /// The end of a life.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Death {
        /// Who died.
        pub unit: UnitRef = SHOWN,
        /// Who took its last health, if anyone.
        pub killer: Option<UnitRef> = SHOWN,
        /// Its kind.
        pub kind: KindId = SHOWN,
        /// The faction that it fought for.
        pub faction: FactionId = SHOWN,
        /// Where it fell.
        pub position: Vec2 = SHOWN,
    }
}

record! {
    /// Health restored by a heal or by lifesteal. Regeneration is not reported.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Heal {
        /// Who was healed.
        pub unit: UnitRef = SHOWN,
        /// Who healed it, if anyone.
        pub healer: Option<UnitRef> = SHOWN,
        /// The health that it really gained.
        pub amount: f32 = SHOWN,
        /// Whether it was critical.
        pub crit: bool = SHOWN,
        /// Whether it was a buff's pulse.
        pub pulse: bool = SHOWN,
    }
}

record! {
    /// A change to a unit's buffs.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct BuffEvent {
        /// The carrier.
        pub unit: UnitRef = SHOWN,
        /// The buff.
        pub buff: BuffId = SHOWN,
        /// What happened.
        pub change: BuffChange = SHOWN,
        /// The instance's stacks, after an application or before a removal.
        pub stacks: u16 = SHOWN,
    }
}

/// What happened to a buff. Each `Added` is followed in time by exactly one `Removed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BuffChange {
    /// A new instance began.
    Added,
    /// An instance was refreshed, lengthened or given a stack.
    Refreshed,
    /// An instance ended.
    Removed(Removal),
    /// The unit is immune to it.
    Immune,
}

choices!(BuffChange {
    0: Added,
    1: Refreshed,
    2: Immune,
    3: Removed(Removal::Expired),
    4: Removed(Removal::Dispelled),
    5: Removed(Removal::Replaced),
    6: Removed(Removal::Broken),
    7: Removed(Removal::CarrierGone),
});

/// Why a buff ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Removal {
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
}

record! {
    /// A pool reaching one of its marks.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct PoolEvent {
        /// Whose pool.
        pub unit: UnitRef = SHOWN,
        /// The pool.
        pub pool: PoolId = SHOWN,
        /// The mark.
        pub mark: PoolMark = SHOWN,
    }
}

/// A mark on a pool's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PoolMark {
    /// It rose to its maximum.
    Full,
    /// It fell to its minimum.
    Empty,
    /// It fell to its `below` threshold.
    Below,
    /// It rose to its `above` threshold.
    Above,
}

choices!(PoolMark { 0: Full, 1: Empty, 2: Below, 3: Above });

record! {
    /// A unit entering or leaving the battle.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Presence {
        /// The unit.
        pub unit: UnitRef = SHOWN,
        /// What happened.
        pub change: PresenceChange = SHOWN,
        /// Where.
        pub position: Vec2 = SHOWN,
    }
}

/// How a unit entered or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PresenceChange {
    /// It was spawned.
    Spawned,
    /// It came back by its respawn rule.
    Respawned,
    /// It was revived where it lay.
    Revived,
    /// It was despawned, and its id is now stale.
    Despawned,
    /// It was taken off the field.
    Withdrawn,
    /// It was put back.
    Deployed,
}

choices!(PresenceChange { 0: Spawned, 1: Respawned, 2: Revived, 3: Despawned, 4: Withdrawn, 5: Deployed });

record! {
    /// The start or the end of a projectile's flight.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct ShotEvent {
        /// Who fired it.
        pub unit: UnitRef = SHOWN,
        /// The same at both ends.
        pub shot: u64 = SHOWN,
        /// What happened.
        pub change: ShotChange = SHOWN,
        /// Where it starts or ends.
        pub position: Vec2 = SHOWN,
    }
}

/// What happened to a projectile. Each launch is followed in time by one of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ShotChange {
    /// It set off.
    Launched,
    /// It arrived, whether or not anyone was there.
    Landed,
    /// Its lifetime ran out, or it lost its target.
    Fizzled,
}

choices!(ShotChange { 0: Launched, 1: Landed, 2: Fizzled });

record! {
    /// The start or the end of a lasting area.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct ZoneEvent {
        /// Who laid it, or [`UnitId::NONE`].
        pub unit: UnitRef = SHOWN,
        /// The same at both ends.
        pub zone: u64 = SHOWN,
        /// Whether this is the end.
        pub ended: bool = SHOWN,
        /// Its aim point.
        pub position: Vec2 = SHOWN,
    }
}

record! {
    /// A step in a cast.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct CastEvent {
        /// The caster.
        pub unit: UnitRef = SHOWN,
        /// The ability.
        pub ability: AbilityId = SHOWN,
        /// What it is aimed at.
        pub target: Target = SHOWN,
        /// What happened.
        pub change: CastChange = SHOWN,
    }
}

/// What happened to a cast. Each `Started` is followed in time by `Finished` or `Interrupted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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
}

choices!(CastChange { 0: Started, 1: Released, 2: Finished, 3: Interrupted, 4: Dropped });

record! {
    /// An effect for the host to carry out.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct CustomEffect {
        /// Who caused it, or [`UnitId::NONE`].
        pub unit: UnitRef = SHOWN,
        /// Which effect.
        pub effect: CustomEffectId = SHOWN,
        /// Whom it is aimed at, if anyone.
        pub target: Option<UnitRef> = SHOWN,
        /// Where it is aimed.
        pub position: Vec2 = SHOWN,
        /// Falloff and stacks, as a factor.
        pub strength: f32 = SHOWN,
        pub(crate) order: u64 = saved(ANY).seen_by(Spectators),
    }
}

record! {
    /// Something that a dying unit dropped, or that a resource node gave for a hit.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Loot {
        /// The dead unit or the node.
        pub unit: UnitRef = SHOWN,
        /// Its killer or gatherer.
        pub receiver: Option<UnitRef> = SHOWN,
        /// What.
        pub goods: Goods = SHOWN,
        /// How much.
        pub amount: f32 = SHOWN,
        /// Where.
        pub position: Vec2 = SHOWN,
    }
}

record! {
    /// Levels gained by experience.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct LevelUp {
        /// The unit.
        pub unit: UnitRef = SHOWN,
        /// Its level before.
        pub from: u32 = SHOWN,
        /// Its level now.
        pub to: u32 = SHOWN,
    }
}

record! {
    /// Something about one unit that needs no further detail.
    #[derive(PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct Notice {
        /// The unit.
        pub unit: UnitRef = SHOWN,
    }
}
