//! Reading resolved stats, explaining them, and trying changes out.

use super::{Error, Unit};
use crate::rules::def::{Control, Movement};
use crate::rules::{ArmorTypeId, BuffId, Definition, Immunity, ItemId, KindId, Operation, Source, StatId, TagId};
use crate::state::{Origin, StatBlock, StatKey, State};
use std::sync::Arc;

/// A unit's stats, traits, tags and immunities, as they stand or as they would.
pub struct Stats<'a> {
    state: &'a State,
    stat_block: Held<'a>,
}

enum Held<'a> {
    Live(&'a StatBlock),
    Previewed(Box<StatBlock>),
}

/// How a stat comes about, for a tooltip.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Breakdown {
    /// The base, from the unit's kind.
    pub base: f32,
    /// Each modifier.
    pub contributions: Vec<Contribution>,
    /// The result.
    pub value: f32,
}

/// One modifier in a [`Breakdown`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// Where it comes from.
    pub origin: Origin,
    /// How it acts.
    pub operation: Operation,
    /// Its size, with stacks, levels and points counted in.
    pub value: f32,
    /// False if a stronger buff in its group, or a `set`, takes its place.
    pub acts: bool,
}

impl<'a> Stats<'a> {
    pub(super) fn of(state: &'a State, stat_block: &'a StatBlock) -> Self {
        Self { state, stat_block: Held::Live(stat_block) }
    }

    fn stat_block(&self) -> &StatBlock {
        match &self.stat_block {
            Held::Live(stat_block) => stat_block,
            Held::Previewed(stat_block) => stat_block,
        }
    }

    /// The value of a stat or an attribute, before the caps of `[tuning]`. 0 for an id that the rules do not have.
    pub fn get(&self, stat: StatId) -> f32 {
        self.apply(stat, 0.0)
    }

    /// What the stat would be with `extra` added to its base. This is how `damage_bonus`, the power stats,
    /// `attack_range_bonus` and `projectile_speed` act on a weapon's numbers, and `attack_speed` on 1.
    pub fn apply(&self, stat: StatId, extra: f32) -> f32 {
        self.state.known(stat).map_or(extra, |stat| self.stat_block().applied(stat).to(extra))
    }

    /// The base of a stat and every modifier to it.
    pub fn breakdown(&self, stat: StatId) -> Breakdown {
        let (facts, stat_block, mut contributions) = (&self.state.facts, self.stat_block(), Vec::new());
        let Ok(stat) = self.state.known(stat) else { return Breakdown { base: 0.0, contributions, value: 0.0 } };
        facts.stat_blocks.explain(&facts.rules.0, stat_block.key(), |origin, modifier, acts| {
            if modifier.stat == stat {
                contributions.push(Contribution {
                    origin: origin.clone(),
                    operation: modifier.operation,
                    value: modifier.value,
                    acts,
                });
            }
        });
        let sets = contributions.iter().enumerate().filter(|(_, it)| matches!(it.operation, Operation::Set { .. }));
        if let Some((winner, _)) = sets.max_by_key(|(_, it)| it.operation) {
            for (place, contribution) in contributions.iter_mut().enumerate() {
                contribution.acts = place == winner || place > winner && contribution.origin == Origin::Parent;
            }
        }
        let base = facts.rules.0.kinds[stat_block.kind.index()].stats[stat.index()];
        Breakdown { base, contributions, value: self.get(stat) }
    }

    /// Whether it has a tag.
    pub fn has_tag(&self, tag: TagId) -> bool {
        self.state.known(tag).is_ok_and(|tag| self.stat_block().tags >> tag.index() & 1 == 1)
    }

    /// Whether it is immune to something.
    pub fn is_immune(&self, immunity: Immunity) -> bool {
        self.state.known_immunity(immunity).is_ok_and(|immunity| self.stat_block().immunities.has(immunity))
    }

    /// Whether a buff holds it under a category of crowd control.
    pub fn is_under(&self, control: Control) -> bool {
        self.stat_block().under(control)
    }

    /// How it moves.
    pub fn movement(&self) -> Movement {
        self.stat_block().movement
    }

    /// Its column of the matrix.
    pub fn armor_type(&self) -> ArmorTypeId {
        self.stat_block().defense.armor_type
    }

    /// Whether it can move by itself.
    pub fn can_move(&self) -> bool {
        self.stat_block().can_move
    }

    /// Whether it may use weapons.
    pub fn can_attack(&self) -> bool {
        self.stat_block().can_attack
    }

