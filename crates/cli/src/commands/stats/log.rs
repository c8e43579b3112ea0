//! `bib log`.

use std::{io::Write, path::PathBuf};

use bib_core::{
    Result,
    error::At,
    log::{
        self, LogCategory, LogCursor, LogEventRequest, LogFilter, LogForgetRequest, LogImportRequest,
        LogImported, LogListRequest, LogRows,
    },
    stats::{self, CallsCsvRequest},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Period;
use crate::{
    context::Context,
    terminal::{FAINT, Screen, count, dollars, parse_word, time},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List rows, newest first
    #[command(after_help = "Examples:
  bib log list
  bib log list --day 2027-01-31 --category process_deep")]
    List {
        #[command(flatten)]
        filter: Filter,
        /// How many rows to show
        #[arg(long, value_name = "N", default_value_t = LogListRequest::default().limit)]
        limit: u32,
        /// Go on where the page before ended
        #[arg(long, value_name = "TIME:ID", value_parser = cursor)]
        after: Option<LogCursor>,
        /// Show the dearest rows instead of the newest
        #[arg(long, conflicts_with = "after")]
        by_cost: bool,
    },
    /// Add a row
    #[command(
        after_help = "Example:\n  bib log add ingest agent-ingest 'Wrote the page on caching' --tokens 3200"
    )]
    Add {
        /// Such as ingest or query
        operation: String,
        /// Who did it
        actor: String,
        #[arg(default_value = "", hide_default_value = true)]
        summary: String,
        /// The tokens that it used
        #[arg(long, value_name = "N", default_value_t = 0)]
        tokens: u64,
    },
    /// Take over a bib_wiki_log from an SQL export, a SQLite file or wrangler's JSON
    #[command(after_help = "Rows that the log already has are not added again.

Example:
  wrangler d1 export DB --remote --table bib_wiki_log --output log.sql
  bib log import log.sql")]
    Import {
        file: PathBuf,
        /// The column that holds the time, if it is not recognised
        #[arg(long, value_name = "NAME")]
        time_column: Option<String>,
        /// All columns in order, for an SQL export that names none
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        columns: Vec<String>,
    },
    /// Remove the rows that one import added
    #[command(after_help = "Example:\n  bib log forget 1")]
    Forget {
        /// The number that `bib log import` printed
        import: i64,
    },
    /// Write rows, or model calls, as CSV
    #[command(after_help = "Examples:
  bib log export --days 30 ../log.csv
  bib log export --calls > calls.csv")]
    Export {
        /// A .csv file outside the vault [default: standard output]
        file: Option<PathBuf>,
        /// Export the model calls instead
        #[arg(long, conflicts_with_all = ["category", "operation", "containing"])]
        calls: bool,
        #[command(flatten)]
        filter: Filter,
    },
}

#[derive(clap::Args)]
pub struct Filter {
    #[command(flatten)]
    period: Period,
    /// Only ingest rows of this category
    #[arg(long, value_parser = category())]
    category: Option<LogCategory>,
    /// Only this operation, such as ingest or query
    #[arg(long)]
    operation: Option<String>,
    /// Only rows with this text in their summary or actor
    #[arg(long, value_name = "TEXT")]
    containing: Option<String>,
}

impl From<Filter> for LogFilter {
    fn from(Filter { period, category, operation, containing }: Filter) -> Self {
        Self { period: period.given(), category, operation, containing }
    }
}

fn category() -> impl TypedValueParser<Value = LogCategory> {
    PossibleValuesParser::new(LogCategory::ALL.map(LogCategory::name))
        .try_map(|name| parse_word::<LogCategory>(&name))
}

