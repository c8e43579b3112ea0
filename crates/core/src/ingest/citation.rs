//! The entries of a page's `sources`, read as paths of a repository.

use std::collections::HashSet;

pub(super) use bib_text::page::Citation;

use super::sources::Source;
use crate::wiki::Wiki;

pub(super) fn paths_in<'a>(entries: Vec<&'a str>, source: &'a Source) -> impl Iterator<Item = String> {
    let readings =
        entries.into_iter().flat_map(|entry| Citation::parse(entry).readings(source.vault_prefix.as_deref()));
    readings.map(|(_, path)| path)
}

pub(super) fn cited_paths(wiki: &Wiki, source: &Source) -> HashSet<String> {
    wiki.pages().iter().flat_map(|page| paths_in(page.page.sources(), source)).collect()
}
