//! Reading every unit at once.

use super::Battle;
use crate::rules::{FactionId, KindId};
use crate::state::{Read, UnitId, column};

macro_rules! views {
    ($($(#[$doc:meta])* $name:ident: $Column:ident -> $Value:ty,)*) => {
        /// The battle's own columns, borrowed. All have one item for each unit, corpses included, in the same order.
        ///
        /// That order can change with any step, spawn or despawn. It is the same on every machine.
        pub struct Columns<'a> {
            $($name: Read<'a, column::$Column>,)*
        }

        impl Columns<'_> {
            $(
                $(#[$doc])*
                pub fn $name(&self) -> &[$Value] {
                    &self.$name
                }
            )*
        }

        impl Battle {
            /// Every unit's id, position, health and more, as slices. Nothing is copied.
            pub fn columns(&self) -> Columns<'_> {
                Columns { $($name: self.state.units.read(),)* }
            }
        }
    };
}

views! {
    /// Ids.
    ids: Id -> UnitId,
    /// The numbers that they were spawned with.
    user_data: UserData -> u64,
    /// Kinds.
    kinds: Kind -> KindId,
    /// The factions that they fight for.
    factions: Faction -> FactionId,
    /// Whether each lives.
    alive: Alive -> bool,
    /// Whether each is off the field, and so not to be drawn.
    withdrawn: Withdrawn -> bool,
    /// The x of each centre.
    x: X -> f32,
    /// The y of each centre.
    y: Y -> f32,
    /// The x of each unit's move in the last tick. Draw it at `x - step_x * (1 - blend)`. For a unit that the
    /// host moves, this is the straight step that it asks for.
    step_x: StepX -> f32,
    /// The y of each step.
    step_y: StepY -> f32,
    /// The x of each facing, which has length 1.
    facing_x: FacingX -> f32,
    /// The y of each facing.
    facing_y: FacingY -> f32,
    /// Radii.
    radii: Radius -> f32,
    /// Health.
    health: Health -> f64,
    /// Maximum health.
    max_health: MaxHealth -> f32,
    /// Each unit's target, or [`UnitId::NONE`].
    targets: Target -> UnitId,
}

impl std::fmt::Debug for Columns<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Columns").field("rows", &self.ids.len()).finish_non_exhaustive()
    }
}
