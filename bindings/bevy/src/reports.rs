//! The battle's events as Bevy messages.

use crate::Combat;
use bevy_app::App;
use bevy_ecs::prelude::*;
use maniple::EventKinds;
use maniple::events::{self, Notice};

/// One event of the battle, to which it derefs. Only the kinds that the battle subscribes to are reported.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<Event: Send + Sync + 'static> {
    /// The event.
    pub event: Event,
    /// The entity of the event's `unit`. If the unit left in this tick, it names the entity that was despawned.
    pub entity: Option<Entity>,
    /// The tick that published it.
    pub tick: u32,
}

impl<Event: Send + Sync> std::ops::Deref for Report<Event> {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

/// A unit finished a move, an attack-move or an attack order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival(pub Notice);

/// A unit's modifiers, traits or tags changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatChange(pub Notice);

macro_rules! reports {
    ($($KIND:ident $list:ident: $Event:ty $(= $wrap:ident)?,)*) => {
        const _: () = assert!($(EventKinds::$KIND.bits())|* == EventKinds::all().bits(), "a kind of event is missing");

        pub(crate) fn register(app: &mut App) {
            $(app.add_message::<Report<$Event>>();)*
        }

        #[expect(clippy::too_many_arguments, reason = "a writer for each kind")]
        pub(crate) fn forward(mut combat: ResMut<Combat>, $(mut $list: MessageWriter<Report<$Event>>),*) {
            let tick = combat.tick();
            $($list.write_batch(combat.events().$list().iter().map(|&event| {
                let entity = combat.roster.last_entity(event.unit.id);
                $(let event = $wrap(event);)?
                Report { event, entity, tick }
            }));)*
            combat.roster.forget_departed();
        }
    };
}

reports! {
    HITS hits: events::Hit,
    DEATHS deaths: events::Death,
    HEALS heals: events::Heal,
    BUFFS buffs: events::BuffEvent,
    POOLS pools: events::PoolEvent,
    PRESENCE presence: events::Presence,
    SHOTS shots: events::ShotEvent,
    ARRIVALS arrivals: Arrival = Arrival,
    STAT_CHANGES stat_changes: StatChange = StatChange,
    CASTS casts: events::CastEvent,
    ZONES zones: events::ZoneEvent,
    CUSTOM_EFFECTS custom_effects: events::CustomEffect,
    LOOT loot: events::Loot,
    LEVEL_UPS level_ups: events::LevelUp,
}
