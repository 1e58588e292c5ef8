//! What units do by the clock: casts in progress, rotations, roaming, and the end of a summons.

use super::rotation;
use crate::effects::casting;
use crate::lanes::prefetch;
use crate::passes::Chunk;
use crate::unit::roaming;

#[inline(never)]
pub(crate) fn act(chunk: &mut Chunk<'_, '_>, due: &[u32]) {
    let scene = chunk.scene;
    if !scene.tables.has_timers {
        return;
    }
    chunk.visit(
        due,
        |_, _, me, at| prefetch(me.health, at),
        |unit| {
            if !unit.is_dead() {
                casting::advance(unit, scene);
                casting::start_queued(unit, scene);
                rotation::rotate(unit, scene);
                roaming::roam(unit);
            }
        },
    );
}
