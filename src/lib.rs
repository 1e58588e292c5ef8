#![doc = include_str!("../README.md")]

mod battle;
pub mod design;
mod effects;
mod engine;
mod lanes;
pub mod limits;
mod passes;
mod rules;
mod scenario;
mod space;
mod state;
mod storage;
mod unit;
mod work;

pub use battle::{
    AbilityStatus, Battle, Breakdown, BuffApplication, BuffStatus, CastStatus, Columns, Command, Config, Contribution,
    Countdown, Damage, DamageHook, Difference, Error, Field, FireHook, Intent, Motion, Mover, PoolStatus, PoolSwitch,
    Preview, Projectile, ProjectileColumns, Reply, SIMULATION_VERSION, Selection, Space, Spawn, Stats, Threads, Unit,
    Zone,
};
pub use effects::CastStart;
pub use engine::PendingHit;
pub use glam::{Vec2, vec2};
pub use rules::{
    AbilityId, ArmorTypeId, AttackTypeId, BuffId, CurveId, CustomEffectId, DamageSource, DamageTypeId, Definition,
    EffectId, EquipRefusal, Extra, FactionId, Goods, Immunity, Info, ItemId, KindId, LootTableId, Operation, PoolId,
    Problem, ResourceId, Rules, RulesError, SlotId, Source, StatId, TagId, Trait, UpgradeId, def,
};
pub use scenario::{Outcome, Run, Scenario, Standing, Workload};
pub use space::{Area, AreaError, Disc, SpatialIndex};
pub use state::events::{self, EventKinds, Events};
pub use state::{LineOfFire, Order, Origin, Relation, SightMask, Tally, Target, UnitId};
pub use storage::{Feed, LoadError, Playback, PlaybackError, Replay, Replica, Snapshot};
pub use unit::CastRefusal;
pub use work::{Pass, Profile};

/// Runs the Rust blocks of the manual as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/abilities.md")]
    mod abilities {}
    #[doc = include_str!("../docs/battles.md")]
    mod battles {}
    #[doc = include_str!("../docs/behaviour.md")]
    mod behaviour {}
    #[doc = include_str!("../docs/buffs.md")]
    mod buffs {}
    #[doc = include_str!("../docs/damage.md")]
    mod damage {}
    #[doc = include_str!("../docs/embedding-rust.md")]
    mod embedding_rust {}
    #[doc = include_str!("../docs/file-format.md")]
    mod file_format {}
    #[doc = include_str!("../docs/multiplayer.md")]
    mod multiplayer {}
    #[doc = include_str!("../docs/pools.md")]
    mod pools {}
    #[doc = include_str!("../docs/progression.md")]
    mod progression {}
    #[doc = include_str!("../docs/stats.md")]
    mod stats {}
    #[doc = include_str!("../docs/weapons.md")]
    mod weapons {}
}
