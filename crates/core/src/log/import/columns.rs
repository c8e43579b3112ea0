//! Which column of a foreign log holds what.

use super::cell::Cell;
use crate::{Result, log::LogError};

/// Without case and punctuation, the most telling first.
const TIME_NAMES: &str = "createdat timestamp ts time created loggedat occurredat eventtime datetime createdon \
    createdtime insertedat recordedat logged at date fecha fechahora creadoen creado";

pub struct Columns {
    pub names: Vec<String>,
    pub time: usize,
    pub operation: usize,
    pub actor: usize,
    pub summary: usize,
    pub tokens_used: usize,
}

impl Columns {
    /// A time column of an unusual name is known by its value in `row`, if no other column holds a time.
    pub fn named(names: &[String], time_column: Option<&str>, row: &[Cell]) -> Result<Self> {
        let plain: Vec<_> = names.iter().map(|name| plain(name)).collect();
        let find = |name: &str| plain.iter().position(|found| *found == self::plain(name));
        let require = |name: &str| {
            find(name)
                .ok_or_else(|| LogError::ImportMissingColumn { column: name.into(), found: names.to_vec() })
        };
        let known = [require("operation")?, require("actor")?, require("summary")?, require("tokens_used")?];
        let by_value = || only((0..row.len()).filter(|at| !known.contains(at) && row[*at].time().is_some()));
        let time = match time_column {
            Some(name) => require(name)?,
            None => (TIME_NAMES.split_whitespace().find_map(find).or_else(by_value))
                .ok_or_else(|| LogError::ImportNoTimeColumn { found: names.to_vec() })?,
        };
        let [operation, actor, summary, tokens_used] = known;
        Ok(Self { names: names.to_vec(), time, operation, actor, summary, tokens_used })
    }
}

fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn only(mut candidates: impl Iterator<Item = usize>) -> Option<usize> {
    candidates.next().filter(|_| candidates.next().is_none())
}

/// Names for the columns of an export that has neither a schema nor column lists, if their values leave one choice.
pub fn infer_names(rows: &[Vec<Cell>]) -> Option<Vec<String>> {
    let width = rows.first()?.len();
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let mut names = vec![None; width];
    let mut claim = |name: &'static str, fits: &dyn Fn(usize) -> bool| {
        let at = only((0..width).filter(|at| names[*at].is_none() && fits(*at)))?;
        names[at] = Some(name);
        Some(())
    };
    claim("time", &|at| column(at).all(|cell| cell.time().is_some()))?;
    claim("operation", &|at| column(at).any(|cell| cell.text() == "ingest"))?;
    claim("actor", &|at| column(at).any(|cell| cell.text().starts_with("agent-ingest")))?;
    claim("summary", &|at| column(at).any(|cell| cell.text().starts_with("Skip:")))
        .or_else(|| claim("summary", &|at| column(at).any(|cell| matches!(cell, Cell::Text(_)))))?;
    let is_row_id = |at| at == 0 && column(at).map(Cell::tokens).is_sorted_by(|one, next| one < next);
    claim("tokens_used", &|at| {
        !is_row_id(at)
            && column(at).all(|cell| matches!(cell, Cell::Integer(_) | Cell::Null))
            && column(at).any(|cell| *cell != Cell::Null)
    })?;
    Some(names.into_iter().map(|name| name.unwrap_or("other").to_owned()).collect())
}
