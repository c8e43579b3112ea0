//! One row of the log, and the words by which its category is known.

use std::{fmt, ops::Add};

use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    clock::{self, Millis},
    config::ingest::SkipRule,
};

const INGEST: &str = "ingest";
const INGEST_ACTOR: &str = "agent-ingest";
const RECONCILE_ACTOR: &str = "agent-ingest-reconcile";
const PROCESSED: &str = "Processed";
const RECONCILED: &str = "Reconciled";
const SKIP: &str = "Skip:";
const SKIP_BY_RULE: &str = "Skip: pre-LLM";
const SKIP_BY_TRIAGE: &str = "Skip: Haiku triage";

/// What became of an `ingest` row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LogCategory {
    SkipPreLlm,
    SkipHaiku,
    ProcessDeep,
    Reconcile,
    Other,
}

impl LogCategory {
    pub const ALL: [Self; 5] =
        [Self::SkipPreLlm, Self::SkipHaiku, Self::ProcessDeep, Self::Reconcile, Self::Other];

    pub fn name(self) -> &'static str {
        match self {
            Self::SkipPreLlm => "skip_pre_llm",
            Self::SkipHaiku => "skip_haiku",
            Self::ProcessDeep => "process_deep",
            Self::Reconcile => "reconcile",
            Self::Other => "other",
        }
    }

    /// Case, the kind of space and spaces at the ends make no difference: logs from elsewhere vary in them.
    fn of(operation: &str, actor: &str, summary: &str) -> Option<Self> {
        let is = |text: &str, word: &str| text.trim().eq_ignore_ascii_case(word);
        let plain = |c: char| if c.is_whitespace() { ' ' } else { c.to_ascii_lowercase() };
        let starts = |prefix: &str| {
            summary.trim_start().chars().take(prefix.len()).map(plain).eq(prefix.chars().map(plain))
        };
        is(operation, INGEST).then(|| match is(actor, INGEST_ACTOR) {
            true if starts(SKIP_BY_RULE) => Self::SkipPreLlm,
            true if starts(SKIP_BY_TRIAGE) => Self::SkipHaiku,
            true if !starts(SKIP) => Self::ProcessDeep,
            false if is(actor, RECONCILE_ACTOR) => Self::Reconcile,
            _ => Self::Other,
        })
    }
}

impl fmt::Display for LogCategory {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A row's share of our own calls. Tokens written to or read from a cache count as input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RecordedCost {
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cost_usd: f64,
}

impl Add for RecordedCost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input_tokens: self.input_tokens + other.input_tokens,
            output_tokens: self.output_tokens + other.output_tokens,
            cost_usd: self.cost_usd + other.cost_usd,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub time: Millis,
    pub operation: String,
    pub actor: String,
    pub summary: String,
    /// Ignored when there is a recorded cost.
    pub tokens_used: u64,
    pub category: Option<LogCategory>,
    pub cost: Option<RecordedCost>,
    pub commit: Option<String>,
    pub sample: bool,
    pub import: Option<i64>,
}

impl LogEntry {
    /// Something that happens now. The category of an `ingest` follows from its actor and summary.
    pub fn new(operation: impl Into<String>, actor: impl Into<String>, summary: impl Into<String>) -> Self {
        let (operation, actor, summary) = (operation.into(), actor.into(), summary.into());
        Self {
            time: clock::now(),
            category: LogCategory::of(&operation, &actor, &summary),
            operation,
            actor,
            summary,
            tokens_used: 0,
            cost: None,
            commit: None,
            sample: false,
            import: None,
        }
    }

    /// A search.
    pub fn query(actor: &str, query: &str) -> Self {
        Self::new("query", actor, query)
    }

    /// A commit that a rule skipped for free.
    pub fn skipped(commit: &str, rule: &str, subject: &str) -> Self {
        Self::verdict(commit, format!("{SKIP_BY_RULE} ({rule}): {subject}"))
    }

    /// A commit that triage turned down.
    pub fn triaged_out(commit: &str, subject: &str) -> Self {
        Self::verdict(commit, format!("{SKIP_BY_TRIAGE}: {subject}"))
    }

    /// A commit that was read in depth. The prefix keeps a subject such as "Skip: CI" from reading as a skip.
    pub fn processed(commit: &str, subject: &str) -> Self {
        Self::verdict(commit, format!("{PROCESSED}: {subject}"))
    }

    pub fn reconciled(summary: &str) -> Self {
        Self::new(INGEST, RECONCILE_ACTOR, summary)
    }

