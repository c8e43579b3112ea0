//! Changing `bibliotecario.toml`.

use bib_text::{lines, revert::revert};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use super::{Config, invalid};
use crate::{
    Result, Vault,
    journal::OperationId,
    review::{self, Write},
};

impl Config {
    /// Sets keys of the table at the path `table`, as an operation that can be undone. `None` if nothing had to change.
    pub fn set(
        vault: &Vault,
        summary: &str,
        table: &[&str],
        values: Vec<(&str, Value)>,
    ) -> Result<Option<OperationId>> {
        // A mistake in the file is reported, and not written over.
        vault.config()?;
        if values.is_empty() {
            return Ok(None);
        }
        review::command(vault, summary, None, || {
            let write = Self::edit(vault, |document| {
                let table = table.iter().fold(document.as_item_mut(), |parent, name| table_in(parent, name));
                for (key, mut value) in values {
                    if let Some(old) = table.get(key).and_then(Item::as_value) {
                        *value.decor_mut() = old.decor().clone();
                    }
                    table[key] = Item::Value(value);
                }
                Ok(())
            })?;
            Ok(vec![write])
        })
    }

    /// The write that makes `change` in the file, keeping its comments, BOM and line endings.
    pub fn edit(vault: &Vault, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<Write> {
        let before = vault.try_read(&Self::path())?;
        let text = before.as_deref().unwrap_or_default();
        let mut document: DocumentMut = text
            .parse()
            .map_err(|error: toml_edit::TomlError| invalid(text, error.span(), error.message()))?;
        let old = lines::with_ending(&document.to_string(), "\n");
        change(&mut document)?;
        let new = lines::with_ending(&document.to_string(), "\n");
        // Only the lines that differ are carried into the file, unless the editor has had to reorder those.
        let after = revert(&new, &old, text).unwrap_or_else(|_| {
            let bom = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
            format!("{bom}{}", lines::with_ending(&new, lines::ending(text)))
        });
        Self::parse(&after)?;
        Ok(Write { path: Self::path(), before, after: Some(after) })
    }
}

/// A table that is missing is made like its parent: under a heading, or inline.
fn table_in<'a>(parent: &'a mut Item, name: &str) -> &'a mut Item {
    let mut headed = Table::new();
    headed.set_implicit(true);
    let blank: Item = if parent.is_table() { headed.into() } else { InlineTable::new().into() };
    let table = &mut parent[name];
    if !table.is_table_like() {
        *table = blank;
    }
    table
}
