//! Why a command was refused.

use crate::limits::MAX_UNITS;
use crate::rules::EquipRefusal;
use crate::space::AreaError;
use crate::state::UnitId;

/// Why a command was refused. The battle is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The id names no unit of this battle.
    #[error("the unit id {0} is stale: that unit was despawned, or is not of this battle")]
    StaleUnit(UnitId),
    /// The id is not from this battle's rules.
    #[error("these rules have no {sort} number {index}: the id comes from other rules, such as those before a swap")]
    UnknownDefinition {
        /// What the id is of, such as `buff`.
        sort: &'static str,
        /// Its index.
        index: usize,
    },
    /// A position, a direction or a distance is unusable.
    #[error(transparent)]
    Geometry(#[from] AreaError),
    /// A number is NaN or past its limits.
    #[error("the {what} {value} is not a number from {least} to {most}")]
    OutOfRange {
        /// What the number is.
        what: &'static str,
        /// The number.
        value: f64,
        /// The least that is allowed.
        least: f64,
        /// The most that is allowed.
        most: f64,
    },
    /// The battle would hold more than [`MAX_UNITS`].
    #[error("{0} units are more than the limit of {MAX_UNITS}")]
    TooManyUnits(usize),
    /// The unit lacks the pool.
    #[error("unit {unit} has no pool `{pool}`")]
    NoSuchPool {
        /// The unit.
        unit: UnitId,
        /// The pool's name.
        pool: String,
    },
    /// The unit cannot pay: its pool holds too little, or takes no change for now.
    #[error("unit {unit} cannot spend {wanted} from `{pool}`: {available} is available")]
    CannotAfford {
        /// The unit.
        unit: UnitId,
        /// The pool's name.
        pool: String,
        /// The cost, after the pool's multiplier.
        wanted: f64,
        /// What it could spend.
        available: f64,
    },
    /// Only a corpse can be revived.
    #[error("unit {0} is not dead")]
    NotDead(UnitId),
    /// The unit cannot equip the item.
    #[error("unit {0} cannot equip the item: {1}")]
    CannotEquip(UnitId, EquipRefusal),
    /// The unit does not have the item.
    #[error("unit {0} does not have the item equipped")]
    NotEquipped(UnitId),
    /// The parent is the unit itself or one of its descendants.
    #[error("unit {0} would become its own ancestor")]
    ParentCycle(UnitId),
    /// The unit cannot cast the ability.
    #[error("unit {0} cannot cast: {1}")]
    CannotCast(UnitId, crate::unit::CastRefusal),
    /// The unit of an attack order is dead, or is neither an enemy nor attackable on command.
    #[error("unit {0} cannot be attacked: it is dead, or neither an enemy nor attackable on command")]
    NotAttackable(UnitId),
    /// A summons, a blink, a charm, a taunt, or a target relative to the causer was asked for with no unit to cause it.
    #[error("this effect, buff or target needs a unit to cause it")]
    NeedsCauser,
    /// A corpse cannot become a kind without health.
    #[error("unit {0} is dead, and that kind has no health")]
    CorpseNeedsHealth(UnitId),
    /// A faction is always allied with itself.
    #[error("a faction's relation to itself cannot change")]
    OwnFaction,
    /// A slice does not have one item for each row.
    #[error("{given} items were given for {rows} rows")]
    WrongLength {
        /// Its length.
        given: usize,
        /// How many units there are.
        rows: usize,
    },
    /// A sight mask would have no effect.
    #[error("a sight mask needs `fog = true` in the rules' tuning")]
    NoFog,
    /// The rules lack the faction that a [`Feed`](crate::Feed) is for.
    #[error("the rules have no faction `{0}`")]
    NoSuchFaction(String),
    /// Nothing has been put in the snapshot.
    #[error("the snapshot is empty")]
    EmptySnapshot,
    /// The snapshot is of a replica, whose updates have shown what no battle can be.
    #[error("the snapshot cannot be played on: {0}")]
    InvalidSnapshot(String),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// [`Config::chunk_rows`](super::Config::chunk_rows) is unusable.
    #[error("a chunk of {0} rows is not a power of two from 8 to 2^20")]
    ChunkRows(usize),
}

impl Error {
    pub(crate) fn check(what: &'static str, value: impl Into<f64>, least: f64, most: f64) -> Result<f64, Self> {
        let value = value.into();
        let snapped = if value.abs() < crate::lanes::TINY.into() { 0.0 } else { value };
        (least..=most).contains(&value).then_some(snapped).ok_or(Self::OutOfRange { what, value, least, most })
    }

    pub(super) fn check_amount(what: &'static str, value: impl Into<f64>) -> Result<f64, Self> {
        Self::check(what, value, 0.0, crate::rules::check::VALUE_LIMIT)
    }
}
