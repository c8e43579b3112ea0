use bib_core::log::{LogEntry, RecordedCost, append};
use serde_json::{Value, json};

use super::*;
use crate::vault;

fn add_call(db: &Connection, time: Millis, purpose: &str, subject: &str, cost_usd: f64) {
    let insert =
        "INSERT INTO calls (time, run, purpose, subject, model, state, input_tokens, cache_read_tokens,
                                     output_tokens, cost_usd)
                  VALUES (?1, 'run', ?2, ?3, 'model', 'answered', 100, 20, 30, ?4)";
    db.execute(insert, (time, purpose, subject, cost_usd)).unwrap();
}

#[test]
fn shares_and_cost_of_a_week() {
    let (vault, time) = (vault(&[]), ago(DAY));
    let export = dump(&[
        (33, time, "'ingest','agent-ingest','Skip: pre-LLM (docs)',50"),
        (5, time, "'ingest','agent-ingest','feat: cache',3000"),
        (1, ago(7 * DAY - HOUR), "'ingest','agent-ingest',NULL,3500"),
        (2, time, TRIAGED),
        (1, time, "'ingest','agent-ingest-reconcile','Renamed',80"),
        (4, time, "'query','agent-ingest','cache',999"),
        (1, ago(7 * DAY + HOUR), "'ingest','agent-ingest','too old',1000"),
    ]);
    import(&vault, export);
    let stats = vault.bib(&["stats"]);
    assert_eq!([&stats["days"], &stats["total_ingests"], &stats["total_tokens"]], [7, 42, 18_500]);
    assert_eq!(stats["estimated_cost_usd"], 0.0407);
    assert_eq!(
        fields(&stats["breakdown"], &["category", "count", "pct", "tokens"]),
        json!([
            ["skip_pre_llm", 33, 78.6, 0],
            ["process_deep", 6, 14.3, 18_500],
            ["skip_haiku", 2, 4.8, 0],
            ["reconcile", 1, 2.4, 0]
        ])
    );
    assert_eq!(stats["previous"]["total_tokens"], 1000);
    let before = stats["previous_per_day_usd"].as_array().unwrap();
    assert_eq!(before.len(), stats["per_day"].as_array().unwrap().len());
    assert_eq!(before.iter().filter_map(Value::as_f64).sum::<f64>(), 0.0022);
    let spend = fields(&stats["spend"]["purposes"], &["purpose", "input_tokens", "output_tokens"]);
    assert_eq!(spend, json!([["elsewhere", 12_950, 5550]]));
    assert_eq!(stats["funnel"]["commits"], 42);
    let shown = vault.run(&["stats", "--daily"]).stdout;
    assert!(shown.contains("78.6%") && shown.contains("$0.0407") && shown.contains("70% input"), "{shown}");
}

#[test]
fn rows_that_fit_no_category_are_other() {
    let (vault, time) = (vault(&[]), ago(HOUR));
    import(
        &vault,
        dump(&[
            (1, time, "'ingest','agent-ingest','Skip: duplicate',10"),
            (1, time, "'ingest',NULL,NULL,NULL"),
        ]),
    );
    assert_eq!(
        fields(&vault.bib(&["stats"])["breakdown"], &["category", "count", "tokens"]),
        json!([["other", 2, 10]])
    );
}

#[test]
fn an_empty_vault_has_zeros_and_gets_no_database() {
    let vault = vault(&[]);
    let stats = vault.bib(&["stats", "--from", "2026-02-27", "--to", "2026-03-01"]);
    assert_eq!(
        (&stats["days"], &stats["breakdown"], &stats["estimated_cost_usd"]),
        (&json!(3), &json!([]), &json!(0.0))
    );
    assert_eq!(vault.bib(&["log", "list"])["rows"], json!([]));
    assert!(!vault.home().join("data/vaults").exists());
    for (args, code) in [
        (["--days", "0"], "period_length"),
        (["--days", "4000000000"], "period_length"),
        (["--day", "01/02/2026"], "period_bad_day"),
        (["--from=2026-03-02", "--to=2026-03-01"], "period_reversed"),
    ] {
        assert_eq!(vault.error(&[&["stats"], &args[..]].concat())["error"]["code"], code);
    }
}

