//! Why bytes or rules were refused.

use crate::limits::MAX_STORED_BYTES;
use crate::rules::{RulesError, Untranslatable};

/// Why a save, a replay, an update, commands or new rules were refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes are of something else.
    #[error("this is not a Maniple {expected}{}", found.map(|found| format!(", but a Maniple {found}")).unwrap_or_default())]
    WrongFormat {
        /// What was wanted.
        expected: &'static str,
        /// What they are, if Maniple wrote them.
        found: Option<&'static str>,
    },
    /// A later release wrote them.
    #[error("this is in format version {0}, which only a later release reads")]
    NewerFormat(u16),
    /// They are more than [`MAX_STORED_BYTES`].
    #[error("{0} bytes are more than the limit of {MAX_STORED_BYTES}")]
    TooLarge(usize),
    /// They are not as they were written.
    #[error("the data is damaged or cut short: it does not match its hash")]
    Damaged,
    /// They match their hash, and yet hold what no battle can.
    #[error("the data is invalid: {0}")]
    Invalid(String),
    /// The battle uses something that the rules lack.
    #[error("the battle uses the {sort} `{name}`, which these rules do not have")]
    MissingDefinition {
        /// What it is, such as `buff`.
        sort: &'static str,
        /// Its name or, for a part of a definition, its path.
        name: String,
    },
    /// Every timer of a battle counts ticks, so their length cannot change.
    #[error("the battle runs at {saved} ticks a second, and these rules at {rules}")]
    TickRate {
        /// The battle's rate.
        saved: u32,
        /// The rules' rate.
        rules: u32,
    },
    /// The rules that came with a replay or an update are refused.
    #[error("the rules in it are invalid: {0}")]
    Rules(#[from] RulesError),
    /// An update follows another than the one that the replica had last.
    #[error("this update does not follow the last one applied: deliver them in order, or catch up")]
    OutOfSequence,
    /// The [`Config`](crate::Config) of a playback is unusable.
    #[error(transparent)]
    Config(crate::battle::Error),
}

impl LoadError {
    pub(crate) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }
}

impl From<postcard::Error> for LoadError {
    fn from(error: postcard::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<Untranslatable> for LoadError {
    fn from(error: Untranslatable) -> Self {
        match error {
            Untranslatable::Missing { sort, name } => Self::MissingDefinition { sort, name },
            Untranslatable::Unknown { sort, index } => {
                Self::Invalid(format!("it uses {sort} number {index}, and has no such name"))
            }
        }
    }
}
