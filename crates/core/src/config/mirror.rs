//! Team settings for mirrors.

use bib_text::{VaultPath, fold::name_key};
use serde::{Deserialize, Deserializer};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    #[serde(deserialize_with = "document")]
    pub source: VaultPath,
    #[serde(deserialize_with = "document")]
    pub mirror: VaultPath,
    /// What a model is told about the mirror, such as who reads it.
    #[serde(default)]
    pub note: Option<String>,
}

pub const LOCK_FILE: &str = "bibliotecario.lock";

/// A model may edit any declared mirror, so the files that declare mirrors can never be one.
pub fn is_own_file(path: &VaultPath) -> bool {
    [LOCK_FILE, &super::Config::path()].contains(&name_key(path).trim_end_matches(['.', ' ']))
}

fn document<'de, D: Deserializer<'de>>(deserializer: D) -> Result<VaultPath, D::Error> {
    let path = VaultPath::deserialize(deserializer)?;
    if is_own_file(&path) {
        return Err(serde::de::Error::custom(format!("{path} cannot be a source or a mirror")));
    }
    Ok(path)
}
