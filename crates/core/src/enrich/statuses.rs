//! Which values of `status` let a page get suggestions.

use std::{cmp::Reverse, collections::BTreeMap};

use bib_text::fold::fold;
use serde::{Deserialize, Serialize};

use super::eligible::{Ineligible, Rules};
use crate::{Result, Vault, config::Config, wiki::Wiki};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LinkStatus {
    pub status: String,
    /// How many pages have it, of those that nothing else bars.
    pub pages: usize,
    pub accepted: bool,
}

/// The accepted values and those in use, the commonest first.
pub fn in_use(wiki: &Wiki, rules: &Rules) -> Vec<LinkStatus> {
    let (accepted, mut all) = (&rules.config.links.statuses, BTreeMap::new());
    let unbarred = wiki
        .pages()
        .iter()
        .filter(|entry| matches!(rules.bars(&entry.path, &entry.page), None | Some(Ineligible::Status)));
    let used = unbarred.flat_map(|entry| entry.page.statuses()).map(|status| (status, 1));
    for (status, pages) in accepted.written().iter().map(|status| (status.trim(), 0)).chain(used) {
        let first =
            || LinkStatus { status: status.to_owned(), pages: 0, accepted: accepted.contains(status) };
        all.entry(fold(status)).or_insert_with(first).pages += pages;
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_key(|status| Reverse(status.pages));
    all
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct LinkStatusesRequest {
    pub accepted: Vec<String>,
}

/// Writes the accepted values into the team's settings.
pub fn set_statuses(vault: &Vault, LinkStatusesRequest { accepted }: LinkStatusesRequest) -> Result<()> {
    let values = vec![("statuses", toml_edit::Value::from_iter(&accepted))];
    Config::set(vault, "Set the statuses of pages that get links", &["links"], values).map(drop)
}
