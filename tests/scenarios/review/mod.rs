//! Proposals from `bib propose` to their decision.

mod bad_input;
mod settings;
mod undo;

use bib_testkit::Scratch;
use serde_json::{Value, json};

use crate::vault;

pub const PAGE: &str = "---\ntitle: Beds\n---\n\n# Beds\n\nThere are three beds.\n\n## Tasks\n\n- Water\n- Prune\n\nChecked in April.\n";

pub fn outcome(vault: &Scratch, page: &str, edits: &[(&str, &str)]) -> Value {
    let edits: Vec<_> = edits.iter().map(|(old, new)| json!({ "old_str": old, "new_str": new })).collect();
    vault.bib(&["propose", page, "--edits", &vault.write_outside("edits.json", json!(edits).to_string())])
}

/// Returns the proposal's id.
pub fn propose(vault: &Scratch, page: &str, edits: &[(&str, &str)]) -> String {
    outcome(vault, page, edits)["proposal_id"].to_string()
}

/// One field of each waiting proposal.
pub fn waiting(vault: &Scratch, field: &str) -> Value {
    vault.bib(&["review", "list"])["proposals"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry[field].clone())
        .collect()
}

#[track_caller]
fn refused(vault: &Scratch, args: &[&str], code: &str) {
    let before = vault.snapshot();
    assert_eq!(vault.error(args)["error"]["code"], code);
    assert_eq!(vault.snapshot(), before);
}

#[test]
fn what_was_previewed_is_written_and_only_on_approval() {
    let vault = vault(&[("beds.md", PAGE)]);
    let outcome = outcome(&vault, "beds.md", &[("three", "four")]);
    assert_eq!((&outcome["should_propose"], vault.read("beds.md").as_str()), (&json!(true), PAGE));
    vault.bib(&["review", "approve", "1"]);
    assert_eq!(outcome["proposed_body"], vault.read("beds.md"));
    assert_eq!(vault.snapshot().len(), 1);
    refused(&vault, &["review", "approve", "1"], "not_waiting");
}

#[test]
fn reading_a_vault_stores_nothing() {
    let vault = vault(&[("beds.md", PAGE)]);
    assert_eq!(waiting(&vault, "id"), json!([]));
    assert_eq!(vault.bib(&["history"])["runs"], json!([]));
    assert_eq!(outcome(&vault, "beds.md", &[])["proposal_id"], Value::Null);
    assert!(!vault.home().join("data").exists());
}

#[test]
fn a_proposal_is_queued_once_and_stays_rejected_until_reopened() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("three", "four")]);
    assert_eq!(propose(&vault, "beds.md", &[("three", "four")]), id);
    assert_eq!(vault.bib(&["review", "reject", &id, "--reason", "Still three"])["rejection"], "Still three");
    assert_eq!(outcome(&vault, "beds.md", &[("three", "four")])["should_propose"], false);
    assert_eq!(waiting(&vault, "id"), json!([]));
    vault.bib(&["review", "reopen", &id]);
    assert_eq!(waiting(&vault, "id"), json!([1]));
}

#[test]
fn single_edits_can_be_left_out_or_reworded() {
    let vault = vault(&[("beds.md", PAGE)]);
    let edits =
        [("three", "four"), ("- Water", "- Water\n- Fed"), ("Fed", "Feed"), ("April", "May"), ("gone", "x")];
    let id = propose(&vault, "beds.md", &edits);
    refused(&vault, &["review", "approve", &id, "--only", "9"], "no_such_edit");
    let shown = vault.bib(&["review", "show", &id, "--only", "3,4"]);
    assert_eq!(
        (&shown["accepted"], &shown["total"], &shown["risk"]),
        (&json!(3), &json!(5), &json!("clear"))
    );
    vault.bib(&["review", "approve", &id, "--only", "3,4", "--reword", "4=June"]);
    assert_eq!(vault.read("beds.md"), PAGE.replace("- Water", "- Water\n- Feed").replace("April", "June"));
}

#[test]
fn rewording_an_edit_replaces_those_anchored_in_it() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("- Water", "- Water\n- Fed"), ("Fed", "Feed")]);
    assert_eq!(vault.bib(&["review", "approve", &id, "--reword", "1=- Fed"])["edits_applied"], 2);
    assert_eq!(vault.read("beds.md"), PAGE.replace("- Water", "- Fed"));
}

