//! The findings that a team has accepted for now, so that CI fails on new ones only.
//!
//! The file has a line for each finding and no line numbers, so it merges well and survives edits.

use bib_text::{VaultPath, lines};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{LintError, LintFinding, LintRule, finding};
use crate::{
    Result, Vault,
    review::{self, Write},
    vault::PAGE_LIMIT_MB,
    wiki,
};

const HEADER: &str = "# Findings that `bib lint` accepts. `bib lint --update-baseline` writes this file.\n";

/// A rule, a page and a subject.
type Entry = (LintRule, String, String);

pub(super) struct Baseline {
    /// How often each finding's id may occur.
    allowed: HashMap<String, usize>,
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct BaselineRequest {
    /// Renew only the entries of these rules. By default, write the whole file again.
    pub rules: Vec<LintRule>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct BaselineSaved {
    pub file: VaultPath,
    pub findings: usize,
    /// `None` if the file was right already.
    pub operation: Option<i64>,
}

fn path() -> VaultPath {
    VaultPath::new("bibliotecario.baseline").expect("a plain file name")
}

fn entries(text: &str) -> Result<Vec<Entry>> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let written = lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#'));
    written
        .map(|(text, line)| serde_json::from_str(text).map_err(|_| LintError::BadBaseline { line }.into()))
        .collect()
}

impl Baseline {
    pub fn read(vault: &Vault) -> Result<Self> {
        let mut allowed = HashMap::default();
        for (rule, page, subject) in entries(&vault.try_read(&path())?.unwrap_or_default())? {
            *allowed.entry(finding::id(rule, &page, &subject)).or_default() += 1;
        }
        Ok(Self { allowed })
    }

    pub fn mark_known(&mut self, findings: &mut [LintFinding]) {
        for finding in findings {
            if let Some(left @ 1..) = self.allowed.get_mut(&finding.id) {
                *left -= 1;
                finding.known = true;
            }
        }
    }
}

/// Accepts the findings that there are now, and forgets those that are gone.
pub fn update_baseline(vault: &Vault, request: BaselineRequest) -> Result<BaselineSaved> {
    let found = super::run(vault, &*wiki::load(vault)?, &request.rules, &[])?;
    let found = found.iter().flat_map(|(_, _, findings)| findings);
    let mut accepted: Vec<Entry> =
        found.map(|finding| (finding.rule, finding.page.clone(), finding.subject.clone())).collect();
    let operation = review::command(vault, "Update the lint baseline", None, || {
        let before = vault.try_read(&path())?;
        let old = before.as_deref().unwrap_or_default();
        if !request.rules.is_empty() {
            accepted.extend(entries(old)?.into_iter().filter(|(rule, ..)| !request.rules.contains(rule)));
        }
        accepted.sort();
        let listed: String =
            accepted.iter().map(|entry| serde_json::json!(entry).to_string() + "\n").collect();
        let after = lines::with_ending(&(HEADER.to_owned() + &listed), lines::ending(old));
        if after.len() as u64 > PAGE_LIMIT_MB * 1_000_000 {
            return Err(
                LintError::BaselineTooLarge { findings: accepted.len(), limit_mb: PAGE_LIMIT_MB }.into()
            );
        }
        Ok(if after == old { Vec::new() } else { vec![Write { path: path(), before, after: Some(after) }] })
    })?;
    Ok(BaselineSaved { file: path(), findings: accepted.len(), operation })
}
