//! The values that fit in 64 bits, which records are made of.

use crate::rules::def::Channel;
use crate::rules::{
    AbilityId, AttackTypeId, BuffId, Compact, CustomEffectId, DamageSource, DamageTypeId, Definition, Dictionary,
    FactionId, Goods, ItemId, KindId, PoolId, ResourceId, Time, Translate, Untranslatable, UpgradeId,
};
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

/// What a column of a file holds. Files go by the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ScalarType {
    Unsigned,
    F32,
    F64,
    Time,
    Unit,
    Definition,
    Choice,
    /// No scalar: a list in postcard's encoding.
    Encoded,
}

pub(crate) trait Scalar: Copy + Debug + Send + Sync + 'static {
    const TYPE: ScalarType;

    fn to_bits(self) -> u64;
    /// `None` for bits that are no value, which 0 never is. A definition's id comes back as a bare place, to be translated.
    fn from_bits(bits: u64) -> Option<Self>;

    /// The same for any two that are equal.
    #[inline(always)]
    fn hashed(self) -> u64 {
        self.to_bits()
    }

    /// For checking against its field's values.
    #[inline(always)]
    fn number(self) -> Option<f64> {
        None
    }

    #[inline(always)]
    fn normalised(self, _now: u32) -> Self {
        self
    }

    /// As other rules number it.
    #[inline(always)]
    fn translated(self, _dictionary: &Dictionary) -> Result<Self, Untranslatable> {
        Ok(self)
    }
}

macro_rules! whole_numbers {
    ($($Type:ty),*) => {$(
        impl Scalar for $Type {
            const TYPE: ScalarType = ScalarType::Unsigned;

            #[inline(always)]
            fn to_bits(self) -> u64 {
                self.into()
            }

            #[inline(always)]
            fn from_bits(bits: u64) -> Option<Self> {
                bits.try_into().ok()
            }

            #[inline(always)]
            fn number(self) -> Option<f64> {
                Some(self as f64)
            }
        }
    )*};
}

whole_numbers!(u16, u32, u64);

macro_rules! reals {
    ($($Type:ident $TYPE:ident),*) => {$(
        impl Scalar for $Type {
            const TYPE: ScalarType = ScalarType::$TYPE;

            #[inline(always)]
            fn to_bits(self) -> u64 {
                self.to_bits().into()
            }

            #[inline(always)]
            fn from_bits(bits: u64) -> Option<Self> {
                bits.try_into().ok().map($Type::from_bits)
            }

            /// Adding zero makes the two zeros one.
            #[inline(always)]
            fn hashed(self) -> u64 {
                (self + 0.0).to_bits().into()
            }

            #[inline(always)]
            fn number(self) -> Option<f64> {
                Some(self.into())
            }
        }
    )*};
}

reals!(f32 F32, f64 F64);

impl Scalar for Time {
    const TYPE: ScalarType = ScalarType::Time;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        Some(Self(bits)).filter(|&time| time <= Self::NEVER)
    }
}

/// For a scalar that never has all 64 bits set.
impl<S: Scalar> Scalar for Option<S> {
    const TYPE: ScalarType = S::TYPE;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.map_or(0, |some| some.to_bits() + 1)
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        bits.checked_sub(1).map_or(Some(None), |bits| S::from_bits(bits).map(Some))
    }

    #[inline(always)]
    fn number(self) -> Option<f64> {
        self?.number()
    }

    #[inline(always)]
    fn translated(self, dictionary: &Dictionary) -> Result<Self, Untranslatable> {
        self.map(|some| some.translated(dictionary)).transpose()
    }
}

macro_rules! definitions {
    ($($Id:ty),*) => {$(
        impl Scalar for $Id {
            const TYPE: ScalarType = ScalarType::Definition;

            #[inline(always)]
            fn to_bits(self) -> u64 {
                self.index() as u64
            }

            #[inline(always)]
            fn from_bits(bits: u64) -> Option<Self> {
                Self::from_bits(u16::try_from(bits).ok()?.into())
            }

            #[inline(always)]
            fn translated(mut self, dictionary: &Dictionary) -> Result<Self, Untranslatable> {
                self.translate(dictionary).map(|()| self)
            }
        }
    )*};
}

definitions!(AbilityId, AttackTypeId, BuffId, CustomEffectId, DamageTypeId, FactionId, ItemId, KindId);
definitions!(PoolId, ResourceId, UpgradeId);

impl<Id: Definition + Debug + Send + Sync + 'static> Scalar for Compact<Id> {
    const TYPE: ScalarType = ScalarType::Definition;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        u16::try_from(bits).ok().map(|index| Self::at(index.into()))
    }

    #[inline(always)]
    fn translated(self, dictionary: &Dictionary) -> Result<Self, Untranslatable> {
        dictionary.place(Id::LIST, self.index()).map(Self::at)
    }
}

impl Scalar for Goods {
    const TYPE: ScalarType = ScalarType::Definition;

    fn to_bits(self) -> u64 {
        match self {
            Self::Item(item) => Scalar::to_bits(item) << 2,
            Self::Resource(resource) => Scalar::to_bits(resource) << 2 | 1,
        }
    }

    fn from_bits(bits: u64) -> Option<Self> {
        match bits % 4 {
            0 => Scalar::from_bits(bits >> 2).map(Self::Item),
            1 => Scalar::from_bits(bits >> 2).map(Self::Resource),
            _ => None,
        }
    }

    fn translated(self, dictionary: &Dictionary) -> Result<Self, Untranslatable> {
        match self {
            Self::Item(item) => item.translated(dictionary).map(Self::Item),
            Self::Resource(resource) => resource.translated(dictionary).map(Self::Resource),
        }
    }
}

/// Makes an enum a [`Scalar`], with the number that files know each of its values by.
macro_rules! choices {
    ($Type:ty { $($number:literal: $($word:ident)::+ $(($($inner:ident)::+))?),* $(,)? }) => {
        impl $crate::state::fields::Scalar for $Type {
            const TYPE: $crate::state::fields::ScalarType = $crate::state::fields::ScalarType::Choice;

            #[inline(always)]
            fn to_bits(self) -> u64 {
                match self {
                    $(Self::$($word)::+ $(($($inner)::+))? => $number,)*
                }
            }

            #[inline(always)]
            fn from_bits(bits: u64) -> Option<Self> {
                match bits {
                    $($number => Some(Self::$($word)::+ $(($($inner)::+))?),)*
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use choices;

impl Scalar for bool {
    const TYPE: ScalarType = ScalarType::Choice;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        self.into()
    }

    #[inline(always)]
    fn from_bits(bits: u64) -> Option<Self> {
        (bits < 2).then_some(bits == 1)
    }
}

choices!(Channel { 0: Melee, 1: Ranged, 2: Magic });
choices!(DamageSource { 0: Melee, 1: Ranged, 2: Splash, 3: Ability, 4: Pulse, 5: Reflection, 6: Proc, 7: Environment });
