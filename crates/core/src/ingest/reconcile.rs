//! Keeping the pages' `sources` in step with renamed and deleted files, with no model.
//!
//! Each run works the proposals out afresh from all moves so far and the repository's head. So a chain of
//! renames gives one proposal, a file that came back gives none, and a kill loses nothing.

use std::collections::{BTreeMap, HashSet};

use bib_text::{Edit, VaultPath, edit, page::Page, related::list};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{citation::Citation, filter::ChangedFile, sources::Source, store};
use crate::{
    Job, Result, Vault,
    cause::{Cause, ProposalKind},
    db,
    git::{ObjectId, Reader},
    job::Step,
    review::{self, Author, Change, Desk, Draft, Glance, Origin, ProposalState},
    wiki,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
pub struct SourceMove {
    /// The entry of `sources`, as written.
    pub from: String,
    /// Null if the file was deleted.
    pub to: Option<String>,
    pub commit: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
pub struct ReconcileCause {
    pub page: VaultPath,
    /// Empty for the repository that holds the vault.
    pub repository: String,
    pub moves: Vec<SourceMove>,
}

impl ReconcileCause {
    fn key(&self) -> String {
        format!("{}\n{}", self.page, self.repository)
    }

    fn edits(&self, text: &str) -> Vec<Edit> {
        let mut result = text.to_owned();
        for SourceMove { from, to, .. } in &self.moves {
            let page = Page::parse(&result);
            let spliced = match to.as_deref().filter(|to| !page.sources().contains(to)) {
                Some(to) => list::replace(&result, &page, "sources", from, to),
                None => list::remove(&result, &page, "sources", from),
            };
            result = edit::apply(&result, &edit::replacing(&result, spliced.unwrap_or_default())).result;
        }
        edit::between(text, &result)
    }
}

impl Origin for ReconcileCause {
    fn subject(&self) -> Option<String> {
        Some(self.key())
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.moves.iter().map(|moved| format!("{moved}\n")).collect())
    }

    fn holds(&self, &Glance { vault, .. }: &Glance) -> Result<bool> {
        Ok(vault.locate(&self.page)?.exists())
    }

    fn redraft(&self, _: &Glance, _: &VaultPath, text: &str) -> Result<Option<Vec<Edit>>> {
        Ok(Some(self.edits(text)))
    }
}

impl std::fmt::Display for SourceMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.to {
            Some(to) => write!(f, "{} is now {to}", self.from),
            None => write!(f, "{} was deleted", self.from),
        }
    }
}

pub(super) fn record_moves(
    db: &Connection,
    repository: &str,
    commit: &str,
    files: &[ChangedFile],
) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO ingest_moves VALUES (?1, ?2, ?3, ?4)")?;
    for file in files {
        let Some(old) = file.left() else { continue };
        insert.execute((repository, old, file.after.map(|_| &file.path), commit))?;
    }
    Ok(())
}

