//! A SQLite file, such as wrangler's local copy of a D1 database.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, config::DbConfig, limits::Limit};

use super::{
    TABLE,
    cell::Cell,
    table::{TEXT_LIMIT_MB, Table},
};
use crate::{Error, Result, error::At, log::LogError};

pub fn read(file: &Path, table: &mut Table) -> Result<()> {
    let db = open(file)?;
    // SQLite reads the missing end of a page as zeros, which would lose rows without a word.
    let page_size: u32 = db.pragma_query_value(None, "page_size", |row| row.get(0)).map_err(unreadable)?;
    if !file.metadata().at(file)?.len().is_multiple_of(page_size.into()) {
        return Err(LogError::ImportUnreadable { cause: "its end is missing".into() }.into());
    }
    // A view, a virtual table or a computed column would run the file's own code.
    let mut stored = db
        .prepare(
            "SELECT c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
             WHERE t.type = 'table' AND t.rootpage > 0 AND t.name = ?1 COLLATE NOCASE
               AND (SELECT type FROM pragma_table_list(t.name)) = 'table'",
        )
        .map_err(unreadable)?;
    let names = stored.query_map([TABLE], |row| row.get(0)).and_then(Iterator::collect);
    let names: Vec<String> = names.map_err(unreadable)?;
    if names.is_empty() {
        return Err(LogError::ImportNoTable.into());
    }
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{}\"", name.replace('"', "\"\""))).collect();
    let mut select = db.prepare(&format!("SELECT {} FROM {TABLE}", quoted.join(", "))).map_err(unreadable)?;
    let mut rows = select.query(()).map_err(unreadable)?;
    while let Some(row) = rows.next().map_err(unreadable)? {
        let cells = (0..names.len()).map(|at| row.get_ref(at).map(Cell::from_sqlite));
        table.add(&names, &cells.collect::<Result<Vec<_>, _>>().map_err(unreadable)?)?;
    }
    Ok(())
}

fn open(file: &Path) -> Result<Connection> {
    let file = dunce::canonicalize(file).at(file)?;
    // SQLite would create a -wal and a -shm file even to read. Where a -wal exists, it holds the newest rows.
    let in_use =
        ["-wal", "-journal"].iter().any(|suffix| Path::new(&format!("{}{suffix}", file.display())).exists());
    let escaped = file.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
    let uri = format!("file:{escaped}?immutable={}", u8::from(!in_use));
    let opened =
        Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI);
    let db = opened.map_err(unreadable)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    db.set_limit(Limit::SQLITE_LIMIT_LENGTH, 10 * TEXT_LIMIT_MB as i32 * 1_000_000)?;
    Ok(db)
}

/// The fault is the foreign file's, and must not read as one of `log.db`.
fn unreadable(error: rusqlite::Error) -> Error {
    LogError::ImportUnreadable { cause: error.to_string() }.into()
}
