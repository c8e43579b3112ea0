//! What the core offers to a coding agent.

use bib_core::{Home, Job, Vault, mirror};
use serde_json::from_value;

use super::{
    model::{ENGLISH, SPANISH},
    *,
};

fn open(scratch: &Scratch) -> Vault {
    Vault::open(&Home::at(&scratch.home()), &scratch.root()).unwrap()
}

#[test]
fn an_agent_answers_pending_work_and_approval_moves_the_lock() {
    let scratch = paired(ENGLISH, SPANISH);
    change(&scratch, "guide.md", "the barrel", "the well");
    change(&scratch, "guide.md", "2.4", "2.5");
    let vault = open(&scratch);
    let pending = || mirror::pending_work(&vault, Default::default(), &Job::default()).unwrap().work;
    let work = pending().remove(0);
    assert!(work.prompt.contains("the well") && work.prompt.contains("del barril"));

    let answer = |blob: &str| {
        let edits = json!([{ "old_str": "barril", "new_str": "pozo" }]);
        let request = json!({ "pair": { "mirror": "helpers.md" }, "source_blob": blob, "edits": edits });
        mirror::answer(&vault, from_value(request).unwrap())
    };
    assert!(answer("an earlier version").is_err());
    assert!(answer(&work.source_blob).unwrap().complete && pending().is_empty());
    approve(&scratch, &sync(&scratch));
    assert_eq!(scratch.read("helpers.md"), SPANISH.replace("barril", "pozo").replace("2.4", "2.5"));
    assert!(in_step(&scratch));
}

#[test]
fn texts_that_are_passed_in_get_an_outcome_and_nothing_is_stored() {
    let scratch = vault(&[]);
    let vault = open(&scratch);
    let propose = |mut request: Value| {
        (request["mirror_body"], request["no_model"]) = (HELPERS.into(), true.into());
        mirror::propose_for_texts(&vault, from_value(request).unwrap(), &Job::default())
    };
    let diff = "--- a/guide.md\n+++ b/guide.md\n@@ -5,5 +5,5 @@\n ## Beds\n\n-There are three beds by the wall.\n\
        +There are four beds by the wall.\n \n ## Tasks\n";
    let both = json!({ "source_before": GUIDE, "source_after": GUIDE.replace("three", "four") });
    for request in [both, json!({ "source_diff": diff })] {
        assert_eq!(propose(request).unwrap().outcome.proposed_body, HELPERS.replace("three", "four"));
    }
    assert!(propose(json!({ "source_diff": "four beds now" })).is_err() && propose(json!({})).is_err());
    assert!(!vault.has_db());
}
