//! One state of the database, so that the figures of an answer agree while other processes write.

use rusqlite::{Params, Row};

use crate::{
    Result, Vault,
    db::{self, Db},
};

/// A vault that has no database yet reads as empty.
pub struct Snapshot<'a>(Option<Db<'a>>);

impl<'a> Snapshot<'a> {
    pub fn of(vault: &'a Vault) -> Result<Self> {
        let db = vault.has_db().then(|| vault.db()).transpose()?;
        db.iter().try_for_each(|db| db.execute_batch("BEGIN"))?;
        Ok(Self(db))
    }

    pub fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.0.as_ref().map_or(Ok(Vec::new()), |db| db::rows(db, sql, params, read))
    }
}

impl Drop for Snapshot<'_> {
    fn drop(&mut self) {
        // This fails only where an error has ended the transaction already.
        let _ = self.0.as_ref().map(|db| db.execute_batch("ROLLBACK"));
    }
}
