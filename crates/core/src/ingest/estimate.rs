//! Replaying the free rules over history. It calls no model and stores nothing.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    CommitCategory, IngestStage, IngestStart,
    batches::{self, Profile, TRIAGE_BATCH},
    digest, filter, range, sources, triage, writing,
};
use crate::{
    Job, Result, Vault,
    config::{
        Config,
        ingest::{IngestRules, SkipRule},
    },
    job::Step,
    model::{CostEstimate, Estimator, tokens_in},
};

#[derive(Clone, Debug, Default, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct EstimateIngestRequest {
    /// This repository alone, which need not have been added.
    pub repository: Option<PathBuf>,
    /// The whole history unless given.
    pub start: Option<IngestStart>,
    /// Rules to try in place of the saved ones.
    pub rules: Option<IngestRules>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct EstimatedCommit {
    pub commit: String,
    /// `skip_pre_llm`, or `pending` for one that would go to a model.
    pub category: CommitCategory,
    pub rule: Option<SkipRule>,
    pub subject: String,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct RuleCount {
    pub rule: SkipRule,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct IngestEstimate {
    /// Newest first for each repository.
    pub commits: Vec<EstimatedCommit>,
    pub merges: usize,
    pub skipped: usize,
    /// The commonest first.
    pub by_rule: Vec<RuleCount>,
    /// If triage lets every remaining commit through. Null if the model has no known price.
    pub estimated_cost_usd: Option<f64>,
    pub with_a_model: CostEstimate,
    /// Added repositories that could not be opened.
    pub unreadable: Vec<String>,
}

pub fn estimate(vault: &Vault, request: EstimateIngestRequest, job: &Job) -> Result<IngestEstimate> {
    let estimator = Estimator::of(vault)?;
    let (sources, unreadable) = sources::chosen(vault, request.repository.as_deref())?;
    let (mut commits, mut merges, mut planned) = (Vec::new(), 0, Vec::new());
    for mut source in sources {
        if let Some(rules) = &request.rules {
            source.config = Arc::new(Config { ingest: rules.clone(), ..Config::clone(&source.config) });
        }
        let selection =
            range::select(&source.repository.reader(), request.start.as_ref().unwrap_or(&IngestStart::All))?;
        job.begin(Step::Filtering, selection.commits.len());
        let mut remaining = Vec::new();
        for judged in filter::judge_all(&source.repository, &selection.commits, source.roles(), job)? {
            let (subject, rule) = (digest::clip(judged.commit.subject(), 300), judged.rule);
            remaining.extend(
                rule.is_none()
                    .then(|| Profile::new(&subject, &filter::product_paths(&judged.files), judged.lines)),
            );
            let category = if rule.is_some() { CommitCategory::SkipPreLlm } else { CommitCategory::Pending };
            commits.push(EstimatedCommit { commit: judged.commit.id.to_string(), category, rule, subject });
        }
        remaining.reverse();
        planned.extend(calls(remaining.len(), &remaining));
        merges += selection.merges;
    }
    let mut counts = BTreeMap::new();
    commits.iter().filter_map(|commit| commit.rule).for_each(|rule| *counts.entry(rule).or_insert(0) += 1);
    let mut by_rule: Vec<RuleCount> =
        counts.into_iter().map(|(rule, count)| RuleCount { rule, count }).collect();
    by_rule.sort_by_key(|rule| std::cmp::Reverse(rule.count));
    let (skipped, with_a_model) = (by_rule.iter().map(|rule| rule.count).sum(), estimator.estimate(planned));
    Ok(IngestEstimate {
        commits,
        merges,
        skipped,
        by_rule,
        estimated_cost_usd: with_a_model.cost_usd,
        with_a_model,
        unreadable,
    })
}

/// The tokens in and out of each call, if `untriaged` commits go through triage and all of `commits` to writing.
pub(super) fn calls(untriaged: usize, commits: &[Profile]) -> Vec<(u64, u64)> {
    // Typical sizes in bytes: a digest, a commit's share of a diff and that of each changed line of code, the
    // pages and conventions of a writing call, and the replies.
    const DIGEST: usize = 1100;
    const COMMIT: usize = 1000;
    const LINE: usize = 70;
    const WIKI: usize = 16_000;
    const VERDICT: usize = 150;
    const EDITS: usize = 2400;

    let sizes = (0..untriaged).step_by(TRIAGE_BATCH).map(|done| (untriaged - done).min(TRIAGE_BATCH));
    let triage = sizes.map(|size| (triage::SYSTEM.len() + size * DIGEST, size * VERDICT));
    let writing = batches::group(commits, IngestStage::Writing).into_iter().map(|group| {
        let diffs: usize = group.iter().map(|at| COMMIT + LINE * commits[*at].weight() as usize).sum();
        (writing::SYSTEM.len() + WIKI + diffs.min(writing::DIFF_BYTES), EDITS)
    });
    triage.chain(writing).map(|(input, output)| (tokens_in(input), tokens_in(output))).collect()
}