#[test]
fn leaving_an_edit_out_raises_its_own_flags() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("## Tasks\n\n", ""), ("Checked", "## Tasks\n\nChecked")]);
    assert_eq!(waiting(&vault, "risk"), json!(["clear"]));
    refused(&vault, &["review", "approve", &id, "--only", "1"], "not_as_previewed");
    assert_eq!(vault.bib(&["review", "show", &id, "--only", "1"])["flags"][0]["kind"], "heading_lost");
    vault.bib(&["review", "approve", &id, "--only", "1"]);
    assert!(!vault.read("beds.md").contains("Tasks"));
}

#[test]
fn a_page_edited_meanwhile_is_anchored_again_or_shown_again() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("three", "four"), ("April", "May")]);
    vault.write("beds.md", PAGE.replace("April", "March"));
    assert_eq!(waiting(&vault, "risk"), json!(["review"]));
    refused(&vault, &["review", "approve", &id], "not_as_previewed");

    vault.write("beds.md", PAGE.replace("# Beds", "# Beds\n\nMy own note."));
    vault.bib(&["review", "approve", &id]);
    let page = vault.read("beds.md");
    assert!(page.contains("My own note.") && page.contains("four") && page.contains("May"), "{page}");
}

#[test]
fn proposals_for_a_page_stand_together_and_follow_each_write() {
    let vault = vault(&[("a.md", PAGE), ("b.md", PAGE)]);
    propose(&vault, "a.md", &[("three", "four")]);
    propose(&vault, "b.md", &[("three", "four")]);
    propose(&vault, "a.md", &[("three beds", "four beds")]);
    propose(&vault, "a.md", &[("three", "nine")]);
    assert_eq!(waiting(&vault, "id"), json!([1, 3, 4, 2]));
    vault.bib(&["review", "approve", "1"]);
    assert_eq!(
        (waiting(&vault, "id"), waiting(&vault, "risk")),
        (json!([4, 2]), json!(["blocked", "clear"]))
    );
}

#[test]
fn only_the_shrink_block_can_be_overridden() {
    let vault = vault(&[("beds.md", PAGE)]);
    let announced =
        vault.write_outside("reply.json", r#"{"should_propose": true, "reason": "Update", "edits": []}"#);
    let blocked = [
        outcome(&vault, "beds.md", &[("gone", "x")]),
        outcome(&vault, "beds.md", &[("title: Beds", "title: [Beds")]),
        vault.bib(&["propose", "beds.md", "--edits", &announced]),
    ];
    for (outcome, kind) in blocked.iter().zip(["no_edit_applied", "front_matter_broken", "empty_edits"]) {
        assert_eq!((&outcome["should_propose"], &outcome["flags"][0]["kind"]), (&json!(false), &json!(kind)));
        assert!(outcome["reason"].as_str().unwrap().starts_with("[safety] "));
        refused(
            &vault,
            &["review", "approve", &outcome["proposal_id"].to_string(), "--allow-shrink"],
            "blocked",
        );
    }

    let id = propose(&vault, "beds.md", &[(&PAGE[28..], "")]);
    assert_eq!(vault.bib(&["review", "approve", "--clear"])["applied"], json!([]));
    refused(&vault, &["review", "approve", &id], "shrink_unconfirmed");
    vault.bib(&["review", "approve", &id, "--allow-shrink"]);
    assert_eq!(vault.read("beds.md"), &PAGE[..28]);
}

#[test]
fn a_link_stops_being_flagged_when_its_page_appears() {
    let vault = vault(&[("beds.md", PAGE)]);
    propose(&vault, "beds.md", &[("- Water", "- Water from the [[well]]")]);
    assert_eq!(waiting(&vault, "flags"), json!([["broken_link"]]));
    vault.write("well.md", "# Well\n");
    assert_eq!(waiting(&vault, "flags"), json!([[]]));
}

#[test]
fn a_new_link_is_broken_exactly_when_lint_would_say_so() {
    let vault = vault(&[("beds.md", PAGE), ("tools/hoe.md", PAGE), (".github/ci.yml", "")]);
    let links = "[a](tools) [b](.github/ci.yml) [[hoe]] <!-- [[old]] --> `[[code]]` [c](gone.md) [[tools]]";
    let outcome = outcome(&vault, "beds.md", &[("April", links)]);
    vault.bib(&["review", "approve", "1"]);
    let named = |list: &Value, field: &str| {
        Value::from_iter(list.as_array().unwrap().iter().map(|it| it[field].clone()))
    };
    assert_eq!(named(&outcome["flags"], "detail"), json!(["gone.md", "tools"]));
    assert_eq!(
        named(&vault.bib(&["lint", "--rule", "broken-link"])["findings"], "target"),
        json!(["gone.md", "tools"])
    );
}

#[test]
fn edits_that_cancel_out_cannot_be_applied() {
    let vault = vault(&[("beds.md", PAGE)]);
    assert_eq!(outcome(&vault, "beds.md", &[("three", "four"), ("four", "three")])["should_propose"], false);
    refused(&vault, &["review", "approve", "1"], "blocked");
}

#[test]
fn the_command_that_a_preview_suggests_applies_what_it_showed() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("three", "four"), ("April", "May")]);
    let shown = vault.run(&["review", "show", &id, "--only", "2"]).stdout;
    vault.bib(&Vec::from_iter(shown.rsplit_once(": bib ").unwrap().1.split_whitespace()));
    assert_eq!(vault.read("beds.md"), PAGE.replace("April", "May"));
}

