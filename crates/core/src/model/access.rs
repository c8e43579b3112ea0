//! Storing, testing and removing the key of the server in force.

use serde::{Deserialize, Serialize};

use super::{
    Endpoint, KeySource, ModelError,
    http::{Connection, excerpt},
    key::{Key, keyring_available},
};
use crate::{
    Home, Result,
    settings::{Provider, Settings},
};

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct KeyStatus {
    /// The host that the key is for. Null until a server is chosen.
    pub origin: Option<String>,
    /// Where the key in force comes from. Null if there is none.
    pub source: Option<KeySource>,
    /// Without a keyring, the key can only come from the environment.
    pub keyring_available: bool,
}

#[derive(Deserialize, specta::Type, schemars::JsonSchema)]
pub struct SetKeyRequest {
    pub key: String,
}

/// The server accepted the key, and has the model.
#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct KeyTest {
    pub url: String,
    pub model: String,
    /// When the provider will withdraw the model, if it has said so.
    pub retires_at: Option<String>,
    /// The models that a compatible server offers, if the chosen one is not among them. Some serve it anyway.
    pub other_models: Vec<String>,
}

/// It may make the system ask the user to unlock the keyring.
pub fn key_status(home: &Home) -> Result<KeyStatus> {
    let endpoint = Endpoint::chosen(&Settings::load(home)?).ok().flatten();
    Ok(KeyStatus {
        origin: endpoint.as_ref().map(|endpoint| endpoint.address.origin()),
        source: endpoint.as_ref().and_then(Key::find).map(|(_, source)| source),
        keyring_available: keyring_available(),
    })
}

pub fn set_key(home: &Home, request: SetKeyRequest) -> Result<KeyStatus> {
    let endpoint = Endpoint::required(&Settings::load(home)?)?;
    Key::new(&request.key)?.store(&endpoint)?;
    key_status(home)
}

pub fn remove_key(home: &Home) -> Result<KeyStatus> {
    Key::remove(&Endpoint::required(&Settings::load(home)?)?)?;
    key_status(home)
}

/// Asks the server about the model, which costs nothing and sends nothing of any vault.
pub fn test_key(home: &Home) -> Result<KeyTest> {
    let endpoint = Endpoint::required(&Settings::load(home)?)?;
    let (url, model) = (endpoint.address.to_string(), endpoint.model.clone());
    let is_anthropic = endpoint.provider == Provider::Anthropic;
    let name: String = url::form_urlencoded::byte_serialize(model.as_bytes()).collect();
    let route = if is_anthropic { format!("models/{name}") } else { "models".to_owned() };
    let response = Connection::new(endpoint.clone(), Key::to_send(&endpoint)?)?.get(&route)?;
    if let Some(error) = response.error(&endpoint) {
        return Err(error.into());
    }
    let body = response.json();
    if body.get(if is_anthropic { "id" } else { "data" }).is_none() {
        return Err(ModelError::NotAModelServer { url }.into());
    }
    let offered = body["data"].as_array().into_iter().flatten().filter_map(|model| model["id"].as_str());
    let mut other_models: Vec<String> = offered.map(excerpt).collect();
    if other_models.iter().any(|id| *id == model || id.strip_suffix(":latest") == Some(&model)) {
        other_models.clear();
    }
    Ok(KeyTest { url, model, retires_at: body["retires_at"].as_str().map(excerpt), other_models })
}
