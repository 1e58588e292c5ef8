//! The small typed numbers that names become when rules load.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;

/// An id of something that a rule set defines.
///
/// An id stands for a name. Ids of one name are equal, and mean the same to a battle, whichever rules they come from.
/// Their order is the same under all rules too, and so is not that of their indices.
pub trait Definition: Copy + sealed::Listed {
    /// The id's place among the definitions of its sort in the rules that it came from, from 0: built-in ones, then
    /// the rest by name.
    fn index(self) -> usize;
}

pub(crate) mod sealed {
    use std::num::NonZeroU32;

    pub trait Listed {
        const SORT: &str;
        const LIST: usize;
        fn at(index: usize, name: Option<NonZeroU32>) -> Self;
        fn name_hash(self) -> Option<NonZeroU32>;
    }
}

/// Derived equality keeps the built-in constants usable as patterns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<Number: Copy> {
    /// Built in, so its place never changes, or read from a format that had only places.
    ByPlace(Number),
    ByName(Named<Number>),
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Named<Number: Copy> {
    place: Number,
    hash: NonZeroU32,
}

impl<Number: Copy> PartialEq for Named<Number> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        ({ self.hash }) == { other.hash }
    }
}

impl<Number: Copy> Eq for Named<Number> {}

impl<Number: Copy> Hash for Named<Number> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        { self.hash }.hash(state);
    }
}

/// An id of the battle's own rules without its name, for records that must stay small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(bound = "")]
pub(crate) struct Compact<Id>(pub u16, PhantomData<Id>);

