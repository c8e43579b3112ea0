//! Renamed and deleted files, followed in `sources`.

use super::*;
use crate::review::waiting;

fn approve_all(vault: &Scratch) {
    for id in waiting(vault, "id").as_array().unwrap() {
        vault.bib(&["review", "approve", &id.to_string()]);
    }
}

#[test]
fn a_chain_of_renames_gives_one_proposal() {
    let vault = project();
    vault.git(&["mv", "src/pump.py", "src/motor.py"]);
    vault.commit("Rename");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["reconcile"]);
    assert_eq!(
        (log(&vault, "actor"), vault.read("wiki/pump.md")),
        (vec!["agent-ingest-reconcile".to_owned()], PAGE.to_owned())
    );

    vault.remove("src/motor.py");
    vault.write("lib/engine.py", code("pump") + "done()\n");
    vault.commit("Move it again");
    vault.bib(&["ingest"]);
    assert_eq!(waiting(&vault, "kind"), json!(["reconcile"]));
    approve_all(&vault);
    assert_eq!(vault.read("wiki/pump.md"), PAGE.replace("src/pump.py", "lib/engine.py"));
}

#[test]
fn entries_keep_their_spelling_and_the_page_its_bytes() {
    let page = "\u{feff}---\r\nsources: [\"src/a.py:12\", src/b.py, src/deep/, 'https://example.org/src/a.py'] # kept\r\n---\r\nText\r\n";
    let vault = started(&[
        ("p.md", page),
        ("src/a.py", &code("a")),
        ("src/b.py", &code("b")),
        ("src/deep/c.py", &code("c")),
    ]);
    vault.git(&["mv", "src/a.py", "src/z.py"]);
    vault.git(&["mv", "src/deep", "core"]);
    vault.remove("src/b.py");
    vault.commit("Rearrange");
    vault.bib(&["ingest"]);
    approve_all(&vault);
    assert_eq!(
        vault.read("p.md"),
        page.replace("\"src/a.py:12\", src/b.py, src/deep/", "\"src/z.py:12\", core/")
    );
}

#[test]
fn a_file_that_comes_back_withdraws_the_proposal_and_a_rejection_holds() {
    let vault = project();
    vault.remove("src/pump.py");
    vault.commit("Drop the pump");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["reconcile"]);
    vault.git(&["revert", "--no-edit", "HEAD"]);
    vault.bib(&["ingest"]);
    assert_eq!(waiting(&vault, "id"), json!([]));

    vault.git(&["mv", "src/pump.py", "src/motor.py"]);
    vault.commit("Rename");
    vault.bib(&["ingest"]);
    vault.bib(&["review", "reject", "2"]);
    vault.bib(&["ingest"]);
    assert_eq!(waiting(&vault, "id"), json!([]));
}
