//! Reading the log, newest row first.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{LogCategory, LogPeriod, Sheet, SheetWriter, Span};
use crate::{Result, Vault, clock::Millis, db::Word};

const MAX_PAGE: u32 = 10_000;

/// Which rows are wanted. What is left out does not narrow them.
#[derive(Clone, Debug, Default, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct LogFilter {
    pub period: Option<LogPeriod>,
    pub category: Option<LogCategory>,
    pub operation: Option<String>,
    /// Text in the summary or the actor. The case of ASCII letters is ignored.
    pub containing: Option<String>,
}

/// A row's place in the log. Unlike an offset, it stays put while rows are added.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
pub struct LogCursor {
    pub time: Millis,
    pub id: i64,
}

#[derive(Clone, Debug, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct LogListRequest {
    pub filter: LogFilter,
    /// From 1 to 10,000.
    pub limit: u32,
    /// The `next` of the page before.
    pub after: Option<LogCursor>,
}

impl Default for LogListRequest {
    fn default() -> Self {
        Self { filter: LogFilter::default(), limit: 50, after: None }
    }
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct LogRow {
    pub id: i64,
    pub time: Millis,
    pub operation: String,
    pub actor: String,
    pub summary: String,
    pub category: Option<LogCategory>,
    pub tokens_used: i64,
    pub cost_usd: f64,
    /// The cost comes from `tokens_used` alone.
    pub estimated: bool,
    pub commit: Option<String>,
    pub sample: bool,
    /// The number of the import that brought the row.
    pub import: Option<i64>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type, schemars::JsonSchema)]
pub struct LogRows {
    pub rows: Vec<LogRow>,
    /// Null on the last page.
    pub next: Option<LogCursor>,
}

pub fn list(vault: &Vault, request: LogListRequest) -> Result<LogRows> {
    let mut page = LogRows::default();
    each_row(vault, &request.filter, request.after, |row| {
        if page.rows.len() == request.limit.clamp(1, MAX_PAGE) as usize {
            page.next = page.rows.last().map(|last| LogCursor { time: last.time, id: last.id });
            return ControlFlow::Break(());
        }
        page.rows.push(row);
        ControlFlow::Continue(())
    })?;
    Ok(page)
}

pub fn rows_csv(vault: &Vault, filter: LogFilter) -> Result<Sheet> {
    let mut sheet = SheetWriter::new(
        "time,operation,actor,summary,category,commit,tokens_used,cost_usd,estimated,sample",
    );
    each_row(vault, &filter, None, |row| {
        sheet.time(row.time).text(&row.operation).text(&row.actor).text(&row.summary);
        sheet.text(row.category.map_or("", LogCategory::name)).text(row.commit.as_deref().unwrap_or(""));
        sheet.value(row.tokens_used).value(row.cost_usd).value(row.estimated).value(row.sample).end_row();
        ControlFlow::Continue(())
    })?;
    Ok(sheet.finish())
}

fn each_row(
    vault: &Vault,
    filter: &LogFilter,
    after: Option<LogCursor>,
    mut visit: impl FnMut(LogRow) -> ControlFlow<()>,
) -> Result<()> {
    let (first, last) = Span::bounds(filter.period.as_ref())?;
    if !vault.has_db() {
        return Ok(());
    }
    let after = after.filter(|after| after.time <= last).unwrap_or(LogCursor { time: last, id: i64::MAX });
    let db = vault.db()?;
    let mut select = db.prepare_cached(
        "SELECT id, time, operation, actor, summary, category, tokens_used, nano_usd, estimated_tokens,
                commit_id, sample, import
         FROM bib_wiki_log
         WHERE time BETWEEN ?1 AND ?2 AND (time < ?2 OR id < ?3)
           AND (?4 IS NULL OR category = ?4) AND (?5 IS NULL OR trim(operation) = ?5 COLLATE NOCASE)
           AND (?6 IS NULL OR instr(lower(summary), lower(?6)) OR instr(lower(actor), lower(?6)))
         ORDER BY time DESC, id DESC",
    )?;
    let category = filter.category.map(LogCategory::name);
    let mut rows =
        select.query((first, after.time, after.id, category, &filter.operation, &filter.containing))?;
    while let Some(row) = rows.next()? {
        let estimated_tokens = row.get(8)?;
        let row = LogRow {
            id: row.get(0)?,
            time: row.get(1)?,
            operation: row.get(2)?,
            actor: row.get(3)?,
            summary: row.get(4)?,
            category: row.get::<_, Option<Word<_>>>(5)?.map(|word| word.0),
            tokens_used: row.get(6)?,
            cost_usd: super::cost_usd(row.get(7)?, estimated_tokens),
            estimated: estimated_tokens > 0,
            commit: row.get(9)?,
            sample: row.get(10)?,
            import: row.get(11)?,
        };
        if visit(row).is_break() {
            break;
        }
    }
    Ok(())
}
