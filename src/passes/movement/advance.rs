//! Adds each unit's step to its position, unless the host moves it.

use crate::lanes::{clamp, has_any, load, snap_lanes, store, vectors};
use crate::limits::MAX_COORDINATE;
use crate::state::{Facts, Internals, Rows, flag};
use wide::f32x8;

/// Returns whether anyone took a step.
pub(crate) fn advance(rows: &mut Rows<'_>, facts: &Facts) -> bool {
    let mut steps_taken = f32x8::ZERO;
    let (bodies, me, some_hosted) = (&mut rows.bodies, &rows.internals, facts.hosted > 0);
    for (positions, steps) in [(&mut *bodies.x, &*me.step_x), (&mut *bodies.y, &*me.step_y)] {
        for at in vectors(positions.len()) {
            let step = if some_hosted { unless_hosted(steps, me.flags, at) } else { load(steps, at) };
            steps_taken |= step;
            let moved = load::<_, f32x8>(positions, at) + step;
            store(positions, at, snap_lanes(clamp(moved, -MAX_COORDINATE, MAX_COORDINATE)));
        }
    }
    has_any(bytemuck::cast(steps_taken.abs()), u32::MAX).any()
}

/// Keeping its own units apart is the host's job too.
pub(crate) fn spare_hosted_from_pushes(me: &mut Internals<'_>) {
    for steps in [&mut *me.step_x, &mut *me.step_y] {
        vectors(steps.len()).for_each(|at| store(steps, at, unless_hosted(steps, me.flags, at)));
    }
}

#[inline(always)]
fn unless_hosted(steps: &[f32], flags: &[u32], at: usize) -> f32x8 {
    (!has_any(load(flags, at), flag::HOSTED)).keep(load(steps, at))
}
