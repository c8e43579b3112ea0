//! The hooks that a vault has installed. The list moves with the vault's history, so that a hook which was lost in a
//! move, or to a tool that writes hooks anew, is noticed.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Result, Vault, own_files};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Installed {
    pub repository: PathBuf,
    /// What its lines are called in the script.
    pub name: String,
}

impl Installed {
    /// One whose repository is gone may have moved here.
    pub fn may_be_in(&self, repository: &Path) -> bool {
        self.repository == repository || !self.repository.exists()
    }
}

fn file(vault: &Vault) -> PathBuf {
    vault.data_dir().join("hooks.json")
}

pub(super) fn all(vault: &Vault) -> Vec<Installed> {
    std::fs::read(file(vault)).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

/// Records what the hook of `repository` is called now, or that it has none.
pub(super) fn set(vault: &Vault, repository: &Path, name: Option<String>) -> Result<()> {
    let mut hooks = all(vault);
    hooks.retain(|hook| !hook.may_be_in(repository));
    hooks.extend(name.map(|name| Installed { repository: repository.to_owned(), name }));
    own_files::save(&file(vault), &serde_json::to_vec(&hooks).expect("plain data"))
}
