//! The hecs world. Its entities are anonymous rows of one archetype: units fill the first ones
//! without gaps, and blank rows follow, so that every column can be read in whole vectors.

use super::columns::{Borrowed, SideTables, blank_rows};
use super::{Column, ColumnEdit, Split, column};
use crate::lanes::LANES;
use crate::space::Discs;
use crate::work::share;
use hecs::{Archetype, ArchetypeColumn, World};

pub(crate) struct Units {
    world: World,
    pub(super) sides: SideTables,
    pub(super) side_width: usize,
    len: usize,
}

/// A shared borrow of one column.
pub(crate) struct Read<'a, C: Column> {
    column: ArchetypeColumn<'a, C>,
    len: usize,
}

impl<C: Column> std::ops::Deref for Read<'_, C> {
    type Target = [C::Value];

    fn deref(&self) -> &Self::Target {
        C::peel_slice(&self.column[..self.len])
    }
}

fn archetype(world: &World) -> &Archetype {
    // The only other one is the empty archetype that every world starts with.
    world.archetypes().find(|archetype| !archetype.is_empty()).expect("a battle starts with blank rows")
}

/// glibc maps each large block on its own, so all columns would start at one offset in a page and fight over
/// the same cache sets. Once it has freed a block, it packs smaller ones end to end. The block is never touched.
fn stagger_columns(rows: usize) {
    drop(std::hint::black_box(Vec::<[u64; 2]>::with_capacity(rows)));
}

impl Units {
    pub fn new(side_width: usize) -> Self {
        let mut units = Self { world: World::new(), sides: SideTables::default(), side_width, len: 0 };
        units.add_blank_rows(LANES, 1);
        units
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn padded_len(&self) -> usize {
        self.len.next_multiple_of(LANES)
    }

    /// Rows that join must be filled in by the caller. Rows that leave are blanked.
    pub fn set_len(&mut self, len: usize, workers: usize) {
        if len < self.len {
            self.borrow().rows().split_at(len).1.edit(&mut Blank);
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
        self.len = len;
    }

    fn add_blank_rows(&mut self, count: usize, workers: usize) {
        stagger_columns(self.world.len() as usize + count);
        self.world.spawn_column_batch(blank_rows(count as u32, workers));
        self.sides.resize(self.world.len() as usize * self.side_width);
    }

    /// Every column, to the end of the last vector that holds a unit.
    pub fn borrow(&mut self) -> Borrowed<'_> {
        let len = self.padded_len();
        Borrowed::new(archetype(&self.world), &mut self.sides, self.side_width, len)
    }

    /// One column, without padding.
    pub fn read<C: Column>(&self) -> Read<'_, C> {
        Read { column: archetype(&self.world).get::<&C>().expect("units have every column"), len: self.len }
    }

    pub(super) fn read_padded<C: Column>(&self) -> Read<'_, C> {
        Read { len: self.padded_len(), ..self.read() }
    }

    /// Swaps each pair of rows in turn. Workers take a column each.
    pub fn swap_rows(&mut self, swaps: &[(u32, u32)], workers: usize) {
        let mut columns = self.borrow();
        let mut edit = Swaps { swaps, tasks: (workers > 1).then(Vec::new) };
        columns.rows().edit(&mut edit);
        share(&mut vec![(); workers], edit.tasks.into_iter().flatten(), |(), task| task());
    }

    pub fn with_discs(&self, read: impl FnOnce(Discs<'_>)) {
        let (x, y) = (self.read_padded::<column::X>(), self.read_padded::<column::Y>());
        let (radius, category) = (self.read_padded::<column::Radius>(), self.read_padded::<column::Category>());
        read(Discs { x: &x, y: &y, radius: &radius, category: &category });
    }

    pub fn copy_from(&mut self, other: &Self, workers: usize) {
        const CHUNK_ROWS: usize = 4096;
        if self.side_width != other.side_width {
            *self = Self::new(other.side_width);
        }
        self.set_len(other.len, workers);
        share(&mut vec![(); workers], self.borrow().rows().chunks(CHUNK_ROWS), |(), mut rows| rows.copy_from(other));
    }

    pub fn get<C: Column<Value: Copy>>(&self, row: usize) -> C::Value {
        self.read::<C>()[row]
    }

    pub fn pool_rates(&self, row: usize) -> &[f32] {
        &self.sides.pool_rate[row * self.side_width..][..self.side_width]
    }

    /// The values of a row's extra pools.
    pub fn pool_values(&self, row: usize) -> &[f64] {
        &self.sides.pool_value[row * self.side_width..][..self.side_width]
    }
}

struct Blank;

impl ColumnEdit<'_> for Blank {
    fn edit<T: Default>(&mut self, column: &mut [T], _: usize) {
        column.fill_with(T::default);
    }
}

struct Swaps<'a> {
    swaps: &'a [(u32, u32)],
    /// Where to put the work, if it is to be shared.
    tasks: Option<Vec<Box<dyn FnOnce() + Send + 'a>>>,
}

impl<'a> ColumnEdit<'a> for Swaps<'a> {
    fn edit<T: Send>(&mut self, column: &'a mut [T], width: usize) {
        let swaps = self.swaps;
        let mut task = move || {
            for item in 0..width {
                swaps.iter().for_each(|&(a, b)| column.swap(a as usize * width + item, b as usize * width + item));
            }
        };
        match &mut self.tasks {
            Some(tasks) => tasks.push(Box::new(task)),
            None => task(),
        }
    }
}
