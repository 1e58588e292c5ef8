//! What units may know of each other beyond their bodies. Each part is kept only if the rules need it.

use crate::rules::Definition;
use crate::rules::tables::Tables;
use crate::space::{Discs, Index};
use crate::state::{Facts, Rows, Shots};
use crate::work::Stopwatch;

#[derive(Default)]
pub(crate) struct Survey {
    /// Each row's share of its health, as the tick began.
    pub health_share: Vec<f32>,
    /// Each row's health and shields, less what shots that prevent overkill are bringing it.
    pub margin: Vec<i64>,
    pub corpses: Index,
    corpse_categories: Vec<u32>,
}

impl Survey {
    pub fn survey(&mut self, facts: &Facts, rows: &Rows<'_>, shots: &[Shots]) {
        let (tables, me): (&Tables, _) = (&facts.rules.0, &rows.internals);
        if tables.compares_health {
            self.health_share.clear();
            self.health_share.extend(
                me.health
                    .iter()
                    .zip(&*me.max_health)
                    .map(|(&health, &max)| if max > 0.0 { health as f32 / max } else { 1.0 }),
            );
        }
        if tables.prevents_overkill {
            let (width, kinds) = (tables.extra_pools.len(), &*rows.bodies.kind);
            let shields = |row: usize| {
                let pools = tables.kinds.get(kinds[row].index()).into_iter().flat_map(|kind| &kind.pools);
                pools
                    .filter(|pool| pool.absorbs)
                    .filter_map(|pool| Some(me.pool_value[row * width + pool.extra?]))
                    .sum::<f64>()
            };
            self.margin.clear();
            self.margin.extend(
                me.health
                    .iter()
                    .enumerate()
                    .map(|(row, health)| Self::parts(health + if width > 0 { shields(row) } else { 0.0 })),
            );
            for shot in shots.iter().flat_map(|page| &page.shots).filter(|shot| shot.expected > 0.0) {
                facts.ids.row(shot.target).into_iter().for_each(|row| {
                    self.margin[row] = self.margin[row].saturating_sub(Self::parts(shot.expected.into())).max(0)
                });
            }
        }
    }

    /// Whole parts, so that the order of shots does not matter.
    pub fn parts(amount: f64) -> i64 {
        (amount * 1024.0) as i64 + i64::from(amount > 0.0 && amount < 1.0 / 1024.0)
    }

    pub fn index_corpses(&mut self, facts: &Facts, rows: &Rows<'_>, workers: &mut [impl AsMut<Stopwatch> + Send]) {
        let bodies = &rows.bodies;
        let lies_there = |row: usize| !bodies.alive[row] && !bodies.withdrawn[row];
        self.corpse_categories.clear();
        self.corpse_categories.extend(
            (0..bodies.alive.len())
                .map(|row| if lies_there(row) { facts.stat_blocks.get(bodies.stat_block[row]).category } else { 0 }),
        );
        self.corpses.build(Discs { category: &self.corpse_categories, ..bodies.discs() }, workers);
    }
}
