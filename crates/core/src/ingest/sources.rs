//! The repositories whose commits feed the wiki.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Serialize;

use super::{IngestError, filter::Roles, range};
use crate::{Result, Vault, config::Config, db::texts, git::Repository, settings::Settings};

/// An opened repository, with the settings by which its files are judged.
pub(super) struct Source {
    pub repository: Repository,
    /// Its name in the database: its root, or nothing if it holds the vault.
    pub key: String,
    pub config: Arc<Config>,
    pub vault_prefix: Option<String>,
}

impl Source {
    pub fn open(vault: &Vault, folder: &Path) -> Result<Self> {
        Self::new(vault, Repository::open(folder)?)
    }

    pub fn by_key(vault: &Vault, key: &str) -> Result<Self> {
        Self::open(vault, if key.is_empty() { vault.root() } else { Path::new(key) })
    }

    fn new(vault: &Vault, repository: Repository) -> Result<Self> {
        let vault_prefix = repository.prefix_of(vault.root());
        let is_own = vault_prefix.is_some()
            && Repository::of_vault(vault)?.is_some_and(|own| own.root() == repository.root());
        let key = if is_own { String::new() } else { repository.root().to_string_lossy().into_owned() };
        Ok(Self { repository, key, config: vault.config()?, vault_prefix })
    }

    pub fn roles(&self) -> Roles<'_> {
        Roles { config: &self.config, rules: &self.config.ingest, vault_prefix: self.vault_prefix.as_deref() }
    }

    /// Changes with any setting that a verdict depends on.
    pub fn rules_hash(&self) -> String {
        let Config { ingest, exclude, wiki, .. } = &*self.config;
        texts::hash(serde_json::json!([ingest, exclude, wiki]).to_string())
    }

    pub fn shown(&self) -> String {
        self.repository.root().display().to_string()
    }
}

/// The vault's own repository and the added ones. One that cannot be opened keeps its place, with the error.
fn all(vault: &Vault) -> Result<Vec<(PathBuf, Result<Source>)>> {
    let own = Repository::of_vault(vault)?.map(|own| (own.root().to_owned(), Source::new(vault, own)));
    let mut added = Settings::load(vault.home())?.vault(vault.root()).repositories;
    added.retain(|path| own.as_ref().is_none_or(|(root, _)| root != path));
    let open = |path: PathBuf| {
        // If its `.git` is gone, a repository further up must not take its place.
        let source = Source::open(vault, &path).and_then(|source| match source.repository.root() == path {
            true => Ok(source),
            false => Err(crate::git::GitError::NotARepository { path: path.display().to_string() }.into()),
        });
        (path, source)
    };
    Ok(own.into_iter().chain(added.into_iter().map(open)).collect())
}

/// The sources of a run: `only`, or else all that can be opened, with the paths of those that cannot.
pub(super) fn chosen(vault: &Vault, only: Option<&Path>) -> Result<(Vec<Source>, Vec<String>)> {
    if let Some(folder) = only {
        return Ok((vec![Source::open(vault, folder)?], Vec::new()));
    }
    let (mut opened, mut missing, mut first_error) = (Vec::new(), Vec::new(), None);
    for (path, source) in all(vault)? {
        match source {
            Ok(source) => opened.push(source),
            Err(error) => {
                missing.push(path.display().to_string());
                first_error.get_or_insert(error);
            }
        }
    }
    match opened.is_empty() {
        true => Err(first_error.unwrap_or(IngestError::NoSourceRepository.into())),
        false => Ok((opened, missing)),
    }
}

/// Those that can be opened, which may be none.
pub(super) fn available(vault: &Vault) -> Result<Vec<Source>> {
    vault.config()?;
    Ok(all(vault)?.into_iter().filter_map(|(_, source)| source.ok()).collect())
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct SourceRepository {
    pub path: String,
    /// It is a source without being added, and cannot be removed.
    pub holds_vault: bool,
    pub is_readable: bool,
    /// The next run has to be told where to start.
    pub needs_start: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct SourceList {
    pub repositories: Vec<SourceRepository>,
}

pub fn sources(vault: &Vault) -> Result<SourceList> {
    vault.config()?;
    let describe = |(path, source): (PathBuf, Result<Source>)| {
        let source = source.ok();
        Ok(SourceRepository {
            path: path.display().to_string(),
            holds_vault: source.as_ref().is_some_and(|source| source.key.is_empty()),
            is_readable: source.is_some(),
            needs_start: source.map_or(Ok(false), |source| range::needs_start(vault, &source))?,
        })
    };
    Ok(SourceList { repositories: all(vault)?.into_iter().map(describe).collect::<Result<_>>()? })
}

/// Adds the repository at or above `folder`, which may be bare.
pub fn add_source(vault: &Vault, folder: &Path) -> Result<SourceList> {
    let source = Source::open(vault, folder)?;
    Settings::update(vault.home(), |settings| {
        let (added, root) = (&mut settings.vault_mut(vault.root()).repositories, source.repository.root());
        if !source.key.is_empty() && !added.iter().any(|path| path == root) {
            added.push(root.to_owned());
        }
        Ok(())
    })?;
    sources(vault)
}

/// Its commits keep their verdicts, and those that are pending wait until it is added again.
pub fn remove_source(vault: &Vault, folder: &Path) -> Result<SourceList> {
    let names = [dunce::canonicalize(folder).ok(), std::path::absolute(folder).ok()];
    Settings::update(vault.home(), |settings| {
        let added = &mut settings.vault_mut(vault.root()).repositories;
        let at = added.iter().position(|path| names.iter().flatten().any(|name| name == path));
        added.remove(at.ok_or_else(|| IngestError::SourceNotAdded { path: folder.display().to_string() })?);
        Ok(())
    })?;
    sources(vault)
}
