//! Saving, loading, and swapping rules. All three go through an [`Image`] of the battle.

mod capture;
mod envelope;
mod error;
mod image;
mod rebuild;
mod translate;
mod vetting;

pub(crate) use capture::Numbering;
pub(crate) use envelope::{Format, encode_onto, open, seal};
pub use error::LoadError;
pub(crate) use image::{Image, ShotRecord, StatBlockRecord, UnitRecord};
pub(crate) use translate::{Dictionary, Translate, Vocabulary};

use super::{Battle, Command};
use crate::rules::Rules;
use serde::{Deserialize, Serialize};

/// An image, with what its numbers stand for.
#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    pub vocabulary: Vocabulary,
    fingerprint: u64,
    tick_rate: u32,
    pub image: Image,
}

impl Save {
    pub fn of(battle: &Battle) -> Self {
        let (rules, mut image) = (battle.rules(), Image::of(battle, 0..battle.unit_count()));
        let mut numbering = Numbering::default();
        image.gather_stat_blocks(&battle.state.facts.stat_blocks, |id, _| numbering.of(id));
        Self {
            vocabulary: Vocabulary::of(rules),
            fingerprint: rules.fingerprint(),
            tick_rate: rules.tick_rate(),
            image,
        }
    }
}

impl Battle {
    /// The battle as bytes that any machine and any later release can load. They name definitions, and do not hold
    /// the rules.
    pub fn save(&self) -> Vec<u8> {
        seal(Format::Save, &Save::of(self))
    }

    /// Replaces the battle with a saved one, under its present rules. Threads, hooks and subscriptions stay.
    ///
    /// Under the rules that it was saved with, it goes on bit for bit. Others must have the same tick rate and
    /// every definition that the saved battle uses.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.take_up(open(Format::Save, bytes)?, self.rules().clone())
    }

    /// Goes on under other rules, as if saved and loaded. Ids of definitions may change, so look them up again.
    pub fn swap_rules(&mut self, rules: Rules) -> Result<(), LoadError> {
        self.take_up(Save::of(self), rules)
    }

    pub(super) fn take_up(&mut self, save: Save, rules: Rules) -> Result<(), LoadError> {
        if save.tick_rate != rules.tick_rate() {
            return Err(LoadError::TickRate { saved: save.tick_rate, rules: rules.tick_rate() });
        }
        let (dictionary, same_rules) =
            (Dictionary::new(save.vocabulary, &rules), save.fingerprint == rules.fingerprint());
        self.become_image(save.image, &dictionary, rules, same_rules)?;
        self.record_return(None);
        Ok(())
    }
}

impl Command {
    /// Some commands as bytes, to send to peers.
    pub fn encode(commands: &[Self]) -> Vec<u8> {
        seal(Format::Commands, commands)
    }

    /// The inverse of [`Self::encode`]. Bytes that a peer made up give an error, here or when they are applied.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>, LoadError> {
        open(Format::Commands, bytes)
    }
}
