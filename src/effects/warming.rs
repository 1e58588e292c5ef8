//! Asks, a batch at a time, for what units keep on the heap, where the rules give most of them some.
//!
//! Such a battle waits mostly for memory, so each pass asks for only the cache lines that it reads.

use super::Scene;
use crate::lanes::{prefetch, prefetch_all};
use crate::rules::tables::Tables;
use crate::state::{Internals, Split, UnitId};

impl Tables {
    fn fill_the_heap(&self) -> bool {
        self.has_timers || self.has_threat
    }
}

impl Internals<'_> {
    /// For a visit to all of a unit's timers.
    #[inline(always)]
    pub fn warm_timers(&self, tables: &Tables, rows: impl Iterator<Item = usize> + Clone) {
        if tables.fill_the_heap() {
            for at in rows.clone() {
                self.extras[at].as_deref().into_iter().for_each(prefetch_all);
                prefetch(self.buffs, at);
                self.warm_pools(at);
            }
            rows.for_each(|at| prefetch_all(self.buffs[at].as_slice()));
        }
    }

    #[inline(always)]
    pub fn warm_buffs(&self, tables: &Tables, rows: impl Iterator<Item = usize> + Clone) {
        if tables.fill_the_heap() {
            rows.clone().for_each(|at| prefetch(self.buffs, at));
            rows.for_each(|at| prefetch_all(self.buffs[at].as_slice()));
        }
    }

    #[inline(always)]
    pub fn warm_threat(&self, tables: &Tables, rows: impl Iterator<Item = usize> + Clone) {
        if tables.has_threat {
            for extras in rows.clone().filter_map(|at| self.extras[at].as_deref()) {
                prefetch_all(&extras.threat);
                prefetch_all(&extras.returning);
            }
            self.threat_tables(rows).for_each(prefetch_all);
        }
    }

    #[inline(always)]
    fn threat_tables(&self, rows: impl Iterator<Item = usize>) -> impl Iterator<Item = &[(UnitId, f32)]> {
        rows.filter_map(|at| self.extras[at].as_deref()).map(|extras| &extras.threat[..])
    }

    /// For a look around, which weighs each rival in a threat table.
    #[inline(always)]
    pub fn warm_rivals(&self, scene: Scene<'_>, rows: impl Iterator<Item = usize> + Clone) {
        if scene.tables.has_threat {
            self.warm_threat(scene.tables, rows.clone());
            scene.warm_sheets(rows.clone().map(|at| scene.bodies.stat_block[self.first + at]));
            self.threat_tables(rows).flatten().for_each(|entry| scene.facts.ids.prefetch(entry.0));
        }
    }

    #[inline(always)]
    pub fn warm_victims(&self, tables: &Tables, rows: impl Iterator<Item = usize> + Clone) {
        if tables.fill_the_heap() {
            self.warm_threat(tables, rows.clone());
            for at in rows {
                self.extras[at].iter().for_each(|extras| prefetch_all(&extras.cast));
                self.warm_pools(at);
            }
        }
    }

    #[inline(always)]
    fn warm_pools(&self, at: usize) {
        let pools = self.pool_value.len() / self.len().max(1);
        prefetch(self.pool_value, at * pools);
        prefetch(self.pool_max, at * pools);
        prefetch_all(self.pool_states[at].as_slice());
    }
}

impl Scene<'_> {
    /// A few stat blocks stay in the cache by themselves.
    #[inline(always)]
    pub fn warm_sheets(&self, ids: impl Iterator<Item = u32> + Clone) {
        const FEW: usize = 512;
        let stat_blocks = &self.facts.stat_blocks;
        if stat_blocks.id_count() > FEW {
            ids.clone().for_each(|id| prefetch_all(stat_blocks.get(id)));
            ids.for_each(|id| prefetch_all(&stat_blocks.get(id).stats[..crate::rules::StatId::BUILT_IN.len()]));
        }
    }
}
