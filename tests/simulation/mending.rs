//! Makes a random file valid by following the engine's complaints, so that no rule of the format is repeated here.

use crate::genes::Genes;
use crate::schema::{Form, Slot};
use maniple::Rules;
use toml::Value;

const MOST_PASSES: u32 = 12;
/// After these, what is still at fault is cut out.
const PASSES_THAT_ADD: u32 = 6;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Index(usize),
    Key(String),
}

/// Adds each key that is missed, and removes each that is refused. Gives up on a file that does not come right.
pub fn mend(file: &mut Value, ancestor: &Value, genes: &mut Genes<'_>) -> Option<Rules> {
    for pass in 0..MOST_PASSES {
        let error = match Rules::new(&file.clone().try_into().expect("the schema allows it")) {
            Ok(rules) => return Some(rules),
            Err(error) => error,
        };
        let mut paths: Vec<_> = error.problems().iter().map(|problem| steps(&problem.path())).collect();
        paths.sort();
        paths.dedup();
        // Backwards, so that a removal from a list moves nothing that is still to be mended.
        for path in paths.iter().rev() {
            mend_at(file, Slot::root(), path, (pass < PASSES_THAT_ADD).then_some(&mut *genes));
        }
        restore_definitions(file, ancestor);
    }
    None
}

fn steps(path: &str) -> Vec<Step> {
    let words = path.split(['.', '[', ']']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().map_or_else(|_| Step::Key(word.into()), Step::Index)).collect()
}

/// Returns whether the value is to be removed: it is at fault, or nothing is left of it.
fn mend_at(value: &mut Value, slot: Slot, path: &[Step], genes: Option<&mut Genes<'_>>) -> bool {
    let (Some((step, rest)), Some(form)) = (path.split_first(), slot.form_of(value)) else { return true };
    match (step, form, value) {
        (&Step::Index(index), Form::List(item), Value::Array(items)) if index < items.len() => {
            if mend_at(&mut items[index], item, rest, genes) {
                items.remove(index);
            }
            items.is_empty()
        }
        (Step::Key(key), form, Value::Table(table)) => {
            let inner = match form {
                Form::Record(slots) => slots.into_iter().find(|slot| slot.key == key),
                Form::Variant(inner) if inner.key == key => Some(inner),
                Form::Map(entry) => Some(entry),
                _ => None,
            };
            match (inner, table.get_mut(key), genes) {
                (Some(inner), Some(held), genes) => {
                    if mend_at(held, inner, rest, genes) {
                        table.remove(key);
                    }
                }
                (Some(inner), None, Some(genes)) => _ = table.insert(key.clone(), genes.value(inner, 2)),
                _ => return true,
            }
            table.is_empty()
        }
        _ => true,
    }
}

/// A definition that was cut out goes back to how it began, since others name it.
fn restore_definitions(file: &mut Value, ancestor: &Value) {
    let file = file.as_table_mut().unwrap();
    for (name, original) in ancestor.as_table().unwrap().iter().filter(|section| section.0 != "tuning") {
        let section = file.entry(name).or_insert_with(|| original.clone());
        if let (Value::Table(section), Value::Table(original)) = (section, original) {
            original.iter().for_each(|(name, value)| _ = section.entry(name).or_insert_with(|| value.clone()));
        }
    }
}
