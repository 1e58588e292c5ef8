//! Chooses the cells of a grid from a sample of its bodies.
//!
//! A grid wraps around in both directions, so it needs no bounds: a far outlier lands in some
//! cell, where the distance test rejects it. Hence a layout only ever affects speed.

use super::Discs;
use crate::lanes::{self, LANES, greater, lesser, load};
use crate::limits::MAX_COORDINATE;
use bytemuck::cast;
use glam::Vec2;
use wide::{f32x8, i32x8, u32x8};

/// A patch is the block of cells that shares one summary of categories.
pub(super) const PATCH_COLUMNS: u32 = 16;
pub(super) const PATCH_STRIPS: u32 = 8;
/// A stretch is the run of cells in one strip that shares a finer summary.
pub(super) const STRETCH_COLUMNS: u32 = 8;

const SAMPLES: usize = 128;
/// Among points scattered at random, the nearest is half the mean spacing away.
const NEAREST_TO_SPACING: f32 = 2.0;
const RUN: usize = 64;
/// Tall strips make a search a few long runs, and leave few bodies within reach of the strip above.
const CELL_ASPECT: f32 = 4.0;
const MOST_CELLS_PER_BODY: usize = 4;
/// Keeps the cell number of any coordinate inside an `i32`.
const LEAST_CELL: f32 = 1.0 / 1024.0;

/// The power of two at or below a body's diameter. Bodies with the same one form a size class, and
/// every cell of their grid is a whole number of such squares.
#[inline]
pub(crate) fn lattice_of(radius: f32) -> f32 {
    power_of_two_below(greater(2.0 * radius, LEAST_CELL))
}

fn power_of_two_below(value: f32) -> f32 {
    const EXPONENT_BITS: u32 = 0x7f80_0000;
    f32::from_bits(value.to_bits() & EXPONENT_BITS)
}

/// The cells of a grid: strips from bottom to top, each a run of columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub cell: Vec2,
    per_cell: Vec2,
    pub columns: u32,
    pub strips: u32,
    /// Bodies of this radius or more belong in a coarser grid.
    pub radius_limit: f32,
}

/// A block of cells, both ends included and not yet wrapped.
#[derive(Clone, Copy)]
pub(crate) struct CellBox {
    pub columns: [i32; 2],
    pub strips: [i32; 2],
}

impl CellBox {
    /// The cells of one patch.
    pub(super) fn of_patch(column: i32, strip: i32) -> Self {
        let (left, bottom) = (column * PATCH_COLUMNS as i32, strip * PATCH_STRIPS as i32);
        Self { columns: [left, left + PATCH_COLUMNS as i32 - 1], strips: [bottom, bottom + PATCH_STRIPS as i32 - 1] }
    }
}

impl Layout {
    pub fn choose(discs: Discs<'_>) -> Self {
        let Some(mut sample) = Sample::take(discs) else {
            return Self::with_cells(Vec2::ONE, Vec2::ZERO, 0, 1.0);
        };
        let spacing = sample.spacing(discs);
        let count = sample.count;
        let radius = quantile(&mut sample.radius[..count], 0.9);
        let lattice = lattice_of(radius);
        let width = greater(lattice, power_of_two_below(0.8 * spacing));
        let extent = Vec2::new(extent(&mut sample.x[..count]), extent(&mut sample.y[..count]));
        Self::with_cells(Vec2::new(width, CELL_ASPECT * width), extent, discs.x.len(), width)
    }

    fn with_cells(cell: Vec2, extent: Vec2, bodies: usize, radius_limit: f32) -> Self {
        let cover = |cells: f32, least: u32| (cells as u32).clamp(least, 1 << 24).next_power_of_two();
        let mut columns = cover(extent.x / cell.x, PATCH_COLUMNS);
        let mut strips = cover(extent.y / cell.y, PATCH_STRIPS);
        let budget = greater(MOST_CELLS_PER_BODY * bodies, 8 * (PATCH_COLUMNS * PATCH_STRIPS) as usize);
        while u64::from(columns) * u64::from(strips) > budget as u64 {
            *(if columns > strips { &mut columns } else { &mut strips }) /= 2;
        }
        Self { cell, per_cell: Vec2::ONE / cell, columns, strips, radius_limit }
    }

    pub fn cell_count(&self) -> usize {
        self.columns as usize * self.strips as usize
    }

    /// The unwrapped column and strip of eight points.
    #[inline(always)]
    pub fn locate(&self, x: f32x8, y: f32x8) -> (i32x8, i32x8) {
        (lanes::floor(x * self.per_cell.x), lanes::floor(y * self.per_cell.y))
    }

    /// The number of the cell that a column and strip wrap to.
    #[inline(always)]
    pub fn wrap(&self, column: i32x8, strip: i32x8) -> u32x8 {
        let strip = cast::<_, u32x8>(strip) & u32x8::splat(self.strips - 1);
        (strip << self.columns.trailing_zeros()) | (cast::<_, u32x8>(column) & u32x8::splat(self.columns - 1))
    }

    /// The cells that a square of half-side `reach` touches.
    #[inline(always)]
    pub fn around(&self, center: Vec2, reach: f32) -> CellBox {
        self.between(center - reach, center + reach)
    }

