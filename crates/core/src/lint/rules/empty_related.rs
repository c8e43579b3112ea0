use super::{Check, Found, LintRule, LintSeverity, Rule};
use crate::{Result, lint::LintProblem};

pub(super) const RULE: Rule = Rule {
    name: LintRule::EmptyRelated,
    severity: LintSeverity::Info,
    what: "A page that has a `related` property with nothing in it. Archived pages are left out.",
    why: "The page is a dead end for a reader or a model that wants the context around it.",
    remedy: "The Links screen, or `bib enrich`, proposes links for it.",
    check,
};

fn check(check: &Check) -> Result<Vec<Found>> {
    Ok(check.each_page(|_, page| {
        let is_empty = page.page.property("related")?.value.is_empty() && !check.is_retired(page);
        is_empty.then(|| Found::at_property(page, "related", LintProblem::EmptyRelated))
    }))
}
