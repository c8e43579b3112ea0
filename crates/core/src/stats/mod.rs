//! Statistics of the pipeline: what became of the commits, and what it all cost.

mod calls;
mod funnel;
mod notices;
mod snapshot;
mod spend;
mod tally;

use serde::Serialize;

pub use self::{
    calls::{CallsCsvRequest, calls_csv},
    funnel::PipelineFunnel,
    notices::{CommitKind, PipelineNotice},
    spend::{PurposeSpend, SpendPurpose, SpendSplit, SpendSum},
    tally::{CategoryShare, PipelineTotals},
};
use self::{snapshot::Snapshot, tally::Tally};
use crate::{
    Result, Vault,
    clock::Millis,
    log::{COST_ASSUMPTION, LogPeriod, Span},
};

/// The `ingest` rows of a period.
#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PipelineStats {
    pub days: u32,
    #[serde(flatten)]
    pub totals: PipelineTotals,
    pub cost_model_assumption: String,
}

/// All that the Pipeline screen charts.
#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PipelineReport {
    #[serde(flatten)]
    pub stats: PipelineStats,
    /// The equally long period before.
    pub previous: PipelineTotals,
    /// For every purpose, not only ingest.
    pub spend: SpendSplit,
    pub previous_spend: SpendSplit,
    pub funnel: PipelineFunnel,
    pub notices: Vec<PipelineNotice>,
    /// Every local day that the period touches, oldest first, empty ones too.
    pub per_day: Vec<PipelineDay>,
    /// For each of those days, what was spent one period earlier.
    pub previous_per_day_usd: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PipelineDay {
    /// As 2027-01-31.
    pub day: String,
    /// Later than midnight on the first day of "the last N days".
    pub start: Millis,
    pub end: Millis,
    #[serde(flatten)]
    pub totals: PipelineTotals,
    pub spend: SpendSplit,
}

pub fn pipeline_stats(vault: &Vault, period: LogPeriod) -> Result<PipelineStats> {
    let span = period.span()?;
    Ok(stats(&span, &Tally::read(&Snapshot::of(vault)?, span.start, span.end)?))
}

pub fn pipeline_report(vault: &Vault, period: LogPeriod) -> Result<PipelineReport> {
    let (span, db) = (period.span()?, Snapshot::of(vault)?);
    let (per_day, tally) = days_of(&db, &span)?;
    let (mut previous, mut spent_before) = (Tally::default(), Vec::new());
    for (start, end) in span.each_day_before() {
        let tally = Tally::read(&db, start, end)?;
        spent_before.push(SpendSplit::read(&db, start, end, &tally)?);
        previous.add(&tally);
    }
    Ok(PipelineReport {
        stats: stats(&span, &tally),
        previous: previous.totals(),
        spend: per_day.iter().flat_map(|day| &day.spend.purposes).copied().collect(),
        previous_spend: spent_before.iter().flat_map(|day| &day.purposes).copied().collect(),
        funnel: PipelineFunnel::read(&db, &span, &tally)?,
        notices: notices::find(&db, &span, &tally, &previous, &per_day)?,
        per_day,
        previous_per_day_usd: spent_before.iter().map(|day| day.total.cost_usd).collect(),
    })
}

fn stats(span: &Span, tally: &Tally) -> PipelineStats {
    PipelineStats {
        days: span.days,
        totals: tally.totals(),
        cost_model_assumption: COST_ASSUMPTION.to_owned(),
    }
}

/// Each day, and their sum.
fn days_of(db: &Snapshot, span: &Span) -> Result<(Vec<PipelineDay>, Tally)> {
    let (mut days, mut sum) = (Vec::new(), Tally::default());
    for (day, start, end) in span.each_day() {
        let tally = Tally::read(db, start, end)?;
        let spend = SpendSplit::read(db, start, end, &tally)?;
        days.push(PipelineDay { day: day.to_string(), start, end, totals: tally.totals(), spend });
        sum.add(&tally);
    }
    Ok((days, sum))
}

/// To one decimal.
fn percent(part: i64, whole: i64) -> f64 {
    (part as f64 * 1000.0 / whole.max(1) as f64).round() / 10.0
}
