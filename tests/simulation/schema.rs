//! The rules file format, as its JSON schema tells it.

use serde_json::Value as Json;
use std::sync::LazyLock;
use toml::Value;

static SCHEMA: LazyLock<Json> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../docs/maniple.schema.json")).unwrap());
const SCENARIO_KEYS: [&str; 4] = ["armies", "include", "scatter", "time_limit"];

/// Where a value goes: under a key of a type of table.
#[derive(Clone, Copy)]
pub struct Slot {
    pub owner: &'static str,
    pub key: &'static str,
    node: &'static Json,
}

/// One way to write a value.
#[derive(Clone)]
pub enum Form {
    Flag,
    Number,
    Percentage,
    Text,
    Word(&'static str),
    Pair,
    List(Slot),
    /// A table whose keys are names.
    Map(Slot),
    Record(Vec<Slot>),
    /// A table with just this key, such as an effect.
    Variant(Slot),
    AnyTable,
}

impl Slot {
    pub fn root() -> Self {
        Self { owner: "", key: "", node: &SCHEMA }
    }

    pub fn forms(self) -> Vec<Form> {
        let mut forms = Vec::new();
        self.gather(self.node, "Rules", &mut forms);
        forms
    }

    pub fn form_of(self, value: &Value) -> Option<Form> {
        self.forms().into_iter().find(|form| match (form, value) {
            (Form::Word(word), Value::String(text)) => word == text,
            (Form::Variant(slot), Value::Table(table)) => table.contains_key(slot.key),
            (Form::Flag, Value::Boolean(_))
            | (Form::Number, Value::Integer(_) | Value::Float(_))
            | (Form::Percentage | Form::Text, Value::String(_))
            | (Form::Pair | Form::List(_), Value::Array(_))
            | (Form::Map(_) | Form::Record(_) | Form::AnyTable, Value::Table(_)) => true,
            _ => false,
        })
    }

    fn gather(self, node: &'static Json, name: &'static str, forms: &mut Vec<Form>) {
        if let Some(path) = node["$ref"].as_str() {
            let name = path.rsplit('/').next().unwrap();
            return self.gather(&SCHEMA["definitions"][name], name, forms);
        }
        if let Some(parts) = ["allOf", "anyOf", "oneOf"].iter().find_map(|key| node[key].as_array()) {
            return parts.iter().for_each(|part| self.gather(part, name, forms));
        }
        if let Some(words) = node.get("const").or(node.get("enum")) {
            return forms.extend(each_text(words).map(Form::Word));
        }
        for sort in each_text(&node["type"]) {
            match sort {
                "null" => {}
                "boolean" => forms.push(Form::Flag),
                "number" | "integer" => forms.push(Form::Number),
                "string" => forms.push(if node["pattern"].is_null() { Form::Text } else { Form::Percentage }),
                "array" if node["maxItems"] == 2 => forms.push(Form::Pair),
                "array" => forms.push(Form::List(Self { node: &node["items"], ..self })),
                "object" => self.gather_tables(node, name, forms),
                _ => panic!("{self} is of the unknown type {sort}"),
            }
        }
    }

    fn gather_tables(self, node: &'static Json, owner: &'static str, forms: &mut Vec<Form>) {
        let Some(keys) = node["properties"].as_object() else {
            let entry = Self { owner: "entry", key: self.key, node: &node["additionalProperties"] };
            return forms.push(if entry.node.is_object() { Form::Map(entry) } else { Form::AnyTable });
        };
        let slots = keys.iter().map(|(key, node)| Self { owner, key, node });
        if node["maxProperties"] == 1 || (keys.len() == 1 && node["required"].is_array()) {
            forms.extend(slots.map(Form::Variant));
        } else {
            let of_rules = |slot: &Self| owner != "Rules" || !SCENARIO_KEYS.contains(&slot.key);
            forms.push(Form::Record(slots.filter(of_rules).collect()));
        }
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}.{}", self.owner, self.key)
    }
}

/// A schema gives either a string or a list of them.
fn each_text(node: &Json) -> impl Iterator<Item = &str> {
    node.as_array().map_or(std::slice::from_ref(node), Vec::as_slice).iter().filter_map(Json::as_str)
}
