//! Writes a replay as a battle runs.

use super::{Entry, Keyframe, Replay};
use crate::battle::saves::{self, Format, Save};
use crate::battle::{Battle, Command, Error, SIMULATION_VERSION};
use std::sync::Arc;

pub(in crate::battle) struct Journal {
    replay: Replay,
    keyframe_every: u32,
    /// Each stretch of entries that was written without a return between, by where it starts.
    stretches: Vec<Bookmark>,
}

/// A place in a journal, which holds for as long as nothing before it is taken back.
#[derive(Clone)]
pub(in crate::battle) struct Bookmark {
    stretch: Arc<()>,
    entries: usize,
}

impl Journal {
    fn holds(&self, mark: &Bookmark) -> bool {
        let stretch = self.stretches.iter().rposition(|stretch| Arc::ptr_eq(&stretch.stretch, &mark.stretch));
        stretch.is_some_and(|at| self.stretches.get(at + 1).is_none_or(|next| mark.entries <= next.entries))
    }

    fn cut(&mut self, entries: usize) {
        self.replay.entries.truncate(entries);
        self.stretches.truncate(self.stretches.partition_point(|stretch| stretch.entries <= entries));
        self.stretches.push(Bookmark { stretch: Arc::new(()), entries });
    }
}

impl Battle {
    /// Records every command and tick from now on, with a keyframe every so many ticks. Any recording before is
    /// dropped. A rollback or a load takes back what was recorded after the tick that it returns to.
    pub fn start_recording(&mut self, keyframe_every: u32) -> Result<(), Error> {
        Error::check("number of ticks between keyframes", keyframe_every, 1.0, u32::MAX.into())?;
        let replay = Replay { simulation_version: SIMULATION_VERSION, rules: Vec::new(), entries: Vec::new() };
        self.journal = Some(Journal { replay, keyframe_every, stretches: Vec::new() });
        self.record_return(None);
        Ok(())
    }

    /// Ends the recording, if there is one, and returns it.
    pub fn stop_recording(&mut self) -> Option<Replay> {
        if !matches!(self.journal.as_ref()?.replay.entries.last(), Some(Entry::Keyframe(_))) {
            self.record_keyframe(false);
        }
        self.journal.take().map(|journal| journal.replay)
    }

    /// A command that is refused is refused again when it is played, so it needs no telling apart.
    #[inline]
    pub(in crate::battle) fn record(&mut self, command: impl FnOnce() -> Command) {
        if let Some(journal) = &mut self.journal {
            journal.replay.entries.push(Entry::Command(command()));
        }
    }

    pub(in crate::battle) fn record_tick(&mut self) {
        let Some(every) = self.journal.as_ref().map(|journal| journal.keyframe_every) else { return };
        let vetoes = self.fire_control.hook.as_ref().map(|_| self.fire_control.vetoes.clone());
        let entry = Entry::Tick { tick: self.tick(), checksum: self.checksum(), vetoes };
        self.journal.iter_mut().for_each(|journal| journal.replay.entries.push(entry.clone()));
        if self.tick().is_multiple_of(every) {
            self.record_keyframe(false);
        }
    }

    pub(in crate::battle) fn bookmark(&self) -> Option<Bookmark> {
        let journal = self.journal.as_ref()?;
        Some(Bookmark { entries: journal.replay.entries.len(), ..journal.stretches.last()?.clone() })
    }

    /// Notes that the state was replaced: by one from a place in this journal, or else by any.
    pub(in crate::battle) fn record_return(&mut self, to: Option<&Bookmark>) {
        let (now, Some(journal)) = (self.tick(), &mut self.journal) else { return };
        if let Some(mark) = to.filter(|mark| journal.holds(mark)) {
            return journal.cut(mark.entries);
        }
        let entries = &journal.replay.entries;
        journal.cut(entries.iter().position(|entry| entry.tick() > Some(now)).unwrap_or(entries.len()));
        self.record_keyframe(true);
    }

    fn record_keyframe(&mut self, jump: bool) {
        let (mut save, tick, current) = (Save::of(self), self.tick(), self.rules().clone());
        // A playback makes its own events, but for those of commands that it did not see.
        save.image.published.clear();
        if !jump {
            save.image.pending.clear();
        }
        let Some(Journal { replay, .. }) = &mut self.journal else { return };
        let rules = replay.rules.iter().position(|held| Arc::ptr_eq(&held.0, &current.0)).unwrap_or_else(|| {
            replay.rules.push(current);
            replay.rules.len() - 1
        });
        replay.entries.push(Entry::Keyframe(Keyframe { tick, rules, jump, save: saves::seal(Format::Save, &save) }));
    }
}
