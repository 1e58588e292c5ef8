//! Numbers that files may spell in more than one way.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor;

/// A number, or a percentage in quotes: `0.1` and `"10%"` are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Ratio(pub f64);

/// A point on a pool's scale: a plain value, or a percentage of the maximum in quotes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// This value.
    Value(f64),
    /// This fraction of the maximum.
    Share(f64),
}

/// A fixed amount, or a range `[least, most]` to roll in. Whole ends roll whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amount {
    /// The lowest roll.
    pub least: f64,
    /// The highest roll.
    pub most: f64,
}

/// A decimal times a power of ten. Unlike arithmetic it rounds nothing, so `"7%"` is `0.07` to the last bit.
fn shift(decimal: &str, places: i64) -> Option<String> {
    let (digits, exponent) = decimal.split_once(['e', 'E']).unwrap_or((decimal, "0"));
    Some(format!("{digits}e{}", i64::from(exponent.parse::<i32>().ok()?) + places))
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Value(value) => value.serialize(serializer),
            Self::Share(share) => shift(&format!("{share:e}"), 2).map(|digits| digits + "%").serialize(serializer),
        }
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.least, self.most].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a number, or a percentage such as \"10%\"";
        UntaggedEnumVisitor::new()
            .expecting(EXPECTED)
            .i64(|whole| Ok(Self::Value(whole as f64)))
            .f64(|number| Ok(Self::Value(number)))
            .string(|text| {
                let percent =
                    text.trim().strip_suffix('%').and_then(|digits| shift(digits.trim_end(), -2)?.parse().ok());
                percent.map(Self::Share).ok_or_else(|| Error::invalid_value(Unexpected::Str(text), &EXPECTED))
            })
            .deserialize(deserializer)
    }
}

impl<'de> Deserialize<'de> for Ratio {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Level::Value(fraction) | Level::Share(fraction)) = Level::deserialize(deserializer)?;
        Ok(Self(fraction))
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a number, or a range such as [14, 20]";
        UntaggedEnumVisitor::new()
            .expecting(EXPECTED)
            .i64(|whole| Ok((whole as f64).into()))
            .f64(|number| Ok(number.into()))
            .seq(|ends| match ends.deserialize::<Vec<f64>>()?[..] {
                [least, most] => Ok(Self { least, most }),
                ref other => Err(Error::invalid_length(other.len(), &EXPECTED)),
            })
            .deserialize(deserializer)
    }
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Ratio {
            fn from(fraction: $number) -> Self {
                Self(fraction.into())
            }
        }

        impl From<$number> for Level {
            fn from(value: $number) -> Self {
                Self::Value(value.into())
            }
        }

        impl From<$number> for Amount {
            fn from(amount: $number) -> Self {
                [amount; 2].into()
            }
        }

        impl From<[$number; 2]> for Amount {
            fn from([least, most]: [$number; 2]) -> Self {
                Self { least: least.into(), most: most.into() }
            }
        }
    )*};
}

from_numbers!(f64, f32, i32);
