//! What `wrangler d1 execute --json` prints: `[{results: [row, ...]}]`. The answer of D1's HTTP API, a bare
//! list of rows and one row to a line are read too.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

use super::{cell::Cell, excerpt, table::Table};
use crate::{Error, Result, log::LogError};

/// The JSON in `text`, after the few lines that npm and wrangler may have printed before it.
pub fn find(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    for _ in 0..20 {
        let in_list = rest.strip_prefix('[').map(str::trim_start);
        if rest.starts_with('{')
            || in_list.is_some_and(|list| list.is_empty() || list.starts_with(['{', '[', ']']))
        {
            return Some(rest);
        }
        rest = rest.split_once('\n')?.1.trim_start();
    }
    None
}

pub fn read(json: &str, table: &mut Table) -> Result<()> {
    let mut rows = Rows { table, refused: None };
    let mut parser = serde_json::Deserializer::from_str(json);
    while parser.end().is_err() {
        if let Err(error) = (&mut rows).deserialize(&mut parser) {
            return Err(rows.refused.unwrap_or_else(|| match error.is_eof() {
                true => LogError::ImportCutOff { line: 1 }.into(),
                false => LogError::ImportUnreadable { cause: excerpt(&error.to_string()) }.into(),
            }));
        }
    }
    Ok(())
}

/// Hands each row over as it is parsed: a million of them as JSON values would fill a gigabyte.
struct Rows<'t> {
    table: &'t mut Table,
    refused: Option<Error>,
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> DeserializeSeed<'de> for &mut Rows<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("rows as objects")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (mut names, mut cells, mut wraps_rows) = (Vec::new(), Vec::new(), false);
        while let Some(Key(name)) = object.next_key()? {
            // A row may have a column `result` of its own.
            if name == "results" || (name == "result" && !names.iter().any(|name| name == "operation")) {
                object.next_value_seed(&mut *self)?;
                wraps_rows = true;
            } else {
                cells.push(cell(object.next_value()?));
                names.push(name);
            }
        }
        let field = |wanted: &str| names.iter().position(|name| name == wanted).map(|at| cells[at].text());
        let failed = field("operation").is_none()
            && (field("error").is_some_and(|error| !error.is_empty())
                || field("success").is_some_and(|ok| ok == "false"));
        let done = if failed {
            let cause =
                excerpt(&field("error").or_else(|| field("errors")).unwrap_or("success is false".into()));
            Err(LogError::ImportFailedQuery { cause }.into())
        } else if wraps_rows {
            Ok(())
        } else {
            self.table.add(&names, &cells)
        };
        done.map_err(|error| {
            self.refused = Some(error);
            de::Error::custom("refused")
        })
    }
}

fn cell(value: Value) -> Cell<'static> {
    match value {
        Value::Null => Cell::Null,
        Value::String(text) => Cell::Text(text.into()),
        other => other
            .as_i64()
            .map(Cell::Integer)
            .or(other.as_f64().map(Cell::Real))
            .unwrap_or_else(|| Cell::Text(other.to_string().into())),
    }
}
