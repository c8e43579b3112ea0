//! Edits that a person or an agent hands in.

use std::path::Path;

use bib_text::{
    Edit, VaultPath,
    flags::{Flag, FlagKind},
};
use serde::Deserialize;

use super::{Author, Change, Draft, Outcome, ReviewError, submit};
use crate::{Result, Vault, cause::Cause, own_files, vault::PAGE_LIMIT_MB};

/// A list of edits, bare or in the shape of a model's reply.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct EditList {
    #[serde(default)]
    pub should_propose: Option<bool>,
    #[serde(default)]
    pub reason: String,
    pub edits: Vec<Edit>,
}

impl EditList {
    pub fn read(file: &Path) -> Result<Self> {
        let text = own_files::read_text(file, 2 * PAGE_LIMIT_MB)?;
        let list = if text.trim_start().starts_with('{') {
            serde_json::from_str(&text)
        } else {
            serde_json::from_str(&text).map(|edits| Self { edits, ..Self::default() })
        };
        Ok(list.map_err(|cause| ReviewError::BadEditList {
            path: file.display().to_string(),
            cause: cause.to_string(),
        })?)
    }
}

#[derive(Clone, Debug)]
pub struct ProposeRequest {
    pub path: VaultPath,
    pub list: EditList,
}

/// Queues a person's edits to one file.
pub fn propose(vault: &Vault, ProposeRequest { path, list }: ProposeRequest) -> Result<Outcome> {
    let path = vault.spelled(&path);
    super::assess::check_editable(vault, &path)?;
    let text = vault.read(&path)?;
    let announced = list.should_propose.unwrap_or(!list.edits.is_empty());
    if !announced {
        return Ok(Outcome::unchanged(text, "No change was asked for."));
    }
    let reason = if list.reason.trim().is_empty() { format!("Edit {path}") } else { list.reason };
    let flags = list.edits.is_empty().then(|| Flag::new(FlagKind::EmptyEdits)).into_iter().collect();
    let changes = vec![Change::Edit { path, edits: list.edits }];
    Ok(submit(vault, Draft { cause: Cause::Edit, author: Author::Person, reason, changes, flags })?.outcome)
}
