use super::{Check, Found, LintRule, LintSeverity, Rule};
use crate::{
    Result,
    lint::LintProblem,
    wiki::{PageFault, Unreadable},
};

pub(super) const RULE: Rule = Rule {
    name: LintRule::UnreadablePage,
    severity: LintSeverity::Error,
    what: "A page or folder that is not read: it is not UTF-8, too large, a symbolic link, oddly named or not permitted.",
    why: "It is missing from search and from suggestions, and its links are not checked.",
    remedy: "Do what the finding says, or add the path to `exclude` in bibliotecario.toml.",
    check,
};

fn check(check: &Check) -> Result<Vec<Found>> {
    let found = check.wiki.unreadable().iter().filter(|file| check.covers(&file.path)).map(
        |Unreadable { path, fault }| {
            let line = if let PageFault::NotUtf8 { line } = fault { *line } else { 1 };
            Found::in_file(path, line, LintProblem::Unreadable { fault: fault.clone() })
        },
    );
    Ok(found.collect())
}