fn cursor(text: &str) -> Result<LogCursor, &'static str> {
    let parsed = text.split_once(':').and_then(|(time, id)| time.parse().ok().zip(id.parse().ok()));
    parsed.map(|(time, id)| LogCursor { time, id }).ok_or("copy it from the end of the page before")
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let vault = cx.vault()?;
        match self {
            Self::List { filter, limit, after, by_cost } => {
                let request = LogListRequest { filter: filter.into(), limit, after, by_cost };
                cx.show(&log::list(&vault, request)?, show_rows)
            }
            Self::Add { operation, actor, summary, tokens } => {
                let request = LogEventRequest { operation, actor, summary, tokens_used: tokens };
                cx.show(&log::add_event(&vault, request)?, |screen, added| {
                    let counted = added.category.map(|category| format!(" It counts as {category}."));
                    screen.line(format_args!("Added row {}.{}", added.id, counted.unwrap_or_default()));
                })
            }
            Self::Import { file, time_column, columns } => {
                let request = LogImportRequest { file, time_column, columns };
                cx.show(&cx.job(|job| log::import(&vault, request, job))?, show_import)
            }
            Self::Forget { import } => {
                cx.show(&log::forget(&vault, LogForgetRequest { import })?, |screen, done| {
                    screen.line(format_args!("Removed {}.", count(done.removed, "row")));
                })
            }
            Self::Export { file, calls, filter } => {
                let sheet = match calls {
                    true => stats::calls_csv(&vault, CallsCsvRequest { period: filter.period.given() })?,
                    false => log::rows_csv(&vault, filter.into())?,
                };
                match file {
                    Some(file) => cx.show(&sheet.save(&vault, &file)?, |screen, saved| {
                        screen.line(format_args!("Wrote {} to {}.", count(saved.rows, "row"), saved.path));
                    }),
                    None => print_csv(cx, &sheet),
                }
            }
        }
    }
}

/// Past `Screen`, which would replace the CR of each line ending. The cells hold no other control character.
fn print_csv(cx: &Context, sheet: &log::Sheet) -> Result<()> {
    let mut written = Ok(());
    cx.show(sheet, |_, sheet| written = std::io::stdout().write_all(sheet.csv.as_bytes()))?;
    match written {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => written.at("standard output"),
    }
}

fn show_rows(screen: &mut Screen, page: &LogRows) {
    if page.rows.is_empty() {
        screen.line("No row of the log matches. `bib ingest` and `bib log import` add some.");
        return;
    }
    let rows = page.rows.iter().map(|row| {
        let kind = row.category.map_or(row.operation.as_str(), |category| category.name());
        let cost = format!("{}{}", if row.estimated { "~" } else { "" }, dollars(row.cost_usd));
        let origin = match (row.sample, row.import, &row.commit) {
            (true, ..) => "sample".to_owned(),
            (_, Some(import), _) => format!("import {import}"),
            (.., commit) => commit.iter().flat_map(|commit| commit.chars().take(8)).collect(),
        };
        let summary = row.summary.chars().take(120).collect();
        [
            time(row.time),
            kind.to_owned(),
            row.actor.clone(),
            row.tokens_used.to_string(),
            cost,
            origin,
            summary,
        ]
    });
    screen.table(["time", "kind", "actor", "tokens", "cost", "from", "summary"], rows);
    if let Some(LogCursor { time, id }) = page.next {
        screen.line_in(FAINT, format_args!("For older rows, add --after {time}:{id}"));
    }
}

fn show_import(screen: &mut Screen, done: &LogImported) {
    let Some((first, last)) = done.first.zip(done.last) else {
        screen.line("The file holds no rows of bib_wiki_log, so nothing was added.");
        return;
    };
    let (rows, column) = (count(done.rows, "row"), done.time_column.as_deref().unwrap_or_default());
    screen.line(format_args!("Read {rows}, with {column} from {} to {}.", time(first), time(last)));
    screen.line(format_args!("Added {}; the log already had {}.", done.added, done.already_there));
    if let Some(import) = done.import {
        screen.line_in(
            FAINT,
            format_args!("`bib stats` shows them, and `bib log forget {import}` removes them again."),
        );
    }
}
