//! Commands that the plugin gave for an entity, and the battle refused.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use maniple::Error;

/// The battle refused an entity's [`Recruit`](crate::Recruit), or its `Transform` if it is
/// [`HostMoved`](crate::HostMoved). It is also logged as a warning.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity.
    pub entity: Entity,
    /// Why.
    pub error: Error,
}

#[derive(SystemParam)]
pub(crate) struct Refusals<'w>(MessageWriter<'w, Refused>);

impl Refusals<'_> {
    /// Gives a command for many entities at once. If that is refused, which changes nothing, each gets its own, so that
    /// only those at fault miss out.
    pub fn command<T>(
        &mut self,
        batch: impl IntoIterator<Item = (Entity, T)>,
        mut command: impl FnMut(&[Entity], &[T]) -> Result<(), Error>,
    ) {
        let (entities, items): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        if entities.is_empty() || command(&entities, &items).is_ok() {
            return;
        }
        for (entity, item) in entities.into_iter().zip(items) {
            if let Err(error) = command(&[entity], &[item]) {
                log::warn!("the battle refused entity {entity}: {error}");
                self.0.write(Refused { entity, error });
            }
        }
    }
}
