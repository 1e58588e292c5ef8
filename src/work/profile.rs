//! Time per pass, for the host and for Tracy.

use std::time::{Duration, Instant};

macro_rules! passes {
    ($($(#[$doc:meta])* $pass:ident $name:literal,)*) => {
        /// One stage of a tick.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Pass {
            $($(#[$doc])* $pass,)*
        }

        impl Pass {
            /// Every pass.
            pub const ALL: &[Self] = &[$(Self::$pass),*];

            /// The pass's name in reports.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$pass => $name,)*
                }
            }
        }
    };
}

passes! {
    /// Sorting rows in space, when they have drifted apart.
    Reorder "reorder",
    /// Building the spatial grid and merging crowds.
    Grid "grid",
    /// Casts, rotations and roaming.
    Abilities "abilities",
    /// Pulses of buffs, empty pools and zones.
    Pulses "pulses",
    /// Aura pulses.
    Auras "auras",
    /// Following targets and looking for new ones.
    Targeting "targeting",
    /// Pushes between overlapping bodies.
    Separation "separation",
    /// Walking toward targets and goals.
    Steering "steering",
    /// Flying and landing projectiles.
    Projectiles "projectiles",
    /// Firing weapons.
    Weapons "weapons",
    /// Regeneration of pools.
    Regeneration "regeneration",
    /// The damage pipeline.
    Damage "damage",
    /// Effects other than damage, such as heals and buff grants.
    Grants "grants",
    /// Buff expiry, deaths and respawns.
    Expiry "expiry",
    /// Resolving the stats of units whose modifiers changed.
    Modifiers "modifiers",
    /// Adding each unit's step to its position.
    Movement "movement",
    /// Putting events in order.
    Events "events",
}

/// Time spent in each pass, summed over all threads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile([Duration; Pass::ALL.len()]);

impl Profile {
    /// The time spent in one pass.
    pub fn time(&self, pass: Pass) -> Duration {
        self.0[pass as usize]
    }

    /// The time spent in all passes. On several threads this exceeds the wall time.
    pub fn total(&self) -> Duration {
        self.0.iter().sum()
    }
}

impl std::ops::AddAssign<&Self> for Profile {
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, time)| *sum += time);
    }
}

/// One worker's share of a [`Profile`]. It reads no clock unless running, as some targets have none.
#[derive(Default)]
pub(crate) struct Stopwatch {
    pub running: bool,
    pub profile: Profile,
}

impl Stopwatch {
    #[inline]
    pub fn start(&self) -> Option<Instant> {
        self.running.then(Instant::now)
    }

    #[inline]
    pub fn stop(&mut self, pass: Pass, started: Option<Instant>) {
        if let Some(started) = started {
            self.profile.0[pass as usize] += started.elapsed();
        }
    }
}

impl AsMut<Stopwatch> for Stopwatch {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// Opens a Tracy zone that lasts to the end of the enclosing block.
macro_rules! zone {
    ($name:expr) => {
        #[cfg(feature = "tracy")]
        let _zone = tracy_client::Client::running().map(|client| client.span(tracy_client::span_location!($name), 0));
    };
}

/// Runs an expression as part of a pass: on the stopwatch, and inside the pass's Tracy zone.
macro_rules! timed {
    ($stopwatch:expr, $pass:ident, $work:expr) => {{
        $crate::work::zone!(stringify!($pass));
        let started = $stopwatch.start();
        let result = $work;
        $stopwatch.stop($crate::work::Pass::$pass, started);
        result
    }};
}

pub(crate) use {timed, zone};