impl<Id> Compact<Id> {
    pub const fn at(index: usize) -> Self {
        Self(index as u16, PhantomData)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl<Id: Definition> From<Id> for Compact<Id> {
    #[inline(always)]
    fn from(id: Id) -> Self {
        Self::at(id.index())
    }
}

impl<Id: Definition> PartialEq<Id> for Compact<Id> {
    #[inline(always)]
    fn eq(&self, id: &Id) -> bool {
        self.index() == id.index()
    }
}

macro_rules! ids {
    (
        $($(#[$doc:meta])* $name:ident($number:ty, $limit:ident) $sort:literal $lookup:ident,)*
        ;
        $($part:ident $part_sort:literal,)*
    ) => {
        #[expect(clippy::enum_variant_names, reason = "each is named for its type")]
        enum List {
            $($name,)*
            $($part,)*
        }

        /// What each list of names is of. Saves use these words.
        pub(crate) const SORTS: [&str; LISTS] = [$($sort,)* $($part_sort,)*];
        /// How many sorts of id there are.
        pub(crate) const LISTS: usize = [$(List::$name,)* $(List::$part,)*].len();

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct $name(Identity<$number>);

            impl $name {
                #[allow(dead_code, reason = "some sorts have nothing built in")]
                pub(super) const fn built_in(place: $number) -> Self {
                    Self(Identity::ByPlace(place))
                }

                /// Its index, in the fewest bits that hold any.
                #[inline(always)]
                pub(crate) const fn number(self) -> $number {
                    match self.0 {
                        Identity::ByPlace(place) => place,
                        Identity::ByName(named) => named.place,
                    }
                }
            }

            impl sealed::Listed for $name {
                const SORT: &str = $sort;
                const LIST: usize = List::$name as usize;

                #[inline(always)]
                fn at(index: usize, name: Option<NonZeroU32>) -> Self {
                    let place = index as $number;
                    Self(name.map_or(Identity::ByPlace(place), |hash| Identity::ByName(Named { place, hash })))
                }

                #[inline(always)]
                fn name_hash(self) -> Option<NonZeroU32> {
                    if let Identity::ByName(named) = self.0 { Some(named.hash) } else { None }
                }
            }

            impl Definition for $name {
                #[inline(always)]
                fn index(self) -> usize {
                    self.number().into()
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self(Identity::ByPlace(0))
                }
            }

            impl Ord for $name {
                #[inline]
                fn cmp(&self, other: &Self) -> Ordering {
                    let key = |id: &Self| sealed::Listed::name_hash(*id).ok_or(id.number());
                    key(self).cmp(&key(other))
                }
            }

            impl PartialOrd for $name {
                #[inline]
                fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                    Some(self.cmp(other))
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(formatter, concat!(stringify!($name), "({})"), self.index())
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.to_bits().serialize(serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let beyond = || serde::de::Error::custom(concat!("no rules have that many of the sort ", $sort));
                    Self::from_bits(u64::deserialize(deserializer)?).ok_or_else(beyond)
                }
            }

            impl $name {
                /// The id as one number, to keep or send. The low 16 bits are its [`index`](Definition::index).
                pub fn to_bits(self) -> u64 {
                    to_bits(self)
                }

                /// The inverse of [`Self::to_bits`], or `None` for a number that no rules give. A bare index stands
                /// for whatever has that place.
                pub fn from_bits(bits: u64) -> Option<Self> {
                    let (index, name) = (usize::from(bits as u16), u32::try_from(bits >> 16).ok()?);
                    (index < crate::limits::$limit).then(|| sealed::Listed::at(index, NonZeroU32::new(name)))
                }
            }

            impl super::Rules {
                #[doc = concat!("The ", $sort, " of this name.")]
                pub fn $lookup(&self, name: &str) -> Result<$name, super::RulesError> {
                    self.find(name)
                }
            }
        )*

        $(
            /// A place in a table of things that have no name but their path in the rules.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub(crate) struct $part(pub u32);

            impl sealed::Listed for $part {
                const SORT: &str = $part_sort;
                const LIST: usize = List::$part as usize;

                fn at(index: usize, _: Option<NonZeroU32>) -> Self {
                    Self(index as u32)
                }

                fn name_hash(self) -> Option<NonZeroU32> {
                    None
                }
            }

            impl Definition for $part {
                #[inline(always)]
                fn index(self) -> usize {
                    self.0 as usize
                }
            }
        )*
    };
}

#[inline(always)]
fn to_bits(id: impl Definition) -> u64 {
    u64::from(id.name_hash().map_or(0, NonZeroU32::get)) << 16 | id.index() as u64
}

ids! {
    /// A kind of unit.
    KindId(u16, MAX_DEFINITIONS) "unit" unit,
    /// A faction.
    FactionId(u8, MAX_FACTIONS) "faction" faction,
    /// A buff.
    BuffId(u16, MAX_DEFINITIONS) "buff" buff,
    /// An item.
    ItemId(u16, MAX_DEFINITIONS) "item" item,
    /// An upgrade.
    UpgradeId(u16, MAX_DEFINITIONS) "upgrade" upgrade,
    /// A named effect.
    EffectId(u16, MAX_DEFINITIONS) "effect" effect,
    /// A stat or an attribute.
    StatId(u16, MAX_STATS) "stat" stat,
    /// A pool.
    PoolId(u8, MAX_TYPES) "pool" pool,
    /// A tag.
    TagId(u8, MAX_TAGS) "tag" tag,
    /// A damage type.
    DamageTypeId(u8, MAX_TYPES) "damage type" damage_type,
    /// An attack type.
    AttackTypeId(u8, MAX_TYPES) "attack type" attack_type,
    /// An armor type.
    ArmorTypeId(u8, MAX_TYPES) "armor type" armor_type,
    /// An ability.
    AbilityId(u16, MAX_DEFINITIONS) "ability" ability,
    /// An effect that the host carries out.
    CustomEffectId(u16, MAX_DEFINITIONS) "custom effect" custom_effect,
    /// Something that units drop or yield, such as gold.
    ResourceId(u16, MAX_DEFINITIONS) "resource" resource,
    /// An experience curve.
    CurveId(u16, MAX_DEFINITIONS) "curve" curve,
    /// A loot table.
    LootTableId(u16, MAX_DEFINITIONS) "loot table" loot_table,
    /// An equipment slot.
    SlotId(u8, MAX_TYPES) "slot" slot,
    ;
    WeaponId "weapon",
    ProjectileId "projectile",
    VolleyId "volley",
    ZoneId "zone",
    ProcId "proc",
}
