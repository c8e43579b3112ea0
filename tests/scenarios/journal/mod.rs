//! Kills, full disks, rival writers and damaged databases. `BIB_TEST_ROUNDS` makes the seeded ones run longer.

mod database;
#[cfg(unix)]
mod disk;
mod kills;
// Only these systems exchange two files in one step, which closes the last gap before a rename.
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod writers;

use bib_core::{Home, Vault};
use bib_testkit::Scratch;

/// Opens the vault in this process, as the window does.
fn open(scratch: &Scratch) -> Vault {
    Vault::open(&Home::at(&scratch.home()), &scratch.root()).unwrap()
}

/// The one value that `sql` selects from the vault's `log.db`.
fn ask<T: rusqlite::types::FromSql>(scratch: &Scratch, sql: &str) -> T {
    rusqlite::Connection::open(scratch.log_db()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

/// Pages in pairs that name each other, so that a live run links each.
fn pairs() -> Scratch {
    const NAMES: [&str; 6] = ["basil", "tomato", "carrot", "onion", "maize", "squash"];
    let vault = crate::vault(&[]);
    for (at, own) in NAMES.iter().enumerate() {
        let other = NAMES[at ^ 1];
        let body = format!("Sow it beside {other}, since {other} gives shade.");
        vault.write(&format!("{own}.md"), format!("---\ntitle: {own}\n---\n\n# {own}\n\n{body}\n"));
    }
    vault
}
