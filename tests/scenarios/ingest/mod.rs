//! The ingest pipeline, on real repositories and against the fake model server.

mod agent;
mod failures;
mod history;
mod reconcile;
mod rewrites;
mod secrets;
mod settings;
mod writing;

use bib_testkit::{
    Scratch,
    fake_model::{FakeModel, Reply, Request},
};
use serde_json::{Value, json};

use crate::vault;

pub const PAGE: &str =
    "---\ntitle: Pump\ntype: entity\nsources:\n  - src/pump.py\n---\n\n# Pump\n\nIt runs for 5 minutes.\n";

/// Enough code for no size rule to skip it.
pub fn code(name: &str) -> String {
    (0..70).map(|step| format!("{name}_step({step})\n")).collect()
}

/// Commits a new file `src/NAME.py`.
pub fn feature(vault: &Scratch, name: &str) -> String {
    vault.write(&format!("src/{name}.py"), code(name));
    vault.commit(&format!("Add the {name}"))
}

/// Commits more code in `src/NAME.py`.
pub fn extend(vault: &Scratch, name: &str, addition: &str) -> String {
    let path = format!("src/{name}.py");
    vault.write(&path, vault.read(&path) + &code(addition));
    vault.commit(&format!("Give the {name} a {addition}"))
}

/// A repository with one page about one file, and with ingest set to take what is committed from now on.
fn project() -> Scratch {
    started(&[("wiki/pump.md", PAGE), ("src/pump.py", &code("pump"))])
}

fn started(files: &[(&str, &str)]) -> Scratch {
    let vault = vault(files);
    vault.commit("Start");
    vault.bib(&["ingest", "--last", "0"]);
    vault
}

pub fn is_triage(request: &Request) -> bool {
    request.schema()["properties"]["verdicts"].is_object()
}

/// Lets every commit through, except those that say "boring".
fn triage(request: &Request) -> Reply {
    let commits = request.prompt().split("<commit number=").skip(1).zip(1..);
    let verdicts = commits.map(|(digest, number)| {
        json!({ "number": number, "matters": !digest.contains("boring"), "reason": "Because.", "topic": "" })
    });
    Reply::json(json!({ "verdicts": verdicts.collect::<Vec<_>>() }))
}

pub fn writer(vault: &mut Scratch, write: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> FakeModel {
    FakeModel::answering(move |request| if is_triage(request) { triage(request) } else { write(request) })
        .serving(vault)
}

pub fn nothing_to_write(_: &Request) -> Reply {
    Reply::json(json!({ "reason": "The wiki says so already.", "pages": [], "new_pages": [] }))
}

fn pump_edit() -> Value {
    json!({ "reason": "It runs longer.", "pages": [
        { "path": "wiki/pump.md", "edits": [{ "old_str": "5 minutes", "new_str": "9 minutes" }] },
    ]})
}

/// Each commit's rule, or else its category, oldest first.
fn verdicts(answer: &Value) -> Vec<&str> {
    let commits = answer["commits"].as_array().unwrap().iter().rev();
    commits.map(|commit| commit["rule"].as_str().or(commit["category"].as_str()).unwrap()).collect()
}

pub fn log(vault: &Scratch, column: &str) -> Vec<String> {
    let db = rusqlite::Connection::open(vault.log_db()).unwrap();
    let mut select =
        db.prepare(&format!("SELECT CAST({column} AS TEXT) FROM bib_wiki_log ORDER BY id")).unwrap();
    select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn commits_pass_through_the_tiers_and_are_logged_once() {
    let mut vault = project();
    let model = writer(&mut vault, |_| Reply::json(pump_edit()));
    vault.write("tests/test_pump.py", code("check"));
    vault.commit("Cover the pump");
    feature(&vault, "boring");
    let timer = extend(&vault, "pump", "timer");
    extend(&vault, "pump", "brake");
    let before = vault.snapshot();

    let report = vault.bib(&["ingest"]);
    assert_eq!(verdicts(&report), ["tests", "skip_haiku", "process_deep", "process_deep"]);
    assert_eq!((model.requests().len(), &report["proposals"], vault.snapshot()), (2, &json!([1]), before));
    assert!(model.requests()[1].prompt().contains("It runs for 5 minutes."));
    assert_eq!(
        log(&vault, "summary"),
        [
            "Skip: pre-LLM (tests): Cover the pump",
            "Skip: Haiku triage: Add the boring",
            "Processed: Give the pump a timer",
            "Processed: Give the pump a brake"
        ]
    );
    let calls = vault.bib(&["calls", "list"]);
    let tokens =
        |call: &Value| call["input_tokens"].as_u64().unwrap() + call["output_tokens"].as_u64().unwrap();
    assert_eq!(
        vault.bib(&["stats"])["total_tokens"],
        calls["calls"].as_array().unwrap().iter().map(tokens).sum::<u64>()
    );
    let shown = vault.bib(&["ingest", "show", &timer[..7]]);
    assert_eq!((&shown["commit"]["calls"], &shown["commit"]["proposals"]), (&json!([1, 2]), &json!([1])));
    assert!(shown["diff"].as_str().unwrap().contains("+timer_step(0)"));

    assert_eq!(vault.bib(&["ingest"])["commits"], json!([]));
    assert_eq!(verdicts(&vault.bib(&["ingest", "--last", "4"])), verdicts(&report));
    assert_eq!((model.requests().len(), log(&vault, "id").len()), (2, 4));
    vault.bib(&["review", "approve", "1"]);
    assert_eq!(vault.read("wiki/pump.md"), PAGE.replace('5', "9"));
    vault.commit("Update the wiki");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["wiki"]);
}

#[test]
fn with_no_model_the_rest_waits_for_one() {
    let mut vault = project();
    feature(&vault, "valve");
    vault.commit("Nothing");
    let report = vault.bib(&["ingest"]);
    assert_eq!(
        (verdicts(&report), log(&vault, "category")),
        (vec!["pending", "empty"], vec!["skip_pre_llm".to_owned()])
    );
    assert!(report["estimated_cost_usd"].as_f64().unwrap() > 0.0);

    let model = writer(&mut vault, nothing_to_write);
    assert_eq!(verdicts(&vault.bib(&["ingest", "--no-model"])), ["pending"]);
    assert!(model.requests().is_empty());
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["process_deep"]);
}

