use std::sync::{Arc, Mutex, PoisonError};

use bib_text::{page::Link, resolve::join};
use foldhash::{HashMap, HashSet};

use super::{Check, Found, LintRule, LintSeverity, Rule, is_retired};
use crate::{
    Result,
    git::{PathVersion, Repository, blob_id},
    lint::LintProblem,
    wiki::WikiPage,
};

pub(super) const RULE: Rule = Rule {
    name: LintRule::StalePage,
    severity: LintSeverity::Warning,
    what: "A page that names a file in `sources` which a later commit changed or deleted. It needs the vault to be in a git repository.",
    why: "The page may describe what is no longer so.",
    remedy: "Read the commit and bring the page up to date. Any edit to the page, such as a new `updated` date, settles the finding.",
    check,
};

/// The newest change of each path, with its commit's place in the history, the latest first.
type Changes = HashMap<String, (usize, PathVersion)>;

fn check(check: &Check) -> Result<Vec<Found>> {
    let pages =
        check.each_page(|_, page| (!page.page.sources().is_empty() && !is_retired(page)).then_some(page));
    let repository = if pages.is_empty() { None } else { Repository::of_vault(check.vault)? };
    let Some(repository) = repository else { return Ok(Vec::new()) };
    let cited: Vec<_> = pages.into_iter().map(|page| (page, sources(check, &repository, page))).collect();
    let changes = changes(check, &repository, &cited)?;
    let mut findings = Vec::new();
    for (page, sources) in &cited {
        let Some((written, version)) = changes.get(&repository.path_of(&page.path)) else { continue };
        let later =
            sources.iter().filter_map(|path| changes.get_key_value(path)).filter(|(_, (at, _))| at < written);
        let mut later: Vec<_> = later.collect();
        later.sort_by_key(|(_, (at, _))| *at);
        if let [(source, (_, change)), others @ ..] = &later[..]
            && !is_edited(check, page, version)
        {
            let PathVersion { commit, time, subject, blob } = change.clone();
            let (source, deleted) = (source.to_string(), blob.is_none());
            let others = others.iter().map(|(source, _)| source.to_string()).collect();
            let problem = LintProblem::SourceChanged { source, deleted, commit, subject, time, others };
            findings.push(Found::at_property(page, "sources", problem));
        }
    }
    Ok(findings)
}

/// The paths in the repository that a page's sources may mean.
fn sources(check: &Check, repository: &Repository, page: &WikiPage) -> Vec<String> {
    let mut paths = Vec::new();
    for link in page.page.sources().into_iter().filter_map(Link::from_entry) {
        match check.wiki.resolver().resolve_link(&page.path, &link) {
            Some(file) => paths.push(repository.path_of(file)),
            None => {
                // Code is often cited with its lines, as `src/main.rs:10-20`.
                let path = link.path();
                let path = path.split(':').next().unwrap_or_default();
                let folders = ["", repository.prefix(), &repository.path_of(page.path.folder())];
                let meant: Vec<_> = folders.iter().filter_map(|folder| join(folder, path)).collect();
                let present = meant.iter().find(|path| repository.root().join(path).is_file()).cloned();
                paths.extend(present.map_or(meant, |path| vec![path]));
            }
        }
    }
    paths.sort();
    paths.dedup();
    paths
}

fn changes(
    check: &Check,
    repository: &Repository,
    cited: &[(&WikiPage, Vec<String>)],
) -> Result<Arc<Changes>> {
    /// The history can be long, and a window asks again for each screenful.
    #[derive(Default)]
    struct Walked(Mutex<(String, Vec<String>, Arc<Changes>)>);

    let pages: Vec<_> = cited.iter().map(|(page, _)| repository.path_of(&page.path)).collect();
    let paths: Vec<_> = cited.iter().flat_map(|(_, sources)| sources).chain(&pages).cloned().collect();
    let head = repository.reader().head()?.map(|id| id.to_string()).unwrap_or_default();
    let memo = check.vault.memo::<Walked>();
    let mut walked = memo.0.lock().unwrap_or_else(PoisonError::into_inner);
    if (&walked.0, &walked.1) != (&head, &paths) {
        let mut unseen: HashSet<_> = pages.into_iter().collect();
        let (mut changes, mut commit, mut place) = (Changes::default(), String::new(), 0);
        // Whatever changed before the oldest of the pages cannot make one stale.
        repository.each_version(&paths.iter().map(String::as_str).collect::<Vec<_>>(), |path, version| {
            if version.commit != commit {
                (commit, place) = (version.commit.clone(), place + 1);
            }
            unseen.remove(&path);
            changes.entry(path).or_insert((place, version));
            !unseen.is_empty()
        })?;
        *walked = (head, paths, Arc::new(changes));
    }
    Ok(Arc::clone(&walked.2))
}

/// Whether the page has changed since its last commit. A checkout may have given it other line endings.
fn is_edited(check: &Check, page: &WikiPage, committed: &PathVersion) -> bool {
    let text = page.text(check.vault).unwrap_or_default();
    ![blob_id(&text), blob_id(text.replace("\r\n", "\n"))].into_iter().any(|id| Some(id) == committed.blob)
}
