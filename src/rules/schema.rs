//! The JSON Schemas of the types that files may spell in more than one way. The rest are derived.

use super::def::{Amount, ApplyBuffDef, Falloff, LabelDef, Labels, Level, Ratio};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;
use std::collections::BTreeMap;

macro_rules! schemas {
    ($generator:ident; $($type:ident $schema:tt)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            #[allow(unused_variables, reason = "only some refer to other types")]
            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

/// What `apply_buff` takes.
pub(crate) struct BuffOrTable;

/// What `extra` takes.
pub(crate) struct AnyTable;

schemas! {
    generator;
    AnyTable { "type": "object" }
    Ratio { "type": ["number", "string"], "pattern": r"^\s*[-+]?[0-9.]+([eE][-+]?[0-9]+)?\s*%\s*$" }
    Level { "allOf": [generator.subschema_for::<Ratio>()] }
    Amount { "anyOf": [generator.subschema_for::<f64>(), generator.subschema_for::<[f64; 2]>()] }
    BuffOrTable { "anyOf": [generator.subschema_for::<String>(), generator.subschema_for::<ApplyBuffDef>()] }
    Labels {
        "anyOf": [generator.subschema_for::<Vec<String>>(), generator.subschema_for::<BTreeMap<String, LabelDef>>()]
    }
    Falloff {
        "anyOf": [
            { "enum": ["none", "linear", "quadratic"] },
            {
                "type": "object",
                "properties": {
                    "steps": generator.subschema_for::<Vec<[Ratio; 2]>>(),
                    "curve": generator.subschema_for::<Vec<[Ratio; 2]>>(),
                },
                "additionalProperties": false,
                "minProperties": 1,
                "maxProperties": 1,
            },
        ]
    }
}
