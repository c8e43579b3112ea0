//! The whole round: ingest, mirrors, links and lint, under one cap per run.

use serde::{Deserialize, Serialize};

use crate::{
    Error, Job, Result, Vault,
    enrich::{self, EnrichRequest, EnrichState, EnrichStop},
    ingest::{self, CommitCategory, IngestError, IngestRequest},
    lint::{self, LintRequest},
    mirror::{self, MirrorSyncRequest},
    model::ModelError,
    own_files::Lock,
    review::{self, ProposalState},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum RoundPart {
    Ingest,
    Mirrors,
    Links,
    Lint,
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
#[serde(default)]
pub struct RoundRequest {
    pub skip: Vec<RoundPart>,
    /// Do only what is free, even if a model is set up.
    pub no_model: bool,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct RoundReport {
    /// Another round was under way in this vault, so this one did nothing.
    pub already_running: bool,
    pub steps: Vec<RoundStep>,
    /// How many proposals wait now.
    pub waiting: usize,
    pub cost_usd: f64,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct RoundStep {
    pub part: RoundPart,
    pub state: RoundState,
    pub tally: Option<RoundTally>,
    /// Why it is not done.
    pub error: Option<Error>,
    pub message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum RoundState {
    Done,
    /// Ingest has no repository, or was never told where to start.
    NotSetUp,
    /// By a cap, or cancelled. The next round goes on.
    Paused,
    Failed,
}

#[derive(Clone, Copy, Debug, Serialize, specta::Type)]
#[serde(tag = "of", rename_all = "snake_case")]
pub enum RoundTally {
    Ingest { commits: usize, pending: usize, proposals: usize },
    Mirrors { behind: usize, open: usize },
    Links { proposed: usize, written: usize },
    Lint { findings: usize, fixable: usize },
}

impl RoundReport {
    pub fn failures(&self) -> impl Iterator<Item = &Error> {
        self.steps
            .iter()
            .filter(|step| step.state == RoundState::Failed)
            .filter_map(|step| step.error.as_ref())
    }
}

/// Runs every part in turn; one that fails does not stop the others. Links are written only in a live vault.
pub fn run(vault: &Vault, request: RoundRequest, job: &Job) -> Result<RoundReport> {
    let Some(_turn) = Lock::try_take(&vault.data_dir().join("round.lock"))? else {
        return Ok(RoundReport { already_running: true, ..RoundReport::default() });
    };
    let parts = [RoundPart::Ingest, RoundPart::Mirrors, RoundPart::Links, RoundPart::Lint].into_iter();
    let parts = parts.filter(|part| !request.skip.contains(part)).take_while(|_| !job.is_cancelled());
    let steps = parts.map(|part| step(vault, part, request.no_model, job)).collect();
    report(vault, steps, job)
}

pub(crate) fn report(vault: &Vault, steps: Vec<RoundStep>, job: &Job) -> Result<RoundReport> {
    let waiting = review::stored(vault, None, ProposalState::Waiting)?.len();
    Ok(RoundReport { already_running: false, steps, waiting, cost_usd: job.progress().cost_usd })
}

pub(crate) fn step(vault: &Vault, part: RoundPart, no_model: bool, job: &Job) -> RoundStep {
    let done = match part {
        RoundPart::Ingest => run_ingest(vault, no_model, job),
        RoundPart::Mirrors => run_mirrors(vault, no_model, job),
        RoundPart::Links => run_links(vault, no_model, job),
        RoundPart::Lint => run_lint(vault),
    };
    let (tally, error) = done.map_or_else(|error| (None, Some(error)), |(tally, error)| (Some(tally), error));
    let state = match &error {
        None => RoundState::Done,
        Some(Error::Ingest(IngestError::NoSourceRepository | IngestError::StartNeeded { .. })) => {
            RoundState::NotSetUp
        }
        Some(Error::Model(error)) if error.is_pause() => RoundState::Paused,
        Some(_) => RoundState::Failed,
    };
    RoundStep { part, state, tally, message: error.as_ref().map(Error::to_string), error }
}

/// What a part did, and what kept it from doing everything.
type Ran = Result<(RoundTally, Option<Error>)>;

fn run_ingest(vault: &Vault, no_model: bool, job: &Job) -> Ran {
    let report = ingest::ingest(vault, IngestRequest { no_model, ..IngestRequest::default() }, job)?;
    let pending = report.commits.iter().filter(|commit| commit.category == CommitCategory::Pending).count();
    let tally =
        RoundTally::Ingest { commits: report.commits.len(), pending, proposals: report.proposals.len() };
    let unreadable =
        report.unreadable.into_iter().map(|path| crate::git::GitError::NotARepository { path }.into());
    let unstarted =
        report.unstarted.into_iter().map(|repository| IngestError::StartNeeded { repository }.into());
    Ok((tally, report.stopped.map(Error::from).into_iter().chain(unreadable).chain(unstarted).next()))
}

fn run_mirrors(vault: &Vault, no_model: bool, job: &Job) -> Ran {
    let sync = mirror::sync(vault, MirrorSyncRequest { no_model, ..MirrorSyncRequest::default() }, job)?;
    let open = sync.mirrors.iter().filter(|mirror| !mirror.complete).count();
    let faults = sync.stopped.into_iter().chain(sync.unreadable.into_iter().map(|pair| pair.problem));
    let error = faults.map(|fault| fault.error).next();
    Ok((RoundTally::Mirrors { behind: sync.mirrors.len(), open }, error))
}

fn run_links(vault: &Vault, no_model: bool, job: &Job) -> Ran {
    let dry_run = !enrich::is_live(vault)?;
    let run = enrich::enrich(
        vault,
        EnrichRequest { dry_run, no_model, brief: true, ..EnrichRequest::default() },
        job,
    )?;
    let count = |state| run.pages.iter().filter(|page| page.state == state).count();
    let tally =
        RoundTally::Links { proposed: count(EnrichState::Proposed), written: count(EnrichState::Written) };
    let stopped = match run.stopped {
        Some(EnrichStop::Model { error, .. }) => Some(error),
        Some(EnrichStop::Cancelled) => Some(ModelError::CallCancelled),
        _ => None,
    };
    Ok((tally, stopped.map(Error::from).or_else(|| run.pages.into_iter().find_map(|page| page.error))))
}

fn run_lint(vault: &Vault) -> Ran {
    let report = lint::lint(vault, LintRequest { limit: Some(0), ..LintRequest::default() })?;
    let fixable = report.rules.iter().map(|rule| rule.fixable).sum();
    Ok((RoundTally::Lint { findings: report.total, fixable }, None))
}