#[test]
fn days_are_local_in_any_zone() {
    let mut vault = vault(&[]);
    let mut random = fastrand::Rng::with_seed(7);
    let midnight: Millis = 1_772_323_200_000; // 2026-03-01 UTC
    let rows: Vec<_> =
        (0..600).map(|_| (1, midnight + random.i64(-100..400) * HOUR / 4 - random.i64(0..2), FREE)).collect();
    import(&vault, dump(&rows));
    for (zone, minutes) in [("UTC", 0), ("NPT-5:45", 345), ("NST3:30", -210), ("LINT-14", 840)] {
        vault.set_env("TZ", zone);
        let on = |day| {
            rows.iter().filter(|row| (row.1 + minutes * 60_000 - midnight).div_euclid(DAY) == day).count()
        };
        let stats = vault.bib(&["stats", "--from", "2026-03-01", "--to", "2026-03-02"]);
        let days = fields(&stats["per_day"], &["day", "total_ingests"]);
        assert_eq!(days, json!([["2026-03-01", on(0)], ["2026-03-02", on(1)]]), "{zone}");
        assert_eq!(stats["previous"]["total_ingests"], on(-1) + on(-2), "{zone}");
    }
}

#[test]
fn a_new_verdict_replaces_the_old_and_keeps_what_it_cost() {
    let vault = vault(&[]);
    let db = database(&vault);
    let cost = RecordedCost { input_tokens: 100, output_tokens: 10, cost_usd: 0.25 };
    append(&db, LogEntry::triaged_out("abc", "Skip: CI").costing(cost).at(ago(DAY))).unwrap();
    append(&db, LogEntry::processed("abc", "Skip: CI").costing(cost)).unwrap();
    append(&db, LogEntry::skipped("def", "bot", "Bump").sampled()).unwrap();
    let stats = vault.bib(&["stats"]);
    let breakdown = fields(&stats["breakdown"], &["category", "count", "tokens", "cost_usd"]);
    assert_eq!(breakdown, json!([["skip_pre_llm", 1, 0, 0.0], ["process_deep", 1, 220, 0.5]]));
    assert_eq!([&stats["sample_rows"], &stats["estimated_tokens"]], [1, 0]);
    assert!(vault.run(&["stats"]).stdout.contains("Includes 1 row of sample data"));
}

#[test]
fn sample_rows_fill_the_spend_although_no_call_stands_behind_them() {
    let vault = vault(&[]);
    let db = database(&vault);
    let cost = RecordedCost { input_tokens: 100, output_tokens: 10, cost_usd: 0.25 };
    append(&db, LogEntry::triaged_out("a", "x").costing(cost).sampled()).unwrap();
    append(&db, LogEntry::processed("b", "x").costing(cost).sampled()).unwrap();
    append(&db, LogEntry::processed("c", "its call is counted instead").costing(cost)).unwrap();
    let spend = fields(&vault.bib(&["stats"])["spend"]["purposes"], &["purpose", "cost_usd"]);
    assert_eq!(spend, json!([["triage", 0.25], ["writing", 0.25]]));
}

#[test]
fn spend_is_split_by_purpose_and_a_costly_day_is_traced() {
    let vault = vault(&[]);
    let db = database(&vault);
    (8..12).for_each(|days| add_call(&db, ago(days * DAY), "triage", "commits", 0.125));
    add_call(&db, ago(DAY), "links", "a.md", 0.125);
    assert_eq!(vault.bib(&["stats"])["notices"], json!([]));

    let time = ago(3 * DAY);
    for (purpose, subject, cost) in
        [("mirror", "a.md", 0.25), ("mirror", "b.md", 1.0), ("links", "c.md", 0.5)]
    {
        add_call(&db, time, purpose, subject, cost);
    }
    let stats = vault.bib(&["stats"]);
    let spend = fields(
        &stats["spend"]["purposes"],
        &["purpose", "calls", "input_tokens", "output_tokens", "cost_usd"],
    );
    assert_eq!(spend, json!([["mirror", 2, 240, 60, 1.25], ["links", 2, 240, 60, 0.625]]));
    assert_eq!(stats["previous_spend"]["total"]["cost_usd"], 0.5);
    let notices = fields(&stats["notices"], &["kind", "cost_usd", "usual_usd", "purpose", "subject"]);
    assert_eq!(notices, json!([["costly_day", 1.75, 0.125, "mirror", "b.md"]]));
}

