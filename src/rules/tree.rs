//! Walking and editing parsed TOML by paths.

use super::problem::Step;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeArray, DeString, DeValue};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// A value, with the span of its key if it is in a table.
#[derive(Clone)]
pub(super) struct Entry<'n, 'a> {
    pub key: Option<Range<usize>>,
    pub node: &'n Node<'a>,
}

pub(super) fn shift(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}

/// The same tree with every span moved on.
pub(super) fn shifted(node: Node<'_>, by: usize) -> Node<'_> {
    let key = |key: Spanned<_>| Spanned::new(shift(key.span(), by), key.into_inner());
    let span = shift(node.span(), by);
    let value = match node.into_inner() {
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| shifted(item, by)).collect()),
        DeValue::Table(table) => DeValue::Table(table.into_iter().map(|(k, it)| (key(k), shifted(it, by))).collect()),
        scalar => scalar,
    };
    Spanned::new(span, value)
}

/// The path of the innermost entry that is `wanted`.
pub(super) fn search(node: &Node<'_>, wanted: &impl Fn(Entry<'_, '_>) -> bool) -> Option<Vec<Step>> {
    let below = |entry: Entry<'_, '_>| search(entry.node, wanted).or_else(|| wanted(entry).then(Vec::new));
    let (step, rest) = match node.get_ref() {
        DeValue::Array(items) => {
            (0..).zip(items).find_map(|(at, node)| below(Entry { key: None, node }).map(|rest| (Step::Index(at), rest)))
        }
        DeValue::Table(table) => table.iter().find_map(|(key, node)| {
            below(Entry { key: Some(key.span()), node }).map(|rest| (Step::Key(key.get_ref().to_string()), rest))
        }),
        _ => None,
    }?;
    Some([vec![step], rest].concat())
}

/// The entry at a path, or else the nearest one around it.
pub(super) fn nearest<'n, 'a>(root: &'n Node<'a>, path: &[Step]) -> Option<Entry<'n, 'a>> {
    let entries = path.iter().scan(root, |parent, step| {
        let entry = match step {
            Step::Index(index) => Entry { key: None, node: parent.get_ref().get(*index)? },
            Step::Key(key) => {
                let (key, node) = parent.get_ref().as_table()?.get_key_value(key.as_str())?;
                Entry { key: Some(key.span()), node }
            }
        };
        *parent = entry.node;
        Some(entry)
    });
    entries.last()
}

fn descend<'n, 'a>(root: &'n mut Node<'a>, path: &[Step]) -> Option<&'n mut DeValue<'a>> {
    path.iter().try_fold(root.get_mut(), |value, step| match (value, step) {
        (DeValue::Table(table), Step::Key(key)) => table.get_mut(key.as_str()).map(Spanned::get_mut),
        (DeValue::Array(items), Step::Index(index)) => items.get_mut(*index).map(Spanned::get_mut),
        _ => None,
    })
}

/// The items after one that is removed from a list move up.
pub(super) fn remove(root: &mut Node<'_>, path: &[Step]) {
    let Some((last, parent)) = path.split_last() else { return };
    match (descend(root, parent), last) {
        (Some(DeValue::Table(table)), Step::Key(key)) => drop(table.remove(key.as_str())),
        (Some(DeValue::Array(items)), &Step::Index(index)) => {
            *items = (0..)
                .zip(std::mem::replace(items, DeArray::new()))
                .filter(|&(at, _)| at != index)
                .map(|(_, item)| item)
                .collect();
        }
        _ => {}
    }
}

/// Returns `false`, and changes nothing, if the path does not end in a key or the new key is taken.
pub(super) fn rename(root: &mut Node<'_>, path: &[Step], to: &str) -> bool {
    let Some((Step::Key(key), parent)) = path.split_last() else { return false };
    let Some(DeValue::Table(table)) = descend(root, parent) else { return false };
    let entry = if table.contains_key(to) { None } else { table.remove_entry(key.as_str()) };
    entry.map(|(key, node)| table.insert(Spanned::new(key.span(), DeString::Owned(to.into())), node)).is_some()
}
