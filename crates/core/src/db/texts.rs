//! Whole texts, each stored once under its hash.

use rusqlite::Connection;

use crate::Result;

pub fn hash(text: impl AsRef<[u8]>) -> String {
    blake3::hash(text.as_ref()).to_hex()[..32].to_owned()
}

/// Stores `text` and returns its hash.
pub fn put(db: &Connection, text: &str) -> Result<String> {
    let hash = hash(text);
    db.prepare_cached("INSERT OR IGNORE INTO texts VALUES (?1, ?2)")?.execute((&hash, text))?;
    Ok(hash)
}

pub fn get(db: &Connection, hash: &str) -> Result<String> {
    Ok(db.prepare_cached("SELECT text FROM texts WHERE hash = ?1")?.query_row([hash], |row| row.get(0))?)
}
