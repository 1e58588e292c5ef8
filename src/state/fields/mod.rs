//! How state is declared. A value is a record of named scalars, and each has a [`Field`] that says what becomes of it.
//! The checksum, diffs, saves, validation, updates and fog are each written once, over any record.

mod field;

mod record;
mod scalar;
mod viewer;

pub(crate) use field::{Audience, Field, Role, Values};

pub(crate) use record::{Leaf, LeafVisitor, Record, record, record_as, same};
pub(crate) use scalar::{Scalar, ScalarType, choices};
pub(crate) use viewer::Viewer;

/// What declarations are written in.
pub(crate) mod prelude {
    pub(crate) use super::Audience::*;
    pub(crate) use super::field::{AMOUNT, ANY, DERIVED, NEAR_WORLD, PART, PAST, POSITION, SHOWN, TICK};
    pub(crate) use super::field::{between, saved, state};
    pub(crate) use super::{Values, choices, record, record_as};
}
