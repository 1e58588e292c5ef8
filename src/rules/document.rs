//! Parsed files as one tree, which can tell the line of any problem.
//!
//! Serde stops at the first fault. So the document mends or drops the entry at fault and reads again, and then
//! keeps quiet about whatever only follows from that.

use super::check::MOST_PROBLEMS;
use super::files::{File, Files, INCLUDE};
use super::problem::Step;
use super::tree::{self, Entry, Node};
use super::{Problem, RulesError, wording};
use serde::de::DeserializeOwned;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

/// The keys at the top of a file that are not rules.
pub(super) const FILE_KEYS: [&str; 4] = ["armies", "scatter", "time_limit", INCLUDE];

pub(crate) struct Document<'a> {
    files: &'a Files<'a>,
    root: Node<'a>,
    problems: Vec<Problem>,
    /// The paths that were dropped, as they stood at the time.
    dropped: Vec<Vec<Step>>,
    /// The paths in the file at which a further problem would only be an echo.
    doubted: Vec<Vec<Step>>,
}

impl<'a> Document<'a> {
    pub fn parse(files: &'a Files<'a>) -> Result<Self, RulesError> {
        let root = Spanned::new(0..0, DeValue::Table(DeTable::new()));
        let mut document = Self { files, root, problems: Vec::new(), dropped: Vec::new(), doubted: Vec::new() };
        let (mut merged, mut faults, mut is_sound) = (DeTable::new(), Vec::new(), true);
        for file in &files.0 {
            let (table, errors) = DeTable::parse_recoverable(&file.text);
            let node = tree::shifted(Spanned::new(table.span(), DeValue::Table(table.into_inner())), file.start);
            is_sound &= document.note_syntax(file, &node, &errors, &mut faults);
            if let DeValue::Table(mut table) = node.into_inner() {
                table.remove(INCLUDE).into_iter().for_each(|list| document.check_includes(file, &list));
                document.merge(&mut merged, table, &mut Vec::new());
            }
        }
        *document.root.get_mut() = DeValue::Table(merged);
        for span in faults {
            let path = tree::search(&document.root, &|entry| entry.node.span() == span);
            path.into_iter().for_each(|path| document.drop_entry(path));
        }
        if is_sound { Ok(document) } else { Err(document.refusal()) }
    }

    /// Adds the spans of spoiled values to `faults`. Returns whether the rest of the tree is what the author meant.
    fn note_syntax(
        &mut self,
        file: &File<'_>,
        node: &Node<'_>,
        errors: &[toml::de::Error],
        faults: &mut Vec<Range<usize>>,
    ) -> bool {
        let (mut is_sound, mut last) = (errors.len() <= MOST_PROBLEMS, None);
        let mut errors: Vec<_> = errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
        errors.sort_by_key(|(span, _)| span.start);
        // After a brace that was left open, every line lacks a comma.
        errors.dedup_by(|a, b| a.1.starts_with("missing") && b.1.starts_with("missing"));
        for (span, message) in errors.into_iter().take(MOST_PROBLEMS) {
            let (span, of_key) = (tree::shift(span, file.start), wording::is_about_key(message));
            let token = |Entry { key, node }: Entry<'_, '_>| {
                let plain = Some(node.span()).filter(|_| !node.get_ref().is_table() && !node.get_ref().is_array());
                if of_key { key } else { plain }
                    .filter(|it| !it.is_empty() && (it.start..=it.end).contains(&span.start))
            };
            let path = tree::search(node, &|entry| token(entry).is_some());
            let token = path.and_then(|path| token(tree::nearest(node, &path)?));
            let problem = wording::of_syntax(message, token.clone().map(|token| self.files.text(token)));
            // Without a suggestion the fault may be an open quote, which swallows what follows.
            is_sound &= problem.suggestion.is_some() || of_key;
            let problem = self.files.place(problem, token.clone().unwrap_or(span));
            // A parser that has lost its way complains several times about one line.
            let before = last.replace((problem.line(), token.clone()));
            if !before.is_some_and(|(line, before)| line == problem.line() && (!is_sound || before == token)) {
                faults.extend(token.filter(|_| !of_key));
                self.note(problem);
            }
        }
        is_sound
    }

    fn check_includes(&mut self, file: &File<'_>, list: &Node<'_>) {
        let names = list.get_ref().as_array().filter(|names| names.iter().all(|name| name.get_ref().is_str()));
        let message = match (names, &file.path) {
            (Some(_), Some(_)) => return,
            (None, _) => "give a list of file names, such as [\"units.toml\"]",
            (_, None) => "only rules that are read with `from_file` can include others",
        };
        let problem = Problem { steps: vec![Step::Key(INCLUDE.into())], ..Problem::new(message) };
        self.note(self.files.place(problem, list.span()));
    }

    /// Tables merge, and the lists at the top join. Nothing else may be given twice.
    fn merge(&mut self, into: &mut DeTable<'a>, from: DeTable<'a>, path: &mut Vec<Step>) {
        for (key, node) in from {
            let Some(first) = into.get_mut(&**key.get_ref()) else {
                into.insert(key, node);
                continue;
            };
            path.push(Step::Key(key.get_ref().to_string()));
            let first_span = first.span();
            match (first.get_mut(), node.into_inner()) {
                (DeValue::Table(first), DeValue::Table(second)) => self.merge(first, second, path),
                (DeValue::Array(first), DeValue::Array(second)) if path.len() == 1 => {
                    second.into_iter().for_each(|item| first.push(item));
                }
                _ if self.problems.len() < MOST_PROBLEMS => {
                    let first = self.files.place(Problem::new(""), first_span).whereabouts().unwrap_or_default();
                    let problem =
                        Problem::new(format!("this key is given at {first} too")).advise("remove one of the two");
                    self.note(self.files.place(Problem { steps: path.clone(), ..problem }, key.span()));
                }
                _ => {}
            }
            path.pop();
        }
    }

