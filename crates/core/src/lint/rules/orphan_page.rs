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

fn check(check: &Check) -> Result<Vec<Found>> {
    Ok(check.each_page(|id, page| {
        check.wiki.is_orphan(id, check.config).then(|| Found::in_file(&page.path, 1, LintProblem::Orphan))
    }))
}
