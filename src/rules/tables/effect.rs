//! Compiled effects.

use super::Level;
use crate::rules::def::{Affects, Anchor, Channel, CooldownClass, Layer};
use crate::rules::{AbilityId, AttackTypeId, BuffId, CustomEffectId, DamageTypeId, KindId, PoolId, TagId, Tags, Time};
use crate::space::Shape;
use serde::{Deserialize, Serialize};

/// A run of [`Tables::effects`](super::Tables::effects).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effects {
    pub start: u32,
    pub end: u32,
}

impl Effects {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// Each number is a place in the table of that name.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Damage(u32),
    Grant(u32),
    Area(u32),
    OnSelf(Effects),
    Zone(u32),
    Volley(u32),
    Chain(u32),
    Summon(u32),
    /// A grant to the causer that moves it with respect to the aim point.
    Move(u32),
    Custom(CustomEffectId),
}

pub(crate) struct Zone {
    pub duration: Time,
    pub every: Time,
    pub area: u32,
}

pub(crate) struct Volley {
    pub projectile: u32,
    pub count: u32,
    /// In radians.
    pub spread: f32,
    pub scatter: f32,
    pub effects: Effects,
}

#[derive(Clone, Copy)]
pub(crate) struct Bounce {
    pub count: u32,
    pub radius: f32,
    pub multiplier: f32,
}

pub(crate) struct Chain {
    pub bounce: Bounce,
    pub affects: Affects,
    pub targets: UnitFilter,
    pub effects: Effects,
}

pub(crate) struct Summon {
    pub kind: KindId,
    pub count: u32,
    pub ticks: Option<u32>,
}

/// An effect other than damage, which changes only its target.
pub(crate) enum Grant {
    Heal {
        amount: Roll,
        can_crit: Option<bool>,
    },
    /// A drain has a negative amount.
    Restore {
        pool: PoolId,
        amount: Level,
    },
    Buff {
        buff: BuffId,
        duration: Time,
        from_aura: bool,
    },
    Dispel(Dispel),
    Revive(Level),
    /// Health or mana from a hit that the target dealt.
    Leech(PoolId),
    /// The target dealt a hit, and has pools that care.
    Fought,
    /// To its delivery's origin, or this far toward it.
    Blink(f32),
    Refresh {
        abilities: Vec<AbilityId>,
        class: Option<CooldownClass>,
        by: Time,
    },
    /// The buff that does the taunting.
    Taunt(u32),
    /// With `engaged`, only if the target has a quarrel already.
    Threat {
        amount: f32,
        engaged: bool,
    },
    ShedThreat(f32),
    Experience(f32),
    /// One of the target's procs has passed its matchers and its chance. The dealer is the other unit in the event.
    Proc(u32),
    /// The target has died. The dealer has the killer's id and the stat block that the target died with.
    Died,
}

impl Grant {
    // The places of the grants that every rule set has.
    pub const LIFESTEAL: u32 = 0;
    pub const MANA_STEAL: u32 = 1;
    pub const FOUGHT: u32 = 2;
    /// Heals by its delivery's scale.
    pub const HEAL: u32 = 3;
    /// These too take their amount from the scale.
    pub const THREAT: u32 = 4;
    pub const HEALING_THREAT: u32 = 5;
    pub const EXPERIENCE: u32 = 6;
    pub const DIED: u32 = 7;
    pub const BUILT_IN: [Self; 8] = [
        Self::Leech(PoolId::HEALTH),
        Self::Leech(PoolId::MANA),
        Self::Fought,
        Self::Heal { amount: Roll { least: 1.0, most: 1.0, whole: true }, can_crit: None },
        Self::Threat { amount: 1.0, engaged: false },
        Self::Threat { amount: 1.0, engaged: true },
        Self::Experience(1.0),
        Self::Died,
    ];
}

