//! Team settings for mirrors.

use bib_text::VaultPath;

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub source: VaultPath,
    pub mirror: VaultPath,
}
