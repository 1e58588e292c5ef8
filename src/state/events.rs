//! What a battle reports to its host.
//!
//! Subscribe to kinds with [`Config::events`](crate::Config::events), and read them after each step.
//! A step publishes what happened in it and in the commands since the step before. Within a kind,
//! events are in the order of the passes that caused them, then by unit id, on every machine alike.

use super::id::MAX_SLOTS;
use super::{DamageSource, Target, UnitId};
use crate::limits::MAX_THREADS;
use crate::rules::def::Channel;
use crate::rules::{AbilityId, BuffId, CustomEffectId, DamageTypeId, FactionId, Goods, KindId, PoolId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A unit, with the host's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitRef {
    /// The unit.
    pub id: UnitId,
    /// What it was spawned with. 0 for an attacker that had been despawned before its hit landed.
    pub user_data: u64,
}

/// A hit that was aimed at a living unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The victim.
    pub unit: UnitRef,
    /// Who dealt it, if anyone.
    pub attacker: Option<UnitRef>,
    /// What became of it. The amounts are 0 unless it landed.
    pub outcome: HitOutcome,
    /// The health removed.
    pub applied: f32,
    /// What shields, buffs and hooks took.
    pub absorbed: f32,
    /// What went beyond the victim's health.
    pub overkill: f32,
    /// Whether it was critical.
    pub crit: bool,
    /// The type of its first part.
    pub damage_type: DamageTypeId,
    /// Its channel.
    pub channel: Channel,
    /// How it came about.
    pub source: DamageSource,
    /// The ability that caused it, if one did.
    pub ability: Option<AbilityId>,
    /// Where the victim stood.
    pub position: Vec2,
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

/// The end of a life.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Death {
    /// Who died.
    pub unit: UnitRef,
    /// Who took its last health, if anyone.
    pub killer: Option<UnitRef>,
    /// Its kind.
    pub kind: KindId,
    /// The faction that it fought for.
    pub faction: FactionId,
    /// Where it fell.
    pub position: Vec2,
}

/// Health restored by a heal or by lifesteal. Regeneration is not reported.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heal {
    /// Who was healed.
    pub unit: UnitRef,
    /// Who healed it, if anyone.
    pub healer: Option<UnitRef>,
    /// The health that it really gained.
    pub amount: f32,
    /// Whether it was critical.
    pub crit: bool,
    /// Whether it was a buff's pulse.
    pub pulse: bool,
}

/// A change to a unit's buffs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuffEvent {
    /// The carrier.
    pub unit: UnitRef,
    /// The buff.
    pub buff: BuffId,
    /// What happened.
    pub change: BuffChange,
    /// The instance's stacks, after an application or before a removal.
    pub stacks: u16,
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

/// A pool reaching one of its marks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PoolEvent {
    /// Whose pool.
    pub unit: UnitRef,
    /// The pool.
    pub pool: PoolId,
    /// The mark.
    pub mark: PoolMark,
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

/// A unit entering or leaving the battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presence {
    /// The unit.
    pub unit: UnitRef,
    /// What happened.
    pub change: PresenceChange,
    /// Where.
    pub position: Vec2,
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

/// The start or the end of a projectile's flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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

/// The start or the end of a lasting area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ZoneEvent {
    /// Who laid it, or [`UnitId::NONE`].
    pub unit: UnitRef,
    /// The same at both ends.
    pub zone: u64,
    /// Whether this is the end.
    pub ended: bool,
    /// Its aim point.
    pub position: Vec2,
}

/// A step in a cast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CastEvent {
    /// The caster.
    pub unit: UnitRef,
    /// The ability.
    pub ability: AbilityId,
    /// What it is aimed at.
    pub target: Target,
    /// What happened.
    pub change: CastChange,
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

/// An effect for the host to carry out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CustomEffect {
    /// Who caused it, or [`UnitId::NONE`].
    pub unit: UnitRef,
    /// Which effect.
    pub effect: CustomEffectId,
    /// Whom it is aimed at, if anyone.
    pub target: Option<UnitRef>,
    /// Where it is aimed.
    pub position: Vec2,
    /// Falloff and stacks, as a factor.
    pub strength: f32,
    pub(crate) order: u64,
}

/// Something that a dying unit dropped, or that a resource node gave for a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loot {
    /// The dead unit or the node.
    pub unit: UnitRef,
    /// Its killer or gatherer.
    pub receiver: Option<UnitRef>,
    /// What.
    pub goods: Goods,
    /// How much.
    pub amount: f32,
    /// Where.
    pub position: Vec2,
}

/// Levels gained by experience.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelUp {
    /// The unit.
    pub unit: UnitRef,
    /// Its level before.
    pub from: u32,
    /// Its level now.
    pub to: u32,
}

