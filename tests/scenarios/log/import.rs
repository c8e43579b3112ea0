use std::{fs, path::Path};

use serde_json::json;

use super::*;
use crate::vault;

fn count(vault: &Scratch) -> Value {
    vault.bib(&["stats"])["total_ingests"].clone()
}

#[test]
fn a_second_import_adds_only_what_is_new_and_identical_rows_are_all_kept() {
    let (vault, time) = (vault(&[]), ago(HOUR));
    assert_eq!(import(&vault, dump(&[(3, time, FREE)]))["added"], 3);
    assert_eq!(import(&vault, dump(&[(3, time, FREE)]))["added"], 0);
    let later = import(&vault, dump(&[(4, time, FREE), (1, time, TRIAGED)]));
    assert_eq!([&later["added"], &later["already_there"], &count(&vault)], [2, 3, 5]);

    assert_eq!(vault.bib(&["log", "forget", &later["import"].to_string()])["removed"], 2);
    assert_eq!(
        fields(&vault.bib(&["stats"])["breakdown"], &["category", "count"]),
        json!([["skip_pre_llm", 3]])
    );
    assert_eq!(vault.error(&["log", "forget", "9"])["error"]["code"], "import_not_found");
}

#[test]
fn the_same_log_is_known_again_in_every_format_and_encoding() {
    let (vault, time) = (vault(&[]), ago(HOUR));
    let sql = dump(&[(1, time, "'ingest','agent-ingest','Añade',7")]);
    let row = json!({"ts": time, "operation": "ingest", "actor": "agent-ingest", "summary": "Añade", "tokens_used": 7});
    let json = format!("{:#}", json!([{"results": [row], "success": true}]));
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = vault.outside("d1.sqlite");
    Connection::open(&file).unwrap().execute_batch(&sql).unwrap();

    import(&vault, &sql);
    let windows = format!("\u{feff}{}", sql.replace('\n', "\r\n")).into_bytes();
    for export in [windows, utf16(&sql), utf16(&json), json.into_bytes(), fs::read(file).unwrap()] {
        let again = import(&vault, export);
        assert_eq!([&again["added"], &again["already_there"]], [0, 1]);
    }
}

#[test]
fn a_sqlite_file_is_read_with_its_newest_rows_and_left_as_it_is() {
    let vault = vault(&[]);
    let file = vault.root().join("100% #1.sqlite");
    let open = Connection::open(&file).unwrap();
    open.execute_batch(&format!("PRAGMA journal_mode = WAL;{}", dump(&[(2, ago(HOUR), FREE)]))).unwrap();
    assert_eq!(vault.bib(&["log", "import", file.to_str().unwrap()])["added"], 2);

    drop(open);
    let before = vault.snapshot();
    assert_eq!(vault.bib(&["log", "import", file.to_str().unwrap()])["already_there"], 2);
    assert_eq!(vault.snapshot(), before);
}

#[test]
fn a_view_or_a_damaged_sqlite_file_is_refused() {
    let vault = vault(&[]);
    let file = vault.outside("view.sqlite");
    let view = "CREATE VIEW bib_wiki_log AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n";
    Connection::open(&file).unwrap().execute_batch(view).unwrap();
    let cut = vault.write_outside("cut.sqlite", &fs::read(&file).unwrap()[..200]);
    assert_eq!(vault.error(&["log", "import", file.to_str().unwrap()])["error"]["code"], "import_no_table");
    assert_eq!(vault.error(&["log", "import", &cut])["error"]["code"], "import_unreadable");
}

#[test]
fn a_bad_row_changes_nothing_and_is_named() {
    let vault = vault(&[]);
    let file = vault.write_outside("log.sql", dump(&[(2, ago(HOUR), FREE), (1, 5, FREE)]));
    let error = vault.error(&["log", "import", &file]);
    assert_eq!(
        error["error"],
        json!({"code": "import_bad_time", "row": 3, "column": "created_at", "value": "5"})
    );
    assert_eq!(count(&vault), 0);
}

#[test]
fn a_dump_touches_no_other_file() {
    let vault = vault(&[]);
    let other = vault.outside("other.db").display().to_string();
    for statement in
        [format!("ATTACH '{other}' AS o; CREATE TABLE o.t (a);"), format!("VACUUM INTO '{other}';")]
    {
        let file = vault.write_outside("log.sql", dump(&[(1, ago(HOUR), FREE)]) + &statement);
        let error = &vault.error(&["log", "import", &file])["error"];
        assert_eq!((&error["code"], &error["line"]), (&json!("import_bad_statement"), &json!(4)));
        assert!(!Path::new(&other).exists());
    }
    assert_eq!(count(&vault), 0);
}

#[test]
fn columns_can_be_named_where_they_are_in_doubt() {
    let vault = vault(&[]);
    let values = format!("1700000000,{},'ingest','agent-ingest','x',5,900", ago(HOUR));
    let file = vault.write_outside("log.sql", format!("INSERT INTO bib_wiki_log VALUES({values});"));
    assert_eq!(vault.error(&["log", "import", &file])["error"]["code"], "import_unnamed_columns");
    let columns = "begun,ended,operation,actor,summary,pages,tokens_used";
    vault.bib(&["log", "import", &file, "--columns", columns, "--time-column", "ended"]);
    assert_eq!(vault.bib(&["stats"])["total_tokens"], 900);
}

#[test]
fn imports_that_race_add_each_row_once() {
    let vault = vault(&[]);
    let file = vault.write_outside("log.sql", dump(&[(300, ago(HOUR), FREE)]));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| vault.bib(&["log", "import", &file]));
        }
    });
    assert_eq!(count(&vault), 300);
}
