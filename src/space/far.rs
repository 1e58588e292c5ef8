//! A tree of boxes over a grid's occupied patches, for searches too wide to sweep cell by cell.

use super::grid::{Grid, SLACK};
use super::layout::{CellBox, PATCH_COLUMNS, PATCH_STRIPS};
use super::{Body, Filter};
use crate::lanes::{self, greater, lesser};
use glam::{Vec2, Vec2Swizzles};
use wide::f32x8;

#[derive(Clone, Copy)]
struct Node {
    low: Vec2,
    high: Vec2,
    categories: u32,
}

impl Node {
    fn join(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { low, high, categories: self.categories | other.categories }
    }

    #[inline(always)]
    fn distance_squared(&self, to: Vec2) -> f32 {
        (to.clamp(self.low, self.high) - to).length_squared()
    }
}

/// Nodes in depth-first order: one over `n` leaves is followed by a subtree over `n / 2`, then the rest.
#[derive(Default)]
pub(super) struct FarTree {
    leaves: Vec<Node>,
    nodes: Vec<Node>,
    strays: Vec<([i32; 2], Node)>,
}

impl FarTree {
    pub fn build(&mut self, grid: &Grid) {
        self.leaves.clear();
        self.nodes.clear();
        let across = (grid.layout.columns / PATCH_COLUMNS) as usize;
        for (patch, &categories) in grid.patches.iter().enumerate().filter(|&(_, &categories)| categories != 0) {
            self.add_leaves(grid, [(patch % across) as i32, (patch / across) as i32], categories);
        }
        if !self.leaves.is_empty() {
            split(&mut self.leaves, &mut self.nodes);
        }
    }

    /// Adds one leaf for each place in the world that wraps to the patch.
    fn add_leaves(&mut self, grid: &Grid, patch: [i32; 2], categories: u32) {
        let cells = CellBox::of_patch(patch[0], patch[1]);
        let (mut low, mut high) = ([f32x8::INFINITY; 2], [f32x8::NEG_INFINITY; 2]);
        grid.sweep(cells, Filter::ALL, |near| {
            for (axis, at) in [near.x, near.y].into_iter().enumerate() {
                low[axis] = near.live.pick(lanes::min(low[axis], at), low[axis]);
                high[axis] = near.live.pick(lanes::max(high[axis], at), high[axis]);
            }
        });
        let low = Vec2::from(low.map(|axis| axis.to_array().into_iter().fold(f32::INFINITY, lesser)));
        let high = Vec2::from(high.map(|axis| axis.to_array().into_iter().fold(f32::NEG_INFINITY, greater)));
        let size = grid.layout.cell * Vec2::new(PATCH_COLUMNS as f32, PATCH_STRIPS as f32);
        if (high - low).cmple(size).all() {
            return self.leaves.push(Node { low, high, categories });
        }
        self.strays.clear();
        grid.sweep(cells, Filter::ALL, |near| {
            for Body { position, category, .. } in near.live.lanes().map(|lane| grid.body(near.at as usize + lane)) {
                let place = (position / size).floor().to_array().map(|patches| patches as i32);
                self.strays.push((place, Node { low: position, high: position, categories: category }));
            }
        });
        self.strays.sort_unstable_by_key(|&(place, _)| place);
        let places = self.strays.chunk_by(|a, b| a.0 == b.0);
        self.leaves.extend(places.filter_map(|place| place.iter().map(|&(_, node)| node).reduce(Node::join)));
    }

    /// Visits patches, nearer ones first, until none can hold a body within `bound` or the least gap that `visit`
    /// has returned.
    pub fn search(
        &self,
        grid: &Grid,
        center: Vec2,
        mut bound: f32,
        filter: Filter,
        visit: &mut impl FnMut(Body) -> f32,
    ) {
        let mut pending = [(0, 0, 0.0); 32];
        let Some(root) = self.nodes.first() else { return };
        pending[0] = (0, self.leaves.len(), root.distance_squared(center));
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let (at, leaves, distance_squared) = pending[depth];
            let (node, reach) = (&self.nodes[at], (bound + grid.largest_radius) * SLACK);
            if !filter.passes(node.categories) || distance_squared > reach * reach {
                continue;
            }
            if leaves == 1 {
                // From afar, only a sliver along the near side can be within reach.
                let away = center.clamp(node.low, node.high) - center;
                let half = (reach * reach - away.yx() * away.yx()).map(|squared| greater(squared, 0.0).sqrt());
                let [low, high] = [center - half, center + half].map(|corner| corner.clamp(node.low, node.high));
                let cells = grid.layout.between(low, high);
                grid.nearest_within(cells, center, bound, filter, |body| {
                    bound = lesser(bound, visit(body));
                    bound
                });
                continue;
            }
            let child = |at: usize, leaves| (at, leaves, self.nodes[at].distance_squared(center));
            let (first, second) = (child(at + 1, leaves / 2), child(at + leaves / 2 * 2, leaves - leaves / 2));
            (pending[depth], pending[depth + 1]) = if first.2 < second.2 { (second, first) } else { (first, second) };
            depth += 2;
        }
    }
}

fn split(leaves: &mut [Node], nodes: &mut Vec<Node>) {
    let whole = leaves[1..].iter().copied().fold(leaves[0], Node::join);
    nodes.push(whole);
    if leaves.len() > 1 {
        let (size, half) = (whole.high - whole.low, leaves.len() / 2);
        let axis = usize::from(size.y > size.x);
        leaves.select_nth_unstable_by(half, |a, b| a.low[axis].total_cmp(&b.low[axis]));
        let (first, second) = leaves.split_at_mut(half);
        split(first, nodes);
        split(second, nodes);
    }
}
