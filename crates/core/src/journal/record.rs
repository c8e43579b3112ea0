//! The journal's rows.

use bib_text::VaultPath;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{OperationId, disk::FileChange, step};
use crate::{
    Result, clock,
    db::{self, Json, Word, texts},
    error::At,
    review::{About, Write},
};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    Journalled,
    Staged,
    Done,
}

/// `joins` is any operation of the run that this one belongs to.
pub(super) fn begin(
    db: &Connection,
    about: &About,
    joins: Option<OperationId>,
    files: &[FileChange],
) -> Result<OperationId> {
    step().at("log.db")?;
    db.prepare_cached(
        "INSERT INTO operations (time, run, kind, state, summary, proposal, left_out, undoes)
         VALUES (?1, 0, ?2, 'journalled', ?3, ?4, ?5, ?6)",
    )?
    .execute((
        clock::now(),
        Word(about.kind),
        &about.summary,
        about.proposal,
        Json(&about.left_out),
        Json(&about.undoes),
    ))?;
    let id = db.last_insert_rowid();
    db.prepare_cached(
        "UPDATE operations SET run = coalesce((SELECT run FROM operations WHERE id = ?2), id) WHERE id = ?1",
    )?
    .execute((id, joins))?;
    for FileChange { position, write, new_folders } in files {
        let [before, after] = [&write.before, &write.after]
            .map(|text| text.as_ref().map(|text| texts::put(db, text)).transpose());
        db.prepare_cached("INSERT INTO operation_files VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?.execute((
            id,
            position,
            write.path.as_str(),
            before?,
            after?,
            new_folders,
        ))?;
    }
    Ok(id)
}

pub(super) fn mark(db: &Connection, id: OperationId, state: State) -> Result<()> {
    step().at("log.db")?;
    db.prepare_cached("UPDATE operations SET state = ?2 WHERE id = ?1")?.execute((id, Word(state)))?;
    Ok(())
}

/// The proposal's fate is part of the operation, so that a crash cannot leave one without the other.
pub(super) fn finish(db: &Connection, id: OperationId) -> Result<()> {
    const UNDONE: &str = "SELECT value FROM operations undo, json_each(undo.undoes) WHERE undo.id = ?1";
    mark(db, id, State::Done)?;
    db.prepare_cached(
        "UPDATE proposals SET state = 'applied', decided_at = o.time, left_out = o.left_out
         FROM operations o WHERE o.id = ?1 AND proposals.id = o.proposal",
    )?
    .execute([id])?;
    db.prepare_cached(&format!("UPDATE operations SET undone_by = ?1 WHERE id IN ({UNDONE})"))?
        .execute([id])?;
    // The same change may have been proposed again meanwhile, and must not wait twice.
    db.prepare_cached(&format!(
        "UPDATE proposals SET state = 'replaced', decided_at = ?2 WHERE state = 'waiting'
         AND (kind, subject, fingerprint) IN (
             SELECT p.kind, subject, fingerprint FROM proposals p JOIN operations o ON p.id = o.proposal
             WHERE o.id IN ({UNDONE})
         )"
    ))?
    .execute((id, clock::now()))?;
    db.prepare_cached(&format!(
        "UPDATE proposals SET state = 'waiting', decided_at = NULL, left_out = '[]', undone = 1
         WHERE id IN (SELECT proposal FROM operations WHERE id IN ({UNDONE}))"
    ))?
    .execute([id])?;
    Ok(())
}

pub(super) fn discard(db: &Connection, id: OperationId) -> Result<()> {
    step().at("log.db")?;
    db.execute("DELETE FROM operations WHERE id = ?1", [id])?;
    // A run is known by its first operation.
    db.execute(
        "UPDATE operations SET run = (SELECT min(id) FROM operations WHERE run = ?1) WHERE run = ?1",
        [id],
    )?;
    Ok(())
}

pub(super) fn drop_file(db: &Connection, id: OperationId, path: &VaultPath) -> Result<()> {
    db.execute("DELETE FROM operation_files WHERE operation = ?1 AND path = ?2", (id, path.as_str()))?;
    Ok(())
}

pub(super) fn unsettled(db: &Connection) -> Result<Vec<OperationId>> {
    db::rows(db, "SELECT id FROM operations WHERE state != 'done' ORDER BY id DESC", [], |row| row.get(0))
}

pub(super) fn state(db: &Connection, id: OperationId) -> Result<State> {
    Ok(db.query_row("SELECT state FROM operations WHERE id = ?1", [id], |row| row.get::<_, Word<_>>(0))?.0)
}

pub(super) fn changes_of(db: &Connection, id: OperationId) -> Result<Vec<FileChange>> {
    let sql = "SELECT position, path, before, after, new_folders FROM operation_files
               WHERE operation = ?1 ORDER BY position";
    let text = |hash: Option<String>| hash.map(|hash| texts::get(db, &hash)).transpose();
    let change = |(position, Word(path), before, after, new_folders)| {
        Ok(FileChange {
            position,
            write: Write { path, before: text(before)?, after: text(after)? },
            new_folders,
        })
    };
    db::rows(db, sql, [id], |row| row.try_into())?.into_iter().map(change).collect()
}

/// What an operation wrote.
pub(crate) fn files_of(db: &Connection, id: OperationId) -> Result<Vec<Write>> {
    Ok(changes_of(db, id)?.into_iter().map(|change| change.write).collect())
}

/// How many folders were made for the file at `path` when an operation last created it.
pub(super) fn folders_made_for(db: &Connection, path: &VaultPath) -> Result<usize> {
    let sql = "SELECT new_folders FROM operation_files WHERE path = ?1 AND before IS NULL ORDER BY operation DESC LIMIT 1";
    Ok(db::rows(db, sql, [path.as_str()], |row| row.get(0))?.pop().unwrap_or(0))
}