    /// Whether it may cast and emit auras.
    pub fn can_cast(&self) -> bool {
        self.stat_block().can_cast
    }

    /// Whether it takes no damage and cannot be targeted.
    pub fn is_invulnerable(&self) -> bool {
        self.stat_block().invulnerable
    }

    /// Whether enemies need detection to pick it.
    pub fn has_stealth(&self) -> bool {
        self.stat_block().category & crate::state::category::STEALTH != 0
    }

    /// Whether it can pick units that have stealth.
    pub fn has_detection(&self) -> bool {
        self.stat_block().detects
    }

    /// The buffs of its auras that are on.
    pub fn auras(&self) -> impl ExactSizeIterator<Item = BuffId> {
        self.stat_block().auras.iter().map(|&aura| self.state.facts.rules.0.auras[aura as usize].buff)
    }

    /// The seconds between swings of each of its weapons, with attack speed counted in.
    pub fn attack_intervals(&self) -> impl ExactSizeIterator<Item = f32> {
        self.stat_block().weapons.iter().map(|weapon| weapon.interval.seconds(self.state.facts.rules.tick_rate()))
    }
}

impl std::fmt::Debug for Stats<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rules = &self.state.facts.rules;
        let named = rules.all::<StatId>().filter_map(|stat| Some((&rules.info(stat)?.name, self.get(stat))));
        formatter.debug_map().entries(named.filter(|&(_, value)| value != 0.0)).finish()
    }
}

/// Changes to try out on a unit without making them. Slots and levels are not checked.
#[must_use]
pub struct Preview<'a> {
    state: &'a State,
    key: Result<StatKey, Error>,
}

impl<'a> Unit<'a> {
    /// Starts a what-if from the unit as it stands.
    pub fn preview(&self) -> Preview<'a> {
        Preview { state: self.state, key: Ok(self.stat_block().key().clone()) }
    }
}

impl<'a> Preview<'a> {
    fn change<T>(self, checked: Result<T, Error>, change: impl FnOnce(&mut StatKey, T)) -> Self {
        let key = self.key.and_then(|mut key| checked.map(|value| change(&mut key, value)).map(|()| key));
        Self { key, ..self }
    }

    /// With one more item.
    pub fn equip(self, item: ItemId) -> Self {
        let item = self.state.known(item);
        self.change(item, |key, item| Arc::make_mut(&mut key.loadout).items.push(item))
    }

    /// Without one item.
    pub fn unequip(self, item: ItemId) -> Self {
        self.change(Ok(item), |key, item| _ = Arc::make_mut(&mut key.loadout).unequip(item))
    }

    /// With a named source set or replaced.
    pub fn source(self, name: &str, source: Source) -> Self {
        let source = self.state.checked_source(source);
        self.change(source, |key, source| Arc::make_mut(&mut key.loadout).set_source(&name.into(), Some(&source)))
    }

    /// Without a named source.
    pub fn without_source(self, name: &str) -> Self {
        self.change(Ok(name), |key, name| Arc::make_mut(&mut key.loadout).set_source(&name.into(), None))
    }

    /// With a buff at this many stacks. 0 is without it.
    pub fn buff(self, buff: BuffId, stacks: u16) -> Self {
        let buff = self.state.known(buff);
        self.change(buff, |key, buff| {
            key.condition.buffs.retain(|held| held.0 != buff);
            key.condition.buffs.extend((stacks > 0).then_some((buff.into(), stacks)));
            key.condition.buffs.sort_unstable();
        })
    }

    /// At another level.
    pub fn level(self, level: u32) -> Self {
        self.change(super::loadout::check_level(level), |key, level| key.condition.level = Some(level))
    }

    /// As another kind.
    pub fn morph(self, kind: KindId) -> Self {
        let kind = self.state.known(kind);
        self.change(kind, |key, kind| {
            Arc::make_mut(&mut key.loadout).kind = kind;
            key.condition.inherited.clear();
        })
    }

    /// The stats that the unit would have.
    pub fn stats(self) -> Result<Stats<'a>, Error> {
        let (facts, mut key) = (&self.state.facts, self.key?);
        key.loadout = Arc::unwrap_or_clone(key.loadout).seal();
        Ok(Stats {
            state: self.state,
            stat_block: Held::Previewed(Box::new(facts.stat_blocks.preview(&facts.rules.0, key))),
        })
    }
}

impl std::fmt::Debug for Preview<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Preview").finish_non_exhaustive()
    }
}
