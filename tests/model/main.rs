//! What a unit is and what happens to it: stats, pools, buffs, damage and equipment, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod absorbs;
mod areas;
mod buffs;
mod control;
mod damage;
mod equipment;
mod games;
mod hooks;
mod life;
mod links;
mod pools;
mod properties;
mod regeneration;
mod stats;
mod support;
mod traits;