    #[inline(always)]
    pub fn between(&self, low: Vec2, high: Vec2) -> CellBox {
        let corners = f32x8::from_array([low.x, high.x, low.y, high.y, 0.0, 0.0, 0.0, 0.0]);
        let Vec2 { x, y } = self.per_cell;
        let scale = f32x8::from_array([x, x, y, y, 0.0, 0.0, 0.0, 0.0]);
        let cells = lanes::floor(lanes::clamp(corners, -MAX_COORDINATE, MAX_COORDINATE) * scale).to_array();
        CellBox { columns: [cells[0], cells[1]], strips: [cells[2], cells[3]] }
    }
}

/// The distance between neighbours, if sorting the rows would pay: many are far from the next, or they run across
/// the strips and not along them.
pub(crate) fn scattered_spacing(discs: Discs<'_>) -> Option<f32> {
    const FAR: f32 = 24.0;
    let mut sample = Sample::take(discs)?;
    let spacing = greater(sample.spacing_if_even(), LEAST_CELL);
    let scattered = quantile(&mut sample.to_next[..sample.count], 0.75) > FAR * spacing;
    (scattered || quantile(&mut sample.rise[..sample.count], 0.5) > FAR * spacing).then_some(spacing)
}

struct Sample {
    count: usize,
    /// How many rows each sample stands for.
    stride: usize,
    x: [f32; SAMPLES],
    y: [f32; SAMPLES],
    radius: [f32; SAMPLES],
    /// The distance to the next row, which is usually a neighbour.
    to_next: [f32; SAMPLES],
    /// How far above or below it the row is that comes [`RUN`] later.
    rise: [f32; SAMPLES],
}

impl Sample {
    fn take(discs: Discs<'_>) -> Option<Self> {
        let len = discs.x.len();
        // The golden ratio keeps the picks from falling in step with a formation's ranks.
        let (stride, zeros) = (len.div_ceil(SAMPLES).max(1), [0.0; SAMPLES]);
        let jitter = |start: usize| ((start as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
        let mut sample = Self { count: 0, stride, x: zeros, y: zeros, radius: zeros, to_next: zeros, rise: zeros };
        for start in (0..len).step_by(stride) {
            let end = lesser(start + stride, len);
            let from = start + jitter(start) % (end - start);
            let Some(row) = (from..end).chain(start..from).find(|&row| discs.category[row] != 0) else { continue };
            let (at, next) = (sample.count, (row + 1) % len);
            (sample.x[at], sample.y[at], sample.radius[at]) = (discs.x[row], discs.y[row], discs.radius[row]);
            sample.to_next[at] = Vec2::new(discs.x[next] - discs.x[row], discs.y[next] - discs.y[row]).length();
            sample.rise[at] = (discs.y[(row + RUN) % len] - discs.y[row]).abs();
            sample.count += 1;
        }
        (sample.count > 0).then_some(sample)
    }

    /// The usual distance between neighbours.
    fn spacing(&mut self, discs: Discs<'_>) -> f32 {
        // Both estimates err upward: the one in clusters, and the other among rows in no order.
        let (if_even, if_ordered) = (self.spacing_if_even(), quantile(&mut self.to_next[..self.count], 0.4));
        if if_ordered > 2.0 * if_even {
            lesser(if_even, self.measure_spacing(discs))
        } else {
            lesser(if_even, if_ordered)
        }
    }

    /// Finds the true neighbours of eight samples, those on the same point aside.
    fn measure_spacing(&self, discs: Discs<'_>) -> f32 {
        let [x, y] = [&self.x, &self.y].map(|all| f32x8::from(lanes::by_lane(|lane| all[lane * self.count / LANES])));
        let mut least = [f32x8::INFINITY; 4];
        for (xs, ys) in discs.x.as_chunks::<4>().0.iter().zip(discs.y.as_chunks::<4>().0) {
            for (nth, least) in least.iter_mut().enumerate() {
                let squared = lanes::length_squared(x - xs[nth], y - ys[nth]);
                *least = (lanes::lt(f32x8::ZERO, squared) & lanes::lt(squared, *least)).pick(squared, *least);
            }
        }
        NEAREST_TO_SPACING * quantile(&mut least.into_iter().fold(least[0], lanes::min).sqrt().to_array(), 0.5)
    }

    /// The distance between neighbours, if the bodies are spread evenly among the samples.
    fn spacing_if_even(&self) -> f32 {
        const PROBES: usize = 16;
        let probes = lesser(PROBES, self.count);
        let mut nearest = [0.0; PROBES];
        for (probe, nearest) in nearest[..probes].iter_mut().enumerate() {
            let from = probe * self.count / probes;
            let mut best = f32x8::splat(MAX_COORDINATE);
            for at in (0..self.count).step_by(LANES) {
                let (x, y): (f32x8, f32x8) = (load(&self.x, at), load(&self.y, at));
                let distance = lanes::length(x - self.x[from], y - self.y[from]);
                let other = lanes::Mask::below(lanes::rows_from(at), u32x8::splat(self.count as u32))
                    & !lanes::same(lanes::rows_from(at), u32x8::splat(from as u32));
                best = other.pick(lanes::min(best, distance), best);
            }
            *nearest = best.to_array().into_iter().fold(MAX_COORDINATE, lesser);
        }
        NEAREST_TO_SPACING * quantile(&mut nearest[..probes], 0.4) / (self.stride as f32).sqrt()
    }
}

fn quantile(values: &mut [f32], share: f32) -> f32 {
    let rank = ((values.len() - 1) as f32 * share + 0.5) as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// The width of the bulk of the values, outliers aside.
fn extent(values: &mut [f32]) -> f32 {
    quantile(values, 0.98) - quantile(values, 0.02)
}
