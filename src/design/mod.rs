//! Tools for balancing rules: a hit explained, a duel measured, and matchups over many seeds.
//!
//! ```
//! use maniple::Rules;
//! use maniple::design::{Budget, Matchup, Sides};
//!
//! let rules = Rules::from_toml("
//!     units.knight = { move_speed = 3, pools.health.max = 100, weapons = [{ damage = 20 }] }
//!     units.squire = { extends = 'knight', pools.health.max = 50 }
//! ")?;
//! let (sides, kinds) = (Sides::plain(&rules)?, [rules.unit("knight")?, rules.unit("squire")?]);
//!
//! assert_eq!(sides.duel(kinds, 0..10)?.hits_to_kill.unwrap().mean, 3.0);
//! let record = Matchup::of_kinds(&sides, kinds, Budget::Count(5))?.fight(0..10, || ())?;
//! assert_eq!(record.sides[0].wins, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod duel;
mod hit;
mod matchup;
mod project;
mod sides;

pub use budget::Budget;
pub use duel::{DUEL_SECONDS, Duel, Spread};
pub use hit::{HitCase, HitStage, HitStep, WeaponHit};
pub use matchup::{Matchup, Record, SideRecord};
pub use project::Project;
pub use sides::Sides;

/// Why a duel or a matchup cannot be set up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// The battle refused it.
    #[error(transparent)]
    Battle(#[from] crate::Error),
    /// The rules do not allow it.
    #[error(transparent)]
    Rules(#[from] crate::RulesError),
    /// Armies of equal cost need the cost of each unit.
    #[error("the unit `{0}` has no `cost`")]
    NoCost(String),
    /// The budget buys no unit of a side.
    #[error("the budget is too small to field `{0}`")]
    Unaffordable(String),
    /// The two factions would not fight.
    #[error("the factions `{0}` and `{1}` are not enemies")]
    AtPeace(String, String),
    /// The unit cannot be killed.
    #[error("the unit `{0}` has no `health` pool")]
    NoHealth(String),
    /// A workload places its own units.
    #[error("a workload has no armies to match")]
    NoArmies,
}

/// What an id is in some rules, or an error if they do not have its name.
fn own<Id: crate::Definition>(rules: &crate::Rules, id: Id) -> Result<Id, crate::Error> {
    rules.own(id).ok_or(crate::Error::UnknownDefinition { sort: Id::SORT, index: id.index() })
}

fn name<Id: crate::Definition>(rules: &crate::Rules, id: Id) -> Result<String, crate::Error> {
    Ok(rules.info(own(rules, id)?).map(|info| info.name.clone()).unwrap_or_default())
}
