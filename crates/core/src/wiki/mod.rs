//! The parsed pages of a vault.

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum WikiError {}
