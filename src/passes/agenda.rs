//! What units do by the clock: casts in progress, rotations, roaming, and the end of a summons.

use super::{Actor, Chunk};
use crate::lanes::warm;
use crate::rules::{Definition, Time};

#[inline(never)]
pub(super) fn act(chunk: &mut Chunk<'_, '_>, due: &[u32]) {
    let scene = chunk.scene;
    if !scene.tables.has_agendas {
        return;
    }
    chunk.visit(
        due,
        |_, _, me, at| warm(me.extras, at),
        |unit| {
            if !unit.is_dead() {
                unit.advance_cast(scene);
                unit.start_queued_cast(scene);
                unit.rotate(scene);
                unit.roam();
            }
        },
    );
}

impl Actor<'_, '_> {
    /// Has the unit visited when any of these next needs it.
    #[inline(never)]
    pub(super) fn schedule_extras(&mut self) {
        let (now, kind) = (self.facts.now, self.kind());
        if let Some(tick) = self.extras().and_then(|extras| extras.vanishes_at) {
            self.wake_by(tick);
        }
        if self.is_dead() {
            return;
        }
        let (cast, queued, roams_at) =
            self.extras().map_or((None, None, None), |it| (it.cast, it.queued_cast, it.roams_at));
        let ticks = [
            cast.map(|cast| cast.next_pulse.unwrap_or(Time::NEVER).min(cast.until).next_tick()),
            queued.and_then(|(id, _)| self.free_at(&self.tables.abilities[id.index()])).map(Time::next_tick),
            kind.roam.map(|_| roams_at.unwrap_or(0)),
            self.next_rotation_tick(),
        ];
        ticks.into_iter().flatten().for_each(|tick| self.wake_by(tick.max(now + 1)));
    }
}
