//! What is wrong with a rule set, and where.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Why rules were refused: one or more problems.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct RulesError(pub(crate) Vec<Problem>);

impl RulesError {
    /// Each problem. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

// `main` prints a returned error with `Debug`, and this one is meant for people.
impl fmt::Debug for RulesError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl From<Problem> for RulesError {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// One fault in a rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) message: String,
    pub(crate) suggestion: Option<String>,
    pub(crate) steps: Vec<Step>,
    pub(crate) advice: Option<Box<str>>,
    pub(crate) place: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// Into all the files together, to sort by.
    pub offset: usize,
    pub file: Option<PathBuf>,
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

fn path(steps: &[Step]) -> String {
    let steps = steps.iter().enumerate().map(|(depth, step)| match step {
        Step::Key(key) if depth == 0 => key.clone(),
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!("[{index}]"),
    });
    steps.collect()
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), suggestion: None, steps: Vec::new(), advice: None, place: None }
    }

    pub(crate) fn advise(self, advice: impl Into<Box<str>>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    pub(crate) fn unknown<'a>(sort: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        // Edit distance is quadratic, and no one mistypes a name this long.
        let start = |text: &str| text.chars().take(48).collect::<String>();
        let wanted = start(name).to_lowercase();
        let nearest = known.min_by_key(|known| strsim::osa_distance(&wanted, &start(known).to_lowercase()));
        let message = match nearest {
            Some(_) => format!("unknown {sort} `{name}`"),
            None => format!("unknown {sort} `{name}`: the rules declare none"),
        };
        Self { suggestion: nearest.map(Into::into), ..Self::new(message).advise("declare it, or remove this") }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The nearest valid name or the likely spelling, if there is one.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }

    /// The line of the file, from 1. Rules built in code have none.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The character of the line at which the fault starts, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// The file that the line is in, where the rules were read from files.
    pub fn file(&self) -> Option<&Path> {
        self.place.as_ref()?.file.as_deref()
    }

    /// The text of the line, and the bytes of it that are at fault. A very long line is cut short.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.place.as_ref().map(|place| (place.excerpt.as_str(), place.span.clone()))
    }

    /// How to mend it, where there is no [suggestion](Self::suggestion) and the message does not say.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref().filter(|_| self.suggestion.is_none())
    }

    pub(crate) fn whereabouts(&self) -> Option<String> {
        let line = self.line()?;
        Some(self.file().map_or_else(|| format!("line {line}"), |file| format!("{}:{line}", file.display())))
    }

    /// The keys that lead to the value, such as `units.archer.weapons[0].range`. Empty where only the line is known.
    pub fn path(&self) -> String {
        path(&self.steps)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(whereabouts) = self.whereabouts() {
            write!(formatter, "{whereabouts}: ")?;
        }
        if !self.steps.is_empty() {
            write!(formatter, "{}: ", self.path())?;
        }
        formatter.write_str(&self.message)?;
        self.suggestion.iter().try_for_each(|suggestion| write!(formatter, "; did you mean `{suggestion}`?"))
    }
}

/// The place of a value in a rule set. It lives on the stack, and costs nothing until something is wrong there.
#[derive(Clone, Copy)]
pub(crate) enum At<'a> {
    Root,
    Key(&'a At<'a>, &'a str),
    Index(&'a At<'a>, usize),
}

impl<'a> At<'a> {
    pub fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    /// The innermost key: for a definition, its name.
    pub fn last_key(&self) -> &'a str {
        match *self {
            Self::Root => "",
            Self::Key(_, key) => key,
            Self::Index(parent, _) => parent.last_key(),
        }
    }

    pub fn path(&self) -> String {
        path(&self.steps())
    }

    pub fn steps(&self) -> Vec<Step> {
        let (parent, last) = match *self {
            Self::Root => return Vec::new(),
            Self::Key(parent, key) => (parent, Step::Key(key.into())),
            Self::Index(parent, index) => (parent, Step::Index(index)),
        };
        let mut steps = parent.steps();
        steps.push(last);
        steps
    }
}
