//! Keeping mirrors in step with their sources.

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum MirrorError {}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, specta::Type, schemars::JsonSchema)]
pub struct MirrorCause {}

impl crate::review::Origin for MirrorCause {}
