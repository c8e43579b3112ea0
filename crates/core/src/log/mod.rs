//! The table `bib_wiki_log`: what was done to the wiki, by whom, and for how many tokens.

mod entry;
mod estimate;
mod event;
mod import;
mod period;
mod rows;
mod sheet;

pub(crate) use self::{
    entry::after_verdict,
    estimate::{COST_ASSUMPTION, INPUT_PERCENT, cost_usd},
    period::Span,
    sheet::SheetWriter,
};
pub use self::{
    entry::{LogCategory, LogEntry, RecordedCost, append},
    event::{LogEventAdded, LogEventRequest, add_event},
    import::{LogForgetRequest, LogForgotten, LogImportRequest, LogImported, forget, import},
    period::LogPeriod,
    rows::{LogCursor, LogFilter, LogListRequest, LogRow, LogRows, list, rows_csv},
    sheet::{CsvSaved, Sheet},
};

/// Far above any one call, and low enough that no sum of rows overflows.
const MAX_TOKENS: u64 = 1_000_000_000;

#[derive(Clone, Debug, thiserror::Error, serde::Serialize, specta::Type)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum LogError {
    #[error("{days} days is not a period that can be shown. Ask for 1 to {limit} days.")]
    PeriodLength { days: i64, limit: u32 },
    #[error("{text:?} is not a day from 1970 to 2199. Write it as year-month-day, such as 2027-01-31.")]
    PeriodBadDay { text: String },
    #[error("The period would start on {from}, after its end on {to}. Give the earlier day first.")]
    PeriodReversed { from: String, to: String },
    #[error("The event's {field} is empty. Give one.")]
    EventFieldEmpty { field: String },
    #[error("The event's {field} is longer than {limit} characters. Shorten it.")]
    EventFieldTooLong { field: String, limit: usize },
    #[error("{tokens} tokens is more than the limit of {limit} for one event. Check the number.")]
    EventTooManyTokens { tokens: u64, limit: u64 },
    #[error(
        "{path} is not an SQL export, a SQLite file or wrangler's JSON. Make one with `wrangler d1 export DB --remote --table bib_wiki_log --output log.sql`."
    )]
    ImportUnknownFormat { path: String },
    #[error("The file holds no table bib_wiki_log. Export that table, with its rows.")]
    ImportNoTable,
    #[error("The export ends in the middle of what starts on line {line}. Export it again.")]
    ImportCutOff { line: usize },
    #[error(
        "Line {line} is not what an export of the log holds: {excerpt}. Remove it, or export the table again."
    )]
    ImportBadStatement { line: usize, excerpt: String },
    #[error("The file cannot be read: {cause}. Export the table again.")]
    ImportUnreadable { cause: String },
    #[error("The file holds an error of wrangler's in place of rows: {cause}. Run the query again.")]
    ImportFailedQuery { cause: String },
    #[error("The log has no column {column}, only {}. Export all of its columns.", found.join(", "))]
    ImportMissingColumn { column: String, found: Vec<String> },
    #[error("It is not clear which of the columns {} holds the time. Name it with --time-column.", found.join(", "))]
    ImportNoTimeColumn { found: Vec<String> },
    #[error(
        "The export does not name its {count} columns, and their values leave doubt. Export it with its schema, or name them in order, such as --columns id,created_at,operation,actor,summary,tokens_used."
    )]
    ImportUnnamedColumns { count: usize },
    #[error("Row {row} has {values} values for {columns} columns. Correct it, or export the table again.")]
    ImportRowLength { row: usize, values: usize, columns: usize },
    #[error(
        "Row {row} has {value} in {column}, which is not an unambiguous time from 1990 to 2199. Write it like 2027-01-31 16:41:30, or name another column with --time-column."
    )]
    ImportBadTime { row: usize, column: String, value: String },
    #[error(
        "Row {row} has {value} in tokens_used, which is not a whole number from 0 to {limit}. Correct it."
    )]
    ImportBadTokens { row: usize, value: String, limit: u64 },
    #[error("Row {row} holds a text of more than {limit_mb} MB. Shorten it or leave the row out.")]
    ImportRowTooLarge { row: usize, limit_mb: usize },
    #[error("The export has more than {limit} rows. Import it in parts.")]
    ImportTooManyRows { limit: usize },
    #[error("No row came with import {import}. `bib log list` shows the import of each row.")]
    ImportNotFound { import: i64 },
    #[error("{path} is inside the vault, where only approved changes are written. Choose another folder.")]
    ExportInVault { path: String },
    #[error("{path} does not end in .csv, and could be a file that you need. Choose a name that does.")]
    ExportNotCsv { path: String },
}
