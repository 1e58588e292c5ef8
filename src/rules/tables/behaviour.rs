//! Compiled behaviour and progression.

use super::Roll;
use crate::rules::{ItemId, ResourceId};
use serde::{Deserialize, Serialize};

/// Something that a unit dropped or yielded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goods {
    /// An item.
    Item(ItemId),
    /// A resource.
    Resource(ResourceId),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ThreatTuning {
    pub healing: f32,
    pub healing_radius: f32,
    pub help: f32,
    /// What a scan interval multiplies threat by.
    pub kept_per_scan: f32,
    pub least: f32,
    pub switch_at: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Threat {
    pub help_radius: Option<f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Roam {
    pub radius: f32,
    /// In ticks.
    pub pause: Roll,
    pub speed: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Leash {
    pub radius: f32,
    pub speed: f32,
    pub heals: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Yield {
    pub resource: ResourceId,
    pub amount: Roll,
    /// One bit each; none means any.
    pub damage_types: u64,
}

pub(crate) struct LootTable {
    pub drops: Vec<Drop>,
    pub one_of: Vec<Drop>,
}

pub(crate) struct Drop {
    pub goods: Goods,
    pub amount: Roll,
    pub chance: f32,
    pub weight: f32,
}
