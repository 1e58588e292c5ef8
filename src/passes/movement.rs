//! Adds each unit's step to its position.

use crate::lanes::{clamp, load, snap_lanes, store, vectors};
use crate::limits::MAX_COORDINATE;
use crate::state::Rows;
use wide::f32x8;

pub(super) fn advance(rows: &mut Rows<'_>) {
    for (positions, steps) in [(&mut *rows.bodies.x, &*rows.selves.step_x), (&mut *rows.bodies.y, &*rows.selves.step_y)]
    {
        for at in vectors(positions.len()) {
            let moved = load::<_, f32x8>(positions, at) + load::<_, f32x8>(steps, at);
            store(positions, at, snap_lanes(clamp(moved, -MAX_COORDINATE, MAX_COORDINATE)));
        }
    }
}
