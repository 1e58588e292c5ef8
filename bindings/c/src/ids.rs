//! The ids of definitions. C# declares its own types of these names, so that its compiler tells them apart.

use crate::status::{Checked, Failure, Status};
use maniple::Definition;

/// Stands where there is no definition, as for a hit that no ability caused.
pub const NO_ID: u16 = 0xFFFF;

/// A kind of unit.
pub type KindId = u16;
/// A faction.
pub type FactionId = u16;
/// A buff.
pub type BuffId = u16;
/// An item.
pub type ItemId = u16;
/// An upgrade.
pub type UpgradeId = u16;
/// A named effect.
pub type EffectId = u16;
/// A stat or an attribute.
pub type StatId = u16;
/// A pool.
pub type PoolId = u16;
/// A tag.
pub type TagId = u16;
/// A damage type.
pub type DamageTypeId = u16;
/// An attack type.
pub type AttackTypeId = u16;
/// An armor type.
pub type ArmorTypeId = u16;
/// An ability.
pub type AbilityId = u16;
/// An effect that the host carries out.
pub type CustomEffectId = u16;
/// Something that units drop or yield.
pub type ResourceId = u16;
/// Any of `ManipleEventKinds`, joined with `|`.
pub type EventMask = u32;

pub(crate) fn id<Id: Definition>(rules: &maniple::Rules, number: u16) -> Checked<Id> {
    rules.nth(number.into()).ok_or_else(|| {
        let sort = std::any::type_name::<Id>().rsplit("::").next().unwrap_or_default();
        Failure(Status::UnknownDefinition, format!("these rules have no {sort} {number}"))
    })
}

pub(crate) fn number(id: impl Definition) -> u16 {
    id.index() as u16
}

pub(crate) fn number_or_none(id: Option<impl Definition>) -> u16 {
    id.map_or(NO_ID, number)
}
