//! One line of a threat table.

use super::UnitId;
use super::fields::Viewer;
use super::fields::prelude::*;

record! {
    pub(crate) struct ThreatEntry {
        pub rival: UnitId = PART,
        pub amount: f32 = state(AMOUNT).seen_by(Allies),
    }
    impl {
        fn conceal(&mut self, viewer: &impl Viewer) -> bool {
            !viewer.is_hidden(self.rival)
        }
    }
}
