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
    Error, Job, Result, Vault,
    cause::ProposalKind,
    job::Step,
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
    if !assessment.was_seen(request.seen.as_ref().unwrap_or(&proposal.seen)) {
        return Err(ReviewError::NotAsPreviewed { id }.into());
    }
    let blocking =
        assessment.flags.iter().filter(|flag| flag.risk == Risk::Blocked).min_by_key(|flag| flag.kind);
    match blocking {
        Some(flag) if flag.kind != FlagKind::Shrink => {
            Err(ReviewError::Blocked { id, flag: flag.clone() }.into())
        }
        Some(_) if !request.allow_shrink => Err(ReviewError::ShrinkUnconfirmed { id }.into()),
        _ => write(vault, &lock, &proposal, assessment, (OperationKind::Approval, None)),
    }
}

fn waiting(assessor: &Assessor, lock: &WriteLock, id: ProposalId) -> Result<(Proposal, Assessment)> {
    let mut proposal = store::get(assessor.vault, id)?;
    let assessment = queue::refresh(assessor, &mut proposal, Some(lock))?;
    match proposal.state {
        ProposalState::Waiting => Ok((proposal, assessment)),
        state => Err(ReviewError::NotWaiting { id, state }.into()),
    }
}

fn write(
    vault: &Vault,
    lock: &WriteLock,
    proposal: &Proposal,
    assessment: Assessment,
    (kind, run): (OperationKind, Option<OperationId>),
) -> Result<Approval> {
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
    let operation = journal::apply(lock, Approved::new(about, writes))?;
    Ok(Approval { operation, proposal: proposal.id, edits_applied: applied.len(), pages })
}

/// Approvals that are undone in one step. It applies only proposals with no flag.
pub struct Run<'a> {
    assessor: Assessor<'a>,
    kind: OperationKind,
    id: Option<OperationId>,
}

impl<'a> Run<'a> {
    /// A live run. The caller has the person's approval: the vault's switch, or `--live`.
    pub fn live(vault: &'a Vault) -> Self {
        Self { assessor: Assessor::new(vault), kind: OperationKind::Live, id: None }
    }

    /// The run's number in History, once it has written anything.
    pub fn id(&self) -> Option<OperationId> {
        self.id
    }

    /// `None` if the proposal has a flag or was once undone, and so waits for a person, or no longer waits.
    pub fn apply(&mut self, id: ProposalId) -> Result<Option<Approval>> {
        self.apply_if(id, |proposal| !proposal.undone)
    }

    fn apply_if(&mut self, id: ProposalId, allowed: impl Fn(&Proposal) -> bool) -> Result<Option<Approval>> {
        let vault = self.assessor.vault;
        let lock = WriteLock::take(vault)?;
        let (proposal, assessment) = match waiting(&self.assessor, &lock, id) {
            Err(Error::Review(ReviewError::NotWaiting { .. })) => return Ok(None),
            found => found?,
        };
        if !assessment.flags.is_empty() || !allowed(&proposal) {
            return Ok(None);
        }
        let adds_files = assessment.files.iter().any(|file| file.is_new);
        let approval = write(vault, &lock, &proposal, assessment, (self.kind, self.id))?;
        self.id.get_or_insert(approval.operation);
        if adds_files {
            self.assessor = Assessor::new(vault);
        }
        Ok(Some(approval))
    }
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
#[serde(default)]
pub struct ApproveClearRequest {
    /// The proposals that the person chose. Without them: every clear one that was never undone.
    pub ids: Option<Vec<ProposalId>>,
    pub kind: Option<ProposalKind>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct BulkApproval {
    /// Undoing this operation undoes them all.
    pub operation: Option<OperationId>,
    pub applied: Vec<Approval>,
    pub skipped: Vec<SkippedProposal>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SkippedProposal {
    pub id: ProposalId,
    /// Why it could not be written; null if it is no longer clear, or no longer waits.
    pub error: Option<Error>,
    pub message: Option<String>,
}

/// Approves proposals with no flag, as one run.
pub fn approve_clear(vault: &Vault, request: ApproveClearRequest, job: &Job) -> Result<BulkApproval> {
    let chosen = request.ids.is_some();
    let ids = match request.ids {
        Some(ids) => ids,
        None => {
            let waiting = queue::stored(vault, request.kind, ProposalState::Waiting)?.into_iter();
            waiting
                .filter(|proposal| proposal.flags().is_empty() && !proposal.undone)
                .map(|proposal| proposal.id)
                .collect()
        }
    };
    let mut run = Run { kind: OperationKind::Bulk, ..Run::live(vault) };
    let (mut applied, mut skipped) = (Vec::new(), Vec::new());
    job.begin(Step::Applying, ids.len());
    for id in ids.into_iter().take_while(|_| !job.is_cancelled()) {
        match run.apply_if(id, |proposal| chosen || !proposal.undone) {
            Ok(Some(approval)) => applied.push(approval),
            Ok(None) => skipped.push(SkippedProposal { id, error: None, message: None }),
            Err(error) => {
                skipped.push(SkippedProposal { id, message: Some(error.to_string()), error: Some(error) })
            }
        }
        job.advance(1);
    }
    Ok(BulkApproval { operation: run.id, applied, skipped })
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
