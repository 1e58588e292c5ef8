//! Asks for the memory of a batch of units ahead of their visits. The rows that a pass marks are too sparse for the
//! hardware to guess, and a battle with many lists would otherwise wait for each in turn.

use super::{Bodies, Facts, Internals, Split};
use crate::lanes::prefetch;

bitflags::bitflags! {
    /// What a pass reads of a unit, besides its stat block's conduct and pools.
    #[derive(Clone, Copy)]
    pub(crate) struct Reads: u8 {
        const BUFFS = 1;
        const POOLS = 2;
        const TIMERS = 4;
        const THREAT = 8;
        /// The rest of its stat block.
        const NUMBERS = 16;
    }
}

impl Internals<'_> {
    /// `bodies` must cover these rows.
    #[inline(always)]
    pub fn prefetch(
        &self,
        facts: &Facts,
        bodies: &Bodies<'_>,
        rows: impl Iterator<Item = usize> + Clone,
        reads: Reads,
    ) {
        let (stat_blocks, pools) =
            (&bodies.stat_block[self.first - bodies.first..], self.pool_value.len() / self.len().max(1));
        rows.clone().for_each(|at| prefetch(stat_blocks, at));
        let buffs = reads.contains(Reads::BUFFS).then(|| self.buffs.prefetch(rows.clone()));
        let pool_states = reads.contains(Reads::POOLS).then(|| self.pool_states.prefetch(rows.clone()));
        let timers = reads.contains(Reads::TIMERS).then(|| self.timers.prefetch(rows.clone()));
        let threat = reads.contains(Reads::THREAT).then(|| self.threat.prefetch(rows.clone()));
        for at in rows.clone().filter(|_| reads.contains(Reads::POOLS) && pools > 0) {
            prefetch(self.pool_value, at * pools);
            prefetch(self.pool_max, at * pools);
        }
        facts.stat_blocks.prefetch(rows.map(|at| stat_blocks[at]), reads.contains(Reads::NUMBERS));
        buffs.into_iter().for_each(|load| load());
        pool_states.into_iter().for_each(|load| load());
        timers.into_iter().for_each(|load| load());
        threat.into_iter().for_each(|load| load());
    }
}
