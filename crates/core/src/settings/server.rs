//! Which model server to use.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use super::SettingsError;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    /// Nothing leaves the machine.
    #[default]
    None,
    Anthropic,
    /// Any server that speaks OpenAI's chat completions, such as Ollama or llama.cpp.
    Openai,
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Provider {
    type Err = SettingsError;

    fn from_str(typed: &str) -> Result<Self, SettingsError> {
        let mut all = [Self::None, Self::Anthropic, Self::Openai].into_iter();
        all.find(|provider| provider.to_string().eq_ignore_ascii_case(typed.trim()))
            .ok_or_else(|| SettingsError::BadProvider { typed: typed.to_owned() })
    }
}

/// What the user saved for one provider. `None` stands for the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename = "SavedServer")]
pub struct Server {
    pub url: Option<String>,
    pub model: Option<String>,
    /// How long one attempt may take.
    pub timeout_seconds: Option<u32>,
    /// How many calls run at once.
    pub parallel: Option<u32>,
    /// Anthropic needs it with a key that spans several workspaces.
    pub workspace: Option<String>,
}

/// A server's URL, up to where the API's own routes begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    /// Takes a URL as people copy it: with or without `/v1`, a final `/` or the route.
    pub fn parse(provider: Provider, typed: &str) -> Result<Self, SettingsError> {
        // The error does not repeat the URL, which may hold a password.
        let mut url = Url::parse(typed.trim()).map_err(|_| SettingsError::BadServerUrl)?;
        let plain = url.username().is_empty() && url.password().is_none() && url.query().is_none();
        if !plain || !matches!(url.scheme(), "http" | "https") {
            return Err(SettingsError::BadServerUrl);
        }
        let path = url.path().trim_end_matches('/');
        let path = path.trim_end_matches("/chat/completions").trim_end_matches("/messages");
        // Gateways for OpenAI's API have roots of their own, such as `/v1beta/openai`.
        let has_root = path.ends_with("/v1") || (provider == Provider::Openai && !path.is_empty());
        url.set_path(&format!("{path}{}", if has_root { "" } else { "/v1" }));
        url.set_fragment(None);
        Ok(Self(url))
    }

    pub fn route(&self, route: &str) -> String {
        format!("{}/{route}", self.0)
    }

    /// Scheme, host and port: what a key is tied to.
    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }

    /// Whether nobody on the network can read what is sent there.
    pub fn is_private(&self) -> bool {
        self.0.scheme() == "https" || self.is_loopback()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_are_taken_as_people_copy_them() {
        use Provider::{Anthropic, Openai};
        for (provider, typed, root) in [
            (Openai, " http://localhost:11434\n", "http://localhost:11434/v1"),
            (Openai, "http://localhost:11434/v1/", "http://localhost:11434/v1"),
            (Openai, "http://[::1]:8080/v1/chat/completions", "http://[::1]:8080/v1"),
            (Openai, "https://gateway.invalid/v1beta/openai/", "https://gateway.invalid/v1beta/openai"),
            (Anthropic, "https://gateway.invalid/claude", "https://gateway.invalid/claude/v1"),
            (Anthropic, "HTTPS://Gateway.invalid/v1/messages", "https://gateway.invalid/v1"),
        ] {
            assert_eq!(Address::parse(provider, typed).unwrap().to_string(), root);
        }
        for typed in
            ["", "localhost:11434", "file:///x", "https://me:pw@a.invalid", "https://a.invalid?key=1"]
        {
            assert!(Address::parse(Openai, typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn only_tls_and_loopback_are_private() {
        for (typed, private) in [
            ("http://127.0.0.1:1", true),
            ("http://[::1]", true),
            ("http://LOCALHOST", true),
            ("https://a.invalid", true),
            ("http://a.invalid", false),
            ("http://localhost.a.invalid", false),
            ("http://127.0.0.1.a.invalid", false),
        ] {
            assert_eq!(Address::parse(Provider::Openai, typed).unwrap().is_private(), private, "{typed}");
        }
    }
}
