//! The table `bib_wiki_log`: what was done to the wiki, by whom, and for how many tokens.

mod entry;

pub use self::entry::{LogCategory, LogEntry, RecordedCost, append};

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum LogError {}
