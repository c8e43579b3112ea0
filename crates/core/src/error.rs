//! Errors. Each has a `code` that the window translates, and a message that names the cause and the next step.

use std::path::Path;

use crate::{
    agent::AgentError, db::DatabaseError, enrich::LinksError, git::GitError, hook::HookError,
    ingest::IngestError, journal::JournalError, lint::LintError, log::LogError, mirror::MirrorError,
    model::ModelError, review::ReviewError, settings::SettingsError, vault::VaultError, wiki::WikiError,
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(untagged, rename = "CoreError")]
pub enum Error {
    #[error(transparent)]
    Agent(#[from] AgentError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error(transparent)]
    Git(#[from] GitError),
    #[error(transparent)]
    Hook(#[from] HookError),
    #[error(transparent)]
    Ingest(#[from] IngestError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Links(#[from] LinksError),
    #[error(transparent)]
    Lint(#[from] LintError),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Mirror(#[from] MirrorError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Review(#[from] ReviewError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Vault(#[from] VaultError),
    #[error(transparent)]
    Wiki(#[from] WikiError),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        DatabaseError::from(error).into()
    }
}

impl From<bib_text::path::BadPath> for Error {
    fn from(error: bib_text::path::BadPath) -> Self {
        VaultError::BadPath { path: error.path }.into()
    }
}

/// Names the file in an I/O error: `fs::read(&file).at(&file)?`.
pub trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> At<T> for std::io::Result<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|error| {
            let path = path.as_ref().display().to_string();
            match error.kind() {
                std::io::ErrorKind::NotFound => VaultError::FileMissing { path },
                std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded => {
                    VaultError::DiskFull { path }
                }
                _ => VaultError::Io { path, cause: error.to_string() },
            }
            .into()
        })
    }
}
