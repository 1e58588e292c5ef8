//! Writes a replay as a battle runs.

use super::{Entry, Keyframe, Replay};
use crate::battle::{Battle, Command, Error, Recorder, SIMULATION_VERSION};
use crate::state::events::Events;
use std::any::Any;
use std::sync::Arc;

struct Journal {
    replay: Replay,
    keyframe_every: u32,
    /// Each stretch of entries that was written without a return between, by where it starts.
    stretches: Vec<Bookmark>,
}

/// A place in a journal, which holds for as long as nothing before it is taken back.
#[derive(Clone)]
pub(in crate::storage) struct Bookmark {
    stretch: Arc<()>,
    entries: usize,
}

impl Journal {
    fn holds(&self, mark: &Bookmark) -> bool {
        let stretch = self.stretches.iter().rposition(|stretch| Arc::ptr_eq(&stretch.stretch, &mark.stretch));
        stretch.is_some_and(|at| self.stretches.get(at + 1).is_none_or(|next| mark.entries <= next.entries))
    }

    fn add_keyframe(&mut self, battle: &Battle, jump: bool) {
        // A playback makes its own events, but for those of commands that it did not see.
        let (none, replay, current) = (Events::default(), &mut self.replay, battle.rules());
        let save = battle.to_save([if jump { &battle.engine.pending } else { &none }, &none]).to_bytes();
        let rules = replay.rules.iter().position(|held| Arc::ptr_eq(&held.0, &current.0)).unwrap_or_else(|| {
            replay.rules.push(current.clone());
            replay.rules.len() - 1
        });
        replay.entries.push(Entry::Keyframe(Keyframe { tick: battle.tick(), rules, jump, save }));
    }

    fn cut(&mut self, entries: usize) {
        self.replay.entries.truncate(entries);
        self.stretches.truncate(self.stretches.partition_point(|stretch| stretch.entries <= entries));
        self.stretches.push(Bookmark { stretch: Arc::new(()), entries });
    }
}

impl Recorder for Journal {
    fn command(&mut self, command: Command) {
        self.replay.entries.push(Entry::Command(command));
    }

    fn tick(&mut self, battle: &Battle) {
        let vetoes = battle.fire_control.hook.as_ref().map(|_| battle.fire_control.vetoes.clone());
        self.replay.entries.push(Entry::Tick { tick: battle.tick(), checksum: battle.checksum(), vetoes });
        if battle.tick().is_multiple_of(self.keyframe_every) {
            self.add_keyframe(battle, false);
        }
    }
}

impl Battle {
    /// Records every command and tick from now on, with a keyframe every so many ticks. Any recording before is
    /// dropped. A rollback or a load takes back what was recorded after the tick that it returns to.
    pub fn start_recording(&mut self, keyframe_every: u32) -> Result<(), Error> {
        Error::check("number of ticks between keyframes", keyframe_every, 1.0, u32::MAX.into())?;
        let replay = Replay { simulation_version: SIMULATION_VERSION, rules: Vec::new(), entries: Vec::new() };
        self.recorder = Some(Box::new(Journal { replay, keyframe_every, stretches: Vec::new() }));
        self.record_return(None);
        Ok(())
    }

    /// Ends the recording, if there is one, and returns it.
    pub fn stop_recording(&mut self) -> Option<Replay> {
        let mut journal = self.take_journal()?;
        if !matches!(journal.replay.entries.last(), Some(Entry::Keyframe(_))) {
            journal.add_keyframe(self, false);
        }
        Some(journal.replay)
    }

    fn take_journal(&mut self) -> Option<Box<Journal>> {
        (self.recorder.take()? as Box<dyn Any>).downcast().ok()
    }

    pub(in crate::storage) fn bookmark(&self) -> Option<Bookmark> {
        let journal = (self.recorder.as_deref()? as &dyn Any).downcast_ref::<Journal>()?;
        Some(Bookmark { entries: journal.replay.entries.len(), ..journal.stretches.last()?.clone() })
    }

    /// Notes that the state was replaced: by one from a place in this journal, or else by any.
    pub(in crate::storage) fn record_return(&mut self, to: Option<&Bookmark>) {
        let Some(mut journal) = self.take_journal() else { return };
        if let Some(mark) = to.filter(|mark| journal.holds(mark)) {
            journal.cut(mark.entries);
        } else {
            let entries = &journal.replay.entries;
            journal.cut(entries.iter().position(|entry| entry.tick() > Some(self.tick())).unwrap_or(entries.len()));
            journal.add_keyframe(self, true);
        }
        self.recorder = Some(journal);
    }
}