#[test]
fn an_estimate_calls_and_stores_nothing() {
    let mut vault = vault(&[("README.md", "Hello")]);
    vault.commit("Start");
    feature(&vault, "valve");
    let model = writer(&mut vault, nothing_to_write);
    let estimate = vault.bib(&["ingest", "--estimate"]);
    assert_eq!(
        (verdicts(&estimate), &estimate["with_a_model"]["calls"]),
        (vec!["wiki", "pending"], &json!(2))
    );
    assert!(estimate["estimated_cost_usd"].as_f64().unwrap() > 0.0);
    assert_eq!(
        verdicts(&vault.bib(&["ingest", "--estimate", "--last", "1", "--set", "exclude=src"])),
        ["excluded"]
    );
    assert!(model.requests().is_empty() && !vault.home().join("data").exists());

    vault.set_env("BIB_MODEL", "unheard-of");
    assert_eq!(vault.bib(&["ingest", "--estimate"])["estimated_cost_usd"], Value::Null);
}

#[test]
fn a_skipped_commit_is_processed_anyway_and_keeps_one_row() {
    let mut vault = project();
    let model = writer(&mut vault, |_| Reply::json(pump_edit()));
    vault.write("src/pump.py", code("pump") + "minutes = 9\n");
    let small = vault.commit("Tweak");
    vault.write("wiki/other.md", "Text");
    let own = vault.commit("Write");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["small_change", "wiki"]);
    assert_eq!(vault.bib(&["ingest", "list", "--rule", "small_change"])["commits"][0]["commit"], small);

    assert_eq!(vault.error(&["ingest", "process", &small, &own])["error"]["code"], "nothing_to_send");
    assert_eq!(vault.error(&["ingest", "process", "0000000"])["error"]["code"], "no_such_commit");
    assert_eq!(verdicts(&vault.bib(&["ingest", "process", &small[..6]])), ["process_deep"]);
    assert_eq!(
        (model.requests().len(), log(&vault, "category").join(" ")),
        (1, "skip_pre_llm process_deep".to_owned())
    );
}

#[test]
fn the_list_is_paged_and_filtered() {
    let vault = project();
    let ids = ["a", "b", "c"].map(|name| feature(&vault, name));
    vault.commit("Nothing");
    vault.bib(&["ingest"]);
    let page = vault.bib(&["ingest", "list", "--category", "pending", "--offset", "1", "--limit", "1"]);
    assert_eq!(
        (&page["commits"][0]["commit"], verdicts(&page).len(), &page["total"]),
        (&json!(ids[1]), 1, &json!(3))
    );
    assert_eq!(vault.bib(&["ingest", "list", "--day", "2001-01-01"])["total"], 0);
}
