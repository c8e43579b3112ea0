//! CSV whose text cells stay text in a spreadsheet.

use std::{
    fmt::{Display, Write},
    path::Path,
};

use jiff::{Timestamp, tz::TimeZone};
use serde::Serialize;

use super::LogError;
use crate::{Result, Vault, clock::Millis, error::At, own_files};

#[derive(Serialize)]
pub struct Sheet {
    pub rows: usize,
    /// Starts with a BOM, without which Excel does not read UTF-8.
    pub csv: String,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct CsvSaved {
    pub path: String,
    pub rows: usize,
}

impl Sheet {
    pub fn save(&self, vault: &Vault, file: &Path) -> Result<CsvSaved> {
        let path = file.display().to_string();
        if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
            return Err(LogError::ExportNotCsv { path }.into());
        }
        let folder = std::path::absolute(file).at(file)?.with_file_name("");
        if dunce::canonicalize(&folder).at(&folder)?.starts_with(vault.root()) {
            return Err(LogError::ExportInVault { path }.into());
        }
        own_files::save(file, self.csv.as_bytes())?;
        Ok(CsvSaved { path, rows: self.rows })
    }
}

pub(crate) struct SheetWriter {
    csv: csv::Writer<Vec<u8>>,
    cell: String,
    rows: usize,
    zone: TimeZone,
}

const IN_MEMORY: &str = "rows of one length, written to memory";

impl SheetWriter {
    pub fn new(header: &str) -> Self {
        let start = format!("\u{feff}{header}\r\n").into_bytes();
        let csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
        Self { csv, cell: String::new(), rows: 0, zone: TimeZone::system() }
    }

    /// A number or flag of ours, which the spreadsheet should read as such.
    pub fn value(&mut self, value: impl Display) -> &mut Self {
        let _ = write!(self.cell, "{value}");
        self.end_cell()
    }

    /// Local time, so that the rows of a day are those that the charts count for it.
    pub fn time(&mut self, time: Millis) -> &mut Self {
        let local = self.zone.to_datetime(Timestamp::from_millisecond(time).unwrap_or_default());
        self.value(local.strftime("%Y-%m-%d %H:%M:%S"))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        guard(text, &mut self.cell);
        self.end_cell()
    }

    fn end_cell(&mut self) -> &mut Self {
        self.csv.write_field(&self.cell).expect(IN_MEMORY);
        self.cell.clear();
        self
    }

    pub fn end_row(&mut self) {
        self.csv.write_record(None::<&[u8]>).expect(IN_MEMORY);
        self.rows += 1;
    }

    pub fn finish(self) -> Sheet {
        let bytes = self.csv.into_inner().expect(IN_MEMORY);
        Sheet { rows: self.rows, csv: String::from_utf8(bytes).expect("every cell was text") }
    }
}

/// Puts an apostrophe wherever a spreadsheet could start to read a formula, a number or a date.
fn guard(text: &str, cell: &mut String) {
    let starts_formula = |text: &str| text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_numeric = text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'e'));
    if starts_formula(text.trim_start()) || text.starts_with(['\t', '\r']) || is_numeric {
        cell.push('\'');
    }
    for (at, c) in text.char_indices() {
        // Where the list separator is a semicolon, these start a new cell even within quotes.
        let splits = matches!(c, ';' | '\n' | '\r' | '\t');
        cell.push(if c.is_control() && !splits { '\u{fffd}' } else { c });
        if splits && starts_formula(text[at + 1..].trim_start_matches('"')) {
            cell.push('\'');
        }
    }
}

#[test]
fn only_what_a_spreadsheet_would_interpret_is_guarded() {
    for (text, expected) in [
        ("fix: añade 2 + 2", "fix: añade 2 + 2"),
        ("", ""),
        ("=1+1", "'=1+1"),
        ("  @SUM(A1)", "'  @SUM(A1)"),
        ("-x", "'-x"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ("12e45", "'12e45"),
        ("a;=A1\n+A2", "a;'=A1\n'+A2"),
        ("\u{1b}[2Jx", "\u{fffd}[2Jx"),
    ] {
        let mut cell = String::new();
        guard(text, &mut cell);
        assert_eq!(cell, expected);
    }
}
