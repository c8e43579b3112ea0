//! Many approvals as one step of the history: a bulk approval or a live run.

use std::collections::HashSet;

use bib_text::fold::name_key;
use serde::{Deserialize, Serialize};

use super::{
    Approval, Proposal, ProposalId, ProposalState, ReviewError,
    approval::{grant, waiting},
    assess::Assessor,
    queue,
};
use crate::{
    Error, Job, Result, Vault,
    cause::ProposalKind,
    job::Step,
    journal::{self, OperationId, OperationKind, WriteLock},
};

/// The most proposals that are written together. Other writers and a cancellation wait for them.
const TOGETHER: usize = 64;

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
        let (approved, written) = grant(vault, &proposal, assessment, (self.kind, self.id))?;
        let approval = written(journal::apply(&lock, approved)?);
        self.id.get_or_insert(approval.operation);
        if adds_files {
            self.assessor = Assessor::new(vault);
        }
        Ok(Some(approval))
    }

    /// Applies the first of `ids` for as long as they are clear edits to different files. Returns what became of
    /// each of those; one that was not written is for `apply_if`, which tells why.
    fn apply_together(
        &mut self,
        ids: &[ProposalId],
        allowed: impl Fn(&Proposal) -> bool,
    ) -> Result<Vec<Option<Approval>>> {
        let vault = self.assessor.vault;
        let lock = WriteLock::take(vault)?;
        let mut taken = HashSet::new();
        let ready = |id: &ProposalId| {
            let (proposal, assessment) = waiting(&self.assessor, &lock, *id).ok()?;
            let adds_files = assessment.files.iter().any(|file| file.is_new);
            (assessment.flags.is_empty() && allowed(&proposal) && !adds_files).then_some(())?;
            let (approved, written) = grant(vault, &proposal, assessment, (self.kind, self.id)).ok()?;
            let is_apart = approved.paths().all(|path| taken.insert(name_key(path).into_owned()));
            is_apart.then_some((approved, written))
        };
        let (approved, answers): (Vec<_>, Vec<_>) = ids.iter().take(TOGETHER).map_while(ready).unzip();
        if approved.is_empty() {
            return Ok(Vec::new());
        }
        let operations = journal::apply_together(&lock, approved)?;
        self.id = self.id.or(operations.iter().flatten().next().copied());
        Ok(operations
            .into_iter()
            .zip(answers)
            .map(|(operation, written)| operation.ok().map(written))
            .collect())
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
    let allowed = |proposal: &Proposal| chosen || !proposal.undone;
    let mut ahead = Vec::new().into_iter();
    for (at, &id) in ids.iter().enumerate() {
        if ahead.len() == 0 {
            if job.is_cancelled() {
                break;
            }
            ahead = run.apply_together(&ids[at..], allowed).unwrap_or_default().into_iter();
        }
        match ahead.next().flatten().map_or_else(|| run.apply_if(id, allowed), |done| Ok(Some(done))) {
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
