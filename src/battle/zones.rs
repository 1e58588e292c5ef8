//! Reading the lasting areas.

use super::Battle;
use crate::rules::{AbilityId, Time};
use crate::state::UnitId;
use glam::Vec2;

/// A lasting area on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// The same throughout, and in its events.
    pub id: u64,
    /// Who laid it. The id may have gone stale.
    pub owner: Option<UnitId>,
    /// The ability that laid it, if one did.
    pub ability: Option<AbilityId>,
    /// Its aim point.
    pub position: Vec2,
    /// The seconds left.
    pub remaining: f32,
}

impl Battle {
    /// The lasting areas on the ground. Their order is arbitrary, and may differ between machines.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = Zone> {
        self.state.zones.iter().map(|zone| Zone {
            id: zone.id,
            owner: zone.cause.dealer.id.some(),
            ability: zone.cause.provenance.ability_in(&self.rules().0),
            position: zone.cause.aim,
            remaining: (zone.ends - Time::at(self.tick())).seconds(self.rules().tick_rate()),
        })
    }
}
