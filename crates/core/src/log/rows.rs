//! Reading the log, newest row first.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{LogCategory, LogPeriod, Sheet, SheetWriter, Span, entry, estimate::NANO_USD_PER_TOKEN};
use crate::{Result, Vault, clock::Millis, config::ingest::SkipRule, db::Word};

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
    /// The dearest first, on one page. Otherwise the newest.
    pub by_cost: bool,
}

impl Default for LogListRequest {
    fn default() -> Self {
        Self { filter: LogFilter::default(), limit: 50, after: None, by_cost: false }
    }
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct LogRow {
    pub id: i64,
    pub time: Millis,
    pub operation: String,
    pub actor: String,
    pub summary: String,
    /// The summary without its verdict, and the rule that it names.
    pub subject: String,
    pub rule: Option<SkipRule>,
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
    let limit = request.limit.clamp(1, MAX_PAGE);
    let order = if request.by_cost { Order::Dearest(limit) } else { Order::Newest(request.after) };
    each_row(vault, &request.filter, order, |row| {
        if page.rows.len() == limit as usize {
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
    each_row(vault, &filter, Order::Newest(None), |row| {
        sheet.time(row.time).text(&row.operation).text(&row.actor).text(&row.summary);
        sheet.text(row.category.map_or("", LogCategory::name)).text(row.commit.as_deref().unwrap_or(""));
        sheet.value(row.tokens_used).value(row.cost_usd).value(row.estimated).value(row.sample).end_row();
        ControlFlow::Continue(())
    })?;
    Ok(sheet.finish())
}

enum Order {
    /// From the row after this one.
    Newest(Option<LogCursor>),
    /// So many. No index has this order, so the limit spares SQLite most of the sorting.
    Dearest(u32),
}

fn each_row(
    vault: &Vault,
    filter: &LogFilter,
    order: Order,
    mut visit: impl FnMut(LogRow) -> ControlFlow<()>,
) -> Result<()> {
    let (first, last) = Span::bounds(filter.period.as_ref())?;
    if !vault.has_db() {
        return Ok(());
    }
    let (after, order) = match order {
        Order::Newest(after) => (after, "time DESC, id DESC".to_owned()),
        Order::Dearest(limit) => (
            None,
            format!(
                "nano_usd + estimated_tokens * {NANO_USD_PER_TOKEN} DESC, time DESC, id DESC LIMIT {limit}"
            ),
        ),
    };
    let after = after.filter(|after| after.time <= last).unwrap_or(LogCursor { time: last, id: i64::MAX });
    let db = vault.db()?;
    let mut select = db.prepare_cached(&format!(
        "SELECT id, time, operation, actor, summary, category, tokens_used, nano_usd, estimated_tokens,
                commit_id, sample, import
         FROM bib_wiki_log
         WHERE time BETWEEN ?1 AND ?2 AND (time < ?2 OR id < ?3)
           AND (?4 IS NULL OR category = ?4) AND (?5 IS NULL OR trim(operation) = ?5 COLLATE NOCASE)
           AND (?6 IS NULL OR instr(lower(summary), lower(?6)) OR instr(lower(actor), lower(?6)))
         ORDER BY {order}",
    ))?;
    let category = filter.category.map(LogCategory::name);
    let mut rows =
        select.query((first, after.time, after.id, category, &filter.operation, &filter.containing))?;
    while let Some(row) = rows.next()? {
        let (summary, estimated_tokens): (String, _) = (row.get(4)?, row.get(8)?);
        let row = LogRow {
            id: row.get(0)?,
            time: row.get(1)?,
            operation: row.get(2)?,
            actor: row.get(3)?,
            subject: entry::subject_of(&summary).to_owned(),
            rule: entry::rule_of(&summary),
            summary,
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
