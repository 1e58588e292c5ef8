//! Plays a replay, and checks it.

use super::{Entry, Keyframe, Replay};
use crate::battle::{Battle, Config, DamageHook, Field, FireHook, Space, Veto};
use crate::rules::{Dictionary, Translate};
use crate::state::LineOfFire;
use crate::storage::LoadError;
use crate::storage::save::Save;
use std::sync::Arc;

/// Why a playback stopped.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaybackError {
    /// A tick did not end as it was recorded to. The playback is at that tick, and may go on or seek.
    #[error("the replay diverges at tick {tick}: the checksum is {found:016x}, and was recorded as {recorded:016x}")]
    Diverged {
        /// The tick.
        tick: u32,
        /// Its checksum in the replay.
        recorded: u64,
        /// Its checksum now.
        found: u64,
    },
    /// The tick to seek is not in the replay.
    #[error("tick {0} is not in the replay")]
    NoSuchTick(u32),
    /// A keyframe cannot be loaded.
    #[error(transparent)]
    Keyframe(#[from] LoadError),
}

/// A replay being played.
pub struct Playback {
    replay: Replay,
    battle: Battle,
    /// For the ids in commands, which are those of the keyframe before them.
    dictionary: Option<Dictionary>,
    /// The place of the next entry.
    next: usize,
}

impl Playback {
    /// At the start of a replay. The config's seed is not used.
    pub fn new(replay: Replay, config: Config) -> Result<Self, LoadError> {
        let (Some(Entry::Keyframe(_)), Some(rules)) = (replay.entries.first(), replay.rules.first()) else {
            return Err(LoadError::invalid("it does not begin with a keyframe"));
        };
        let battle = Battle::new(rules.clone(), config).map_err(LoadError::Config)?;
        let mut playback = Self { replay, battle, dictionary: None, next: 0 };
        playback.enter(0, false).map(|()| playback)
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The battle as it now stands.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// [`Battle::space`].
    pub fn space(&mut self) -> Space<'_> {
        self.battle.space()
    }

    /// Gives up the battle, to go on from here in another way.
    pub fn into_battle(self) -> Battle {
        self.battle
    }

    /// Hooks are code, which a replay does not hold: add those that the recorded battle had.
    pub fn add_hook(&mut self, hook: impl DamageHook + 'static) {
        self.battle.add_hook(hook);
    }

    /// Plays the next tick and the commands before it. At the end it plays any last commands, and returns `false`.
    pub fn step(&mut self) -> Result<bool, PlaybackError> {
        let exact = self.replay.is_exact();
        while let Some(entry) = self.replay.entries.get(self.next) {
            self.next += 1;
            match entry {
                Entry::Command(command) => {
                    let mut command = command.clone();
                    // Either fails only for a command that was refused when it was recorded.
                    if self.dictionary.as_ref().is_some_and(|dictionary| command.translate(dictionary).is_ok()) {
                        self.battle.apply(&command).ok();
                    }
                }
                Entry::Keyframe(Keyframe { jump, .. }) if *jump || !exact => self.enter(self.next - 1, true)?,
                Entry::Keyframe(_) => {}
                &Entry::Tick { tick, checksum: recorded, ref vetoes } => {
                    self.battle.fire_control.hook =
                        vetoes.as_deref().map(|vetoes| Box::new(Recorded::new(vetoes)) as _);
                    self.battle.step();
                    self.battle.fire_control.hook = None;
                    let next = self.replay.entries.get(self.next);
                    if !exact && matches!(next, Some(Entry::Keyframe(Keyframe { jump: false, .. }))) {
                        self.enter(self.next, true)?;
                    }
                    let found = if exact { self.battle.checksum() } else { recorded };
                    return if found == recorded {
                        Ok(true)
                    } else {
                        Err(PlaybackError::Diverged { tick, recorded, found })
                    };
                }
            }
        }
        Ok(false)
    }

    /// Goes to the end of a tick, earlier or later, by way of the last keyframe before it.
    pub fn seek(&mut self, tick: u32) -> Result<(), PlaybackError> {
        let entries = &self.replay.entries;
        let end = entries.iter().position(|entry| entry.tick() == Some(tick)).ok_or(PlaybackError::NoSuchTick(tick))?;
        let is_keyframe = |entry: &Entry| matches!(entry, Entry::Keyframe(_));
        // A keyframe that directly follows the tick holds the same state.
        let end =
            end + usize::from(matches!(entries.get(end + 1), Some(Entry::Keyframe(Keyframe { jump: false, .. }))));
        let keyframe = entries[..=end].iter().rposition(is_keyframe).unwrap_or(0);
        if !(keyframe + 1..=end + 1).contains(&self.next) {
            self.enter(keyframe, false)?;
        }
        while self.next <= end && self.battle.tick() != tick && self.step()? {}
        Ok(())
    }

    /// Loads the keyframe at a place.
    fn enter(&mut self, place: usize, keep_events: bool) -> Result<(), LoadError> {
        let Entry::Keyframe(keyframe) = &self.replay.entries[place] else { return Ok(()) };
        let rules = self.replay.rules.get(keyframe.rules).ok_or(LoadError::invalid("a keyframe has no rules"))?;
        let save = Save::open(&keyframe.save)?;
        let engine = &self.battle.engine;
        let goes_on = keep_events && !keyframe.jump && Arc::ptr_eq(&rules.0, &self.battle.rules().0);
        let events = goes_on.then(|| (engine.pending.clone(), engine.published.clone()));
        let dictionary = self.battle.become_saved(&save, rules.clone())?;
        if let Some(events) = events {
            (self.battle.engine.pending, self.battle.engine.published) = events;
        }
        (self.dictionary, self.next) = (Some(dictionary), place + 1);
        Ok(())
    }
}

/// Stands in for the host's hook.
struct Recorded(Vec<Veto>);

impl Recorded {
    fn new(vetoes: &[Veto]) -> Self {
        let mut sorted = vetoes.to_vec();
        sorted.sort_unstable();
        Self(sorted)
    }
}

impl FireHook for Recorded {
    fn check(&mut self, _: Field<'_>, lines: &mut [LineOfFire]) {
        let vetoed = lines.iter_mut().filter(|line| self.0.binary_search(&(line.shooter(), line.weapon())).is_ok());
        vetoed.for_each(LineOfFire::veto);
    }
}

impl std::fmt::Debug for Playback {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Playback").field("replay", &self.replay).field("battle", &self.battle).finish()
    }
}
