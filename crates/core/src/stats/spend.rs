//! What was spent, by purpose.

use std::{fmt, ops::AddAssign};

use serde::{Deserialize, Serialize};

use super::{snapshot::Snapshot, tally::Tally};
use crate::{Result, clock::Millis, db::Word, log};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    specta::Type,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum SpendPurpose {
    Triage,
    Writing,
    Mirror,
    Links,
    /// No call of ours: the estimate for `ingest` rows that came with only `tokens_used`.
    Elsewhere,
}

impl fmt::Display for SpendPurpose {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Triage => "triage of commits",
            Self::Writing => "writing from commits",
            Self::Mirror => "mirrors",
            Self::Links => "links",
            Self::Elsewhere => "ingest logged elsewhere",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, specta::Type, schemars::JsonSchema)]
pub struct SpendSum {
    /// Failed ones too.
    pub calls: i64,
    /// Calls that count at their worst case, because the server did not say what they used.
    pub assumed_calls: i64,
    /// With those written to and read from a cache.
    pub input_tokens: i64,
    pub output_tokens: i64,
    pub cost_usd: f64,
}

impl AddAssign for SpendSum {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.assumed_calls += other.assumed_calls;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.cost_usd += other.cost_usd;
    }
}

#[derive(Clone, Copy, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PurposeSpend {
    pub purpose: SpendPurpose,
    #[serde(flatten)]
    pub spend: SpendSum,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type, schemars::JsonSchema)]
pub struct SpendSplit {
    pub total: SpendSum,
    /// Those that occur, always in the same order.
    pub purposes: Vec<PurposeSpend>,
}

impl SpendSplit {
    /// `tally` is that of the same stretch of time. Its recorded costs are those of the calls, and count once.
    /// Sample rows stand in for their own calls, since made-up calls would use up the caps.
    pub(super) fn read(db: &Snapshot, start: Millis, end: Millis, tally: &Tally) -> Result<Self> {
        let calls = db.rows(
            "SELECT purpose, assumed, input_tokens + cache_write_tokens + cache_read_tokens, output_tokens, cost_usd
             FROM calls WHERE time >= ?1 AND time < ?2
             UNION ALL
             SELECT iif(category = 'skip_haiku', 'triage', 'writing'), 0, input_tokens, output_tokens, cost_usd
             FROM bib_wiki_log INDEXED BY bib_wiki_log_samples
             WHERE sample AND cost_usd IS NOT NULL AND time >= ?1 AND time < ?2",
            (start, end),
            |row| {
                let (Word(purpose), assumed_calls, input_tokens, output_tokens, cost_usd) = row.try_into()?;
                let spend = SpendSum { calls: 1, assumed_calls, input_tokens, output_tokens, cost_usd };
                Ok(PurposeSpend { purpose, spend })
            },
        )?;
        let tokens = tally.all().estimated_tokens;
        let input_tokens = tokens * log::INPUT_PERCENT / 100;
        let (output_tokens, cost_usd) = (tokens - input_tokens, log::cost_usd(0, tokens));
        let spend = SpendSum { input_tokens, output_tokens, cost_usd, ..SpendSum::default() };
        let elsewhere = (tokens > 0).then_some(PurposeSpend { purpose: SpendPurpose::Elsewhere, spend });
        Ok(calls.into_iter().chain(elsewhere).collect())
    }
}

impl FromIterator<PurposeSpend> for SpendSplit {
    fn from_iter<I: IntoIterator<Item = PurposeSpend>>(parts: I) -> Self {
        let mut split = Self::default();
        for part in parts {
            split.total += part.spend;
            match split.purposes.binary_search_by_key(&part.purpose, |known| known.purpose) {
                Ok(at) => split.purposes[at].spend += part.spend,
                Err(at) => split.purposes.insert(at, part),
            }
        }
        split
    }
}
