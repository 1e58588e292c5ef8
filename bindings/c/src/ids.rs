//! The ids of definitions. C# declares its own types of these names, so that its compiler tells them apart.

pub(crate) use crate::numbering::{id, number, number_or_none};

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
