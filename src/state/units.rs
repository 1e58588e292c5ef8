//! The hecs world. Its entities are anonymous rows of one archetype: units fill the first ones
//! without gaps, and blank rows follow, so that every column can be read in whole vectors.

use super::columns::{Borrowed, blank_rows};
use super::lists::MOST_PAGE_ROWS;
use super::{ColumnEditor, Dense, Listed, Lists, ListsMut, PerPool, Sides, Split, column};
use crate::lanes::LANES;
use crate::space::Discs;
use crate::work::{Tasks, share};
use hecs::{Archetype, ArchetypeColumn, World};
use std::ops::Range;

pub(crate) struct Units {
    world: World,
    sides: Sides,
    /// How many pools besides health the rules use.
    pools: usize,
    page_rows: usize,
    len: usize,
}

/// A shared borrow of one column.
pub(crate) struct Read<'a, C: Dense> {
    column: ArchetypeColumn<'a, C>,
    len: usize,
}

impl<C: Dense> std::ops::Deref for Read<'_, C> {
    type Target = [C::Value];

    fn deref(&self) -> &Self::Target {
        C::peel_slice(&self.column[..self.len])
    }
}

fn archetype(world: &World) -> &Archetype {
    // The only other one is the empty archetype that every world starts with.
    world.archetypes().find(|archetype| !archetype.is_empty()).expect("a battle starts with blank rows")
}

impl Units {
    pub fn new(pools: usize) -> Self {
        let mut units = Self { world: World::new(), sides: Sides::default(), pools, page_rows: MOST_PAGE_ROWS, len: 0 };
        units.add_blank_rows(LANES, 1);
        units.sides.resize_lists(0, 0, units.page_rows);
        units
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn padded_len(&self) -> usize {
        self.len.next_multiple_of(LANES)
    }

    pub fn pools(&self) -> usize {
        self.pools
    }

    /// Rows that join must be filled in by the caller. Rows that leave are blanked.
    pub fn set_len(&mut self, len: usize, workers: usize) {
        if len < self.len {
            let mut blank = Blank { rows: len..self.len, pools: self.pools };
            self.borrow().rows().edit(&mut blank);
        }
        let rows = self.world.len() as usize;
        if len > rows {
            // hecs takes over the memory of a batch only if it starts an archetype; otherwise it copies.
            if self.len == 0 {
                self.world = World::new();
            }
            let rows = self.world.len() as usize;
            self.add_blank_rows((len - rows).max(rows / 8).next_multiple_of(LANES), workers);
        }
        self.sides.resize_lists(self.len, len, self.page_rows);
        self.len = len;
    }

    fn add_blank_rows(&mut self, count: usize, workers: usize) {
        self.world.spawn_column_batch(blank_rows(count as u32, workers));
        self.sides.resize_pools(self.world.len() as usize * self.pools);
    }

    /// Makes pages small enough for chunks of this many rows, a power of two.
    pub fn fit_pages(&mut self, chunk_rows: usize) {
        if self.page_rows != chunk_rows.min(MOST_PAGE_ROWS) {
            self.page_rows = chunk_rows.min(MOST_PAGE_ROWS);
            self.sides.rearrange_lists(self.len, &Vec::from_iter(0..self.len as u32), self.page_rows);
        }
    }

    /// Every column, to the end of the last vector that holds a unit.
    pub fn borrow(&mut self) -> Borrowed<'_> {
        let len = self.padded_len();
        Borrowed::new(archetype(&self.world), &mut self.sides, self.pools, len)
    }

    /// One column, without padding.
    pub fn read<C: Dense>(&self) -> Read<'_, C> {
        Read { column: archetype(&self.world).get::<&C>().expect("units have every column"), len: self.len }
    }

    fn read_padded<C: Dense>(&self) -> Read<'_, C> {
        Read { len: self.padded_len(), ..self.read() }
    }

    pub fn get<C: Dense<Value: Copy>>(&self, row: usize) -> C::Value {
        self.read::<C>()[row]
    }

    /// Each row's values in turn.
    pub fn per_pool<C: PerPool>(&self) -> &[C::Value] {
        C::of(&self.sides)
    }

    pub fn lists<C: Listed>(&self) -> &Lists<C::Value> {
        C::of(&self.sides)
    }

    pub fn with_discs(&self, read: impl FnOnce(Discs<'_>)) {
        let (x, y) = (self.read_padded::<column::X>(), self.read_padded::<column::Y>());
        let (radius, category) = (self.read_padded::<column::Radius>(), self.read_padded::<column::Category>());
        read(Discs { x: &x, y: &y, radius: &radius, category: &category });
    }

    /// Moves the first row of each pair to the second. What is left in the first means nothing.
    pub fn move_rows(&mut self, moves: &[(u32, u32)], workers: usize) {
        let (pools, mut columns) = (self.pools, self.borrow());
        let mut editor = Moves { moves, pools, tasks: Tasks::new(workers) };
        columns.rows().edit(&mut editor);
        editor.tasks.finish();
    }

    /// Makes a row of each that `origins` names, or a blank one where it names none.
    pub fn rearrange(&mut self, origins: &[u32], workers: usize) {
        let old_len = self.len;
        self.set_len(old_len.max(origins.len()), workers);
        {
            let (pools, mut columns) = (self.pools, self.borrow());
            let mut editor = Gather { origins, pools, tasks: Tasks::new(workers) };
            columns.rows().edit(&mut editor);
            editor.tasks.finish();
        }
        self.sides.rearrange_lists(old_len, origins, self.page_rows);
        self.sides.resize_lists(origins.len(), self.len, self.page_rows);
        self.set_len(origins.len(), workers);
    }

    pub fn copy_from(&mut self, other: &Self, workers: usize) {
        if (self.pools, self.page_rows) != (other.pools, other.page_rows) {
            *self = Self::new(other.pools);
            self.fit_pages(other.page_rows);
        }
        self.set_len(other.len, workers);
        share(&mut vec![(); workers], self.borrow().rows().chunks(4 * MOST_PAGE_ROWS), |(), rows| {
            let first = rows.bodies.first;
            rows.edit(&mut CopyFrom { other, first });
        });
    }
}