#[derive(Default)]
pub(crate) struct Dispel {
    pub harmful: Option<bool>,
    /// One bit a category; 0 asks for none in particular.
    pub controls: u16,
    pub buffs: Vec<BuffId>,
    pub count: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Roll {
    pub least: f32,
    pub most: f32,
    pub whole: bool,
}

/// What sort of hit it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Form {
    pub damage_type: DamageTypeId,
    pub attack_type: AttackTypeId,
    pub channel: Channel,
    pub ignore_armor: bool,
}

impl Form {
    pub const PLAIN: Self = Self {
        damage_type: DamageTypeId::PHYSICAL,
        attack_type: AttackTypeId::NORMAL,
        channel: Channel::Melee,
        ignore_armor: false,
    };
}

pub(crate) struct Damage {
    pub amount: Roll,
    pub form: Form,
    pub can_crit: Option<bool>,
    pub parts: Vec<Part>,
    pub bonuses: Vec<Bonus>,
    pub on_hit: Effects,
}

impl Damage {
    /// The place of the damage that adds nothing to a hit, for thorns and the host.
    pub const PLAIN: u32 = 0;

    pub fn plain() -> Self {
        let (parts, bonuses) = (Vec::new(), Vec::new());
        Self { amount: Roll::default(), form: Form::PLAIN, can_crit: None, parts, bonuses, on_hit: Effects::default() }
    }
}

pub(crate) struct Part {
    pub amount: Roll,
    pub damage_type: DamageTypeId,
    /// Empty for a part that always counts.
    pub against: Tags,
}

pub(crate) struct Bonus {
    pub against: Tags,
    pub add: f32,
    pub multiply: f32,
}

pub(crate) struct AreaEffect {
    pub shape: Shape,
    pub anchor: Anchor,
    pub falloff: Falloff,
    pub side_falloff: Falloff,
    pub affects: Affects,
    pub corpses: bool,
    /// `None` on a splash that follows its weapon.
    pub targets: Option<UnitFilter>,
    /// A splash's own damage.
    pub damage: Option<Roll>,
    pub effects: Effects,
}

impl AreaEffect {
    /// Whether it is as strong at the rim as at the start.
    #[inline(always)]
    pub fn is_even(&self) -> bool {
        matches!((&self.falloff, &self.side_falloff), (Falloff::None, Falloff::None))
    }
}

pub(crate) enum Falloff {
    None,
    Linear,
    Quadratic,
    /// Each strength holds up to its share of the way out.
    Steps(Vec<(f32, f32)>),
    Curve(Vec<(f32, f32)>),
}

impl Falloff {
    /// The strength at a share of the way to the rim.
    #[inline]
    pub fn at(&self, way: f32) -> f32 {
        match self {
            Self::None => 1.0,
            Self::Linear => 1.0 - way,
            Self::Quadratic => 1.0 - way * way,
            Self::Steps(steps) => steps.get(steps.partition_point(|step| step.0 < way)).map_or(0.0, |step| step.1),
            Self::Curve(points) => {
                let next = points.partition_point(|point| point.0 < way);
                let (from, to) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
                if to.0 > from.0 { from.1 + (to.1 - from.1) * ((way - from.0) / (to.0 - from.0)) } else { to.1 }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnitFilter {
    /// One bit for each [`Layer`].
    pub layers: u8,
    pub tags: Tags,
    pub without_tags: Tags,
}

impl UnitFilter {
    pub const ANY: Self = Self { layers: 0b111, tags: 0, without_tags: 0 };

    pub fn add_tag(&mut self, tag: TagId, wanted: bool) {
        *if wanted { &mut self.tags } else { &mut self.without_tags } |= 1 << tag.number();
    }

    #[inline(always)]
    pub fn reads_tags(&self) -> bool {
        self.tags | self.without_tags != 0
    }

    #[inline(always)]
    pub fn passes(&self, layer: Layer, tags: Tags) -> bool {
        self.layers >> layer as u8 & 1 == 1
            && (self.tags == 0 || self.tags & tags != 0)
            && self.without_tags & tags == 0
    }
}
