//! The host's own map and pathfinding, of which the engine knows nothing.

use maniple::{Vec2, vec2};
use std::collections::VecDeque;
use std::ops::Range;

/// In cells, each one unit of distance wide.
pub const WIDTH: i32 = 72;
pub const HEIGHT: i32 = 36;
/// It leaves a gap in the north.
const WALL: (Range<i32>, Range<i32>) = (40..43, 0..26);

pub type Cell = (i32, i32);

pub fn cell_of(point: Vec2) -> Cell {
    (point.x.floor() as i32, point.y.floor() as i32)
}

pub fn is_open((x, y): Cell) -> bool {
    (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) && !(WALL.0.contains(&x) && WALL.1.contains(&y))
}

/// Whether a straight line stays on open ground.
pub fn is_clear(from: Vec2, to: Vec2) -> bool {
    let samples = (4.0 * from.distance(to)) as u32 + 1;
    (0..=samples).all(|sample| is_open(cell_of(from.lerp(to, sample as f32 / samples as f32))))
}

/// Takes as much of a step as the ground allows, sliding along whatever is in the way.
pub fn slide(from: Vec2, step: Vec2) -> Vec2 {
    let mut ends = [step, step.with_x(0.0), step.with_y(0.0)].into_iter().map(|step| from + step);
    ends.find(|&end| is_open(cell_of(end))).unwrap_or(from)
}

/// How many cells of walking each cell is from a goal.
pub struct FlowField([[u32; WIDTH as usize]; HEIGHT as usize]);

impl FlowField {
    pub fn toward(goal: Vec2) -> Self {
        let mut field = Self([[u32::MAX; WIDTH as usize]; HEIGHT as usize]);
        let mut frontier = VecDeque::from([(cell_of(goal), 0)]);
        while let Some(((x, y), steps)) = frontier.pop_front() {
            if is_open((x, y)) && field.steps((x, y)) == u32::MAX {
                field.0[y as usize][x as usize] = steps;
                frontier.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, steps + 1)));
            }
        }
        field
    }

    fn steps(&self, (x, y): Cell) -> u32 {
        if is_open((x, y)) { self.0[y as usize][x as usize] } else { u32::MAX }
    }

    /// The way to the centre of the neighbouring cell that is nearest to the goal.
    pub fn direction(&self, from: Vec2) -> Vec2 {
        let (x, y) = cell_of(from);
        let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        let (x, y) = around.min_by_key(|&cell| self.steps(cell)).unwrap_or((x, y));
        (vec2(x as f32, y as f32) + 0.5 - from).normalize_or_zero()
    }
}