    fn verdict(commit: &str, summary: String) -> Self {
        Self { commit: Some(commit.to_owned()), ..Self::new(INGEST, INGEST_ACTOR, summary) }
    }

    pub fn at(self, time: Millis) -> Self {
        Self { time, ..self }
    }

    pub fn costing(self, cost: RecordedCost) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Marks the row as made up for the sample wiki.
    pub fn sampled(self) -> Self {
        Self { sample: true, ..self }
    }
}

/// What a summary says after its verdict, which may be nothing.
pub(crate) fn after_verdict(summary: &str) -> &str {
    let own =
        || [PROCESSED, RECONCILED].iter().find_map(|word| summary.strip_prefix(word)?.strip_prefix(':'));
    let skipped = || [SKIP_BY_RULE, SKIP_BY_TRIAGE].iter().find_map(|words| summary.strip_prefix(words));
    let rest = rule_and_subject(summary).map(|(_, subject)| subject).or_else(own);
    rest.or_else(|| Some(skipped()?.trim_start_matches([' ', ':', '-', '—']))).unwrap_or(summary).trim()
}

/// What to call a row whose category is shown beside it.
pub(super) fn subject_of(summary: &str) -> &str {
    Some(after_verdict(summary)).filter(|rest| !rest.is_empty()).unwrap_or(summary)
}

/// The rule that the summary of a skipped commit names, if it is one of ours.
pub(super) fn rule_of(summary: &str) -> Option<SkipRule> {
    rule_and_subject(summary).map(|(rule, _)| rule)
}

fn rule_and_subject(summary: &str) -> Option<(SkipRule, &str)> {
    let (rule, subject) = summary.strip_prefix(SKIP_BY_RULE)?.strip_prefix(" (")?.split_once("):")?;
    Some((serde_json::from_value(rule.into()).ok()?, subject))
}

/// Adds a row and returns its id.
///
/// A commit has one row, so a new verdict replaces the old one. What the old one cost was still spent, and
/// is added to the new row: give only the cost of the new calls, and call this inside a transaction.
pub fn append(db: &Connection, entry: LogEntry) -> Result<i64> {
    let earlier = entry.commit.as_deref().map(|commit| remove_verdict(db, commit)).transpose()?.flatten();
    let cost = entry.cost.into_iter().chain(earlier).reduce(Add::add);
    let tokens_used = cost.map_or(entry.tokens_used, |cost| cost.input_tokens + cost.output_tokens);
    let mut insert = db.prepare_cached(
        "INSERT INTO bib_wiki_log (time, operation, actor, summary, tokens_used, category,
                                   input_tokens, output_tokens, cost_usd, commit_id, sample, import)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    Ok(insert.insert((
        entry.time.max(0),
        &entry.operation,
        &entry.actor,
        &entry.summary,
        tokens_used,
        entry.category.map(LogCategory::name),
        cost.map(|cost| cost.input_tokens),
        cost.map(|cost| cost.output_tokens),
        cost.map(|cost| cost.cost_usd),
        &entry.commit,
        entry.sample,
        entry.import,
    ))?)
}

fn remove_verdict(db: &Connection, commit: &str) -> Result<Option<RecordedCost>> {
    let mut delete = db.prepare_cached(
        "DELETE FROM bib_wiki_log WHERE commit_id = ?1 RETURNING cost_usd, input_tokens, output_tokens",
    )?;
    let cost = delete.query_row([commit], |row| {
        let Some(cost_usd) = row.get(0)? else { return Ok(None) };
        Ok(Some(RecordedCost { input_tokens: row.get(1)?, output_tokens: row.get(2)?, cost_usd }))
    });
    Ok(cost.optional()?.flatten())
}

#[test]
fn case_and_spaces_do_not_change_the_category() {
    let category = LogCategory::of(" INGEST ", "Agent-Ingest ", " skip:\u{a0}pre-llm");
    assert_eq!(category, Some(LogCategory::SkipPreLlm));
}

#[test]
fn a_summary_gives_back_its_rule_and_subject() {
    for (summary, rule, subject) in [
        ("Skip: pre-LLM (docs): docs(api): typo", Some(SkipRule::Docs), "docs(api): typo"),
        ("Skip: pre-LLM (their rule): x", None, "(their rule): x"),
        ("Skip: Haiku triage: Bump", None, "Bump"),
        ("Skip: Haiku triage:", None, "Skip: Haiku triage:"),
        ("Processed: Skip: CI", None, "Skip: CI"),
        ("Processed 3 files", None, "Processed 3 files"),
    ] {
        assert_eq!((rule_of(summary), subject_of(summary)), (rule, subject));
    }
}
