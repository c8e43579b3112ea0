//! Lists of path patterns.

use bib_text::fold::name_key;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::{Deserialize, Serialize};

/// The most characters in one list of patterns. Each list is compiled for every command.
const PATTERNS_LIMIT: usize = 20_000;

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
