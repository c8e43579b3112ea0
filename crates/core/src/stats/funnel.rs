//! From commits to pages.

use serde::Serialize;

use super::{snapshot::Snapshot, tally::Tally};
use crate::{
    Result,
    log::{LogCategory, Span},
};

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PipelineFunnel {
    /// Commits that got a verdict in the period, reconciled ones too, and those met in it that still have none.
    pub commits: i64,
    pub passed_rules: i64,
    pub passed_triage: i64,
    /// Of those that passed the rules, and of those that passed triage.
    pub awaiting_triage: i64,
    pub awaiting_writing: i64,
    /// Proposals that ingest made in the period, without those that newer ones replaced.
    pub proposals: i64,
    /// Those of them that are applied now.
    pub applied: i64,
    /// The different pages that the applied ones wrote.
    pub pages: i64,
}

impl PipelineFunnel {
    pub(super) fn read(db: &Snapshot, span: &Span, tally: &Tally) -> Result<Self> {
        let counts = db.rows(
            "WITH made AS (
                 SELECT id, state FROM proposals
                 WHERE kind = 'ingest' AND state != 'replaced' AND created_at >= ?1 AND created_at < ?2
             )
             SELECT (SELECT count(*) FROM made),
                    (SELECT count(*) FROM made WHERE state = 'applied'),
                    (SELECT count(DISTINCT path) FROM operations JOIN operation_files ON operation = operations.id
                     WHERE state = 'done' AND undone_by IS NULL AND undoes = '[]'
                       AND proposal IN (SELECT id FROM made WHERE state = 'applied'))",
            (span.start, span.end),
            |row| <(i64, i64, i64)>::try_from(row),
        )?;
        let (proposals, applied, pages) = counts.first().copied().unwrap_or_default();
        // A commit that is processed anyway counts by its old row in the log, until that is replaced.
        let waiting = db.rows(
            "SELECT count(*) FILTER (WHERE stage = 'triage'), count(*) FILTER (WHERE stage = 'writing')
             FROM ingest_commits AS met INDEXED BY ingest_commits_by_category
             WHERE category = 'pending' AND time >= ?1 AND time < ?2
               AND NOT EXISTS (SELECT 1 FROM bib_wiki_log WHERE commit_id = met.commit_id)",
            (span.start, span.end),
            |row| <(i64, i64)>::try_from(row),
        )?;
        let (awaiting_triage, awaiting_writing) = waiting.first().copied().unwrap_or_default();
        let passed_triage = tally.count(LogCategory::ProcessDeep) + awaiting_writing;
        let passed_rules = passed_triage + tally.count(LogCategory::SkipHaiku) + awaiting_triage;
        let commits =
            passed_rules + tally.count(LogCategory::SkipPreLlm) + tally.count(LogCategory::Reconcile);
        Ok(Self {
            commits,
            passed_rules,
            passed_triage,
            awaiting_triage,
            awaiting_writing,
            proposals,
            applied,
            pages,
        })
    }
}
