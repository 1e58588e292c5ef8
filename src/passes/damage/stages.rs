//! The arithmetic stages in their order, for ticks, predictions and explanations alike.

use super::entry::Entry;
use super::kernel::Lanes;
use crate::rules::def::Stage;
use crate::rules::tables::Tuning;

/// A stage that has just run.
#[derive(Clone, Copy)]
pub(super) enum Done {
    PowerAndResistance,
    Mitigation(Stage),
}

/// Leaves in each hit's first lane what the hit takes from health. `witness` sees the lanes between stages.
#[inline(always)]
pub(super) fn run(
    tuning: &Tuning,
    entries: &mut [Entry],
    lanes: &mut Lanes,
    mut absorb: impl FnMut(usize, &mut Entry, &mut Lanes),
    mut witness: impl FnMut(Done, &[Entry], &Lanes),
) {
    lanes.amplify_and_resist(tuning);
    let has_parts = lanes.len() > entries.len();
    if has_parts {
        entries.iter().enumerate().for_each(|(lane, entry)| lanes.sum_unmitigated(lane, &entry.other_parts));
    }
    witness(Done::PowerAndResistance, entries, lanes);
    for &stage in &tuning.stages {
        match stage {
            Stage::Matrix => lanes.apply_matrix(),
            Stage::Armor => lanes.apply_armor(&tuning.armor),
            Stage::Absorb => {
                let shielded = entries.iter_mut().enumerate().filter(|(_, entry)| entry.shielded);
                shielded.for_each(|(lane, entry)| absorb(lane, entry, lanes));
            }
        }
        witness(Done::Mitigation(stage), entries, lanes);
    }
    if has_parts {
        entries.iter().enumerate().for_each(|(lane, entry)| lanes.amount[lane] = lanes.total(lane, &entry.other_parts));
    }
    lanes.round(tuning);
}
