//! JSON Schemas in the subset that structured output accepts.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value};

/// Any other keyword is answered with a 400. The caller's own type checks what is left out.
const ACCEPTED: [&str; 10] =
    ["type", "description", "properties", "items", "enum", "const", "anyOf", "allOf", "$ref", "$defs"];
const BOUNDS: [&str; 2] = ["maxItems", "maxLength"];

/// The schema of a reply's type. The doc comments of its fields reach the model as descriptions.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    strict(settings.into_generator().into_root_schema_for::<T>().as_value(), false)
}

/// Like `schema_of`, with the most items or characters for the lists and texts of these names, at any depth.
/// Small models repeat themselves until they are cut off, unless the grammar stops them. Hosted servers refuse
/// such bounds and are not sent them, so a reply may exceed them.
pub fn schema_within<T: JsonSchema>(bounds: &[(&str, usize)]) -> Value {
    fn bound(schema: &mut Value, bounds: &[(&str, usize)]) {
        schema.get_mut("items").into_iter().for_each(|items| bound(items, bounds));
        for (name, property) in
            schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten()
        {
            bound(property, bounds);
            if let Some((_, most)) = bounds.iter().find(|(bounded, _)| bounded == name) {
                let keyword = BOUNDS[usize::from(property["type"] == "string")];
                property[keyword] = (*most).into();
            }
        }
    }
    let mut schema = schema_of::<T>();
    bound(&mut schema, bounds);
    schema
}

/// `schema` with every object closed and every property required, as both providers' strict modes ask.
pub(super) fn strict(schema: &Value, keeps_bounds: bool) -> Value {
    let strict = |part: &Value| strict(part, keeps_bounds);
    let Some(written) = schema.as_object() else { return schema.clone() };
    let mut kept = Map::new();
    for (keyword, value) in written {
        let keyword = if keyword == "oneOf" { "anyOf" } else { keyword };
        let value = match (keyword, value) {
            ("properties" | "$defs", Value::Object(named)) => {
                named.iter().map(|(name, schema)| (name.clone(), strict(schema))).collect()
            }
            ("anyOf" | "allOf", Value::Array(schemas)) => schemas.iter().map(strict).collect(),
            ("items", _) => strict(value),
            _ if ACCEPTED.contains(&keyword) || (keeps_bounds && BOUNDS.contains(&keyword)) => value.clone(),
            _ => continue,
        };
        kept.insert(keyword.to_owned(), value);
    }
    if let Some(Value::Object(properties)) = kept.get("properties") {
        kept.insert("required".to_owned(), properties.keys().cloned().collect());
        kept.insert("additionalProperties".to_owned(), false.into());
    }
    kept.into()
}

/// Gives enum values in `reply` the capitalisation of `schema`, which the API does not promise.
pub(super) fn respell(reply: &mut Value, schema: &Value) {
    for choice in schema["anyOf"].as_array().into_iter().flatten() {
        respell(reply, choice);
    }
    match reply {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, field)| respell(field, &schema["properties"][name]));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| respell(item, &schema["items"])),
        Value::String(word) => {
            let allowed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
            if let Some(spelled) = allowed.filter_map(Value::as_str).find(|it| it.eq_ignore_ascii_case(word))
            {
                spelled.clone_into(word);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn forbidden_keywords_go_but_properties_of_the_same_name_stay() {
        let written = json!({"title": "Reply", "type": "object", "properties": {
            "title": {"type": "string", "maxLength": 9},
            "minimum": {"type": "array", "maxItems": 4, "items": {"oneOf": [{"type": "integer", "format": "uint32"}]}},
        }});
        let sent = json!({"type": "object", "required": ["title", "minimum"], "additionalProperties": false, "properties": {
            "title": {"type": "string"},
            "minimum": {"type": "array", "items": {"anyOf": [{"type": "integer"}]}},
        }});
        assert_eq!(strict(&written, false), sent);
    }

    #[test]
    fn only_enum_values_are_respelled() {
        let schema =
            json!({"items": {"properties": {"type": {"enum": ["entity"]}, "title": {"type": "string"}}}});
        let mut reply = json!([{"type": "Entity", "title": "Entity"}]);
        respell(&mut reply, &schema);
        assert_eq!(reply, json!([{"type": "entity", "title": "Entity"}]));
    }
}
