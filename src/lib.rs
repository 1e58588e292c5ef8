#![doc = include_str!("../README.md")]

mod battle;
mod lanes;
pub mod limits;
mod passes;
mod rules;
mod scenario;
mod space;
mod state;
mod work;

pub use battle::{
    Battle, Breakdown, BuffApplication, BuffStatus, Columns, Config, Contribution, Damage, DamageHook, Error, Field,
    PoolStatus, PoolSwitch, Preview, Projectile, Selection, Space, Spawn, Stats, Target, Threads, Unit,
};
pub use glam::{Vec2, vec2};
pub use passes::PendingHit;
pub use rules::{
    ArmorTypeId, AttackTypeId, BuffId, DamageTypeId, Definition, EffectId, EquipRefusal, Extra, FactionId, Immunity,
    Info, ItemId, KindId, Operation, PoolId, Problem, Rules, RulesError, SlotId, Source, StatId, TagId, Trait,
    UpgradeId, def,
};
pub use scenario::{Outcome, Run, Scenario, Standing, Workload};
pub use space::{Area, AreaError, Disc, SpatialIndex};
pub use state::events::{self, EventKinds, Events};
pub use state::{DamageSource, Order, Origin, Relation, Tally, UnitId};
pub use work::{Pass, Profile};
