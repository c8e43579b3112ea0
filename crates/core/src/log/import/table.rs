//! The checked rows of a foreign log, whatever its format.

use super::{cell::Cell, columns::Columns};
use crate::{
    Result,
    clock::Millis,
    log::{LogError, MAX_TOKENS},
};

const MAX_ROWS: usize = 5_000_000;
pub const TEXT_LIMIT_MB: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct ForeignRow {
    pub time: Millis,
    pub operation: String,
    pub actor: String,
    pub summary: String,
    pub tokens_used: u64,
}

/// Ordered by time, as the rows are when they are looked up.
pub type Fingerprint = (Millis, [u8; 32]);

impl ForeignRow {
    pub fn fingerprint(&self) -> Fingerprint {
        let texts = [&self.operation, &self.actor, &self.summary];
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.tokens_used.to_le_bytes());
        for text in texts {
            hasher.update(&text.len().to_le_bytes()).update(text.as_bytes());
        }
        (self.time, hasher.finalize().into())
    }
}

pub struct Table {
    time_column: Option<String>,
    /// Those of the latest row.
    columns: Option<Columns>,
    rows: Vec<ForeignRow>,
}

impl Table {
    pub fn new(time_column: Option<&str>) -> Self {
        Self { time_column: time_column.map(str::to_owned), columns: None, rows: Vec::new() }
    }

    pub fn add(&mut self, names: &[impl AsRef<str>], cells: &[Cell]) -> Result<()> {
        let row = self.rows.len() + 1;
        if row > MAX_ROWS {
            return Err(LogError::ImportTooManyRows { limit: MAX_ROWS }.into());
        }
        if names.len() != cells.len() {
            return Err(LogError::ImportRowLength { row, values: cells.len(), columns: names.len() }.into());
        }
        let names = || names.iter().map(|name| -> &str { name.as_ref() });
        let columns = match self.columns.take().filter(|known| names().eq(&known.names)) {
            Some(known) => known,
            None => Columns::named(
                &names().map(str::to_owned).collect::<Vec<_>>(),
                self.time_column.as_deref(),
                cells,
            )?,
        };
        let text = |at: usize| match cells[at].text() {
            text if text.len() > TEXT_LIMIT_MB * 1_000_000 => {
                Err(LogError::ImportRowTooLarge { row, limit_mb: TEXT_LIMIT_MB })
            }
            // An editor that changes a dump's line endings must not turn its rows into new ones.
            text if text.contains('\r') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
            text => Ok(text.into_owned()),
        };
        let (time, tokens) = (&cells[columns.time], &cells[columns.tokens_used]);
        self.rows.push(ForeignRow {
            time: time.time().ok_or_else(|| LogError::ImportBadTime {
                row,
                column: columns.names[columns.time].clone(),
                value: time.to_string(),
            })?,
            operation: text(columns.operation)?,
            actor: text(columns.actor)?,
            summary: text(columns.summary)?,
            tokens_used: tokens.tokens().ok_or_else(|| LogError::ImportBadTokens {
                row,
                value: tokens.to_string(),
                limit: MAX_TOKENS,
            })?,
        });
        self.columns = Some(columns);
        Ok(())
    }

    /// The rows, and the name of the column that gave their times.
    pub fn finish(self) -> (Vec<ForeignRow>, Option<String>) {
        (self.rows, self.columns.map(|mut columns| columns.names.swap_remove(columns.time)))
    }
}
