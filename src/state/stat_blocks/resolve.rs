//! Modifier resolution: sums each stat's modifiers, then combines them eight stats a vector.

use super::block::Detail;
use super::derive::Repertoires;
use super::sources::Sources;
use super::{Origin, StatBlock, StatBlocks, StatKey, Upgrades};
use crate::lanes::{self, lesser, load, snap, snap_lanes, store, vectors};
use crate::limits::MAX_VALUE;
use crate::rules::def::LinkMode;
use crate::rules::tables::Tables;
use crate::rules::{Definition, Modifier, Operation, StatId};
use std::sync::Arc;
use wide::f32x8;

/// Scratch space, one item for each stat.
#[derive(Default)]
pub(super) struct Resolver {
    sums: Vec<f32>,
    increases: Vec<f32>,
    products: Vec<f32>,
    sets: Vec<(i32, usize, Modifier)>,
    repertoires: Repertoires,
}

impl Resolver {
    /// `spare` lends its memory to the new stat block, if nothing else has it.
    pub fn resolve(
        &mut self,
        tables: &Tables,
        upgrades: Upgrades,
        key: StatKey,
        spare: Option<Arc<Detail>>,
    ) -> StatBlock {
        let mut detail = spare.filter(|spare| Arc::strong_count(spare) == 1).unwrap_or_default();
        let (sources, own) =
            (Sources::of(tables, &upgrades, &key), Arc::get_mut(&mut detail).expect("nothing else has it"));
        self.stats(tables, &key, &sources, &mut own.stats, |_, _, _| ());
        (own.key, own.upgrades) = (key.clone(), upgrades);
        StatBlock::derive(tables, detail, &sources, &mut self.repertoires)
    }

    /// Fills `stats` with each stat's value and then each stat's scale, showing `witness` every modifier.
    fn stats(
        &mut self,
        tables: &Tables,
        key: &StatKey,
        sources: &Sources<'_>,
        stats: &mut Vec<f32>,
        mut witness: impl FnMut(&Origin, Modifier, bool),
    ) {
        let kind = &tables.kinds[key.loadout.kind.index()];
        let count = kind.stats.len();
        self.sums.clone_from(&kind.stats);
        for factors in [&mut self.increases, &mut self.products] {
            factors.clear();
            factors.resize(count, 1.0);
        }
        self.sets.clear();
        stats.resize(2 * count, 0.0);
        sources.modifiers(|origin, modifier, acts| {
            witness(origin, modifier, acts);
            if acts {
                self.gather(modifier);
            }
        });
        self.sets.sort_unstable_by_key(|&(priority, arrival, _)| (priority, arrival));
        let links =
            || kind.stat_links.iter().zip(&key.condition.inherited).map(|(link, &bits)| from_parent(*link, bits));
        self.combine(stats, links());

        if !tables.attributes.is_empty() {
            for (attribute, per_point) in &tables.attributes {
                let points = stats[attribute.index()];
                for modifier in per_point.iter().filter(|_| points != 0.0) {
                    let modifier = Modifier { value: modifier.value * points, ..*modifier };
                    witness(&Origin::Attribute(*attribute), modifier, true);
                    self.gather(modifier);
                }
            }
            self.combine(stats, links());
        }
        links().for_each(|modifier| witness(&Origin::Parent, modifier, true));
    }

    fn gather(&mut self, modifier: Modifier) {
        let stat = modifier.stat.index();
        match modifier.operation {
            Operation::Add => self.sums[stat] += modifier.value,
            Operation::Increase => self.increases[stat] += modifier.value,
            Operation::Multiply => self.products[stat] = snap(lesser(self.products[stat] * modifier.value, MAX_VALUE)),
            Operation::Set { priority } => self.sets.push((priority, self.sets.len(), modifier)),
        }
    }

    fn combine(&self, stats: &mut [f32], links: impl Iterator<Item = Modifier>) {
        let (values, scales) = stats.split_at_mut(self.sums.len());
        let bounded = |value: f32x8, least| snap_lanes(lanes::clamp(value, least, MAX_VALUE));
        for at in vectors(values.len()) {
            let scale = bounded(bounded(load(&self.increases, at), 0.0) * load::<_, f32x8>(&self.products, at), 0.0);
            store(scales, at, scale);
            store(values, at, bounded(bounded(load(&self.sums, at), -MAX_VALUE) * scale, -MAX_VALUE));
        }
        for &(_, _, Modifier { stat, value, .. }) in &self.sets {
            (values[stat.index()], scales[stat.index()]) = (value, 1.0);
        }
        for Modifier { stat, operation, value } in links {
            let own = &mut values[stat.index()];
            let linked = match operation {
                Operation::Add => *own + value,
                Operation::Multiply => *own * value,
                _ => value,
            };
            *own = snap(linked.clamp(-MAX_VALUE, MAX_VALUE));
        }
    }
}

fn from_parent((stat, mode): (StatId, LinkMode), bits: u32) -> Modifier {
    let operation = match mode {
        LinkMode::Add => Operation::Add,
        LinkMode::Multiply => Operation::Multiply,
        LinkMode::Override => Operation::Set { priority: i32::MAX },
    };
    Modifier { stat, operation, value: f32::from_bits(bits) }
}

impl StatBlocks {
    /// Shows `witness` every modifier behind a stat block, and whether its group lets it act.
    pub fn explain(&self, tables: &Tables, key: &StatKey, witness: impl FnMut(&Origin, Modifier, bool)) {
        let sources = Sources::of(tables, self.upgrades(key.loadout.faction), key);
        Resolver::default().stats(tables, key, &sources, &mut Vec::new(), witness);
    }
}
