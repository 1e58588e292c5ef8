//! Making sides equal.

use super::{DesignError, name};
use crate::{KindId, Rules};

/// What each side of a matchup gets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Budget {
    /// This many units.
    Count(usize),
    /// As many units as this buys, by their `cost`.
    Cost(f64),
}

impl Budget {
    /// How many units it allows of a side that is mixed in these proportions. `side` names it in an error.
    pub(super) fn count(self, rules: &Rules, side: String, mix: &[(KindId, usize)]) -> Result<usize, DesignError> {
        let count = match self {
            Self::Count(count) => count,
            Self::Cost(budget) => {
                let (mut units, mut cost) = (0.0, 0.0);
                for &(kind, count) in mix.iter().filter(|(_, count)| *count > 0) {
                    let each = rules.cost(kind).ok_or(DesignError::NoCost(name(rules, kind)?))?;
                    (units, cost) = (units + count as f64, cost + each * count as f64);
                }
                // 0.3 buys three at 0.1, though the quotient falls a bit short.
                (budget * units / cost + 1e-9) as usize
            }
        };
        match count {
            0 => Err(DesignError::Unaffordable(side)),
            1..=crate::limits::MAX_UNITS => Ok(count),
            _ => Err(crate::Error::TooManyUnits(count).into()),
        }
    }
}
