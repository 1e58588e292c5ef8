//! A pool on a unit: health, mana, a shield, hunger.

use super::{Level, PulseDef};

table! {
    /// One pool of a unit.
    pub struct PoolDef {
        /// The base of the stat `max_<pool>`. Required.
        pub max: Option<f64>,
        /// The value never falls below this. Default: 0.
        pub min: Option<f64>,
        /// The value at spawn. Default: full.
        pub start: Option<Level>,
        /// The base of the stat `<pool>_regen`, a second. Default: 0.
        pub regen: Option<f64>,
        /// When it regenerates. Default: passive.
        pub regen_mode: Option<RegenMode>,
        /// Seconds after a change until regeneration resumes. Default: 0.
        pub regen_wait: Option<f64>,
        /// What it loses a second while degenerating, in place of regeneration. Default: 0.
        pub degen: Option<f64>,
        /// Whether it degenerates from the start. Default: if it has `degen` and no `regen`.
        pub degenerating: Option<bool>,
        /// Seconds after a change until degeneration resumes. Default: 0.
        pub degen_wait: Option<f64>,
        /// The base of the stat `<pool>_multiplier`, which scales every change but regeneration. Default: 1.
        pub multiplier: Option<f64>,
        /// Seconds after a change during which further changes are ignored. Default: 0.
        pub immune_time: Option<f64>,
        /// Rounds changes to this many decimals, and shows regeneration in such steps.
        pub decimals: Option<f64>,
        /// Once empty, it takes no change until it is reset or enabled.
        pub disable_when_empty: Option<bool>,
        /// Where a reset puts it. Default: start.
        pub reset_to: Option<ResetTo>,
        /// Reports once when the value falls to this, and again only after it was `above`.
        pub below: Option<Level>,
        /// Reports once when the value rises to this after it was `below`. Default: just past `below`.
        pub above: Option<Level>,
        /// Whether it takes damage before health does. Default: only `shield`.
        pub absorbs: Option<bool>,
        /// Effects on the unit for as long as the pool is empty.
        pub while_empty: Option<PulseDef>,
    }
}

choice! {
    /// When a pool regenerates.
    pub enum RegenMode {
        /// Never.
        None,
        /// Always.
        Passive,
        /// Only in combat.
        InCombat,
        /// Only out of combat.
        OutOfCombat,
        /// Not with time: it gains its `regen` for each hit that the unit deals or takes.
        OnAction,
    }
}

choice! {
    /// Where a reset puts a pool.
    pub enum ResetTo {
        /// Its value at spawn.
        Start,
        /// Full.
        Max,
        /// Empty.
        Min,
    }
}
