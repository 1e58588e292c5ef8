//! Reading the shots in flight.

use super::Battle;
use crate::rules::{AbilityId, FactionId, KindId};
use crate::state::UnitId;
use glam::Vec2;

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projectile {
    /// The same throughout its flight, and in its events.
    pub id: u64,
    /// Who fired it. The id may have gone stale.
    pub owner: UnitId,
    /// The kind of its owner.
    pub kind: KindId,
    /// The faction that it was fired for.
    pub faction: FactionId,
    /// Where it was launched.
    pub origin: Vec2,
    /// Where it is.
    pub position: Vec2,
    /// Its move in the last tick. Draw it at `position - step * (1 - blend)`.
    pub step: Vec2,
    /// Where it is heading.
    pub aim: Vec2,
    /// How far above the ground to draw it: a parabola that peaks halfway at its `arc_height`.
    pub height: f32,
    /// The ability that launched it, if one did.
    pub ability: Option<AbilityId>,
}

macro_rules! projectile_columns {
    (|$shot:ident| $($(#[$doc:meta])* $name:ident: $Value:ty = $value:expr,)*) => {
        /// The shots in flight as slices of equal length, which [`Battle::projectiles_into`] refills.
        #[derive(Clone, Debug, Default)]
        pub struct ProjectileColumns {
            $($name: Vec<$Value>,)*
        }

        impl ProjectileColumns {
            $(
                $(#[$doc])*
                pub fn $name(&self) -> &[$Value] {
                    &self.$name
                }
            )*
        }

        impl Battle {
            /// Replaces what `columns` holds with [`Self::projectiles`], in the memory that it has.
            pub fn projectiles_into(&self, columns: &mut ProjectileColumns) {
                $(columns.$name.clear();)*
                self.projectiles().for_each(|$shot| { $(columns.$name.push($value);)* });
            }
        }
    };
}

projectile_columns! { |shot|
    /// Ids.
    ids: u64 = shot.id,
    /// The x of each position.
    x: f32 = shot.position.x,
    /// The y of each position.
    y: f32 = shot.position.y,
    /// The x of each [`Projectile::step`].
    step_x: f32 = shot.step.x,
    /// The y of each step.
    step_y: f32 = shot.step.y,
    /// How far above the ground to draw each.
    heights: f32 = shot.height,
    /// The kinds of their owners.
    kinds: KindId = shot.kind,
    /// The factions that they were fired for.
    factions: FactionId = shot.faction,
}

impl Battle {
    /// The shots in flight. Their order is arbitrary, and may differ between machines.
    pub fn projectiles(&self) -> impl Iterator<Item = Projectile> {
        self.state.shots.iter().flat_map(|page| page.iter()).map(|(shot, flight)| {
            let stat_block = self.state.facts.stat_blocks.get(shot.dealer.stat_block);
            let (owner, kind, faction) = (shot.dealer.id, stat_block.kind, stat_block.faction);
            let (flown, left) = (flight.position.distance(shot.origin), flight.position.distance(flight.aim));
            let way = if flown > 0.0 { flown / (flown + left) } else { 0.0 };
            let arc_height = self.rules().0.projectiles[shot.projectile as usize].arc_height;
            Projectile {
                id: shot.id,
                owner,
                kind,
                faction,
                origin: shot.origin,
                position: flight.position,
                step: (flight.aim - flight.position) * if flown > 0.0 && left > 0.0 { flight.step / left } else { 0.0 },
                aim: flight.aim,
                height: 4.0 * arc_height * way * (1.0 - way),
                ability: shot.provenance.ability_in(&self.rules().0),
            }
        })
    }
}
