//! `bib run` and `bib doctor`; the hook and the CI recipe are in their own files.

#[cfg(unix)]
mod hook;
#[cfg(unix)]
mod recipe;

use std::{process::Stdio, sync::Mutex, sync::mpsc};

use bib_testkit::{
    Scratch,
    fake_model::{FakeModel, Reply},
};
use serde_json::{Value, json};

use crate::{
    ingest::{PAGE, code, feature, nothing_to_write, writer},
    vault,
};

const GUIDE: &str = "# Guide\n\nOpen the tap.\n\nWait for 5 minutes.\n";

/// A repository with a page, its source file and a mirror that is in step.
fn garden() -> Scratch {
    let files =
        [("wiki/pump.md", PAGE), ("src/pump.py", &code("pump")), ("AGENTS.md", GUIDE), ("CLAUDE.md", GUIDE)];
    let vault = vault(&files);
    vault.bib(&["mirror", "add", "AGENTS.md", "CLAUDE.md"]);
    vault.commit("Start");
    vault
}

fn states(report: &Value) -> Vec<&str> {
    report["steps"].as_array().unwrap().iter().map(|step| step["state"].as_str().unwrap()).collect()
}

#[test]
fn a_round_does_each_part_and_writes_nothing() {
    let vault = garden();
    assert_eq!(states(&vault.bib(&["run"])), ["not_set_up", "done", "done", "done"]);
    vault.bib(&["ingest", "--last", "0"]);
    feature(&vault, "valve");
    vault.write("AGENTS.md", GUIDE.replace('5', "9"));
    vault.write("wiki/tank.md", "# Tank\n\nSee [[nowhere]].\n");
    let before = vault.snapshot();

    let report = vault.bib(&["run"]);
    assert_eq!(states(&report), ["done"; 4]);
    assert_eq!(
        report["steps"][0]["tally"],
        json!({ "of": "ingest", "commits": 1, "pending": 1, "proposals": 0 })
    );
    assert_eq!(report["steps"][1]["tally"], json!({ "of": "mirrors", "behind": 1, "open": 0 }));
    assert_eq!(report["steps"][3]["tally"]["findings"], vault.bib(&["lint"])["total"]);
    assert_eq!(vault.bib(&["run"])["waiting"], report["waiting"]);
    assert_eq!(vault.snapshot(), before);
    assert_eq!(states(&vault.bib(&["run", "--skip", "ingest,links"])).len(), 2);
    assert!(vault.run(&["run"]).stdout.contains("1 behind, 0 with changes still open."));
}

#[test]
fn a_failing_step_stops_no_other_and_shows_in_the_status() {
    let mut vault = garden();
    vault.bib(&["ingest", "--last", "0"]);
    feature(&vault, "valve");
    vault.write("AGENTS.md", GUIDE.replace('5', "9"));
    let _model = FakeModel::answering(|_| Reply::status(401)).serving(&mut vault);

    let report = vault.error(&["run", "--skip", "links"]);
    assert_eq!((states(&report), &report["waiting"]), (vec!["failed", "done", "done"], &json!(1)));
    assert_eq!(vault.run(&["run", "--no-model"]).status, Some(0));
}

#[test]
fn a_cap_pauses_the_round_and_is_no_error() {
    let mut vault = garden();
    vault.bib(&["ingest", "--last", "0"]);
    feature(&vault, "valve");
    let model = writer(&mut vault, nothing_to_write);
    vault.bib(&["settings", "set", "--run-cap", "0"]);
    assert_eq!(states(&vault.bib(&["run"]))[0], "paused");
    assert!(model.requests().is_empty());
}

#[test]
fn a_second_round_leaves_the_work_to_the_first() {
    let mut vault = garden();
    vault.bib(&["ingest", "--last", "0"]);
    feature(&vault, "valve");
    let ((arrive, arrived), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let released = Mutex::new(released);
    let model = writer(&mut vault, move |request| {
        arrive.send(()).unwrap();
        _ = released.lock().unwrap().recv();
        nothing_to_write(request)
    });
    let mut first = vault.command(&["run", "--skip", "links"]).stdout(Stdio::null()).spawn().unwrap();
    arrived.recv().unwrap();
    assert_eq!(vault.bib(&["run"])["already_running"], true);
    drop(release);
    assert!(first.wait().unwrap().success());
    assert_eq!(model.requests().len(), 2);
}

fn failed_checks(vault: &Scratch) -> Vec<String> {
    let checkup = vault.bib(&["doctor"]);
    let failed = checkup["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == false);
    failed.map(|check| check["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_doctor_names_each_fault() {
    let mut vault = garden();
    assert_eq!(vault.run(&["doctor"]).status, Some(0));
    let _model = FakeModel::start().serving(&mut vault);
    assert_eq!(failed_checks(&vault), [""; 0]);
    vault.set_env("BIB_API_KEY", "another-dummy-key");
    assert_eq!(failed_checks(&vault), ["key"]);
    vault.set_env("BIB_PROVIDER", "none");

    std::fs::write(vault.log_db(), "This is no database, though it is long enough to be taken for one.")
        .unwrap();
    assert!(failed_checks(&vault).contains(&"database".to_owned()));
    vault.write("bibliotecario.toml", "wiki = ");
    assert!(failed_checks(&vault).contains(&"wiki".to_owned()));
    assert_eq!(vault.run(&["doctor"]).status, Some(1));
}
