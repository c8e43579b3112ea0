//! Annotations for GitHub Actions, which reads a workflow command from each line of output.

use std::fmt::Display;

use bib_core::{Result, Vault, git::Repository};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    /// Annotations for GitHub Actions
    Github,
}

pub struct Annotator {
    /// GitHub wants paths from the repository's root.
    prefix: String,
}

impl Format {
    /// `None` if the output is for people.
    pub fn annotator(self, vault: &Vault) -> Result<Option<Annotator>> {
        if self == Self::Text {
            return Ok(None);
        }
        let repository = Repository::of_vault(vault)?;
        Ok(Some(Annotator { prefix: repository.as_ref().map_or("", Repository::prefix).to_owned() }))
    }
}

impl Annotator {
    /// `level` is `error`, `warning` or `notice`.
    pub fn line(&self, level: &str, file: &str, line: u32, title: impl Display, message: &str) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let file = data(&format!("{}{file}", self.prefix)).replace(':', "%3A").replace(',', "%2C");
        format!("::{level} file={file},line={line},title={title}::{}", data(message))
    }
}
