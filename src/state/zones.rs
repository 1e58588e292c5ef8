//! Lasting areas on the ground.

use super::fields::Viewer;
use super::fields::prelude::*;
use super::{Cause, StatBlocks};
use crate::rules::{Listed, Time, ZoneId};

record! {
    pub(crate) struct ActiveZone {
        pub id: u64 = PART,
        /// A place in the table of zones.
        pub zone: u32 = state(Values::Place(ZoneId::LIST)).seen_by(Anyone),
        /// Has no target, since rows move.
        pub cause: Cause = PART,
        pub next_pulse: Time = PART,
        pub ends: Time = PART,
    }
    impl {
        fn conceal(&mut self, viewer: &impl Viewer) -> bool {
            let cause = &mut self.cause;
            let shown = viewer.is_own(cause.dealer.stat_block) || viewer.sees(cause.aim);
            (cause.dealer.stat_block, cause.origin) = (StatBlocks::NOBODY, cause.aim);
            self.id = if shown { viewer.alias(self.id) } else { 0 };
            shown
        }
    }
}
