//! An agent in the model's place.

use bib_core::{
    Home, Vault,
    ingest::{self, AnswerCommitsRequest},
    review::Author,
};

use super::*;

fn answer(vault: &Scratch, commit: &str, update: Value) -> Value {
    let opened = Vault::open(&Home::at(&vault.home()), &vault.root()).unwrap();
    let request = AnswerCommitsRequest {
        commits: vec![commit.to_owned()],
        update: serde_json::from_value(update).unwrap(),
        replaces: None,
    };
    ingest::answer_commits(&opened, request, Author::Agent)
        .map_or_else(|error| json!(error), |answer| json!(answer))
}

#[test]
fn an_agent_gets_the_very_context_that_the_model_would() {
    let mut vault = project();
    extend(&vault, "pump", "timer");
    feature(&vault, "valve");
    vault.bib(&["ingest"]);
    let pending = vault.bib(&["ingest", "pending", "--offset", "1"]);
    assert_eq!(
        (&pending["total_groups"], &pending["groups"][0]["commits"][0]["subject"]),
        (&json!(2), &json!("Add the valve"))
    );
    let model = writer(&mut vault, nothing_to_write);
    vault.bib(&["ingest"]);
    let same = |request: &Request| pending["groups"][0]["context"] == request.prompt();
    assert!(model.requests().iter().any(same));
}

#[test]
fn an_agent_can_correct_its_answer_and_settles_a_commit_once() {
    let vault = project();
    let (timer, valve) = (extend(&vault, "pump", "timer"), feature(&vault, "valve"));
    vault.bib(&["ingest"]);
    let with =
        |old: &str, new: &str| serde_json::from_str(&pump_edit().to_string().replace(old, new)).unwrap();
    assert_eq!(answer(&vault, &timer, with("wiki/pump.md", "src/pump.py"))["code"], "answer_unusable");
    assert_eq!(verdicts(&answer(&vault, &timer, with("5 minutes", "no such text"))), ["pending"]);
    assert_eq!(verdicts(&answer(&vault, &timer, pump_edit())), ["process_deep"]);
    assert_eq!(crate::review::waiting(&vault, "risk"), json!(["clear"]));
    assert_eq!(answer(&vault, &timer, pump_edit())["code"], "commit_not_pending");

    let dismissed = answer(&vault, &valve, json!({ "reason": "Internal." }));
    assert_eq!(dismissed["commits"][0]["decided_by"], json!({ "by": "agent" }));
    assert_eq!(
        (log(&vault, "category").join(" "), vault.read("wiki/pump.md")),
        ("process_deep skip_haiku".to_owned(), PAGE.to_owned())
    );
}
