//! The API key. It lives in the system keyring, tied to one provider and host, or in the environment.

use std::borrow::Cow;

use bib_text::flags::MASK;
use serde::Serialize;

use super::{Endpoint, ModelError, endpoint::variable};

const SERVICE: &str = "Bibliotecario";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KeySource {
    BibApiKey,
    Keyring,
    AnthropicApiKey,
}

/// It has no `Debug` and no `Serialize`, so it cannot slip into a log.
pub(super) struct Key(String);

impl Key {
    /// Takes a key as it is pasted or saved: with a BOM, a line break or quotes around it.
    pub fn new(typed: &str) -> Result<Self, ModelError> {
        let key = typed.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '"' | '\''));
        let plain = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
        plain.then(|| Self(key.to_owned())).ok_or(ModelError::KeyMalformed)
    }

    pub fn find(endpoint: &Endpoint) -> Option<(String, KeySource)> {
        let stored = || entry(endpoint).and_then(|entry| entry.get_password()).ok();
        let shared = || endpoint.is_anthropic_itself().then(|| variable("ANTHROPIC_API_KEY")).flatten();
        (variable("BIB_API_KEY").zip(Some(KeySource::BibApiKey)))
            .or_else(|| stored().zip(Some(KeySource::Keyring)))
            .or_else(|| shared().zip(Some(KeySource::AnthropicApiKey)))
    }

    /// The key to send. Only Anthropic's own host is known to need one.
    pub fn to_send(endpoint: &Endpoint) -> Result<Option<Self>, ModelError> {
        match Self::find(endpoint) {
            Some((key, _)) => guard(endpoint).and_then(|()| Self::new(&key)).map(Some),
            None if endpoint.is_anthropic_itself() => {
                Err(ModelError::KeyMissing { origin: endpoint.address.origin() })
            }
            None => Ok(None),
        }
    }

    pub fn store(&self, endpoint: &Endpoint) -> Result<(), ModelError> {
        guard(endpoint)?;
        entry(endpoint).and_then(|entry| entry.set_password(&self.0)).map_err(unavailable)
    }

    pub fn remove(endpoint: &Endpoint) -> Result<(), ModelError> {
        match entry(endpoint).and_then(|entry| entry.delete_credential()) {
            Err(keyring::Error::NoEntry) => Ok(()),
            removed => removed.map_err(unavailable),
        }
    }

    pub fn secret(&self) -> &str {
        &self.0
    }

    /// `text` without this key, whatever its form. A short one, such as the `ollama` that local servers are
    /// given, is an ordinary word.
    pub fn hide_in<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.0.len() >= 16 && text.contains(&self.0) {
            text.replace(&self.0, &format!("{MASK} key]")).into()
        } else {
            text.into()
        }
    }
}

pub(super) fn keyring_available() -> bool {
    keyring::Entry::store_status().is_ok()
}

fn guard(endpoint: &Endpoint) -> Result<(), ModelError> {
    let exposed = || ModelError::KeyExposed { origin: endpoint.address.origin() };
    endpoint.address.is_private().then_some(()).ok_or_else(exposed)
}

fn entry(endpoint: &Endpoint) -> keyring::Result<keyring::Entry> {
    keyring::Entry::new(SERVICE, &format!("{} {}", endpoint.provider, endpoint.address.origin()))
}

fn unavailable(error: keyring::Error) -> ModelError {
    let cause = keyring::Entry::store_status().as_ref().err().unwrap_or(&error).to_string();
    ModelError::KeyringUnavailable { cause }
}
