use bib_text::fold::name_key;
use foldhash::HashMap;

use super::{Check, Found, LintRule, LintSeverity, Rule};
use crate::{Result, lint::LintProblem, wiki::WikiPage};

pub(super) const RULE: Rule = Rule {
    name: LintRule::DuplicateTitle,
    severity: LintSeverity::Warning,
    what: "Pages with the same `title`, or the same opening `# heading` where they have none. Mirrors and archived pages are left out.",
    why: "Nobody can tell them apart in a search, and they often say the same thing twice.",
    remedy: "Merge the pages, or give each a title that says how it differs.",
    check,
};

fn check(check: &Check) -> Result<Vec<Found>> {
    let counts = |page: &WikiPage| {
        !check.is_retired(page)
            && !check.config.is_mirror(&page.path)
            && !check.config.lint.ignore.matches(&page.path)
    };
    let mut by_title: HashMap<_, Vec<_>> = HashMap::default();
    for page in check.wiki.pages().iter().filter(|page| counts(page)) {
        if let Some(title) = page.page.title() {
            by_title.entry(name_key(title)).or_default().push(&page.path);
        }
    }
    Ok(check.each_page(|_, page| {
        let title = page.page.title().filter(|_| counts(page))?;
        let namesakes = by_title.get(&*name_key(title)).filter(|namesakes| namesakes.len() > 1)?;
        let others =
            namesakes.iter().copied().filter(|other| **other != page.path).take(5).cloned().collect();
        let problem =
            LintProblem::DuplicateTitle { title: title.to_owned(), others, count: namesakes.len() - 1 };
        Some(match page.page.headings.first().filter(|heading| heading.text == title) {
            Some(heading) => Found {
                range: Some(heading.range.clone()),
                ..Found::in_file(&page.path, heading.line, problem)
            },
            None => Found::at_property(page, "title", problem),
        })
    }))
}
