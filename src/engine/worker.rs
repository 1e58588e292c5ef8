//! One worker's memory.

use crate::lanes::Marks;
use crate::passes::damage::Batch;
use crate::passes::damage::delivery::Grants;
use crate::passes::damage::sorting::Sorter;
use crate::passes::movement::separation::PairScratch;
use crate::passes::targeting::Aims;
use crate::state::Outbox;
use crate::work::Stopwatch;

#[derive(Default)]
pub(crate) struct Scratch {
    pub marks: Marks,
    pub aims: Aims,
    pub pairs: PairScratch,
    pub sorter: Sorter,
    pub batch: Batch,
    pub grants: Grants,
    /// Rows that a load must see to on one thread, each with the stat block that it was saved with.
    pub left_over: Vec<(usize, usize)>,
}

/// Aligned so that two workers never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Worker {
    pub(crate) stopwatch: Stopwatch,
    pub(crate) out: Outbox,
    pub(crate) scratch: Scratch,
}

impl AsMut<Stopwatch> for Worker {
    fn as_mut(&mut self) -> &mut Stopwatch {
        &mut self.stopwatch
    }
}

impl AsMut<PairScratch> for Worker {
    fn as_mut(&mut self) -> &mut PairScratch {
        &mut self.scratch.pairs
    }
}
