//! Approval: the only source of the journal's permission to write.

use bib_text::{
    VaultPath,
    flags::{FlagKind, Risk},
};
use serde::{Deserialize, Serialize};

use super::{
    Choices, Proposal, ProposalId, ProposalState, ReviewError, Seen, Write,
    assess::{Assessment, Assessor},
    queue, store,
};
use crate::{
    Result, Vault,
    journal::{self, OperationId, OperationKind, WriteLock},
};

/// Writes that a person approved. Nothing outside `review` can make one.
pub(crate) struct Approved {
    about: About,
    writes: Vec<Write>,
}

pub(crate) struct About {
    pub kind: OperationKind,
    pub summary: String,
    /// The run that this joins, if it is not the first of one.
    pub run: Option<OperationId>,
    pub proposal: Option<ProposalId>,
    pub left_out: Vec<usize>,
    pub undoes: Vec<OperationId>,
}

impl About {
    pub(super) fn new(kind: OperationKind, summary: impl Into<String>) -> Self {
        Self {
            kind,
            summary: summary.into(),
            run: None,
            proposal: None,
            left_out: Vec::new(),
            undoes: Vec::new(),
        }
    }
}

impl Approved {
    pub(super) fn new(about: About, mut writes: Vec<Write>) -> Self {
        writes.retain(|write| write.before != write.after);
        Self { about, writes }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &VaultPath> {
        self.writes.iter().map(|write| &write.path)
    }

    pub fn into_parts(self) -> (About, Vec<Write>) {
        (self.about, self.writes)
    }
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct ApproveRequest {
    pub id: ProposalId,
    #[serde(default)]
    pub choices: Choices,
    /// From the preview that the person saw. Without it, what `bib` last showed counts.
    #[serde(default)]
    pub seen: Option<Seen>,
    /// The person confirmed, separately, that a file may lose more than half of its text.
    #[serde(default)]
    pub allow_shrink: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Approval {
    pub operation: OperationId,
    pub proposal: ProposalId,
    pub edits_applied: usize,
    pub pages: Vec<VaultPath>,
}

/// Applies a proposal, provided that it still comes out as the person saw it.
pub fn approve(vault: &Vault, request: ApproveRequest) -> Result<Approval> {
    let id = request.id;
    store::get(vault, id)?;
    let (assessor, lock) = (Assessor::new(vault), WriteLock::take(vault)?);
    let (proposal, whole) = waiting(&assessor, &lock, id)?;
    let assessment = assessor.narrow(&proposal, whole, &request.choices)?;
    let seen = request.seen.map_or_else(|| store::seen(&*vault.db()?, id), Ok)?;
    if !seen.covers(&assessment) {
        return Err(ReviewError::NotAsPreviewed { id }.into());
    }
    let blocking =
        assessment.flags.iter().filter(|flag| flag.risk == Risk::Blocked).min_by_key(|flag| flag.kind);
    match blocking {
        Some(flag) if flag.kind != FlagKind::Shrink => {
            Err(ReviewError::Blocked { id, flag: flag.clone() }.into())
        }
        Some(_) if !request.allow_shrink => Err(ReviewError::ShrinkUnconfirmed { id }.into()),
        _ => {
            let (approved, written) = grant(vault, &proposal, assessment, (OperationKind::Approval, None))?;
            journal::apply(&lock, approved).map(written)
        }
    }
}

pub(super) fn waiting(
    assessor: &Assessor,
    lock: &WriteLock,
    id: ProposalId,
) -> Result<(Proposal, Assessment)> {
    let mut proposal = store::get(assessor.vault, id)?;
    let assessment = queue::refresh(assessor, &mut proposal, Some(lock))?;
    match proposal.state {
        ProposalState::Waiting => Ok((proposal, assessment)),
        state => Err(ReviewError::NotWaiting { id, state }.into()),
    }
}

/// The writes of a proposal, and the answer to give once they have their operation.
pub(super) fn grant(
    vault: &Vault,
    proposal: &Proposal,
    assessment: Assessment,
    (kind, run): (OperationKind, Option<OperationId>),
) -> Result<(Approved, impl FnOnce(OperationId) -> Approval + use<>)> {
    let applied = assessment.applied();
    if applied.is_empty() {
        return Err(ReviewError::NothingAccepted { id: proposal.id }.into());
    }
    let about = About {
        run,
        proposal: Some(proposal.id),
        left_out: assessment.left_out(),
        ..About::new(kind, &proposal.draft.reason)
    };
    let mut writes = assessment.into_writes();
    let pages = writes.iter().map(|write| write.path.clone()).collect();
    writes.extend(proposal.draft.cause.origin().companions(vault, &applied)?);
    let (proposal, edits_applied) = (proposal.id, applied.len());
    Ok((Approved::new(about, writes), move |operation| Approval {
        operation,
        proposal,
        edits_applied,
        pages,
    }))
}

/// Carries out the user's own explicit command, which is its own approval. `plan` reads the files and says what
/// to write, under the write lock, so it must not list or decide proposals. The proposal that the command
/// `settles` counts as applied, and waits again after an undo. `None` if nothing had to change.
pub fn command(
    vault: &Vault,
    summary: &str,
    settles: Option<ProposalId>,
    plan: impl FnOnce() -> Result<Vec<Write>>,
) -> Result<Option<OperationId>> {
    let lock = WriteLock::take(vault)?;
    let approved =
        Approved::new(About { proposal: settles, ..About::new(OperationKind::Command, summary) }, plan()?);
    (!approved.writes.is_empty()).then(|| journal::apply(&lock, approved)).transpose()
}
