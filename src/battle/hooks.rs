//! The host's own stages of the damage pipeline.

use super::{Battle, Unit};
use crate::engine::{Hooks, PendingHit};
use crate::rules::Rules;
use crate::state::events::Hit;
use crate::state::{State, UnitId};

/// Sees each wave of hits as a batch, on one thread, in the same order on every machine.
///
/// The four methods run in the order below. The dealing side sees only hits that have an attacker,
/// grouped by attacker; the taking side sees all, grouped by victim in the order that they land.
/// Hooks are code and not state: for lockstep, every peer must install the same ones.
///
/// ```
/// use maniple::{DamageHook, Field, PendingHit};
///
/// /// Whoever stands further north has the high ground.
/// struct Elevation;
///
/// impl DamageHook for Elevation {
///     fn before_dealing(&mut self, field: Field<'_>, hits: &mut [PendingHit]) {
///         for hit in hits {
///             let height = |id| field.unit(id).map(|unit| unit.position().y);
///             if hit.attacker().and_then(height) > height(hit.victim()) {
///                 hit.scale(1.25);
///             }
///         }
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names document the defaults")]
pub trait DamageHook: Send + Sync {
    /// May convert, scale, absorb or cancel hits on their attackers' behalf.
    fn before_dealing(&mut self, field: Field<'_>, hits: &mut [PendingHit]) {}

    /// May do the same on their victims' behalf.
    fn before_taking(&mut self, field: Field<'_>, hits: &mut [PendingHit]) {}

    /// Sees what became of the hits whose victims were still alive.
    fn after_taking(&mut self, field: Field<'_>, hits: &[Hit]) {}

    /// Sees the same, by attacker.
    fn after_dealing(&mut self, field: Field<'_>, hits: &[Hit]) {}
}

/// The battle as a hook sees it. Health is current; positions, stats and `is_alive` are from the start of the tick.
#[derive(Clone, Copy)]
pub struct Field<'a>(pub(super) &'a State);

impl<'a> Field<'a> {
    /// The unit of an id, or `None` if the id is stale.
    pub fn unit(&self, id: UnitId) -> Option<Unit<'a>> {
        Unit::find(self.0, id)
    }

    /// The rules.
    pub fn rules(&self) -> &'a Rules {
        &self.0.facts.rules
    }

    /// The number of the tick that is running.
    pub fn tick(&self) -> u32 {
        self.0.facts.now
    }
}

impl std::fmt::Debug for Field<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Field").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

impl Battle {
    /// Adds a hook, to run after those that were added before it.
    pub fn add_hook(&mut self, hook: impl DamageHook + 'static) {
        self.hooks.hooks.push(Box::new(hook));
    }

    /// Removes every hook, for damage and for lines of fire.
    pub fn clear_hooks(&mut self) {
        self.hooks.hooks.clear();
        self.fire_control.hook = None;
    }
}

#[derive(Default)]
pub(super) struct Installed {
    hooks: Vec<Box<dyn DamageHook>>,
    order: Vec<(UnitId, usize)>,
    by_attacker: Vec<Hit>,
}

impl Installed {
    pub fn if_any(&mut self) -> Option<&mut dyn Hooks> {
        if self.hooks.is_empty() { None } else { Some(self) }
    }
}

impl Hooks for Installed {
    fn before(&mut self, state: &State, hits: &mut [PendingHit]) {
        for hook in &mut self.hooks {
            hits.sort_unstable_by_key(|hit| (hit.attacker(), hit.place));
            let unowned = hits.partition_point(|hit| hit.attacker().is_none());
            hook.before_dealing(Field(state), &mut hits[unowned..]);
        }
        for hook in &mut self.hooks {
            hits.sort_unstable_by_key(|hit| hit.place);
            hook.before_taking(Field(state), hits);
        }
    }

    fn after(&mut self, state: &State, hits: &[Hit]) {
        self.hooks.iter_mut().for_each(|hook| hook.after_taking(Field(state), hits));
        self.order.clear();
        self.order.extend(hits.iter().enumerate().filter_map(|(place, hit)| Some((hit.attacker?.id, place))));
        self.order.sort_unstable();
        self.by_attacker.clear();
        self.by_attacker.extend(self.order.iter().map(|&(_, place)| hits[place]));
        self.hooks.iter_mut().for_each(|hook| hook.after_dealing(Field(state), &self.by_attacker));
    }
}
