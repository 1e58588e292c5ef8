//! The tests that targeting, steering and firing share.

use crate::effects::Scene;
use crate::lanes::{self, Mask, le, same};
use crate::state::flag;
use wide::{f32x8, u32x8};

/// The one test of range, for chasing and firing alike.
#[inline(always)]
pub(crate) fn in_reach(x: f32x8, y: f32x8, reach: f32x8) -> Mask {
    le(lanes::length_squared(x, y), reach * reach)
}

/// The lanes whose turn it is to look around.
#[inline(always)]
pub(crate) fn on_turn(scene: Scene<'_>) -> impl Fn(u32x8) -> Mask + use<> {
    let turn = u32x8::splat(scene.facts.now % scene.tables.tuning.scan_ticks);
    move |flags| same(flags >> flag::TURN_SHIFT, turn)
}