#[test]
fn a_rewording_never_replaces_text_that_was_not_shown() {
    let page = PAGE.replace("title: Beds", "related: []");
    let vault = vault(&[("beds.md", &page), ("well.md", PAGE), ("pump.md", PAGE)]);
    vault.bib(&["link", "beds.md", "well.md"]);
    vault.write("beds.md", page.replace("[]", "[pump]"));
    refused(&vault, &["review", "approve", "1", "--reword", "1=related: [well]\n"], "not_as_previewed");
}

#[test]
fn a_long_queue_follows_its_pages_in_an_open_window() {
    use bib_core::review::{self, EditList, ProposeRequest};

    let scratch = vault(&[]);
    let vault = bib_core::Vault::open(&bib_core::Home::at(&scratch.home()), &scratch.root()).unwrap();
    for at in 0..120 {
        let path: bib_text::VaultPath = format!("{at:03}.md").parse().unwrap();
        scratch.write(&path, PAGE);
        let edits = vec![bib_text::Edit::new("three", if at < 3 { "[[well]]" } else { "four" })];
        review::propose(&vault, ProposeRequest { path, list: EditList { edits, ..EditList::default() } })
            .unwrap();
    }
    let flagged = || {
        let queue = review::list(&vault, Default::default()).unwrap().proposals;
        (queue.len(), Vec::from_iter(queue.iter().filter(|it| !it.flags.is_empty()).map(|it| it.id)))
    };
    assert_eq!(flagged(), (120, vec![1, 2, 3]));
    scratch.write("well.md", "# Well\n");
    scratch.write("009.md", PAGE.replace("three", "seven"));
    scratch.write("010.md", PAGE.replace("three", "four"));
    scratch.write("bibliotecario.toml", "exclude = ['019.md']");
    assert_eq!(flagged(), (119, vec![10, 20]));

    let before = scratch.snapshot();
    assert_eq!(scratch.bib(&["review", "approve", "--clear"])["applied"].as_array().unwrap().len(), 117);
    assert_eq!(flagged(), (2, vec![10, 20]));
    scratch.bib(&["undo"]);
    assert_eq!((flagged().0, scratch.snapshot()), (119, before));
}

#[test]
fn a_moved_vault_takes_over_its_history() {
    let vault = vault(&[("beds.md", PAGE)]);
    vault.bib(&["review", "approve", &propose(&vault, "beds.md", &[("three", "four")])]);
    let old = vault.outside("old");
    std::fs::rename(vault.root(), &old).unwrap();
    std::fs::create_dir(vault.root()).unwrap();
    let elsewhere = |args: &[&str]| vault.bib(&[&["--vault", old.to_str().unwrap()], args].concat());
    assert_eq!(elsewhere(&["moved"])["histories"], json!([]));

    let run = |args: &[&str]| vault.command(args).current_dir(&old).output().unwrap();
    std::fs::remove_dir(vault.root()).unwrap();
    assert!(run(&["log", "add", "query", "agent"]).status.success());
    let lost: Value = serde_json::from_slice(&run(&["--json", "moved"]).stdout).unwrap();
    assert_eq!(lost["histories"][0]["likely"], true);
    assert!(String::from_utf8_lossy(&run(&["history"]).stdout).contains("`bib moved`"));
    assert!(run(&["moved", "--from", lost["histories"][0]["root"].as_str().unwrap()]).status.success());
    assert!(run(&["undo"]).status.success());
    assert_eq!(std::fs::read_to_string(old.join("beds.md")).unwrap(), PAGE);
}
