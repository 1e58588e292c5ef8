//! Lists what acts on a unit, in one fixed order, for resolving and for tooltips alike.

use super::StatKey;
use crate::lanes::{lesser, maths, snap};
use crate::limits::MAX_VALUE;
use crate::rules::tables::Tables;
use crate::rules::{BuffId, Definition, ItemId, Modifier, Operation, Override, Source, StatId, Tags, Trait, UpgradeId};
use smallvec::SmallVec;
use std::sync::Arc;

/// Where a modifier comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The unit's kind.
    Innate,
    /// Growth with its level.
    Level,
    /// An item that it has equipped.
    Item(ItemId),
    /// A source that the host set under this name.
    Host(Arc<str>),
    /// An upgrade of its faction.
    Upgrade(UpgradeId),
    /// A buff.
    Buff(BuffId),
    /// The points of an attribute.
    Attribute(StatId),
    /// Its parent, which acts on the result of all the others.
    Parent,
}

/// A source that acts `times` over.
pub(super) struct Acting<'a> {
    pub origin: Origin,
    pub source: &'a Source,
    pub times: u32,
    pub group: Option<u32>,
}

pub(super) struct Sources<'a> {
    pub list: SmallVec<[Acting<'a>; 16]>,
    pub tags: Tags,
}

impl<'a> Sources<'a> {
    pub fn of(tables: &'a Tables, upgrades: &[(UpgradeId, u32)], key: &'a StatKey) -> Self {
        let (loadout, kind) = (&*key.loadout, &tables.kinds[key.loadout.kind.index()]);
        let once = |origin, source| Acting { origin, source, times: 1, group: None };
        let mut sources = Self { list: SmallVec::new(), tags: 0 };
        sources.add(once(Origin::Innate, &kind.innate));
        sources.tags = sources.tags & !loadout.removed_tags | loadout.added_tags;
        sources.add(Acting { times: key.level() - 1, ..once(Origin::Level, &kind.growth) });
        loadout
            .items
            .iter()
            .for_each(|&item| sources.add(once(Origin::Item(item), &tables.items[item.index()].source)));
        loadout.sources.iter().for_each(|(name, source)| sources.add(once(Origin::Host(name.clone()), source)));

        let movement =
            sources.winner(|value| if let Override::Trait(Trait::Movement(it)) = value { Some(it) } else { None });
        let (layer, tags) = (movement.unwrap_or(kind.movement).layer(), sources.tags);
        for &(id, level) in upgrades {
            let upgrade = &tables.upgrades[id.index()];
            if upgrade.targets.passes(layer, tags) {
                sources.add(Acting { times: level, ..once(Origin::Upgrade(id), &upgrade.source) });
            }
        }
        for &(id, stacks) in &key.condition.buffs {
            let buff = &tables.buffs[id.index()];
            // Independent instances in a group compete like different buffs, so only one counts.
            let competing = buff.group.is_some() && buff.stacking == crate::def::Stacking::Independent;
            let times = if competing { 1 } else { stacks.into() };
            sources.add(Acting { origin: Origin::Buff(tables.id(id)), source: &buff.source, times, group: buff.group });
        }
        sources
    }

    fn add(&mut self, acting: Acting<'a>) {
        if acting.times > 0 {
            self.tags |= acting.source.tags;
            self.list.push(acting);
        }
    }

    /// The override of one trait with the highest priority; the later source wins a tie.
    pub fn winner<T>(&self, of_trait: impl Fn(Override) -> Option<T>) -> Option<T> {
        let overrides = self.list.iter().flat_map(|acting| &acting.source.overrides);
        let candidates = overrides.filter_map(|&(value, priority)| Some((of_trait(value)?, priority)));
        candidates.max_by_key(|&(_, priority)| priority).map(|(value, _)| value)
    }

    /// Visits each modifier with its stacks counted in, and whether it acts or a stronger one in its group does.
    pub fn modifiers(&self, mut visit: impl FnMut(&Origin, Modifier, bool)) {
        let mut grouped: SmallVec<[(u32, Modifier, usize); 16]> = SmallVec::new();
        for (place, acting) in self.list.iter().enumerate() {
            for modifier in acting.source.modifiers.iter().map(|modifier| modifier.repeated(acting.times)) {
                match acting.group {
                    Some(group) if !matches!(modifier.operation, Operation::Set { .. }) => {
                        grouped.push((group, modifier, place))
                    }
                    _ => visit(&acting.origin, modifier, true),
                }
            }
        }
        let contest =
            |&(group, modifier, _): &(u32, Modifier, usize)| (group, modifier.stat.number(), modifier.operation);
        grouped.sort_unstable_by(|a, b| {
            let by_strength = b.1.strength().total_cmp(&a.1.strength()).then(b.1.value.total_cmp(&a.1.value));
            contest(a).cmp(&contest(b)).then(by_strength).then(a.2.cmp(&b.2))
        });
        for rivals in grouped.chunk_by(|a, b| contest(a) == contest(b)) {
            for (rank, &(_, modifier, place)) in rivals.iter().enumerate() {
                visit(&self.list[place].origin, modifier, rank == 0);
            }
        }
    }
}

impl Modifier {
    fn repeated(&self, times: u32) -> Self {
        let value = match self.operation {
            _ if times == 1 => self.value,
            Operation::Add | Operation::Increase => self.value * times as f32,
            Operation::Multiply => snap(lesser(maths::power(self.value.into(), times.into()), MAX_VALUE.into()) as f32),
            Operation::Set { .. } => self.value,
        };
        Self { value, ..*self }
    }

    /// How far it is from doing nothing.
    fn strength(&self) -> f32 {
        (self.value - f32::from(self.operation == Operation::Multiply)).abs()
    }
}
