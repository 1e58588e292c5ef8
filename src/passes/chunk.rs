//! One chunk of rows in a worker's hands.

use crate::effects::Scene;
use crate::lanes;
use crate::state::{Bodies, Internals, Outbox, Reads};
use crate::unit::Actor;

/// One chunk of rows in a worker's hands.
pub(crate) struct Chunk<'a, 's> {
    pub scene: Scene<'a>,
    pub me: &'a mut Internals<'s>,
    pub out: &'a mut Outbox,
}

impl<'s> Chunk<'_, 's> {
    /// Visits units by their rows in this chunk, asking for each one's memory a few visits ahead.
    #[inline(always)]
    pub fn visit(
        &mut self,
        rows: &[u32],
        prefetch: impl Fn(&Bodies<'_>, usize, &Internals<'_>, usize),
        mut visit: impl FnMut(&mut Actor<'_, 's>),
    ) {
        let ahead = |chunk: &Self, &at: &u32| {
            let row = chunk.me.first + at as usize;
            lanes::prefetch(chunk.scene.bodies.stat_block, row);
            prefetch(chunk.scene.bodies, row, chunk.me, at as usize);
        };
        lanes::pipelined(self, rows, ahead, |chunk, &at| visit(&mut chunk.actor(at as usize)));
    }

    #[inline(always)]
    pub fn prefetch(&self, rows: impl Iterator<Item = usize> + Clone, reads: Reads) {
        self.me.prefetch(self.scene.facts, self.scene.bodies, rows, reads);
    }

    /// The unit at a row of this chunk.
    #[inline(always)]
    pub fn actor(&mut self, at: usize) -> Actor<'_, 's> {
        Actor::new(self.scene.facts, self.scene.bodies, self.me, self.out, at)
    }
}
