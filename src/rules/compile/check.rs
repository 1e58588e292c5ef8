//! Checks single values, and collects what is wrong with them.

use crate::limits::{MAX_COORDINATE, MAX_DISTANCE, MAX_LEVEL, MAX_SECONDS, MAX_VALUE};
use crate::rules::def::Ratio;
use crate::rules::tables::Tables;
use crate::rules::{At, Definition, Problem, RulesError};

/// Checking goes on after a problem, but a list longer than this helps no one.
pub(crate) const MOST_PROBLEMS: usize = 100;
pub(crate) const REQUIRED: &str = "this key is required";

/// The values that a key takes, both ends included.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    least: f64,
    most: f64,
    /// A number up to 100 past these bounds was probably meant as a percentage.
    fraction: bool,
}

impl Bounds {
    /// For a fraction, the bounds of a change to it.
    pub fn either_way(self) -> Option<Self> {
        self.fraction.then_some(Self { least: crate::lanes::lesser(self.least, -self.most), ..self })
    }
}

pub(crate) const fn between(least: f64, most: f64) -> Bounds {
    Bounds { least, most, fraction: false }
}

pub(crate) const fn fraction(least: f64, most: f64) -> Bounds {
    Bounds { least, most, fraction: true }
}

// The limit as it is written, which the nearest `f32` falls just short of.
pub(crate) const VALUE_LIMIT: f64 = 1e12;
const _: () = assert!(VALUE_LIMIT as f32 == MAX_VALUE);

pub(crate) const COORDINATE: Bounds = between(-MAX_COORDINATE as f64, MAX_COORDINATE as f64);
pub(crate) const DISTANCE: Bounds = between(0.0, MAX_DISTANCE as f64);
pub(crate) const SECONDS: Bounds = between(0.0, MAX_SECONDS);
pub(crate) const PERIOD: Bounds = between(0.001, MAX_SECONDS);
pub(crate) const AMOUNT: Bounds = between(0.0, VALUE_LIMIT);
pub(crate) const SIGNED: Bounds = between(-VALUE_LIMIT, VALUE_LIMIT);
pub(crate) const FACTOR: Bounds = between(0.0, 1e6);
pub(crate) const CHANCE: Bounds = fraction(0.0, 1.0);
pub(crate) const LEVEL: Bounds = between(1.0, MAX_LEVEL as f64);

#[derive(Default)]
pub(crate) struct Checker {
    problems: Vec<Problem>,
}

impl Checker {
    pub fn report(&mut self, at: At<'_>, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(Problem { steps: at.steps(), ..problem });
        }
    }

    pub fn refuse(&mut self, at: At<'_>, message: impl Into<String>) {
        self.report(at, Problem::new(message));
    }

    /// Refuses each key whose condition holds, with its message.
    pub fn refuse_clashes(&mut self, at: At<'_>, clashes: &[(&str, bool, &str)]) {
        for &(key, _, message) in clashes.iter().filter(|clash| clash.1) {
            self.refuse(at.key(key), message);
        }
    }

    pub fn finish<T>(&mut self, result: T) -> Result<T, RulesError> {
        if self.problems.is_empty() { Ok(result) } else { Err(RulesError(std::mem::take(&mut self.problems))) }
    }

    /// The value, or after a problem some valid one, so that checking can go on.
    pub fn number(&mut self, at: At<'_>, value: f64, bounds: Bounds) -> f64 {
        let Bounds { least, most, fraction } = bounds;
        if (least..=most).contains(&value) {
            return if value.abs() < f64::from(crate::lanes::TINY) { 0.0 } else { value };
        }
        let suggestion = (fraction && (least..=most).contains(&(value / 100.0))).then(|| format!("\"{value}%\""));
        let message = format!("{value} is out of range: it must be from {least} to {most}");
        let advice = format!("the nearest value allowed is {}", if value > most { most } else { least });
        self.report(at, Problem { suggestion, ..Problem::new(message).advise(advice) });
        least
    }

    pub fn real(&mut self, at: At<'_>, value: f64, bounds: Bounds) -> f32 {
        self.number(at, value, bounds) as f32
    }

    pub fn ratio(&mut self, at: At<'_>, given: Option<Ratio>, default: f64, bounds: Bounds) -> f32 {
        self.real(at, given.map_or(default, |ratio| ratio.0), bounds)
    }

    pub fn whole(&mut self, at: At<'_>, value: f64, bounds: Bounds) -> u32 {
        self.integer(at, value, bounds) as u32
    }

    pub fn integer(&mut self, at: At<'_>, value: f64, bounds: Bounds) -> f64 {
        let value = self.number(at, value, bounds);
        if value.fract() != 0.0 {
            let advice = format!("write {} or {}", value.floor(), value.ceil());
            self.report(at, Problem::new(format!("{value} is not a whole number")).advise(advice));
        }
        value
    }

    pub fn required<T>(&mut self, at: At<'_>, value: Option<T>) -> Option<T> {
        if value.is_none() {
            self.report(at, Problem::new(REQUIRED).advise(format!("add `{} = ...`", at.last_key())));
        }
        value
    }

    pub fn at_most(&mut self, at: At<'_>, count: usize, limit: usize) {
        if count > limit {
            self.refuse(at, format!("there are {count}, more than the limit of {limit}"));
        }
    }

    pub fn name<Id: Definition>(&mut self, at: At<'_>, tables: &Tables, name: &str) -> Option<Id> {
        if self.problems.len() == MOST_PROBLEMS {
            return None;
        }
        tables.find(name).map_err(|problem| self.report(at, problem)).ok()
    }
}