#[test]
fn shares_past_their_marks_are_noticed_with_what_drove_them() {
    let (vault, time) = (vault(&[]), ago(HOUR));
    let deep = "'ingest','agent-ingest','Fix(ui): colours',0";
    import(&vault, dump(&[(20, ago(8 * DAY), FREE), (16, time, FREE), (4, time, deep)]));
    assert_eq!(vault.bib(&["stats"])["notices"], json!([]));

    import(
        &vault,
        dump(&[
            (8, time, TRIAGED),
            (4, time + 1, "'ingest','agent-ingest','fix: sums',0"),
            (1, time, &deep.replace("Fix", "feat")),
        ]),
    );
    let kind = |word, count, among| json!({"word": word, "count": count, "among": among});
    assert_eq!(
        fields(&vault.bib(&["stats"])["notices"], &["kind", "pct", "driver"]),
        json!([
            ["free_share_low", 48.5, kind("bump", 8, 17)],
            ["deep_share_high", 27.3, kind("fix", 8, 9)],
            ["triage_rising", 24.2, kind("bump", 8, 8)]
        ])
    );
}

#[test]
fn the_funnel_leads_from_commits_to_the_pages_that_stand() {
    let (vault, time) = (vault(&[]), ago(HOUR));
    import(&vault, dump(&[(5, time, FREE), (2, time, TRIAGED), (3, time, "'ingest','agent-ingest','x',0")]));
    let db = database(&vault);
    let proposals = [
        ("ingest", "applied"),
        ("ingest", "applied"),
        ("ingest", "waiting"),
        ("ingest", "replaced"),
        ("links", "applied"),
    ];
    for (id, (kind, state)) in (1..).zip(proposals) {
        db.execute_batch(&format!(
            "INSERT INTO proposals (id, created_at, kind, subject, fingerprint, state, seen, digest, draft)
                 VALUES ({id}, {time}, '{kind}', '', '', '{state}', '', '', '');
             INSERT INTO operations (id, time, run, kind, state, summary, proposal)
                 VALUES ({id}, {time}, {id}, '{kind}', 'done', '', {id});
             INSERT INTO operation_files (operation, position, path, new_folders)
                 VALUES ({id}, 0, 'shared.md', 0), ({id}, 1, '{id}.md', 0);"
        ))
        .unwrap();
    }
    assert_eq!(
        vault.bib(&["stats"])["funnel"],
        json!({"commits": 10, "passed_rules": 5, "passed_triage": 3, "awaiting_triage": 0, "awaiting_writing": 0,
               "proposals": 3, "applied": 2, "pages": 3})
    );
}

#[test]
fn the_funnel_counts_each_pending_commit_once() {
    let vault = vault(&[("src/pump.py", &"run_the_pump()\n".repeat(70))]);
    vault.commit("Add the pump");
    vault.write("tests/test_pump.py", "check_the_pump()\n");
    let skipped = vault.commit("Cover the pump");
    vault.bib(&["ingest", "--all"]);
    let funnel = || {
        let names = ["commits", "passed_rules", "passed_triage", "awaiting_triage"];
        fields(&json!([vault.bib(&["stats"])["funnel"]]), &names)
    };
    assert_eq!(funnel(), json!([[2, 1, 0, 1]]));
    assert!(vault.run(&["stats"]).stdout.contains("1 for triage"));

    vault.bib(&["ingest", "process", &skipped]);
    assert_eq!(funnel(), json!([[2, 1, 0, 1]]));
}
