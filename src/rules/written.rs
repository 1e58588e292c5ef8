//! Rules as they were written: back to text, and as a hash that peers compare.

use super::def::RulesDef;
use super::{Problem, Rules, RulesError};
use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};
use xxhash_rust::xxh3::Xxh3;

/// The keys of a definition that only a user interface reads.
const COSMETIC: [&str; 3] = ["display_name", "description", "extra"];
const WRITABLE: &str = "rules hold only what TOML can";

impl Rules {
    /// A file that reads back as these very rules. It has none of the comments or armies.
    pub fn to_toml(&self) -> String {
        Table::try_from(&self.0.def).expect(WRITABLE).to_string()
    }

    /// Reads what [`Self::to_toml`] wrote, which may be longer than a file is allowed to be.
    pub(crate) fn from_own_toml(text: &str) -> Result<Self, RulesError> {
        let root = DeTable::parse(text).map(|root| Spanned::new(root.span(), DeValue::Table(root.into_inner())));
        let def = root.and_then(|root| RulesDef::deserialize(ValueDeserializer::from(root)));
        Self::new(&def.map_err(|error| Problem::new(error.message()))?)
    }

    /// A hash of the rules for peers to compare, the same on every machine. The order and spelling of a file do
    /// not count, and neither do display names, descriptions and `extra`.
    pub fn fingerprint(&self) -> u64 {
        *self.0.fingerprint.get_or_init(|| {
            let mut sections = Table::try_from(&self.0.def).expect(WRITABLE);
            sections.remove("version");
            let named = sections.iter_mut().filter(|(key, _)| *key != "matrix");
            let definitions = named.filter_map(|(_, section)| section.as_table_mut()).flatten();
            for definition in definitions.filter_map(|(_, definition)| definition.as_table_mut()) {
                definition.retain(|key, _| !COSMETIC.contains(&key));
            }
            let mut hasher = Xxh3::new();
            feed(&mut hasher, &Value::Table(sections));
            hasher.digest()
        })
    }
}

pub(super) fn content_hash(def: &impl serde::Serialize) -> u64 {
    let mut hasher = Xxh3::new();
    feed(&mut hasher, &Value::try_from(def).expect(WRITABLE));
    hasher.digest()
}

/// Hashes values and not text, whose layout may differ between versions and features of the TOML library.
fn feed(hasher: &mut Xxh3, value: &Value) {
    let mut start = |sort: u8, number: u64| {
        hasher.update(&[sort]);
        hasher.update(&number.to_le_bytes());
    };
    match value {
        Value::String(text) => {
            start(0, text.len() as u64);
            hasher.update(text.as_bytes());
        }
        Value::Integer(whole) => start(1, whole.cast_unsigned()),
        Value::Float(number) => start(2, number.to_bits()),
        Value::Boolean(truth) => start(3, (*truth).into()),
        Value::Datetime(_) => start(4, 0),
        Value::Array(items) => {
            start(5, items.len() as u64);
            items.iter().for_each(|item| feed(hasher, item));
        }
        Value::Table(table) => {
            start(6, table.len() as u64);
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_unstable_by_key(|entry| entry.0);
            for (key, value) in entries {
                feed(hasher, &key.as_str().into());
                feed(hasher, value);
            }
        }
    }
}
