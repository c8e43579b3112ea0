//! A question for the model, its answer, and what it would cost.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Endpoint, secrets};
use crate::{
    Result, Vault,
    settings::{DEFAULT_MODEL, Price, Settings, Tokens},
};

pub type CallId = i64;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    specta::Type,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case", rename = "CallPurpose")]
pub enum Purpose {
    Triage,
    Writing,
    Mirror,
    Links,
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub purpose: Purpose,
    /// What it is about, such as a page's path, for the list of calls. It is not sent.
    pub subject: String,
    pub system: String,
    pub prompt: String,
    /// The reply's JSON Schema. Keep it the same from call to call: the server compiles each new one.
    pub schema: Value,
    pub max_tokens: u32,
}

impl Ask {
    /// The question as it would leave the machine.
    pub fn masked(&self) -> Self {
        let [system, prompt] = [&self.system, &self.prompt].map(|text| secrets::mask(text).into_owned());
        Self { system, prompt, ..self.clone() }
    }

    /// About how many tokens of input it is.
    pub fn tokens(&self) -> u64 {
        tokens_in(self.system.len() + self.prompt.len() + self.schema.to_string().len())
    }
}

/// About how many tokens so many bytes of Markdown or code are.
pub fn tokens_in(bytes: usize) -> u64 {
    bytes.div_ceil(3) as u64
}

#[derive(Clone, Debug)]
pub struct Answer<T> {
    pub value: T,
    pub call: CallId,
    /// Input and output of the call, also when it is `reused`.
    pub tokens: u64,
    pub cost_usd: f64,
    /// The reply was stored from an identical request, so nothing was spent this time.
    pub reused: bool,
}

/// What some calls would cost.
#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct CostEstimate {
    pub model: String,
    pub calls: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// Null if the model has no known price.
    pub cost_usd: Option<f64>,
}

/// Prices calls without making them: at the chosen model's price or, with no provider, at the default model's.
#[derive(Clone, Debug)]
pub struct Estimator {
    model: String,
    price: Option<Price>,
}

impl Estimator {
    pub fn of(vault: &Vault) -> Result<Self> {
        let settings = Settings::load(vault.home())?;
        let model = Endpoint::chosen(&settings)?.map_or(DEFAULT_MODEL.to_owned(), |chosen| chosen.model);
        Ok(Self { price: settings.price(&model), model })
    }

    /// `calls` gives each call's tokens of input and of expected output.
    pub fn estimate(&self, calls: impl IntoIterator<Item = (u64, u64)>) -> CostEstimate {
        let calls: Vec<_> = calls.into_iter().map(|(input, output)| Tokens::plain(input, output)).collect();
        let cost = |price: &Price| calls.iter().fold(0.0, |sum, call| sum + price.cost(*call));
        CostEstimate {
            model: self.model.clone(),
            calls: calls.len(),
            input_tokens: calls.iter().map(|call| call.input).sum(),
            output_tokens: calls.iter().map(|call| call.output).sum(),
            cost_usd: self.price.as_ref().map(cost),
        }
    }
}
