use bib_core::log::{LogEntry, RecordedCost, append};
use serde_json::json;

use super::*;
use crate::vault;

#[test]
fn an_event_is_checked_and_then_counted() {
    let vault = vault(&[]);
    let added =
        vault.bib(&["log", "add", "ingest", "agent-ingest", "'); DROP TABLE calls; --", "--tokens", "1000"]);
    assert_eq!(added["category"], "process_deep");
    for (args, code) in [
        (["ingest", " ", "x"], "event_field_empty"),
        (["ingest", "a", &"ñ".repeat(10_001)], "event_field_too_long"),
        (["ingest", "a", "--tokens=1000000001"], "event_too_many_tokens"),
    ] {
        assert_eq!(vault.error(&[&["log", "add"], &args[..]].concat())["error"]["code"], code);
    }
    let rows = fields(&vault.bib(&["log", "list"])["rows"], &["summary", "cost_usd", "estimated"]);
    assert_eq!(rows, json!([["'); DROP TABLE calls; --", 0.0022, true]]));
}

#[test]
fn pages_give_each_matching_row_once_also_where_times_are_equal() {
    let vault = vault(&[]);
    let (old, new) = (ago(2 * HOUR), ago(HOUR));
    import(&vault, dump(&[(1, ago(9 * DAY), FREE), (3, old, FREE), (2, old, TRIAGED), (2, new, FREE)]));
    let (mut args, mut ids) = ("log list --days 7 --category skip_pre_llm --limit 2".to_owned(), Vec::new());
    let first = args.clone();
    loop {
        let page = vault.bib(&args.split(' ').collect::<Vec<_>>());
        ids.push(fields(&page["rows"], &["id"]));
        if page["next"].is_null() {
            break;
        }
        args = format!("{first} --after {}:{}", page["next"]["time"], page["next"]["id"]);
    }
    assert_eq!(json!(ids), json!([[[8], [7]], [[4], [3]], [[2]]]));
    assert_eq!(
        fields(&vault.bib(&["log", "list", "--containing", "BUMP"])["rows"], &["id"]),
        json!([[6], [5]])
    );
}

#[test]
fn the_dearest_rows_come_first_whether_their_cost_is_recorded_or_estimated() {
    let vault = vault(&[]);
    let deep = |tokens: u32| format!("'ingest','agent-ingest','Wrote',{tokens}");
    let free = "'ingest','agent-ingest','Skip: pre-LLM',90000";
    import(&vault, dump(&[(1, ago(DAY), &deep(9000)), (1, ago(HOUR), &deep(1000)), (1, ago(HOUR), free)]));
    let cost = RecordedCost { input_tokens: 50_000, output_tokens: 0, cost_usd: 0.005 };
    append(&database(&vault), LogEntry::processed("abc", "Ours").costing(cost)).unwrap();
    let rows = &vault.bib(&["log", "list", "--by-cost", "--limit", "3"])["rows"];
    assert_eq!(fields(rows, &["cost_usd"]), json!([[0.0198], [0.005], [0.0022]]));
}

#[test]
fn exported_cells_stay_text() {
    let mut vault = vault(&[]);
    vault.set_env("TZ", "UTC");
    import(&vault, dump(&[(1, 1_700_000_000, "'ingest','@me','=1+1, \"ñ\"',1000")]));
    let call = "INSERT INTO calls (time, run, purpose, subject, model, state, input_tokens, cost_usd)
                VALUES (1700000000000, 'r', 'links', '+page.md', 'm', 'answered', 5, 0.25)";
    database(&vault).execute(call, ()).unwrap();

    let file = vault.outside("log.csv");
    assert_eq!(vault.bib(&["log", "export", file.to_str().unwrap(), "--operation", "ingest"])["rows"], 1);
    assert_eq!(
        std::fs::read_to_string(file).unwrap(),
        "\u{feff}time,operation,actor,summary,category,commit,tokens_used,cost_usd,estimated,sample\r\n\
         2023-11-14 22:13:20,ingest,'@me,\"'=1+1, \"\"ñ\"\"\",other,,1000,0.0022,true,false\r\n"
    );
    let calls = vault.run(&["log", "export", "--calls"]).stdout;
    assert_eq!(
        calls.lines().nth(1),
        Some("2023-11-14 22:13:20,links,'+page.md,m,answered,1,0,5,0,0,0,0.25,false")
    );
}

#[test]
fn an_export_writes_nothing_in_the_vault() {
    let vault = vault(&[("page.md", "text")]);
    let before = vault.snapshot();
    assert_eq!(vault.error(&["log", "export", "page.md"])["error"]["code"], "export_not_csv");
    assert_eq!(vault.error(&["log", "export", "../vault/log.csv"])["error"]["code"], "export_in_vault");
    assert_eq!(vault.snapshot(), before);
}
