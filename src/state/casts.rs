//! A cast in progress, and one that waits.

use super::Target;
use super::fields::prelude::*;
use crate::rules::{AbilityId, PoolId, Time};

record! {
    pub(crate) struct Cast {
        pub ability: AbilityId = PART,
        pub target: Target = PART,
        /// Of the cast time or, once that is over, of the channel.
        pub from: Time = PART,
        pub until: Time = PART,
        /// Set while it channels.
        pub next_pulse: Option<Time> = PART,
    }
}

record! {
    pub(crate) struct QueuedCast {
        pub ability: AbilityId = PART,
        pub target: Target = PART,
    }
}

record! {
    /// What a cast took from one pool.
    pub(crate) struct Payment {
        pub pool: PoolId = PART,
        pub amount: f64 = PART,
    }
}
