//! Lint, search and reading pages.

mod faults;
mod fixes;
mod lint;
mod reading;
mod search;

use bib_testkit::Scratch;
use serde_json::Value;

/// One field of each item of a list.
fn each(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

fn findings(vault: &Scratch, rule: &str) -> Value {
    vault.bib(&["lint", "--rule", rule])["findings"].clone()
}

fn hits(vault: &Scratch, query: &str) -> Vec<String> {
    each(&vault.bib(&["search", "--", query])["hits"], "page")
}
