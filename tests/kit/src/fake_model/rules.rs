//! What the real APIs are documented to refuse.

use serde_json::{Value, json};

use super::{KEY, Reply, Request};

const MODELS: [&str; 4] =
    ["claude-haiku-5-5", "claude-haiku-4-5", "claude-haiku-4-5-20251001", "claude-sonnet-5-5"];
const PARAMETERS: &str = "model max_tokens messages system output_config thinking tools tool_choice stop_sequences \
    cache_control metadata stream";
const KEYWORDS: &str = "type title description properties required additionalProperties items enum const anyOf \
    allOf $ref $defs default pattern minItems format";
const FORMATS: &str = "date-time time date duration email hostname uri ipv4 ipv6 uuid";

type Check = Result<(), String>;

/// The error that a real server would give, if any.
pub fn refusal(request: &Request) -> Option<Reply> {
    let bearer = request.headers.get("authorization").map(|value| value.trim_start_matches("Bearer "));
    if request.headers.get("x-api-key").map(String::as_str).or(bearer).is_some_and(|key| key != KEY) {
        return Some(Reply::error(401, "invalid x-api-key"));
    }
    let checked = match request.path.as_str() {
        "/v1/messages" if !MODELS.iter().any(|model| request.json["model"] == *model) => {
            return Some(Reply::error(404, &format!("model: {}", request.json["model"])));
        }
        "/v1/messages" => message(request),
        "/v1/chat/completions" => chat(request),
        path if path.starts_with("/v1/models") => Ok(()),
        _ => return Some(Reply::error(404, "Not found")),
    };
    checked.err().map(|cause| Reply::error(400, &cause))
}

/// The answer to a request for the list of models, or for one.
pub fn models(request: &Request) -> Option<Reply> {
    let describe = |id: &str| {
        let retires_at = id.starts_with("claude-haiku-4-5").then_some("2099-01-01T00:00:00Z");
        json!({"id": id, "lifecycle": retires_at.map_or("active", |_| "deprecated"), "retires_at": retires_at})
    };
    Some(match request.path.strip_prefix("/v1/models")?.strip_prefix('/') {
        None => Reply::raw(200, json!({"data": MODELS.map(describe), "has_more": false}).to_string()),
        Some(id) if MODELS.contains(&id) => Reply::raw(200, describe(id).to_string()),
        Some(id) => Reply::error(404, &format!("model: {id}")),
    })
}

fn message(request: &Request) -> Check {
    let body = &request.json;
    let version = request.headers.get("anthropic-version").map(String::as_str);
    require(matches!(version, Some("2026-10-21" | "2023-06-01")), "anthropic-version: missing or unknown")?;
    only(body, PARAMETERS)?;
    require(matches!(body["max_tokens"].as_u64(), Some(1..=64_000)), "max_tokens: missing or out of range")?;
    let last = body["messages"].as_array().and_then(|messages| messages.last()).unwrap_or(&Value::Null);
    require(last["role"] == "user", "messages: must end with a user turn")?;
    require(!request.prompt().trim().is_empty(), "messages: content must not be empty")?;
    let thinking = body["thinking"]["type"].as_str();
    match body["model"].as_str() {
        Some("claude-haiku-5-5") => {
            require(thinking != Some("enabled"), "thinking: enabled is not supported")?
        }
        Some("claude-sonnet-5-5") => require(thinking != Some("disabled"), "thinking: cannot be disabled")?,
        _ => require(body["output_config"]["effort"].is_null(), "effort: not supported by this model")?,
    }
    require(
        body["output_config"]["format"]["type"] == "json_schema",
        "output_config.format: not json_schema",
    )?;
    schema(request.schema(), KEYWORDS)
}

fn chat(request: &Request) -> Check {
    let (body, format) = (&request.json, &request.json["response_format"]);
    require(body["model"].is_string() && body["max_tokens"].is_u64(), "model and max_tokens are required")?;
    require(
        format["type"] == "json_schema" && format["json_schema"]["name"].is_string(),
        "response_format: invalid",
    )?;
    // Servers of this API also enforce bounds.
    schema(request.schema(), &format!("{KEYWORDS} maxItems maxLength"))
}

fn schema(part: &Value, keywords: &str) -> Check {
    only(part, keywords)?;
    require(part["minItems"].as_u64().unwrap_or(0) <= 1, "minItems: above 1")?;
    require(part["format"].as_str().is_none_or(|format| is_among(format, FORMATS)), "format: not supported")?;
    require(part["$ref"].as_str().is_none_or(|to| to.starts_with("#/")), "$ref: external or recursive")?;
    let is_object = part["type"] == "object" || part["properties"].is_object();
    require(!is_object || part["additionalProperties"] == false, "additionalProperties: must be false")?;
    let named = ["properties", "$defs"].into_iter().filter_map(|keyword| part[keyword].as_object());
    let listed = ["anyOf", "allOf"].into_iter().filter_map(|keyword| part[keyword].as_array());
    named
        .flat_map(|named| named.values())
        .chain(listed.flatten())
        .chain(part.get("items"))
        .try_for_each(|part| schema(part, keywords))
}

fn only(object: &Value, allowed: &str) -> Check {
    let mut keys = object.as_object().ok_or(format!("{object} is not an object"))?.keys();
    keys.try_for_each(|key| require(is_among(key, allowed), &format!("{key}: not permitted")))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

fn require(holds: bool, otherwise: &str) -> Check {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}
