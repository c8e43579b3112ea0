//! From git commits to wiki pages.

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum IngestError {}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, specta::Type, schemars::JsonSchema)]
pub struct IngestCause {}

impl crate::review::Origin for IngestCause {}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, specta::Type, schemars::JsonSchema)]
pub struct ReconcileCause {}

impl crate::review::Origin for ReconcileCause {}