/// Something about one unit that needs no further detail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notice {
    /// The unit.
    pub unit: UnitRef,
}

macro_rules! events {
    ($(#[doc = $doc:literal] $bit:literal $KIND:ident $list:ident: $Event:ty $(, $tie:ident)?;)*) => {
        bitflags::bitflags! {
            /// Which kinds of event a battle records. A kind that is not subscribed costs nothing.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct EventKinds: u32 {
                $(#[doc = $doc] const $KIND = 1 << $bit;)*
            }
        }

        /// The events of one step.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Events {
            $(pub(crate) $list: Vec<$Event>,)*
        }

        impl Events {
            $(
                #[doc = $doc]
                pub fn $list(&self) -> &[$Event] {
                    &self.$list
                }
            )*

            pub(crate) fn clear(&mut self) {
                $(self.$list.clear();)*
            }

            pub(crate) fn replace(&mut self, other: &Self, kinds: EventKinds) {
                self.clear();
                self.extend(other, kinds);
            }

            /// Adds another's events of some kinds.
            pub(crate) fn extend(&mut self, other: &Self, kinds: EventKinds) {
                $(self.$list.extend_from_slice(if kinds.contains(EventKinds::$KIND) { &other.$list } else { &[] });)*
            }

            /// Takes over what workers recorded in one pass, in an order that does not depend on who recorded what.
            pub(crate) fn collect<W>(&mut self, workers: &mut [W], log: impl Fn(&mut W) -> &mut Self, order: &mut Vec<u64>) {
                $({
                    let _merged = merge_by_unit(workers, |worker| &mut log(worker).$list, &mut self.$list, order, |event| event.unit.id);
                    $(
                        let by_unit = _merged.chunk_by_mut(|a, b| a.unit.id.index() == b.unit.id.index());
                        by_unit.for_each(|events| events.sort_unstable_by_key(|event| event.$tie));
                    )?
                })*
            }
        }
    };
}

events! {
    /// Hits, including those that were evaded.
    0 HITS hits: Hit;
    /// Deaths.
    1 DEATHS deaths: Death;
    /// Heals.
    2 HEALS heals: Heal;
    /// Buffs added, refreshed and removed.
    3 BUFFS buffs: BuffEvent;
    /// Pools becoming full or empty, or crossing a threshold.
    4 POOLS pools: PoolEvent;
    /// Spawns, respawns, revivals and despawns.
    5 PRESENCE presence: Presence;
    /// Projectiles launched and landed.
    6 SHOTS shots: ShotEvent, shot;
    /// Units that finished a move, an attack-move or an attack order.
    7 ARRIVALS arrivals: Notice;
    /// Units whose modifiers, traits or tags changed.
    8 STAT_CHANGES stat_changes: Notice;
    /// Casts starting, taking effect and ending.
    9 CASTS casts: CastEvent;
    /// Lasting areas starting and ending.
    10 ZONES zones: ZoneEvent, zone;
    /// Effects for the host to carry out.
    11 CUSTOM_EFFECTS custom_effects: CustomEffect, order;
    /// Drops and yields.
    12 LOOT loot: Loot;
    /// Levels gained by experience.
    13 LEVEL_UPS level_ups: LevelUp;
}

/// Moves every worker's events to `merged`, sorted by unit, and returns them. Each unit's own keep their order, though the sort is
/// an unstable one, which allocates nothing.
fn merge_by_unit<'m, W, Event: Copy>(
    workers: &mut [W],
    log: impl Fn(&mut W) -> &mut Vec<Event>,
    merged: &'m mut Vec<Event>,
    order: &mut Vec<u64>,
    unit: impl Fn(&Event) -> UnitId,
) -> &'m mut [Event] {
    // A key is the unit, the worker, and the place in its log.
    const PLACE_BITS: u32 = 31;
    const UNIT_SHIFT: u32 = PLACE_BITS + MAX_THREADS.ilog2();
    const { assert!(MAX_SLOTS as u64 <= 1 << (u64::BITS - UNIT_SHIFT)) };
    order.clear();
    for (seat, worker) in (0..).zip(&mut *workers) {
        let places = (seat << PLACE_BITS..).zip(&*log(worker));
        order.extend(places.map(|(place, event)| (unit(event).index() as u64) << UNIT_SHIFT | place));
    }
    order.sort_unstable();
    let place = |key: u64| (((key % (1 << UNIT_SHIFT)) >> PLACE_BITS) as usize, (key % (1 << PLACE_BITS)) as usize);
    let start = merged.len();
    merged.extend(order.iter().map(|&key| place(key)).map(|(seat, at)| log(&mut workers[seat])[at]));
    workers.iter_mut().for_each(|worker| log(worker).clear());
    &mut merged[start..]
}
