//! Shows a battle that runs elsewhere.

mod columns;
mod patch;

use super::LoadError;
use super::envelope::{Format, open};
use super::update::{Base, SentTables, Stamp, Update};
use crate::battle::{Battle, Config, Space};
use crate::rules::Rules;
use crate::state::events::{EventKinds, Events};
use patch::Patch;

/// Shows a battle that runs elsewhere, from the updates of a [`Feed`](super::Feed). It lends its battle out only to be
/// read, so nothing but an update can change it.
///
/// ```compile_fail
/// # let rules = maniple::Rules::from_toml("").unwrap();
/// let mut replica = maniple::Replica::new(rules);
/// replica.battle().step();
/// ```
pub struct Replica {
    battle: Battle,
    tables: SentTables,
    latest: Option<(Stamp, u64)>,
}

impl Replica {
    /// An empty replica. It keeps these rules, with their display names, for as long as they have the authority's
    /// [fingerprint](Rules::fingerprint), and otherwise takes the authority's.
    pub fn new(rules: Rules) -> Self {
        let config = Config { events: EventKinds::all(), ..Config::default() };
        let mut battle = Battle::new(rules, config).expect("the default settings are valid");
        battle.state.is_replica = true;
        Self { battle, tables: SentTables::default(), latest: None }
    }

    /// The battle as of the last update, with that update's events. Its rows are in the order of
    /// [`UnitId::index`](crate::UnitId::index), and its checksum is not the authority's.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// [`Battle::space`].
    pub fn space(&mut self) -> Space<'_> {
        self.battle.space()
    }

    /// Applies the next update, or at any time one from [`Feed::catch_up`](super::Feed::catch_up).
    pub fn apply(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let opened = open(Format::Update, bytes)?;
        if opened.version == 1 {
            return Err(LoadError::invalid("it is from the feed of an earlier release"));
        }
        let update: Update<'_> = postcard::from_bytes(opened.body)?;
        let seen = self.latest.filter(|(last, _)| last.feed == update.stamp.feed).map(|(last, _)| last.serial);
        let mut fresh = match update.base {
            _ if seen > Some(update.stamp.serial) => return Err(LoadError::OutOfSequence),
            Base::Update(id)
                if self.latest.is_some_and(|latest| latest.1 == id) && seen != Some(update.stamp.serial) =>
            {
                None
            }
            Base::Update(_) => return Err(LoadError::OutOfSequence),
            Base::Rules { fingerprint, .. } if fingerprint == self.battle.rules().fingerprint() => {
                Some(Self::new(self.battle.rules().clone()))
            }
            Base::Rules { toml, .. } => Some(Self::new(Rules::from_own_toml(toml)?)),
        };
        let base = fresh.as_ref().unwrap_or(self);
        let patch = Patch::check(&update.archive, &base.battle.state, &base.tables)?;
        // Catching up with where it is does no harm, but events must not come twice.
        if seen == Some(update.stamp.serial) && patch.events != Events::default() {
            return Err(LoadError::OutOfSequence);
        }
        let before = fresh.take().map(|fresh| std::mem::replace(self, fresh));
        patch.apply(&mut self.battle, &mut self.tables, before.as_ref().map(Self::battle));
        self.latest = Some((update.stamp, update.id));
        Ok(())
    }
}

impl std::fmt::Debug for Replica {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Replica").field("battle", &self.battle).finish_non_exhaustive()
    }
}
