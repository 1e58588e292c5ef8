//! A parsed TOML file, which can tell the line of any problem.

use super::problem::Step;
use super::{Problem, RulesError};
use crate::limits::MAX_FILE_BYTES;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

/// The keys at the top of a file that describe a scenario and not rules.
const SCENARIO_KEYS: [&str; 2] = ["armies", "time_limit"];

pub(crate) struct Document<'a> {
    text: &'a str,
    root: Spanned<DeTable<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, RulesError> {
        if text.len() > MAX_FILE_BYTES {
            let size = text.len();
            return Err(
                Problem::new(format!("the file has {size} bytes, more than the limit of {MAX_FILE_BYTES}")).into()
            );
        }
        let root = DeTable::parse(text).map_err(|error| explain(text, &error))?;
        Ok(Self { text, root })
    }

    pub fn rules<T: DeserializeOwned>(&self) -> Result<T, RulesError> {
        self.read(|key| !SCENARIO_KEYS.contains(&key))
    }

    pub fn scenario<T: DeserializeOwned>(&self) -> Result<T, RulesError> {
        self.read(|key| SCENARIO_KEYS.contains(&key))
    }

    fn read<T: DeserializeOwned>(&self, wanted: impl Fn(&str) -> bool) -> Result<T, RulesError> {
        let entries = self.root.get_ref().iter().filter(|(key, _)| wanted(key.get_ref()));
        let part = DeValue::Table(entries.map(|(key, value)| (key.clone(), value.clone())).collect());
        T::deserialize(ValueDeserializer::from(Spanned::new(self.root.span(), part)))
            .map_err(|error| explain(self.text, &error).into())
    }

    /// Gives each problem the line of its value, or of the nearest table around a value that is missing.
    pub fn locate(&self, mut error: RulesError) -> RulesError {
        for problem in &mut error.0 {
            let mut found: Option<&Spanned<DeValue<'_>>> = None;
            for step in &problem.steps {
                let next = match (step, found) {
                    (Step::Key(key), None) => self.root.get_ref().get(key.as_str()),
                    (Step::Key(key), Some(value)) => value.get_ref().get(key.as_str()),
                    (Step::Index(index), _) => found.and_then(|value| value.get_ref().get(*index)),
                };
                let Some(next) = next else { break };
                found = Some(next);
            }
            problem.line = found.map(|value| line_at(self.text, value.span().start));
        }
        error.0.sort_by_key(|problem| problem.line);
        error
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Serde offers the valid names only inside its message, as "unknown field `a`, expected one of `b`, `c`".
fn explain(text: &str, error: &toml::de::Error) -> Problem {
    let message = error.message().trim_end();
    let unknown = |prefix: &str, sort: &str| {
        let (name, known) = message.strip_prefix(prefix)?.rsplit_once("`, expected ")?;
        let top_level = if known.contains("`tuning`") { &SCENARIO_KEYS[..] } else { &[] };
        Some(Problem::unknown(sort, name, known.split('`').skip(1).step_by(2).chain(top_level.iter().copied())))
    };
    let problem = unknown("unknown field `", "key").or_else(|| unknown("unknown variant `", "choice"));
    let line = error.span().map(|span| line_at(text, span.start));
    Problem { line, ..problem.unwrap_or_else(|| Problem::new(message)) }
}
