//! The JSON Schema of a whole file: rules, armies and includes.

use super::ScenarioDef;
use crate::rules::def::RulesDef;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};

/// Rules and armies for the Maniple combat engine.
#[derive(JsonSchema)]
#[schemars(title = "Maniple rules", deny_unknown_fields)]
#[expect(dead_code, reason = "only its shape is used")]
struct File {
    /// Further files of rules and armies, relative to this one.
    include: Option<Vec<String>>,
    #[schemars(flatten)]
    rules: RulesDef,
    #[schemars(flatten)]
    scenario: ScenarioDef,
}

/// Draft 7 is the one that editors know best.
pub(crate) fn schema() -> Schema {
    let tidy = RecursiveTransform(without_nulls);
    SchemaSettings::draft07().with_transform(tidy).into_generator().into_root_schema_for::<File>()
}

/// TOML has no null, and the real defaults are in the descriptions.
fn without_nulls(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    for key in ["type", "anyOf"] {
        if let Some(choices) = schema.get_mut(key).and_then(|choices| choices.as_array_mut()) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
}