    pub fn rules<T: DeserializeOwned>(&mut self) -> Result<T, RulesError> {
        self.read(|key| !FILE_KEYS.contains(&key))
    }

    pub fn scenario<T: DeserializeOwned>(&mut self) -> Result<T, RulesError> {
        self.read(|key| FILE_KEYS.contains(&key))
    }

    /// What it returns may lack what was at fault, so [`Self::finish`] has the last word.
    fn read<T: DeserializeOwned>(&mut self, wanted: impl Fn(&str) -> bool) -> Result<T, RulesError> {
        while self.problems.len() < MOST_PROBLEMS {
            let entries = self.root.get_ref().as_table().into_iter().flatten().filter(|(key, _)| wanted(key.get_ref()));
            let part = DeValue::Table(entries.map(|(key, value)| (key.clone(), value.clone())).collect());
            match T::deserialize(ValueDeserializer::from(Spanned::new(0..0, part))) {
                Ok(value) => return Ok(value),
                Err(error) if self.mend(&error) => {}
                Err(_) => break,
            }
        }
        Err(self.refusal())
    }

    /// Notes a fault, and returns whether the tree is now rid of it.
    fn mend(&mut self, error: &toml::de::Error) -> bool {
        let (span, message) = (error.span().unwrap_or(0..0), error.message().trim_end());
        let problem = wording::of_shape(message, self.files.text(span.clone()).lines().next().unwrap_or_default());
        let found = tree::search(&self.root, &|entry| entry.key.as_ref() == Some(&span) || entry.node.span() == span);
        let Some(path) = found else {
            self.note(self.files.place(problem, span));
            return false;
        };
        let (steps, meant) = (self.in_file(path.clone()), problem.suggestion.clone());
        let misspelt = match (path.last(), meant) {
            (Some(Step::Key(key)), Some(meant)) if problem.message.ends_with(&format!("`{key}`")) => Some((key, meant)),
            _ => None,
        };
        // Dropping an effect's only key leaves a table that is wrong too.
        if !(message.starts_with(wording::NOT_ONE_KEY) && self.doubted.iter().any(|doubted| is_parent(&steps, doubted)))
        {
            self.note(self.files.place(Problem { steps: steps.clone(), ..problem }, span));
        }
        if let Some((key, meant)) = misspelt {
            let is_near = strsim::osa_distance(&key.to_lowercase(), &meant) <= 1 + meant.len() / 4;
            if is_near && tree::rename(&mut self.root, &path, &meant) {
                return true;
            }
            // The key that may have been meant is missing, which is no news.
            self.doubted.push([&steps[..steps.len() - 1], &[Step::Key(meant)]].concat());
        }
        self.drop_entry(path);
        true
    }

    fn drop_entry(&mut self, path: Vec<Step>) {
        self.doubted.push(self.in_file(path.clone()));
        tree::remove(&mut self.root, &path);
        self.dropped.push(path);
    }

    /// Undoes the way in which dropped items have moved the others of their lists.
    fn in_file(&self, mut path: Vec<Step>) -> Vec<Step> {
        for (last, list) in self.dropped.iter().rev().filter_map(|dropped| dropped.split_last()) {
            if let (true, Step::Index(gone), Some(Step::Index(index))) =
                (path.starts_with(list), last, path.get_mut(list.len()))
            {
                *index += usize::from(*index >= *gone);
            }
        }
        path
    }

    fn note(&mut self, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem);
        }
    }

    /// Takes in what validation found. Each problem gets the line of its value, or of the nearest table around a
    /// value that is missing.
    pub fn check(&mut self, verdict: Result<(), RulesError>) {
        for problem in verdict.err().into_iter().flat_map(|error| error.0) {
            let (entry, steps) = (tree::nearest(&self.root, &problem.steps), self.in_file(problem.steps.clone()));
            if self.doubted.iter().any(|doubted| is_echo(&problem, &steps, doubted)) {
                continue;
            }
            let blames_key =
                matches!(steps.last(), Some(Step::Key(key)) if problem.message.contains(&format!("`{key}`")));
            let span = entry.map(|entry| entry.key.filter(|_| blames_key).unwrap_or(entry.node.span()));
            let problem = Problem { steps, ..problem };
            self.note(if let Some(span) = span { self.files.place(problem, span) } else { problem });
        }
    }

    /// The value, unless anything was wrong.
    pub fn finish<T>(mut self, value: T) -> Result<T, RulesError> {
        if self.problems.is_empty() { Ok(value) } else { Err(self.refusal()) }
    }

    fn refusal(&mut self) -> RulesError {
        self.problems.sort_by_key(|problem| problem.place.as_ref().map(|place| place.offset));
        RulesError(std::mem::take(&mut self.problems))
    }
}

/// Whether a problem at `steps` only says that the doubted entry is missing.
fn is_echo(problem: &Problem, steps: &[Step], doubted: &[Step]) -> bool {
    let is_named = |step: &Step| matches!(step, Step::Key(key) if problem.message.contains(&format!("`{key}")));
    let is_missed = doubted.split_last().is_some_and(|(last, parent)| steps.starts_with(parent) && is_named(last));
    is_missed || is_parent(steps, doubted) || steps.starts_with(doubted) && problem.message == super::check::REQUIRED
}

fn is_parent(parent: &[Step], child: &[Step]) -> bool {
    child.split_last().is_some_and(|(_, rest)| rest == parent)
}