pub(super) fn reconcile(vault: &Vault, source: &Source, job: &Job) -> Result<()> {
    let sql = "SELECT old_path, new_path, commit_id FROM ingest_moves WHERE repository = ?1";
    let moves =
        db::rows(&*vault.db()?, sql, [&source.key], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?;
    let reader = source.repository.reader();
    let Some(head) = reader.head()?.filter(|_| !moves.is_empty()) else { return Ok(()) };
    let history = History { moves: moves.into_iter().collect(), tree: reader.commit(head)?.tree, reader };

    let causes = |state| -> Result<Vec<(ReconcileCause, bool)>> {
        let stored = review::stored(vault, ProposalKind::Reconcile, state)?.into_iter();
        let own = stored.filter_map(|proposal| match proposal.draft.cause {
            Cause::Reconcile(cause) if cause.repository == source.key => {
                Some((cause, !proposal.left_out.is_empty()))
            }
            _ => None,
        });
        Ok(own.collect())
    };
    let mut outdated: HashSet<String> =
        causes(ProposalState::Waiting)?.iter().map(|(cause, _)| cause.key()).collect();
    let partly_applied = causes(ProposalState::Applied)?.into_iter().filter(|(_, in_part)| *in_part);
    let declined: Vec<ReconcileCause> = partly_applied.map(|(cause, _)| cause).collect();

    let (wiki, desk) = (wiki::load(vault)?, Desk::new(vault));
    job.begin(Step::Reconciling, 0);
    for page in wiki.pages().iter().filter(|page| !source.config.is_mirror(&page.path)) {
        let follow = |entry| history.follow(entry, source.vault_prefix.as_deref()).transpose();
        let mut moves: Vec<SourceMove> =
            page.page.sources().into_iter().filter_map(follow).collect::<Result<_>>()?;
        moves.retain(|moved| {
            !declined.iter().any(|cause| cause.page == page.path && cause.moves.contains(moved))
        });
        let Some(text) = (!moves.is_empty()).then(|| page.text(vault)).flatten() else { continue };
        let cause =
            ReconcileCause { page: page.path.clone(), repository: source.key.clone(), moves: moves.clone() };
        outdated.remove(&cause.key());
        let submitted = desk.submit(Draft {
            author: Author::Rules,
            reason: moves.iter().map(SourceMove::to_string).collect::<Vec<_>>().join("; "),
            changes: vec![Change::Edit { path: page.path.clone(), edits: cause.edits(&text) }],
            flags: Vec::new(),
            cause: Cause::Reconcile(cause),
        })?;
        let Some(id) = submitted.id else { continue };
        vault
            .db()?
            .write(|db| moves.iter().try_for_each(|moved| store::link_proposal(db, &moved.commit, id)))?;
    }
    outdated.iter().try_for_each(|key| review::withdraw(vault, ProposalKind::Reconcile, key))
}

struct History<'a> {
    /// Where each path went, and in which commit.
    moves: BTreeMap<String, (Option<String>, String)>,
    reader: Reader<'a>,
    tree: ObjectId,
}

impl History<'_> {
    fn exists(&self, path: &str) -> Result<bool> {
        Ok(self.reader.entry(self.tree, path)?.is_some())
    }

    fn follow(&self, entry: &str, vault_prefix: Option<&str>) -> Result<Option<SourceMove>> {
        let citation = Citation::parse(entry);
        let readings: Vec<_> = citation.readings(vault_prefix).collect();
        let Some((base, path)) = readings.iter().find(|(_, path)| self.step(path).is_some()) else {
            return Ok(None);
        };
        for (_, path) in &readings {
            if self.exists(path)? {
                return Ok(None);
            }
        }
        let (mut path, mut visited) = (path.clone(), HashSet::new());
        while visited.insert(path.clone())
            && let Some((next, commit)) = self.step(&path)
        {
            match next {
                Some(next) if !self.exists(&next)? => path = next,
                end => {
                    let to = end.map(|path| citation.pointing_at(base, &path));
                    return Ok(Some(SourceMove { from: entry.to_owned(), to, commit }));
                }
            }
        }
        // The trail ends on another branch.
        Ok(None)
    }

    /// The last move of a file. A folder went where its files did, if they kept their places in it.
    fn step(&self, path: &str) -> Option<(Option<String>, String)> {
        if let Some(moved) = self.moves.get(path) {
            return Some(moved.clone());
        }
        let inside = self.moves.range(format!("{path}/")..format!("{path}0"));
        let mut renamed = inside
            .clone()
            .filter_map(|(old, (new, commit))| Some((&old[path.len()..], new.as_ref()?, commit)));
        let Some((tail, new, commit)) = renamed.next() else {
            return inside.map(|(_, deleted)| deleted.clone()).next();
        };
        let folder = new.strip_suffix(tail)?;
        renamed
            .all(|(tail, new, _)| new.strip_suffix(tail) == Some(folder))
            .then(|| (Some(folder.to_owned()), commit.clone()))
    }
}
