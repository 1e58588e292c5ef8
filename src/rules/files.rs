//! The texts of a rule set: one file, and all that it includes.

use super::check::MOST_PROBLEMS;
use super::problem::Place;
use super::{Problem, RulesError};
use crate::limits::MAX_FILE_BYTES;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::de::DeTable;

pub(super) const INCLUDE: &str = "include";
/// Of a very long line, a problem keeps this many bytes on either side of its start.
const EXCERPT_BYTES: usize = 400;

pub(super) struct File<'a> {
    pub path: Option<PathBuf>,
    pub text: Cow<'a, str>,
    /// Spans count bytes as if the files stood one after another. This is where it begins.
    pub start: usize,
}

pub(crate) struct Files<'a>(pub(super) Vec<File<'a>>);

impl<'a> Files<'a> {
    pub fn of_text(text: &'a str) -> Result<Self, RulesError> {
        let size = text.len();
        if size > MAX_FILE_BYTES {
            let message = format!("the file has {size} bytes, more than the limit of {MAX_FILE_BYTES}");
            return Err(Problem::new(message).into());
        }
        Ok(Self(vec![File { path: None, text: text.into(), start: 0 }]))
    }

    /// A file that is included twice, or by itself, is read once.
    pub fn read(path: &Path) -> Result<Self, RulesError> {
        let (mut files, mut seen, mut problems) = (Self(Vec::new()), BTreeSet::new(), Vec::new());
        files.add(path, &mut seen)?;
        let mut next = 0;
        while let Some(file) = files.0.get(next).filter(|_| problems.len() < MOST_PROBLEMS) {
            // What is wrong with the list itself comes out when the files are parsed in earnest.
            let (root, _) = DeTable::parse_recoverable(&file.text);
            let folder = file.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            let names = root.get_ref().get(INCLUDE).and_then(|list| list.get_ref().as_array()).into_iter().flatten();
            let wanted = names.filter_map(|name| Some((folder.join(name.get_ref().as_str()?), name.span())));
            let start = file.start;
            for (path, span) in wanted.collect::<Vec<_>>() {
                let refusal = files.add(&path, &mut seen).err().filter(|_| problems.len() < MOST_PROBLEMS);
                problems.extend(refusal.map(|problem| files.place(problem, start + span.start..start + span.end)));
            }
            next += 1;
        }
        if problems.is_empty() { Ok(files) } else { Err(RulesError(problems)) }
    }

    fn add(&mut self, path: &Path, seen: &mut BTreeSet<PathBuf>) -> Result<(), Problem> {
        let refuse = |cause: &dyn std::fmt::Display| Problem::new(format!("cannot read {}: {cause}", path.display()));
        let file = std::fs::File::open(path).map_err(|error| refuse(&error))?;
        if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.into())) {
            return Ok(());
        }
        let start = self.0.last().map_or(0, |last| last.start + last.text.len() + 1);
        let (room, mut bytes) = (MAX_FILE_BYTES.saturating_sub(start), Vec::new());
        if file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|error| refuse(&error))? > room {
            return Err(refuse(&format_args!("the rules would have more than the limit of {MAX_FILE_BYTES} bytes")));
        }
        let text = String::from_utf8(bytes).map_err(|error| {
            let line =
                1 + error.as_bytes()[..error.utf8_error().valid_up_to()].iter().filter(|&&it| it == b'\n').count();
            refuse(&format_args!("line {line} is not UTF-8; save the file with that encoding"))
        })?;
        self.0.push(File { path: Some(path.into()), text: text.into(), start });
        Ok(())
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().filter_map(|file| file.path.clone()).collect()
    }

    /// The file that a span is in, and the span within it.
    fn find(&self, span: Range<usize>) -> (&File<'a>, Range<usize>) {
        let file = &self.0[self.0.partition_point(|file| file.start <= span.start) - 1];
        let within = |offset: usize| file.text.floor_char_boundary(offset - file.start);
        (file, within(span.start)..within(span.end))
    }

    pub(super) fn text(&self, span: Range<usize>) -> &str {
        let (file, span) = self.find(span);
        &file.text[span]
    }

    /// Gives a problem its file and its line.
    pub(super) fn place(&self, problem: Problem, span: Range<usize>) -> Problem {
        let (offset, (file, span)) = (span.start, self.find(span));
        let (before, after) = file.text.split_at(span.start);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
        let column = 1 + before.chars().count();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(EXCERPT_BYTES))..];
        let after = after[..after.floor_char_boundary(EXCERPT_BYTES)].split(['\r', '\n']).next().unwrap_or_default();
        let (excerpt, span) = (format!("{before}{after}"), before.len()..before.len() + span.len().min(after.len()));
        Problem {
            place: Some(Box::new(Place { offset, file: file.path.clone(), line, column, excerpt, span })),
            ..problem
        }
    }
}
