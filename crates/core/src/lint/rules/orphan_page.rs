use super::{Check, Found, LintRule, LintSeverity, Rule};
use crate::{Result, lint::LintProblem};

pub(super) const RULE: Rule = Rule {
    name: LintRule::OrphanPage,
    severity: LintSeverity::Info,
    what: "A page that no other page links to. Ways in, such as a README or an index, mirrors and archived pages are left out.",
    why: "Only a search finds it, so it is neither read nor kept up to date.",
    remedy: "Link to it from the pages that it bears on, or archive it.",
    check,
};

/// Pages that people and tools open by name.
const WAYS_IN: [&str; 12] = [
    "readme",
    "index",
    "_index",
    "índice",
    "indice",
    "home",
    "inicio",
    "log",
    "changelog",
    "license",
    "agents",
    "claude",
];

fn check(check: &Check) -> Result<Vec<Found>> {
    Ok(check.each_page(|id, page| {
        let is_orphan = check.wiki.backlinks(id).is_empty()
            && !WAYS_IN.contains(&&*bib_text::fold::name_key(page.path.stem()))
            && !check.config.is_mirror(&page.path)
            && !check.is_retired(page);
        is_orphan.then(|| Found::in_file(&page.path, 1, LintProblem::Orphan))
    }))
}
