//! Recognising a change that comes again after a rebase, an amend, a squash or a cherry-pick.

use std::collections::{HashMap, HashSet};

use rusqlite::Connection;

use super::{
    filter::{self, Judged},
    sources::Source,
};
use crate::{
    Job, Result, db,
    git::{Commit, ObjectId, Reader},
};

#[derive(Default)]
pub(super) struct Seen {
    /// The product files whose change another commit brought.
    pub paths: Vec<String>,
    /// One such commit, and one that went to a model or waits for one.
    pub same_as: Option<String>,
}

/// The changes from before the place where the user chose to start. They are not stored, and a rewrite must not
/// make news of them.
#[derive(Default)]
pub(super) struct PassedOver(HashSet<String>);

impl PassedOver {
    /// Reads those of the `old` commits of which a `new` one may be a copy.
    pub fn of(source: &Source, mut old: Vec<Commit>, new: &[Commit]) -> Result<Self> {
        let subjects: HashSet<&str> = new.iter().map(Commit::subject).collect();
        old.retain(|commit| !commit.is_merge() && subjects.contains(commit.subject()));
        let judged = filter::judge_all(&source.repository, &old, source.roles(), &Job::default())?;
        Ok(Self(judged.into_iter().flat_map(|judged| judged.keys).flat_map(|(_, keys)| keys).collect()))
    }

    pub fn add_to(&self, mut seen: Seen, judged: &Judged) -> Seen {
        for (path, keys) in &judged.keys {
            if keys.iter().any(|key| self.0.contains(key)) && !seen.paths.contains(path) {
                seen.paths.push(path.clone());
            }
        }
        seen
    }
}

/// A change that was reverted and made again is news again. So a commit repeats a change only if the change has
/// been counted more often than the commit's own ancestors made it.
pub(super) fn find(db: &Connection, reader: &Reader, judged: &Judged) -> Result<Seen> {
    let sql = "SELECT commit_id, is_original, category IN ('pending', 'skip_haiku', 'process_deep') OR same_as NOTNULL
               FROM ingest_keys JOIN ingest_commits USING (commit_id) WHERE key = ?1 ORDER BY id";
    let (mut seen, mut ancestry) = (Seen::default(), HashMap::new());
    for (path, keys) in &judged.keys {
        for key in keys {
            let makers: Vec<(String, bool, bool)> =
                db::rows(db, sql, [key], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
            let (mut surplus, mut passed) = (0, None);
            for (commit, is_original, has_passed) in makers {
                let Ok(id) = commit.parse::<ObjectId>() else { continue };
                let is_ancestor = match ancestry.get(&id) {
                    Some(known) => *known,
                    None => *ancestry.entry(id).or_insert(reader.is_ancestor(id, judged.commit.id)?),
                };
                surplus += i32::from(is_original) - i32::from(is_ancestor);
                passed = passed.or((has_passed && !is_ancestor).then_some(commit));
            }
            if surplus > 0 {
                seen.paths.push(path.clone());
                seen.same_as = seen.same_as.or(passed);
                break;
            }
        }
    }
    // Commits that were each skipped as small may well matter once they are squashed into one.
    Ok(if seen.same_as.is_some() { seen } else { Seen::default() })
}

pub(super) fn record(db: &Connection, judged: &Judged, seen: &Seen) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO ingest_keys VALUES (?1, ?2, ?3)")?;
    let commit = judged.commit.id.to_string();
    for (path, keys) in &judged.keys {
        let is_original = !seen.paths.contains(path);
        keys.iter().try_for_each(|key| insert.execute((key, &commit, is_original)).map(drop))?;
    }
    Ok(())
}
