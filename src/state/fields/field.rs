//! What a declaration says of a field: whether it is kept, what it may hold, and who may see it.

use crate::limits::MAX_COORDINATE;
use crate::space::Index;

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub role: Role,
    pub values: Values,
    pub audience: Audience,
}

/// Snapshots copy every field, whatever its role.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Role {
    /// A load works it out again.
    Derived,
    /// Saves hold it, but no result depends on it.
    Saved,
    /// It decides the future: it is saved, hashed and compared.
    State,
}

/// What a field may hold, beyond what its type allows. Bytes with anything else are refused.
#[derive(Clone, Copy)]
pub(crate) enum Values {
    /// Any whole number, or any real one of a size that a battle can reach.
    Any,
    Between(f64, f64),
    /// A tick that has run.
    Past,
    /// The id of a stat block.
    StatBlock,
    /// A place in one of the rules' lists of names.
    Place(usize),
    /// One more than that, or 0.
    OptionalPlace(usize),
}

/// Who gets a field in a feed's updates. Each has all that those before it have.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Audience {
    /// Any faction that sees the unit.
    Anyone,
    /// The unit's faction and its allies.
    Allies,
    /// The same, but a hunter heads for its prey whether or not that is seen.
    AlliesUnlessHunting,
    Spectators,
    Nobody,
}

/// Counted stacks of an absorb, and a pool that follows its parent's, may pass the limit on values.
const LARGE: f64 = 1e36;

pub(crate) const ANY: Values = Values::Any;
pub(crate) const AMOUNT: Values = Values::Between(0.0, LARGE);
pub(crate) const POSITION: Values = Values::Between(-MAX_COORDINATE as f64, MAX_COORDINATE as f64);
/// An effect may come from a body's edge, or from behind it.
pub(crate) const NEAR_WORLD: Values = Values::Between(-4.0 * Index::ANYWHERE as f64, 4.0 * Index::ANYWHERE as f64);
pub(crate) const PAST: Values = Values::Past;
/// Below 2^31, for vector comparisons.
pub(crate) const TICK: Values = Values::Between(0.0, i32::MAX as f64);

pub(crate) const DERIVED: Field = Field { role: Role::Derived, ..state(ANY) };
/// It is whatever the field that holds it is.
pub(crate) const PART: Field = state(ANY).seen_by(Audience::Anyone);
/// A field of an event, for all who are told of that.
pub(crate) const SHOWN: Field = saved(ANY).seen_by(Audience::Anyone);

pub(crate) const fn between(least: f64, most: f64) -> Values {
    Values::Between(least, most)
}

pub(crate) const fn state(values: Values) -> Field {
    Field { role: Role::State, values, audience: Audience::Nobody }
}

pub(crate) const fn saved(values: Values) -> Field {
    Field { role: Role::Saved, ..state(values) }
}

impl Field {
    /// Without this, no feed sends it.
    pub const fn seen_by(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// As a part of another field, it is kept no better and shown no wider than that.
    #[inline]
    pub(super) fn within(self, outer: Self) -> Self {
        Self {
            role: if outer.role < self.role { outer.role } else { self.role },
            values: if matches!(self.values, Values::Any) { outer.values } else { self.values },
            audience: if outer.audience > self.audience { outer.audience } else { self.audience },
        }
    }
}

impl Values {
    #[inline(always)]
    pub fn allow(self, number: f64, now: u32) -> bool {
        match self {
            Self::Between(least, most) => (least..=most).contains(&number),
            Self::Past => number <= f64::from(now),
            _ => number.abs() <= LARGE,
        }
    }
}
