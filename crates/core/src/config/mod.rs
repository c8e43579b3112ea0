//! `bibliotecario.toml`: the settings that a team shares through the vault.
//!
//! The file comes with a cloned vault, so nothing here can choose a provider, raise a cap or name a file outside.

pub mod ingest;
pub mod links;
pub mod lint;
pub mod mirror;

use std::sync::{Arc, Mutex, PoisonError};

use bib_text::{VaultPath, fold::name_key, lines, revert::revert};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::{Deserialize, Serialize};
use toml_edit::DocumentMut;

use crate::{Result, Vault, review::Write, vault::VaultError};

const LIMIT_MB: u64 = 1;
/// The most characters in one list of patterns. Each list is compiled for every command.
const PATTERNS_LIMIT: usize = 20_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The subfolder that holds the wiki, if it is not the whole vault.
    #[serde(deserialize_with = "subfolder")]
    pub wiki: Option<VaultPath>,
    /// Files that are not pages and are never sent to a model.
    pub exclude: Patterns,
    #[serde(rename = "mirror")]
    pub mirrors: Vec<mirror::Pair>,
    pub links: links::LinksRules,
    pub ingest: ingest::IngestRules,
    pub lint: lint::LintRules,
}

impl Config {
    pub fn path() -> VaultPath {
        VaultPath::new("bibliotecario.toml").expect("a plain file name")
    }

    pub fn parse(text: &str) -> Result<Self> {
        if text.len() as u64 > LIMIT_MB * 1_000_000 {
            return Err(VaultError::TooLarge { path: Self::path().to_string(), limit_mb: LIMIT_MB }.into());
        }
        toml::from_str(text).map_err(|error| invalid(text, error.span(), error.message()))
    }

    /// Whether `path`, which need not exist, is a page of the wiki.
    pub fn is_page(&self, path: &VaultPath) -> bool {
        path.is_markdown()
            && !path.is_hidden()
            && !path.split('/').any(|part| part == "node_modules")
            && self.wiki.as_ref().is_none_or(|folder| path.is_under(folder))
            && !self.exclude.matches(path)
    }

    pub fn is_mirror(&self, path: &VaultPath) -> bool {
        self.mirrors.iter().any(|pair| pair.mirror == *path)
    }

    /// Whether a proposal may change the file.
    pub fn is_editable(&self, path: &VaultPath) -> bool {
        self.is_page(path) || self.is_mirror(path)
    }

    /// The vault's settings as they are now.
    pub fn of(vault: &Vault) -> Result<Arc<Self>> {
        #[derive(Default)]
        struct Parsed(Mutex<(String, Arc<Config>)>);

        let text = vault.try_read(&Self::path())?.unwrap_or_default();
        let memo = vault.memo::<Parsed>();
        let mut parsed = memo.0.lock().unwrap_or_else(PoisonError::into_inner);
        if parsed.0 != text {
            let config = Self::parse(&text)?;
            // On Windows and macOS the folder opens in any case, but no page's path would start with it.
            let wiki = config.wiki.as_ref().map(|folder| vault.spelled(folder));
            *parsed = (text, Arc::new(Self { wiki, ..config }));
        }
        Ok(Arc::clone(&parsed.1))
    }

    /// The write that makes `change` in the file, keeping its comments, BOM and line endings.
    pub fn edit(vault: &Vault, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<Write> {
        let before = vault.try_read(&Self::path())?;
        let text = before.as_deref().unwrap_or_default();
        let mut document: DocumentMut = text
            .parse()
            .map_err(|error: toml_edit::TomlError| invalid(text, error.span(), error.message()))?;
        let old = lines::with_ending(&document.to_string(), "\n");
        change(&mut document)?;
        let new = lines::with_ending(&document.to_string(), "\n");
        // Only the lines that differ are carried into the file, unless the editor has had to reorder those.
        let after = revert(&new, &old, text).unwrap_or_else(|_| {
            let bom = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
            format!("{bom}{}", lines::with_ending(&new, lines::ending(text)))
        });
        Self::parse(&after)?;
        Ok(Write { path: Self::path(), before, after: Some(after) })
    }
}

fn invalid(text: &str, span: Option<std::ops::Range<usize>>, cause: &str) -> crate::Error {
    let line = lines::number_at(text, span.map_or(0, |span| span.start.min(text.len())));
    VaultError::BadConfig { line, cause: cause.to_owned() }.into()
}

fn subfolder<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<VaultPath>, D::Error> {
    let typed = String::deserialize(deserializer)?;
    let is_root = matches!(typed.as_str(), "" | "." | "./");
    (!is_root).then(|| VaultPath::new(&typed)).transpose().map_err(serde::de::Error::custom)
}

/// Path patterns in the manner of `.gitignore`: one with no inner `/` matches at any depth, and a folder
/// stands for all that it holds. Case is ignored, and so is the difference between NFC and NFD.
#[derive(Clone, Debug, Default, specta::Type)]
#[specta(type = Vec<String>)]
pub struct Patterns {
    written: Vec<String>,
    set: GlobSet,
}

impl Patterns {
    pub fn new(written: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, globset::Error> {
        let written: Vec<String> = written.into_iter().map(Into::into).collect();
        let mut set = GlobSetBuilder::new();
        for pattern in &written {
            let pattern = name_key(pattern).replace('\\', "/");
            let pattern = pattern.trim_end_matches('/');
            let depth = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            for below in ["", "/**"] {
                let glob = format!("{depth}{pattern}{below}");
                set.add(GlobBuilder::new(&glob).literal_separator(true).build()?);
            }
        }
        Ok(Self { written, set: set.build()? })
    }

    pub fn matches(&self, path: &str) -> bool {
        !self.set.is_empty() && self.set.is_match(&*name_key(path))
    }

    pub fn written(&self) -> &[String] {
        &self.written
    }
}

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Vec::<String>::deserialize(deserializer)?;
        if written.iter().map(|pattern| pattern.chars().count() + 1).sum::<usize>() > PATTERNS_LIMIT {
            let cause =
                format!("these patterns are longer than the limit of {PATTERNS_LIMIT} characters in all");
            return Err(serde::de::Error::custom(cause));
        }
        // Braces are expanded by recursion, which nothing else would keep from overflowing the stack.
        if written.iter().any(|pattern| pattern.matches('{').count() > 32) {
            return Err(serde::de::Error::custom("a pattern has more than the limit of 32 braces"));
        }
        Self::new(written).map_err(serde::de::Error::custom)
    }
}

impl Serialize for Patterns {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written.serialize(serializer)
    }
}
