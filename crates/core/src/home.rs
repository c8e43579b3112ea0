//! Where the user's settings, data and caches live.

use std::path::{Path, PathBuf};

use crate::{Result, error::At, vault::VaultError};

#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
}

impl Home {
    /// The folder that `BIB_HOME` names, or else the system's own.
    pub fn from_env() -> Result<Self> {
        if let Some(folder) = std::env::var_os("BIB_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(&std::path::absolute(&folder).at(&folder)?));
        }
        let system = directories::ProjectDirs::from("", "", "Bibliotecario").ok_or(VaultError::NoHome)?;
        Ok(Self {
            config: system.config_dir().to_owned(),
            data: system.data_local_dir().to_owned(),
            cache: system.cache_dir().to_owned(),
        })
    }

    pub fn at(folder: &Path) -> Self {
        Self { config: folder.to_owned(), data: folder.join("data"), cache: folder.join("cache") }
    }

    /// The folder that `BIB_HOME` chose, for passing on to processes that others start.
    pub fn chosen(&self) -> Option<&Path> {
        (self.cache == self.config.join("cache")).then_some(&self.config)
    }

    /// Holds `log.db` of the vault at `root`, a canonical path.
    pub fn data_of(&self, root: &Path) -> PathBuf {
        self.data.join("vaults").join(folder_name(root))
    }

    pub fn cache_of(&self, root: &Path) -> PathBuf {
        self.cache.join("vaults").join(folder_name(root))
    }
}

fn folder_name(root: &Path) -> String {
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    format!("{name}-{}", &blake3::hash(root.to_string_lossy().as_bytes()).to_hex()[..16])
}
