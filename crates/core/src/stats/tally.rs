//! Sums of `ingest` rows by category.

use std::{cmp::Reverse, ops::AddAssign};

use serde::Serialize;

use super::{percent, snapshot::Snapshot};
use crate::{
    Result,
    clock::Millis,
    db::Word,
    log::{self, LogCategory},
};

const HOUR: Millis = 3_600_000;

/// Naming the categories lets SQLite seek in each, with nothing to sort.
const WHOLE_HOURS: &str = "
    SELECT category, sum(count), sum(samples), sum(estimated_tokens), sum(input_tokens + output_tokens), sum(nano_usd)
    FROM log_hours
    WHERE category IN ('skip_pre_llm', 'skip_haiku', 'process_deep', 'reconcile', 'other') AND hour >= ?1 AND hour < ?2
    GROUP BY category";
const SINGLE_ROWS: &str = "
    SELECT category, 1, sample, estimated_tokens, coalesce(input_tokens + output_tokens, 0), nano_usd
    FROM bib_wiki_log WHERE time >= ?1 AND time < ?2 AND category IS NOT NULL";

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PipelineTotals {
    pub total_ingests: i64,
    pub total_tokens: i64,
    pub estimated_cost_usd: f64,
    /// How many of the tokens came without a recorded cost.
    pub estimated_tokens: i64,
    /// How many of the rows are sample data.
    pub sample_rows: i64,
    /// The categories that occur, the most frequent first.
    pub breakdown: Vec<CategoryShare>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct CategoryShare {
    pub category: LogCategory,
    pub count: i64,
    pub pct: f64,
    pub tokens: i64,
    pub cost_usd: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub count: i64,
    samples: i64,
    pub estimated_tokens: i64,
    recorded_tokens: i64,
    nano_usd: i64,
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.samples += other.samples;
        self.estimated_tokens += other.estimated_tokens;
        self.recorded_tokens += other.recorded_tokens;
        self.nano_usd += other.nano_usd;
    }
}

impl Sums {
    fn tokens(self) -> i64 {
        self.estimated_tokens + self.recorded_tokens
    }

    fn cost_usd(self) -> f64 {
        log::cost_usd(self.nano_usd, self.estimated_tokens)
    }
}

#[derive(Default)]
pub struct Tally([Sums; LogCategory::ALL.len()]);

impl Tally {
    /// Whole hours come from their sums, and only the minutes at either end from the log itself.
    pub fn read(db: &Snapshot, start: Millis, end: Millis) -> Result<Self> {
        let inner_start = ((start + HOUR - 1).div_euclid(HOUR) * HOUR).min(end);
        let inner_end = (end.div_euclid(HOUR) * HOUR).max(inner_start);
        let parts = [
            (SINGLE_ROWS, start, inner_start),
            (WHOLE_HOURS, inner_start / HOUR, inner_end / HOUR),
            (SINGLE_ROWS, inner_end, end),
        ];
        let mut tally = Self::default();
        for (sql, from, to) in parts.into_iter().filter(|(_, from, to)| from < to) {
            db.rows(sql, (from, to), |row| {
                let (category, count, samples, estimated_tokens, recorded_tokens, nano_usd) =
                    row.try_into()?;
                let Word::<LogCategory>(category) = category;
                tally.0[category as usize] +=
                    Sums { count, samples, estimated_tokens, recorded_tokens, nano_usd };
                Ok(())
            })?;
        }
        Ok(tally)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sums, more)| *sums += more);
    }

    pub fn count(&self, category: LogCategory) -> i64 {
        self.0[category as usize].count
    }

    pub fn pct(&self, category: LogCategory) -> f64 {
        percent(self.count(category), self.all().count)
    }

    pub fn all(&self) -> Sums {
        let mut all = Sums::default();
        self.0.iter().for_each(|sums| all += *sums);
        all
    }

    pub fn totals(&self) -> PipelineTotals {
        let share = |category: LogCategory| {
            let (sums, pct) = (self.0[category as usize], self.pct(category));
            CategoryShare {
                category,
                count: sums.count,
                pct,
                tokens: sums.tokens(),
                cost_usd: sums.cost_usd(),
            }
        };
        let mut breakdown: Vec<_> =
            LogCategory::ALL.into_iter().map(share).filter(|share| share.count > 0).collect();
        breakdown.sort_by_key(|share| Reverse(share.count));
        let all = self.all();
        PipelineTotals {
            total_ingests: all.count,
            total_tokens: all.tokens(),
            estimated_cost_usd: all.cost_usd(),
            estimated_tokens: all.estimated_tokens,
            sample_rows: all.samples,
            breakdown,
        }
    }
}
