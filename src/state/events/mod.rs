//! What a battle reports to its host.
//!
//! Subscribe to kinds with [`Config::events`](crate::Config::events), and read them after each step.
//! A step publishes what happened in it and in the commands since the step before. Within a kind,
//! events are in the order of the passes that caused them, then by unit id, on every machine alike.

use super::UnitId;
use super::fields::Record;
use merging::merge_by_unit;
use serde::{Deserialize, Serialize};

mod merging;
mod records;

pub use records::*;

/// Which events of a kind a faction's feed passes on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Told {
    /// Those of units that it sees.
    IfSeen,
    /// Those of its own and its allies' units.
    IfAllied,
    /// None, but for those that `storage/feed/events.rs` picks by a rule of the kind's own.
    ByOwnRule,
}

/// One kind of event.
pub(crate) struct EventList<E> {
    pub name: &'static str,
    pub told: Told,
    pub unit: fn(&E) -> UnitId,
    pub of: fn(&Events) -> &Vec<E>,
    pub of_mut: fn(&mut Events) -> &mut Vec<E>,
}

pub(crate) trait EventVisitor {
    fn list<E: Record>(&mut self, list: EventList<E>);
}

macro_rules! events {
    ($(#[doc = $doc:literal] $bit:literal $KIND:ident $list:ident: $Event:ty, $told:ident $(, then by $tie:ident)?;)*) => {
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

            pub(crate) fn visit_kinds(visitor: &mut impl EventVisitor) {
                $(visitor.list(EventList::<$Event> {
                    name: stringify!($list),
                    told: Told::$told,
                    unit: |event| event.unit.id,
                    of: |events| &events.$list,
                    of_mut: |events| &mut events.$list,
                });)*
            }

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
            pub(crate) fn collect<W>(
                &mut self,
                workers: &mut [W],
                log: impl Fn(&mut W) -> &mut Self,
                order: &mut Vec<u64>,
            ) {
                $({
                    let unit = |event: &$Event| event.unit.id;
                    let _merged = merge_by_unit(workers, |it| &mut log(it).$list, &mut self.$list, order, unit);
                    $(for events in _merged.chunk_by_mut(|a, b| unit(a).index() == unit(b).index()) {
                        events.sort_unstable_by_key(|it| (it.$tie, it.position.to_array().map(f32::to_bits)));
                    })?
                })*
            }
        }
    };
}

events! {
    /// Hits, including those that were evaded.
    0 HITS hits: Hit, IfSeen;
    /// Deaths.
    1 DEATHS deaths: Death, IfSeen;
    /// Heals.
    2 HEALS heals: Heal, IfSeen;
    /// Buffs added, refreshed and removed.
    3 BUFFS buffs: BuffEvent, IfSeen;
    /// Pools becoming full or empty, or crossing a threshold.
    4 POOLS pools: PoolEvent, IfSeen;
    /// Spawns, respawns, revivals and despawns.
    5 PRESENCE presence: Presence, ByOwnRule;
    /// Projectiles launched and landed.
    6 SHOTS shots: ShotEvent, ByOwnRule, then by shot;
    /// Units that finished a move, an attack-move or an attack order.
    7 ARRIVALS arrivals: Notice, IfAllied;
    /// Units whose modifiers, traits or tags changed.
    8 STAT_CHANGES stat_changes: Notice, IfSeen;
    /// Casts starting, taking effect and ending.
    9 CASTS casts: CastEvent, IfSeen;
    /// Lasting areas starting and ending.
    10 ZONES zones: ZoneEvent, ByOwnRule, then by zone;
    /// Effects for the host to carry out.
    11 CUSTOM_EFFECTS custom_effects: CustomEffect, ByOwnRule, then by order;
    /// Drops and yields.
    12 LOOT loot: Loot, ByOwnRule;
    /// Levels gained by experience.
    13 LEVEL_UPS level_ups: LevelUp, IfSeen;
}
