//! Subscribing to events, and handing them over as arrays.

pub mod combat;
pub mod life;

use crate::battle::{Battle, change, hold};
use crate::ids::EventMask;
use crate::session::Session;
use crate::status::{Checked, Failure, Status};
use crate::values::UnitRef;
use combat::{BuffEvent, CastEvent, CustomEffect, Heal, Hit, ShotEvent, ZoneEvent};
use life::{Death, LevelUp, Loot, PoolEvent, Presence};

/// The kinds of event, as bits. A kind that is not subscribed costs nothing.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum EventKinds {
    /// No kind.
    None = 0,
    /// Hits, including those that were evaded.
    Hits = 1,
    /// Deaths.
    Deaths = 2,
    /// Heals and lifesteal.
    Heals = 4,
    /// Buffs added, refreshed and removed.
    Buffs = 8,
    /// Pools becoming full or empty, or crossing a threshold.
    Pools = 16,
    /// Units entering and leaving.
    Presence = 32,
    /// Projectiles launched and landed.
    Shots = 64,
    /// Finished move, attack-move and attack orders.
    Arrivals = 128,
    /// Units whose modifiers, traits or tags changed.
    StatChanges = 256,
    /// Casts starting, taking effect and ending.
    Casts = 512,
    /// Lasting areas starting and ending.
    Zones = 1024,
    /// Effects for the host to carry out.
    CustomEffects = 2048,
    /// Drops and yields.
    Loot = 4096,
    /// Levels gained by experience.
    LevelUps = 8192,
    /// Every kind.
    All = 16383,
}

pub(crate) fn checked_kinds(mask: EventMask) -> Checked<maniple::EventKinds> {
    maniple::EventKinds::from_bits(mask)
        .ok_or_else(|| Failure(Status::InvalidArgument, format!("{mask:#x} has bits that are no kind of event")))
}

/// The events of the last step, and of the commands before it. The arrays last until this is next asked for.
///
/// Each is ordered by pass and then by unit id, on every machine alike.
#[repr(C)]
pub struct Events {
    /// Hits.
    pub hits: *const Hit,
    /// How many.
    pub hit_count: usize,
    /// Deaths.
    pub deaths: *const Death,
    /// How many.
    pub death_count: usize,
    /// Heals.
    pub heals: *const Heal,
    /// How many.
    pub heal_count: usize,
    /// Changes to buffs.
    pub buffs: *const BuffEvent,
    /// How many.
    pub buff_count: usize,
    /// Pools that reached a mark.
    pub pools: *const PoolEvent,
    /// How many.
    pub pool_count: usize,
    /// Units that entered or left.
    pub presence: *const Presence,
    /// How many.
    pub presence_count: usize,
    /// Launches and landings.
    pub shots: *const ShotEvent,
    /// How many.
    pub shot_count: usize,
    /// Units that finished an order.
    pub arrivals: *const UnitRef,
    /// How many.
    pub arrival_count: usize,
    /// Units whose modifiers, traits or tags changed.
    pub stat_changes: *const UnitRef,
    /// How many.
    pub stat_change_count: usize,
    /// Steps of casts.
    pub casts: *const CastEvent,
    /// How many.
    pub cast_count: usize,
    /// Starts and ends of lasting areas.
    pub zones: *const ZoneEvent,
    /// How many.
    pub zone_count: usize,
    /// Effects for the host to carry out.
    pub custom_effects: *const CustomEffect,
    /// How many.
    pub custom_effect_count: usize,
    /// Drops and yields.
    pub loot: *const Loot,
    /// How many.
    pub loot_count: usize,
    /// Levels gained.
    pub level_ups: *const LevelUp,
    /// How many.
    pub level_up_count: usize,
}

impl From<&maniple::events::Notice> for UnitRef {
    fn from(notice: &maniple::events::Notice) -> Self {
        notice.unit.into()
    }
}

macro_rules! lists {
    ($($list:ident $count:ident: $Event:ty,)*) => {
        /// The events in C's layout.
        #[derive(Default)]
        pub(crate) struct EventLists {
            $($list: Vec<$Event>,)*
        }

        impl EventLists {
            fn convert(&mut self, events: &maniple::Events) -> Events {
                $(
                    self.$list.clear();
                    self.$list.extend(events.$list().iter().map(<$Event>::from));
                )*
                Events { $($list: self.$list.as_ptr(), $count: self.$list.len(),)* }
            }
        }
    };
}

lists! {
    hits hit_count: Hit,
    deaths death_count: Death,
    heals heal_count: Heal,
    buffs buff_count: BuffEvent,
    pools pool_count: PoolEvent,
    presence presence_count: Presence,
    shots shot_count: ShotEvent,
    arrivals arrival_count: UnitRef,
    stat_changes stat_change_count: UnitRef,
    casts cast_count: CastEvent,
    zones zone_count: ZoneEvent,
    custom_effects custom_effect_count: CustomEffect,
    loot loot_count: Loot,
    level_ups level_up_count: LevelUp,
}

/// Records these kinds of event from now on, in place of those before. No result depends on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_subscribe(battle: *mut Battle, kinds: EventMask) -> Status {
    change(battle, |battle| checked_kinds(kinds).map(|kinds| battle.subscribe(kinds)))
}

/// Copies out the events of the last step, so ask once a step. Commands leave the copy alone, and columns stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_events(battle: *mut Battle, events: *mut Events) -> Status {
    hold(battle, |Session { fight, events: lists, .. }| {
        Ok(_ = out!(events).write(lists.convert(fight.battle().events())))
    })
}
