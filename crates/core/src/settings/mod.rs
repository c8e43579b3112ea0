//! The user's settings, shared by the window, `bib` and MCP. No file of a vault has a say in them.

mod file;
mod prices;
mod server;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    file::path as file_path,
    prices::{BUILT_IN as BUILT_IN_PRICES, checked as checked_amount},
};
pub use self::{
    prices::{DEFAULT_MODEL, LongPrompt, Price, Rates, Tokens},
    server::{Address, Provider, Server},
};
use crate::{Home, Result};

#[derive(Clone, Debug, thiserror::Error, Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum SettingsError {
    #[error("{path}, line {line}: {cause}. Correct the file, or delete it to start from the defaults.")]
    SettingsInvalid { path: String, line: u32, cause: String },
    #[error(
        "{path} was written by a newer Bibliotecario (format {found}) and was left alone. Update Bibliotecario."
    )]
    SettingsNewer { path: String, found: u32 },
    #[error("{typed:?} is not an amount of dollars. Give a number from 0 up, such as 2.50.")]
    BadAmount { typed: String },
    #[error("{typed:?} is not a provider. Use none, anthropic or openai.")]
    BadProvider { typed: String },
    #[error(
        "The server's URL cannot be used. Give one such as http://localhost:11434/v1, with no user, password or query, to `bib settings set --url` or in BIB_BASE_URL."
    )]
    BadServerUrl,
    #[error("{setting} cannot be {given}. Give a number from 1 to {most}.")]
    SettingOutOfRange { setting: String, given: u32, most: u32 },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub provider: Provider,
    /// Each provider keeps its own server, so that switching never sends one's requests to the other's URL.
    anthropic: Server,
    openai: Server,
    /// The user's own prices, by model. They come before the built-in ones.
    pub prices: BTreeMap<String, Price>,
    vaults: BTreeMap<String, VaultSettings>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VaultSettings {
    /// Whether link proposals with no flag are written without asking.
    pub live: bool,
    /// The source repositories that the user added, besides the one that holds the vault.
    pub repositories: Vec<PathBuf>,
    pub caps: Caps,
}

/// The most that one vault may spend, in dollars. Days and months are those of the user's time zone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Caps {
    #[serde(deserialize_with = "prices::amount")]
    #[specta(type = f64)]
    pub run: f64,
    #[serde(deserialize_with = "prices::amount")]
    #[specta(type = f64)]
    pub day: f64,
    #[serde(deserialize_with = "prices::amount")]
    #[specta(type = f64)]
    pub month: f64,
}

impl Default for Caps {
    fn default() -> Self {
        Self { run: 1.0, day: 2.0, month: 20.0 }
    }
}

impl Settings {
    /// The settings as they are saved, without the environment.
    pub fn load(home: &Home) -> Result<Self> {
        file::read(home).map(|(settings, _)| settings)
    }

    /// Makes `change` as the only writer, keeping the file's comments. If it fails, nothing is saved.
    pub fn update<T>(home: &Home, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        file::update(home, change)
    }

    /// The settings of the vault at `root`, a canonical path.
    pub fn vault(&self, root: &Path) -> VaultSettings {
        self.vaults.get(&self.key_of(root)).cloned().unwrap_or_default()
    }

    pub fn vault_mut(&mut self, root: &Path) -> &mut VaultSettings {
        self.vaults.entry(self.key_of(root)).or_default()
    }

    /// A path typed with a final `/`, or with the other slash on Windows, is the same vault, and its caps hold.
    fn key_of(&self, root: &Path) -> String {
        let typed = self.vaults.keys().find(|key| Path::new(key) == root);
        typed.cloned().unwrap_or_else(|| root.to_string_lossy().into_owned())
    }

    /// Lets a moved vault keep its settings. Repositories that lay inside it move with it.
    pub fn move_vault(&mut self, from: &Path, to: &Path) {
        let Some(mut moved) = self.vaults.remove(&self.key_of(from)) else { return };
        for repository in &mut moved.repositories {
            if let Ok(inside) = repository.strip_prefix(from) {
                *repository = to.components().chain(inside.components()).collect();
            }
        }
        *self.vault_mut(to) = moved;
    }

    pub fn server(&self, provider: Provider) -> Option<&Server> {
        match provider {
            Provider::None => None,
            Provider::Anthropic => Some(&self.anthropic),
            Provider::Openai => Some(&self.openai),
        }
    }

    pub fn server_mut(&mut self, provider: Provider) -> Option<&mut Server> {
        match provider {
            Provider::None => None,
            Provider::Anthropic => Some(&mut self.anthropic),
            Provider::Openai => Some(&mut self.openai),
        }
    }

    /// The user's price for `model`, or else the built-in one.
    pub fn price(&self, model: &str) -> Option<Price> {
        let names = [model, prices::undated(model)];
        let own = names.iter().find_map(|name| self.prices.get(*name));
        own.or_else(|| names.iter().find_map(|name| prices::BUILT_IN.get(*name))).cloned()
    }
}
