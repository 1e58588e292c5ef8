//! Tracy's plots and frame marks.

use super::Engine;
use crate::state::State;
use tracy_client::{Client, frame_name, plot_name};

impl Engine {
    pub(crate) fn plot(&mut self, state: &State) {
        let Some(tracy) = Client::running() else { return };
        let tally = state.tally;
        let work = tally.since(&std::mem::replace(&mut self.plotted, tally));
        let shots: usize = state.shots.iter().map(|page| page.shots.len()).sum();
        tracy.plot(plot_name!("units"), state.units.len() as f64);
        tracy.plot(plot_name!("projectiles"), shots as f64);
        tracy.plot(plot_name!("hits"), work.hits as f64);
        tracy.plot(plot_name!("deaths"), work.deaths as f64);
        tracy.plot(plot_name!("buff applications"), work.buff_applications as f64);
        // A named frame leaves the host's own frame marks alone.
        tracy.secondary_frame_mark(frame_name!("Maniple tick"));
    }
}
