//! Cooldowns, and the other timers of one unit.

use super::fields::prelude::*;
use super::fields::{Scalar, ScalarType};
use crate::rules::{AbilityId, Compact, Dictionary, Listed, ProcId, Time, Untranslatable};

record! {
    pub(crate) struct Timer {
        pub key: TimerKey = PART,
        pub from: Time = PART,
        pub until: Time = PART,
    }
    impl {
        #[inline(always)]
        fn canonical(self, now: u32) -> Option<Self> {
            (self.until > Time::at(now)).then_some(self)
        }

        const IS_DISPENSABLE: bool = true;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimerKey {
    GlobalCooldown,
    Cooldown(Compact<AbilityId>),
    /// One for each spent charge.
    Charge(Compact<AbilityId>),
    Rotation(u32),
    Proc(u32),
    /// A proc that another has set off rests for the tick, which is what makes every chain end.
    Chained(u32),
    /// One for each time that a cast has rolled in this tick.
    Released,
    /// How long a leashed unit may take to get home.
    Return,
}

/// The low byte is the variant.
impl Scalar for TimerKey {
    const TYPE: ScalarType = ScalarType::Choice;

    #[inline(always)]
    fn to_bits(self) -> u64 {
        let (variant, number): (u64, u32) = match self {
            Self::GlobalCooldown => (0, 0),
            Self::Cooldown(ability) => (1, ability.0.into()),
            Self::Charge(ability) => (2, ability.0.into()),
            Self::Rotation(entry) => (3, entry),
            Self::Proc(proc) => (4, proc),
            Self::Chained(proc) => (5, proc),
            Self::Released => (6, 0),
            Self::Return => (7, 0),
        };
        u64::from(number) << 8 | variant
    }

    fn from_bits(bits: u64) -> Option<Self> {
        Some(match (bits as u8, u32::try_from(bits >> 8).ok()?) {
            (0, 0) => Self::GlobalCooldown,
            (1, _) => Self::Cooldown(Scalar::from_bits(bits >> 8)?),
            (2, _) => Self::Charge(Scalar::from_bits(bits >> 8)?),
            (3, entry) => Self::Rotation(entry),
            (4, proc) => Self::Proc(proc),
            (5, proc) => Self::Chained(proc),
            (6, 0) => Self::Released,
            (7, 0) => Self::Return,
            _ => return None,
        })
    }

    fn translated(self, dictionary: &Dictionary) -> Result<Self, Untranslatable> {
        let proc = |place: u32| dictionary.place(ProcId::LIST, place as usize).map(|place| place as u32);
        match self {
            Self::Cooldown(ability) => ability.translated(dictionary).map(Self::Cooldown),
            Self::Charge(ability) => ability.translated(dictionary).map(Self::Charge),
            Self::Proc(place) => proc(place).map(Self::Proc),
            Self::Chained(place) => proc(place).map(Self::Chained),
            Self::GlobalCooldown | Self::Rotation(_) | Self::Released | Self::Return => Ok(self),
        }
    }
}

/// A unit's timers as they stand at one moment.
#[derive(Clone, Copy)]
pub(crate) struct RunningTimers<'a>(pub &'a [Timer], pub Time);

impl<'a> RunningTimers<'a> {
    #[inline]
    pub fn all(self, key: TimerKey) -> impl Iterator<Item = &'a Timer> {
        self.0.iter().filter(move |timer| timer.key == key && timer.until > self.1)
    }

    /// The one of a key that ends first.
    #[inline(always)]
    pub fn first(self, key: TimerKey) -> Option<&'a Timer> {
        self.all(key).min_by_key(|timer| timer.until)
    }
}
