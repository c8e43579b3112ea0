//! Reading and saving the free rules.

use serde::Serialize;
use serde_json::Value;
use toml_edit::Array;

use super::IngestError;
use crate::{
    Result, Vault,
    config::{
        Config,
        ingest::{IngestRules, SkipRule},
    },
    journal::OperationId,
};

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct RulesInForce {
    pub rules: IngestRules,
    pub defaults: IngestRules,
    /// Those that `off` may list.
    pub optional: Vec<SkipRule>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct SavedRules {
    pub rules: IngestRules,
    /// Null if nothing had to change.
    pub operation: Option<OperationId>,
}

pub fn rules(vault: &Vault) -> Result<RulesInForce> {
    let rules = vault.config()?.ingest.clone();
    Ok(RulesInForce { rules, defaults: IngestRules::default(), optional: SkipRule::OPTIONAL.to_vec() })
}

/// The saved rules, changed by `settings` such as `small_lines=4`, `exclude=a,b`, `bots+=x` or `off-=docs`.
pub fn rules_with(vault: &Vault, settings: &[String]) -> Result<IngestRules> {
    let mut rules = vault.config()?.ingest.clone();
    for setting in settings {
        let bad =
            |cause: &str| IngestError::BadRuleSetting { setting: setting.clone(), cause: cause.to_owned() };
        let (name, typed) = setting.split_once('=').ok_or_else(|| bad("write it as NAME=VALUE"))?;
        let mut all = serde_json::json!(rules);
        let key = name.trim_end_matches(['+', '-']).trim().replace('-', "_");
        match (all.get_mut(key).ok_or_else(|| bad("there is no such setting"))?, name.chars().last()) {
            (Value::Array(list), operator) => {
                let given: Vec<Value> = items(typed).into_iter().map(Value::from).collect();
                list.retain(|item| matches!(operator, Some('+' | '-')) && !given.contains(item));
                list.extend(given.into_iter().filter(|_| operator != Some('-')));
            }
            (_, Some('+' | '-')) => return Err(bad("only a list can be added to or taken from").into()),
            (number, _) => {
                *number =
                    typed.trim().parse::<u32>().map_err(|_| bad("give a whole number from 0 up"))?.into()
            }
        }
        rules = serde_json::from_value(all).map_err(|error| bad(&error.to_string()))?;
    }
    Ok(rules)
}

/// Splits at commas, except within the braces of a pattern.
fn items(typed: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = typed.split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth <= 0
    });
    parts.map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// Writes the settings that differ from those in force, as an operation that can be undone. Pending commits
/// are judged again by the next run; verdicts stay.
pub fn save_rules(vault: &Vault, rules: IngestRules) -> Result<SavedRules> {
    let (saved, wanted) = (serde_json::json!(vault.config()?.ingest), serde_json::json!(rules));
    let changed = wanted.as_object().into_iter().flatten().filter(|(key, value)| saved[key] != **value);
    let values = changed.map(|(key, value)| {
        let value = match value {
            Value::Array(list) => list.iter().filter_map(Value::as_str).collect::<Array>().into(),
            number => toml_edit::Value::from(number.as_i64().unwrap_or_default()),
        };
        (key.as_str(), value)
    });
    let operation = Config::set(vault, "Change the ingest rules", &["ingest"], values.collect())?;
    Ok(SavedRules { rules, operation })
}
