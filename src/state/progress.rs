//! What experience has made of a unit.

use super::fields::prelude::*;
use crate::limits::MAX_LEVEL;

record! {
    #[derive(Default, PartialEq)]
    pub(crate) struct Progress {
        /// The level that it has risen to, if it has.
        pub level: Option<u32> = state(between(1.0, MAX_LEVEL as f64)).seen_by(Anyone),
        /// Toward the next.
        pub experience: f64 = state(AMOUNT).seen_by(Allies),
    }
    impl {
        #[inline(always)]
        fn canonical(self, _: u32) -> Option<Self> {
            (self != Self::default()).then_some(self)
        }
    }
}