struct Blank {
    rows: Range<usize>,
    pools: usize,
}

impl<'a> ColumnEditor<'a> for Blank {
    fn dense<C: Dense>(&mut self, values: &mut [C::Value]) {
        values[self.rows.clone()].fill_with(Default::default);
    }

    fn per_pool<C: PerPool>(&mut self, values: &mut [C::Value]) {
        values[self.rows.start * self.pools..].fill(Default::default());
    }

    /// Lists go with their pages.
    fn listed<C: Listed>(&mut self, _: ListsMut<'a, C::Value>) {}
}

struct CopyFrom<'a> {
    other: &'a Units,
    first: usize,
}

impl<'a> ColumnEditor<'a> for CopyFrom<'_> {
    fn dense<C: Dense>(&mut self, values: &mut [C::Value]) {
        values.clone_from_slice(&self.other.read_padded::<C>()[self.first..][..values.len()]);
    }

    fn per_pool<C: PerPool>(&mut self, values: &mut [C::Value]) {
        values.copy_from_slice(&self.other.per_pool::<C>()[self.first * self.other.pools..][..values.len()]);
    }

    fn listed<C: Listed>(&mut self, mut lists: ListsMut<'a, C::Value>) {
        lists.copy_from(self.other.lists::<C>(), self.first);
    }
}

struct Moves<'a> {
    moves: &'a [(u32, u32)],
    pools: usize,
    tasks: Tasks<'a>,
}

impl<'a> Moves<'a> {
    fn rows(&self) -> impl Iterator<Item = (usize, usize)> + Send + use<'a> {
        self.moves.iter().map(|&(from, to)| (from as usize, to as usize))
    }
}

impl<'a> ColumnEditor<'a> for Moves<'a> {
    fn dense<C: Dense>(&mut self, values: &'a mut [C::Value]) {
        let rows = self.rows();
        self.tasks.add(move || rows.for_each(|(from, to)| values[to] = values[from].clone()));
    }

    fn per_pool<C: PerPool>(&mut self, values: &'a mut [C::Value]) {
        let (rows, pools) = (self.rows(), self.pools);
        self.tasks
            .add(move || rows.for_each(|(from, to)| values.copy_within(from * pools..(from + 1) * pools, to * pools)));
    }

    fn listed<C: Listed>(&mut self, mut lists: ListsMut<'a, C::Value>) {
        let rows = self.rows();
        self.tasks.add(move || rows.for_each(|(from, to)| lists.move_list(from, to)));
    }
}

struct Gather<'a> {
    origins: &'a [u32],
    pools: usize,
    tasks: Tasks<'a>,
}

impl<'a> ColumnEditor<'a> for Gather<'a> {
    fn dense<C: Dense>(&mut self, values: &'a mut [C::Value]) {
        let origins = self.origins;
        self.tasks.add(move || {
            let old = values.to_vec();
            let moves = values.iter_mut().zip(origins);
            moves.for_each(|(value, &from)| *value = old.get(from as usize).cloned().unwrap_or_default());
        });
    }

    fn per_pool<C: PerPool>(&mut self, values: &'a mut [C::Value]) {
        let (origins, pools) = (self.origins, self.pools);
        self.tasks.add(move || {
            let old = values.to_vec();
            for (row, &from) in values.chunks_exact_mut(pools.max(1)).zip(origins) {
                match old.chunks_exact(pools).nth(from as usize) {
                    Some(old) => row.copy_from_slice(old),
                    None => row.fill(Default::default()),
                }
            }
        });
    }

    /// Lists get new pages.
    fn listed<C: Listed>(&mut self, _: ListsMut<'a, C::Value>) {}
}
