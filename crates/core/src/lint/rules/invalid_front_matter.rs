use bib_text::page::FrontMatter;

use super::{Check, Found, LintRule, LintSeverity, Rule};
use crate::{Result, lint::LintProblem};

pub(super) const RULE: Rule = Rule {
    name: LintRule::InvalidFrontMatter,
    severity: LintSeverity::Error,
    what: "Front matter that is not valid YAML, repeats a key, is never closed or passes a limit.",
    why: "All of the page's properties are ignored, here and in Obsidian, and the page is never changed automatically.",
    remedy: "Correct the line. Most often a value needs quotes: one with a colon and a space, or a `[[link]]`.",
    check,
};

fn check(check: &Check) -> Result<Vec<Found>> {
    Ok(check.each_page(|_, page| {
        let FrontMatter::Invalid { line, cause } = &page.page.front_matter else { return None };
        Some(Found::in_file(&page.path, *line, LintProblem::InvalidFrontMatter { fault: cause.clone() }))
    }))
}
