//! The log and its statistics.

mod import;
mod rows;
mod stats;

use bib_core::clock::{self, Millis};
use bib_testkit::Scratch;
use rusqlite::Connection;
use serde_json::Value;

const HOUR: Millis = 3_600_000;
const DAY: Millis = 24 * HOUR;
const SCHEMA: &str = "CREATE TABLE bib_wiki_log (id INTEGER PRIMARY KEY AUTOINCREMENT, created_at, \
    operation TEXT, actor TEXT, summary TEXT, tokens_used INTEGER);\n";
const FREE: &str = "'ingest','agent-ingest','Skip: pre-LLM (docs)',0";
const TRIAGED: &str = "'ingest','agent-ingest','Skip: Haiku triage: bump a version',0";

fn ago(time: Millis) -> Millis {
    clock::now() - time
}

/// A D1 export. Each part is a number of copies, their time, and their other values as SQL.
fn dump(parts: &[(usize, Millis, &str)]) -> String {
    let rows = parts.iter().flat_map(|(copies, time, values)| std::iter::repeat_n((time, values), *copies));
    let inserts = (1..)
        .zip(rows)
        .map(|(id, (time, values))| format!("INSERT INTO \"bib_wiki_log\" VALUES({id},{time},{values});\n"));
    format!("PRAGMA defer_foreign_keys=TRUE;\n{SCHEMA}{}", inserts.collect::<String>())
}

#[track_caller]
fn import(vault: &Scratch, content: impl AsRef<[u8]>) -> Value {
    vault.bib(&["log", "import", &vault.write_outside("export", content)])
}

/// The vault's own database, for rows that only other features write.
fn database(vault: &Scratch) -> Connection {
    vault.bib(&["log", "add", "note", "test"]);
    Connection::open(vault.log_db()).unwrap()
}

/// The given fields of each object in a list.
fn fields(list: &Value, names: &[&str]) -> Value {
    let pick = |item: &Value| names.iter().map(|name| item[name].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(pick).collect()
}
