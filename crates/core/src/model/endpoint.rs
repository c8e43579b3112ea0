//! The server and model in force: the user's settings, overridden by the environment.

use super::ModelError;
use crate::{
    Result,
    settings::{Address, DEFAULT_MODEL, Provider, Server, Settings},
};

pub(super) const ANTHROPIC: &str = "https://api.anthropic.com";

#[derive(Clone, Debug)]
pub struct Endpoint {
    pub provider: Provider,
    pub address: Address,
    pub model: String,
    pub timeout_seconds: u32,
    pub parallel: u32,
    pub workspace: Option<String>,
}

/// A variable's value. One that is set to nothing counts as not set, as shells and CI files leave them.
pub(super) fn variable(name: &str) -> Option<String> {
    // Unit tests run in the developer's own environment, and must not reach the server or the key named there.
    let value = std::env::var_os(name).filter(|_| !cfg!(test))?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

pub(super) fn provider_in_force(settings: &Settings) -> Result<Provider> {
    Ok(variable("BIB_PROVIDER").map_or(Ok(settings.provider), |typed| typed.parse())?)
}

/// The URL and model in force for `provider`, as far as they are known.
pub(super) fn url_and_model(provider: Provider, saved: &Server) -> [Option<String>; 2] {
    [("BIB_BASE_URL", &saved.url, ANTHROPIC), ("BIB_MODEL", &saved.model, DEFAULT_MODEL)].map(
        |(name, saved, default)| {
            let default = (provider == Provider::Anthropic).then(|| default.to_owned());
            variable(name).or_else(|| saved.clone()).or(default)
        },
    )
}

impl Endpoint {
    pub const MOST_PARALLEL: u32 = 16;

    /// `None` with no provider.
    pub fn chosen(settings: &Settings) -> Result<Option<Self>> {
        let provider = provider_in_force(settings)?;
        let Some(saved) = settings.server(provider) else { return Ok(None) };
        let [Some(url), Some(model)] = url_and_model(provider, saved) else {
            return Err(ModelError::ServerIncomplete.into());
        };
        // Anthropic may take 180 s to compile a new schema. A local server is slower still, and answers one
        // request at a time, so that a second would only use up its timeout in the queue.
        let (timeout_seconds, parallel) = if provider == Provider::Anthropic { (300, 4) } else { (600, 1) };
        Ok(Some(Self {
            provider,
            address: Address::parse(provider, &url)?,
            model,
            timeout_seconds: saved.timeout_seconds.unwrap_or(timeout_seconds).max(1),
            parallel: saved.parallel.unwrap_or(parallel).clamp(1, Self::MOST_PARALLEL),
            workspace: saved.workspace.clone(),
        }))
    }

    pub(super) fn required(settings: &Settings) -> Result<Self> {
        Ok(Self::chosen(settings)?.ok_or(ModelError::NoProvider)?)
    }

    /// Whether it is a server such as llama.cpp or Ollama, on this machine or its network.
    pub(super) fn is_self_hosted(&self) -> bool {
        self.provider == Provider::Openai
            && (self.address.is_loopback() || self.address.origin().starts_with("http:"))
    }

    pub(super) fn is_anthropic_itself(&self) -> bool {
        self.provider == Provider::Anthropic && self.address.origin() == ANTHROPIC
    }
}
