use std::{path::Path, sync::LazyLock};

use bib_text::{
    page::{Link, LinkKind},
    resolve::join,
};
use rayon::prelude::*;

use super::{Check, Found, LintRule, LintSeverity, Rule};
use crate::{
    Result,
    git::Repository,
    lint::{LintProblem, meant::Names},
    wiki::WikiPage,
};

pub(super) const RULE: Rule = Rule {
    name: LintRule::BrokenLink,
    severity: LintSeverity::Error,
    what: "A link, an embed or an entry of `related` that leads to no file. A Markdown link counts only if GitHub would not resolve it either.",
    why: "Readers and models follow links to find context. In Obsidian, a click on a broken one creates an empty page.",
    remedy: "Point it at the page meant, write that page, or remove the link. The fix is certain when one file fits by its dashes and spaces, by an alias, or by its name in another folder.",
    check,
};

/// What `../../issues` and its like reach on GitHub, from a file at the top of a repository.
const GITHUB_PAGES: [&str; 16] = [
    "actions",
    "blob",
    "commit",
    "commits",
    "compare",
    "discussions",
    "graphs",
    "issues",
    "labels",
    "milestones",
    "pull",
    "pulls",
    "releases",
    "security",
    "tree",
    "wiki",
];

fn check(check: &Check) -> Result<Vec<Found>> {
    // A repository that cannot be read only leaves links out of the vault unconfirmed.
    let repository = LazyLock::new(|| Repository::of_vault(check.vault).ok().flatten());
    let works_on_github = |page: &WikiPage, link: &Link| {
        let path = link.path();
        let path = path.split('?').next().unwrap_or_default();
        let folder = page.path.folder();
        join(folder, path).is_some_and(|inside| exists(check.vault.root(), &inside)) || {
            let (root, prefix) =
                repository.as_ref().map_or((check.vault.root(), ""), |found| (found.root(), found.prefix()));
            let folder = format!("{prefix}{folder}");
            match join(&folder, path) {
                Some(inside) => exists(root, &inside),
                None => join(&format!("blob/branch/{folder}"), path)
                    .is_some_and(|above| GITHUB_PAGES.contains(&above.split('/').next().unwrap_or_default())),
            }
        }
    };
    let broken = check.each_page(|_, page| {
        let unresolved =
            page.links().filter(|(_, target)| target.is_none()).map(move |(link, _)| (page, link));
        unresolved.filter(|(page, link)| link.kind == LinkKind::Wiki || !works_on_github(page, link))
    });
    if broken.is_empty() {
        return Ok(Vec::new());
    }
    let names = Names::of(check.wiki);
    let explained = broken.into_par_iter().map(|(page, link)| {
        let path = link.path();
        let (suggestions, certain) = names.meant_by(&path);
        // What lies outside the vault is not the page of the same name within it.
        let stays_inside = join(page.path.folder(), &path).is_some();
        let certain = certain
            && stays_inside
            && suggestions[0].value != page.path.as_str()
            && !page.page.front_matter.is_invalid();
        Found { suggestions, certain, ..Found::at_link(page, link, LintProblem::NoSuchFile) }
    });
    Ok(explained.collect())
}

/// Looks no further than a symbolic link, which could lead anywhere.
fn exists(root: &Path, path: &str) -> bool {
    let mut place = root.to_owned();
    for part in path.split('/') {
        // On Windows these would start another path.
        if part.contains(['\\', ':']) {
            return false;
        }
        place.push(part);
        match place.symlink_metadata() {
            Ok(about) if about.is_symlink() => return true,
            Ok(_) => {}
            Err(_) => return false,
        }
    }
    true
}
