//! What tokens cost. Prices are dated data: the built-in ones are in `prices.toml`, and the user's come first.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Deserializer, Serialize};

use super::SettingsError;

pub const DEFAULT_MODEL: &str = "claude-haiku-5-5";

pub(crate) static BUILT_IN: LazyLock<BTreeMap<String, Price>> =
    LazyLock::new(|| toml::from_str(include_str!("prices.toml")).expect("a test reads it"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// The day on which it was known to hold.
    pub date: Option<String>,
    pub rates: Rates,
    pub long: Option<LongPrompt>,
}

/// The rates that a whole request pays once its prompt is longer than `over_tokens`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LongPrompt {
    pub over_tokens: u64,
    pub rates: Rates,
}

/// Dollars per million tokens. A cache rate that is not given is that of input.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, specta::Type, schemars::JsonSchema,
)]
#[serde(deny_unknown_fields)]
pub struct Rates {
    #[serde(deserialize_with = "amount")]
    #[specta(type = f64)]
    pub input: f64,
    #[serde(deserialize_with = "amount")]
    #[specta(type = f64)]
    pub output: f64,
    #[serde(default, deserialize_with = "optional_amount")]
    #[specta(type = Option<f64>)]
    pub cache_write: Option<f64>,
    #[serde(default, deserialize_with = "optional_amount")]
    #[specta(type = Option<f64>)]
    pub cache_write_1h: Option<f64>,
    #[serde(default, deserialize_with = "optional_amount")]
    #[specta(type = Option<f64>)]
    pub cache_read: Option<f64>,
}

/// Token counts by kind. No kind overlaps another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    pub input: u64,
    pub cache_write: u64,
    pub cache_write_1h: u64,
    pub cache_read: u64,
    pub output: u64,
}

impl Tokens {
    pub fn plain(input: u64, output: u64) -> Self {
        Self { input, output, ..Self::default() }
    }

    /// All kinds of input.
    pub fn prompt(&self) -> u64 {
        self.input + self.cache_write + self.cache_write_1h + self.cache_read
    }

    pub fn total(&self) -> u64 {
        self.prompt() + self.output
    }
}

impl Price {
    /// In dollars, for one request.
    pub fn cost(&self, tokens: Tokens) -> f64 {
        let long = self.long.filter(|long| tokens.prompt() > long.over_tokens);
        let rates = long.map_or(self.rates, |long| long.rates);
        let cache_write = rates.cache_write.unwrap_or(rates.input);
        let kinds = [
            (tokens.input, rates.input),
            (tokens.cache_write, cache_write),
            (tokens.cache_write_1h, rates.cache_write_1h.unwrap_or(cache_write)),
            (tokens.cache_read, rates.cache_read.unwrap_or(rates.input)),
            (tokens.output, rates.output),
        ];
        kinds.iter().map(|&(count, rate)| count as f64 * rate).sum::<f64>() / 1e6
    }
}

/// A model's name without the date of its snapshot: both have one price.
pub(super) fn undated(model: &str) -> &str {
    match model.rsplit_once('-') {
        Some((name, date)) if date.len() == 8 && date.bytes().all(|digit| digit.is_ascii_digit()) => name,
        _ => model,
    }
}

/// Refuses what would switch a cap off unnoticed: every comparison with NaN is false.
pub(crate) fn checked(usd: f64) -> Result<f64, SettingsError> {
    if usd.is_finite() && usd >= 0.0 {
        Ok(usd)
    } else {
        Err(SettingsError::BadAmount { typed: usd.to_string() })
    }
}

pub(super) fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    checked(f64::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn optional_amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Option::deserialize(deserializer)?.map(checked).transpose().map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;

    #[test]
    fn each_kind_of_token_pays_its_own_rate() {
        let each = |n| Tokens { input: n, cache_write: n, cache_write_1h: n, cache_read: n, output: n };
        for (model, tokens, usd) in [
            ("claude-haiku-4-5", Tokens::plain(12_950, 5_550), 0.0407),
            ("claude-haiku-4-5-20251001", each(1_000), 0.00935),
            (DEFAULT_MODEL, Tokens::plain(100_000, 1_000), 0.0105),
            (DEFAULT_MODEL, Tokens { cache_read: 1, ..Tokens::plain(100_000, 1_000) }, 0.05250005),
        ] {
            let cost = Settings::default().price(model).unwrap().cost(tokens);
            assert!((cost - usd).abs() < 1e-12, "{model} {tokens:?}: {cost}");
        }
        assert_eq!(Settings::default().price("llama3"), None);
    }
}
