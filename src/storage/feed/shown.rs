//! A record as an audience gets it, by its fields' declarations.

use super::view::Watcher;
use crate::state::UnitId;
use crate::state::fields::{Audience, Leaf, LeafVisitor, Record, Scalar, ScalarType, Viewer};

impl Watcher<'_> {
    /// Blanks the fields that are not for this `clearance`, and the ids of hidden units.
    #[inline(always)]
    pub fn shown<T: Record>(&self, root: &Leaf<'_>, mut record: T, clearance: Audience) -> Option<T> {
        if root.field.audience > clearance || clearance < Audience::Spectators && !record.conceal(self) {
            return None;
        }
        record.visit(&T::blank(), root, &mut Blank { watcher: self, clearance });
        Some(record)
    }

    /// For what belongs to no one unit.
    pub fn general_clearance(&self) -> Audience {
        if self.sees_all() { Audience::Spectators } else { Audience::Anyone }
    }
}

struct Blank<'a> {
    watcher: &'a Watcher<'a>,

    clearance: Audience,
}

impl LeafVisitor for Blank<'_> {
    #[inline(always)]
    fn leaf<S: Scalar>(&mut self, value: &mut S, blank: S, at: &Leaf<'_>) {
        let hides_units = S::TYPE == ScalarType::Unit && self.clearance < Audience::Spectators;
        if at.field.audience > self.clearance
            || hides_units && self.watcher.is_hidden(UnitId::from_bits(value.to_bits()))
        {
            *value = blank;
        }
    }
}
