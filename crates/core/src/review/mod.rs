//! Proposals, from a feature to the decision.

mod draft;

pub use self::draft::{Author, Change, Draft, Origin, Write};

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum ReviewError {}
