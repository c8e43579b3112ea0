//! The table of proposals.

use bib_text::flags::Flag;
use rusqlite::{Connection, Params};
use serde::{Deserialize, Serialize};

use super::{Draft, ReviewError, Seen};
use crate::{
    Result, Vault,
    clock::{self, Millis},
    db::{self, Json, Word},
};

pub type ProposalId = i64;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum ProposalState {
    #[default]
    Waiting,
    Applied,
    Rejected,
    /// Its cause went away, or its change was made by other means.
    Withdrawn,
    Replaced,
}

impl std::fmt::Display for ProposalState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Waiting => "is waiting",
            Self::Applied => "was already applied",
            Self::Rejected => "was rejected",
            Self::Withdrawn => "was withdrawn, since it is no longer needed or its cause has changed",
            Self::Replaced => "was replaced by a newer one",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub id: ProposalId,
    pub created_at: Millis,
    pub state: ProposalState,
    pub draft: Draft,
    /// The reason given for rejecting it.
    pub rejection: Option<String>,
    /// The numbers of the edits that the person left out when applying the others.
    pub left_out: Vec<usize>,
    /// It was applied once and undone, so only a person may apply it again.
    pub undone: bool,
    pub(super) fingerprint: String,
    pub(super) digest: Digest,
}

impl Proposal {
    /// Its flags when it was last assessed, with every edit accepted.
    pub fn flags(&self) -> &[Flag] {
        &self.digest.flags
    }
}

/// What the queue shows without working the edits out again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest {
    pub flags: Vec<Flag>,
    pub edits: usize,
    /// The hash of each file that this was worked out for; `None` for one that could not be read.
    pub bases: Vec<Option<String>>,
    /// With a broken link, the hash of the vault's file names then: the link mends when its page appears.
    pub names: Option<String>,
}

pub(super) fn select(db: &Connection, condition: &str, params: impl Params) -> Result<Vec<Proposal>> {
    let sql = format!(
        "SELECT id, created_at, state, draft, rejection, left_out, undone, fingerprint, digest
         FROM proposals WHERE {condition} ORDER BY id"
    );
    db::rows(db, &sql, params, |row| {
        Ok(Proposal {
            id: row.get(0)?,
            created_at: row.get(1)?,
            state: row.get::<_, Word<_>>(2)?.0,
            draft: row.get::<_, Json<_>>(3)?.0,
            rejection: row.get(4)?,
            left_out: row.get::<_, Json<_>>(5)?.0,
            undone: row.get(6)?,
            fingerprint: row.get(7)?,
            digest: row.get::<_, Json<_>>(8)?.0,
        })
    })
}

/// One proposal as it is stored, in any state.
pub fn get(vault: &Vault, id: ProposalId) -> Result<Proposal> {
    let found = if vault.has_db() { select(&*vault.db()?, "id = ?1", [id])?.pop() } else { None };
    Ok(found.ok_or(ReviewError::NoSuchProposal { id })?)
}

/// What `bib` last showed of a proposal, or else how it was queued.
pub(super) fn seen(db: &Connection, id: ProposalId) -> Result<Seen> {
    Ok(db.query_row("SELECT seen FROM proposals WHERE id = ?1", [id], |row| row.get::<_, Json<_>>(0))?.0)
}

pub(super) struct NewProposal<'a> {
    pub draft: &'a Draft,
    pub subject: &'a str,
    pub fingerprint: &'a str,
    pub undone: bool,
    pub seen: &'a Seen,
    pub digest: &'a Digest,
}

pub(super) fn insert(db: &Connection, new: &NewProposal) -> Result<ProposalId> {
    let kind = Word(new.draft.cause.kind());
    db.prepare_cached(
        "INSERT INTO proposals (created_at, kind, subject, fingerprint, state, undone, seen, digest, draft)
         VALUES (?1, ?2, ?3, ?4, 'waiting', ?5, ?6, ?7, ?8)",
    )?
    .execute((
        clock::now(),
        kind,
        new.subject,
        new.fingerprint,
        new.undone,
        Json(new.seen),
        Json(new.digest),
        Json(new.draft),
    ))?;
    Ok(db.last_insert_rowid())
}

/// Moves a proposal on, unless another process already has. Returns whether it moved.
pub(super) fn transition(
    db: &Connection,
    id: ProposalId,
    from: ProposalState,
    to: ProposalState,
) -> Result<bool> {
    let decided_at = (to != ProposalState::Waiting).then(clock::now);
    let sql = "UPDATE proposals SET state = ?3, decided_at = ?4 WHERE id = ?1 AND state = ?2";
    Ok(db.prepare_cached(sql)?.execute((id, Word(from), Word(to), decided_at))? > 0)
}

pub(super) fn set(
    db: &Connection,
    id: ProposalId,
    column: &'static str,
    value: impl rusqlite::ToSql,
) -> Result<()> {
    db.prepare_cached(&format!("UPDATE proposals SET {column} = ?2 WHERE id = ?1"))?.execute((id, value))?;
    Ok(())
}
