//! Where a battle reports its commands and ticks while it is being recorded.

use super::{Battle, Command};
use std::any::Any;

pub(crate) trait Recorder: Any + Send + Sync {
    fn command(&mut self, command: Command);
    fn tick(&mut self, battle: &Battle);
}

impl Battle {
    /// A command that is refused is refused again when it is played, so it needs no telling apart.
    #[inline]
    pub(super) fn record(&mut self, command: impl FnOnce() -> Command) {
        if let Some(recorder) = &mut self.recorder {
            recorder.command(command());
        }
    }

    pub(super) fn record_tick(&mut self) {
        if let Some(mut recorder) = self.recorder.take() {
            recorder.tick(self);
            self.recorder = Some(recorder);
        }
    }
}
