use super::{Check, Found, LintRule, LintSeverity, Rule, shown_links};
use crate::{
    Result,
    lint::{LintLikeness, LintProblem, LintSuggestion},
};

pub(super) const RULE: Rule = Rule {
    name: LintRule::AmbiguousLink,
    severity: LintSeverity::Warning,
    what: "A link whose name fits several files, none of them at the root or in the linking page's own folder.",
    why: "Obsidian opens the one with the shortest path, so moving or adding a file changes where the link leads.",
    remedy: "Choose the file meant; the link then names its folder.",
    check,
};

fn check(check: &Check) -> Result<Vec<Found>> {
    Ok(check.each_page(|_, page| {
        shown_links(page).filter_map(move |(link, target)| {
            let opens = check.wiki.file(target.filter(|target| target.ambiguous)?);
            let path = link.path();
            let namesakes = check.wiki.resolver().namesakes(&path);
            let problem = LintProblem::AmbiguousName { opens: opens.clone(), files: namesakes.len() };
            let files = [opens].into_iter().chain(namesakes.filter(|file| *file != opens)).take(10);
            let suggestions = files
                .map(|file| LintSuggestion { value: file.to_string(), likeness: LintLikeness::SameName });
            Some(Found { suggestions: suggestions.collect(), ..Found::at_link(page, link, problem) })
        })
    }))
}
