//! What tells two battles apart, for tracking down a desync.

use super::Battle;
use crate::state::fields::{Leaf, Record, Role};
use crate::state::hashing::Hasher;
use crate::state::tables::{Table, TableVisitor, visit_tables};
use crate::state::{Column, ColumnVisitor, Dense, Listed, PerPool, State, UnitId, column};
use std::collections::BTreeSet;
use std::fmt::{self, Debug};

/// One value that two battles disagree on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Whose it is, unless it is the whole battle's. For a shot or a zone, who made it.
    pub unit: Option<UnitId>,
    /// What it is, such as `health`. These names and the values' forms are for people, and may change.
    pub field: &'static str,
    /// Its value in the battle that was asked.
    pub ours: String,
    /// Its value in the other.
    pub theirs: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unit.iter().try_for_each(|unit| write!(formatter, "unit {unit}: "))?;
        write!(formatter, "{} is {} against {}", self.field, self.ours, self.theirs)
    }
}

impl Battle {
    /// All that differs between this battle and another, the whole battle's values first and then by unit id.
    /// It is empty when their rules and checksums agree. To compare saves, load each into a battle.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        let mut comparison = Comparison { states: [&self.state, &other.state], shared: Vec::new(), found: Vec::new() };
        let fingerprints = [self, other].map(|battle| battle.rules().fingerprint());
        if fingerprints[0] != fingerprints[1] {
            comparison.note(None, "rules", fingerprints);
        }
        for id in self.units().chain(other.units()).map(|unit| unit.id()).collect::<BTreeSet<_>>() {
            match comparison.states.map(|state| state.facts.ids.row(id)) {
                [Some(ours), Some(theirs)] => comparison.shared.push((id, [ours, theirs])),
                rows => comparison.note(Some(id), "exists", rows.map(|row| row.is_some())),
            }
        }
        column::visit_all(&mut comparison);
        visit_tables(&mut comparison);
        comparison.found.sort_by_key(|difference| difference.unit);
        comparison.found
    }
}

struct Comparison<'a> {
    states: [&'a State; 2],
    /// The units that both have, with their rows.
    shared: Vec<(UnitId, [usize; 2])>,
    found: Vec<Difference>,
}

impl Comparison<'_> {
    fn note(&mut self, unit: Option<UnitId>, field: &'static str, values: [impl Debug; 2]) {
        let [ours, theirs] = values.map(|value| format!("{value:?}"));
        self.found.push(Difference { unit, field, ours, theirs });
    }

    /// By the same hash as the checksum takes of them.
    fn differ<T: Record>(&self, root: &Leaf<'_>, records: [&[T]; 2]) -> bool {
        let [ours, theirs] =
            [0, 1].map(|side| Hasher::new(&self.states[side].facts).list(root, records[side].iter().copied()));
        root.field.role == Role::State && ours != theirs
    }

    fn compare_lists<C: Column>(&mut self, list: impl Fn(usize, usize) -> Vec<C::Fields>) {
        for (id, rows) in self.shared.clone() {
            let lists = [0, 1].map(|side| list(side, rows[side]));
            if self.differ(&C::LEAF, [&lists[0], &lists[1]]) {
                self.note(Some(id), C::LEAF.name, lists);
            }
        }
    }
}

impl ColumnVisitor for Comparison<'_> {
    fn dense<C: Dense>(&mut self) {
        let columns = self.states.map(|state| state.units.read::<C>());
        for (id, rows) in self.shared.clone() {
            let values = [0, 1].map(|side| C::fields(&columns[side][rows[side]]));
            if !self.differ(&C::LEAF, [&values[..1], &values[1..]]) {
                continue;
            }
            if C::LEAF.name == column::StatBlock::LEAF.name {
                let block = |side: usize| {
                    self.states[side]
                        .facts
                        .stat_blocks
                        .get(self.states[side].units.get::<column::StatBlock>(rows[side]))
                };
                self.note(Some(id), C::LEAF.name, [0, 1].map(block).map(|block| (block.key(), block.upgrades())));
            } else {
                self.note(Some(id), C::LEAF.name, values);
            }
        }
    }

    fn per_pool<C: PerPool>(&mut self) {
        let units = self.states.map(|state| &state.units);
        self.compare_lists::<C>(|side, row| {
            units[side].per_pool::<C>()[row * units[side].pools()..][..units[side].pools()]
                .iter()
                .map(C::fields)
                .collect()
        });
    }

    fn listed<C: Listed>(&mut self) {
        let states = self.states;
        self.compare_lists::<C>(|side, row| states[side].units.lists::<C>()[row].iter().map(C::fields).collect());
    }
}

impl TableVisitor for Comparison<'_> {
    fn table<T: Table>(&mut self) {
        let tables = self.states.map(T::sorted);
        for key in tables.iter().flatten().map(T::key).collect::<BTreeSet<_>>() {
            let records =
                tables.each_ref().map(|table| table.binary_search_by_key(&key, T::key).ok().map(|at| table[at]));
            if self.differ(&T::LEAF, [records[0].as_slice(), records[1].as_slice()]) {
                self.note(records.iter().flatten().find_map(T::unit), T::LEAF.name, records);
            }
        }
    }
}
