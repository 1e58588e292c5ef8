//! A hash of everything that decides the future.

use super::Battle;
use crate::state::fields::Role;
use crate::state::hashing::Hasher;
use crate::state::tables::{Table, TableVisitor, visit_tables};
use crate::state::{ColumnVisitor, Dense, Listed, MOST_PAGE_ROWS, PerPool, State, column, scramble};
use crate::work::share;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Few enough for their sums to stay in the nearest cache.
const CHUNK_ROWS: usize = 2 * MOST_PAGE_ROWS;

impl Battle {
    /// A hash of the battle's logical state. Two battles with the same rules, seed and commands have the
    /// same one on every machine, whatever their threads, chunks, subscriptions and user data.
    pub fn checksum(&self) -> u64 {
        let (state, len, hasher) = (&self.state, self.unit_count(), Hasher::new(&self.state.facts));
        // Sums make the order of rows and records irrelevant.
        let total = AtomicU64::new(0);
        self.with_workers(len, |workers| {
            let tasks = std::iter::once(None).chain((0..len).step_by(CHUNK_ROWS).map(Some));
            share(&mut vec![Vec::new(); workers], tasks, |sums, first| {
                let Some(first) = first else {
                    let mut tables = HashTables { state, hasher, total: 0 };
                    visit_tables(&mut tables);
                    total.fetch_add(tables.total, Relaxed);
                    return;
                };
                sums.clear();
                sums.resize(CHUNK_ROWS.min(len - first), 0);
                column::visit_all(&mut HashColumns { state, hasher, first, sums });
                total.fetch_add(sums.iter().fold(0, |total, &sum| scramble(sum).wrapping_add(total)), Relaxed);
            });
        });
        total.into_inner()
    }
}

struct HashColumns<'a> {
    state: &'a State,
    hasher: Hasher<'a>,
    first: usize,
    /// One for each row from `first` on.
    sums: &'a mut [u64],
}

impl ColumnVisitor for HashColumns<'_> {
    #[inline(never)]
    fn dense<C: Dense>(&mut self) {
        if C::LEAF.field.role == Role::State {
            let hasher = self.hasher;
            for (sum, value) in self.sums.iter_mut().zip(&self.state.units.read::<C>()[self.first..]) {
                *sum = sum.wrapping_add(hasher.sum(&C::LEAF, C::fields(value)).unwrap_or(0));
            }
        }
    }

    #[inline(never)]
    fn per_pool<C: PerPool>(&mut self) {
        let (units, hasher) = (&self.state.units, self.hasher);
        if C::LEAF.field.role == Role::State && units.pools() > 0 {
            let rows = units.per_pool::<C>()[self.first * units.pools()..].chunks_exact(units.pools());
            for (sum, values) in self.sums.iter_mut().zip(rows) {
                *sum = sum.wrapping_add(hasher.list(&C::LEAF, values.iter().map(C::fields)));
            }
        }
    }

    #[inline(never)]
    fn listed<C: Listed>(&mut self) {
        if C::LEAF.field.role == Role::State {
            let (first, sums, hasher) = (self.first, &mut *self.sums, self.hasher);
            self.state.units.lists::<C>().each_mapped_in(
                first..first + sums.len(),
                #[inline(always)]
                |value| hasher.sum(&C::LEAF, C::fields(value)),
                #[inline(always)]
                |row, list| {
                    sums[row - first] =
                        sums[row - first].wrapping_add(Hasher::in_order(&C::LEAF, list.iter().copied()));
                },
            );
        }
    }
}

struct HashTables<'a> {
    state: &'a State,
    hasher: Hasher<'a>,
    total: u64,
}

impl TableVisitor for HashTables<'_> {
    fn table<T: Table>(&mut self) {
        if T::LEAF.field.role == Role::State {
            T::each(
                self.state,
                #[inline(always)]
                |record| self.total = self.total.wrapping_add(self.hasher.list(&T::LEAF, [record].into_iter())),
            );
        }
    }
}
