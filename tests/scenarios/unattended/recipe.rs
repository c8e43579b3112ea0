//! `docs/recipes/update-wiki.sh`, each run in a fresh clone, with only `BIB_HOME` kept.

use std::{fs, path::Path};

use bib_testkit::{Scratch, fake_model::Reply};
use serde_json::json;

use super::{GUIDE, garden};
use crate::ingest::{PAGE, extend, writer};

/// Whether the run succeeded, and its summary.
fn nightly(vault: &Scratch) -> (bool, String) {
    let (clone, summary) = (vault.outside("clone"), vault.outside("summary.md"));
    _ = (fs::remove_dir_all(&clone), fs::remove_file(&summary));
    let identity = ["--config", "user.name=Test", "--config", "user.email=test@example.invalid"];
    vault.git(&[&["clone"], &identity[..], &[".", clone.to_str().unwrap()]].concat());
    // A summary starts at a whole second, which the run before must not share.
    std::thread::sleep(std::time::Duration::from_secs(1));
    let programs = Path::new(env!("CARGO_BIN_EXE_bib")).parent().unwrap().display();
    let ran = vault
        .program(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/recipes/update-wiki.sh"))
        .args(["wiki-updates".as_ref(), summary.as_os_str()])
        .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
        .env("BIB_HOME", vault.outside("kept"))
        .current_dir(clone)
        .output()
        .unwrap();
    println!("{}", String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()));
    (ran.status.success(), fs::read_to_string(summary).unwrap())
}

fn on_branch(vault: &Scratch, file: &str) -> String {
    vault.git(&["show", &format!("wiki-updates:{file}")]) + "\n"
}

#[test]
fn unflagged_proposals_gather_on_a_branch() {
    let mut vault = garden();
    let model = writer(&mut vault, |request| {
        let edit = match () {
            () if request.prompt().contains("+brake_step(0)") => {
                ("It runs", "[... rest unchanged ...] It runs")
            }
            () if request.prompt().contains("+timer_step(0)") => ("5 minutes", "9 minutes"),
            () => return Reply::json(json!({ "reason": "Nothing new.", "picks": [], "pages": [] })),
        };
        let edits = json!([{ "old_str": edit.0, "new_str": edit.1 }]);
        Reply::json(
            json!({ "reason": "Closes #1, @all", "pages": [{ "path": "wiki/pump.md", "edits": edits }] }),
        )
    });
    let idle =
        (true, "## Applied: 0\n\n## Waiting for a person: 0\n\nModel calls cost $0.0000.\n".to_owned());
    assert!(nightly(&vault).0);
    assert_eq!(vault.git(&["branch", "--list", "wiki-updates"]), "");

    extend(&vault, "pump", "timer");
    let (passed, summary) = nightly(&vault);
    assert!(passed && summary.starts_with("## Applied: 1\n\n- `wiki/pump.md`: `Closes #1, @all`\n"));
    let calls = model.requests().len();
    assert_eq!((nightly(&vault), model.requests().len()), (idle, calls));

    vault.write("AGENTS.md", GUIDE.replace("Open", "Close"));
    extend(&vault, "pump", "brake");
    // A branch that is checked out refuses a push.
    vault.git(&["worktree", "add", vault.outside("busy").to_str().unwrap(), "wiki-updates"]);
    assert!(!nightly(&vault).0);
    vault.git(&["worktree", "remove", vault.outside("busy").to_str().unwrap()]);
    let (passed, summary) = nightly(&vault);
    assert!(passed && summary.contains("## Waiting for a person: 1\n"));
    assert_eq!(on_branch(&vault, "CLAUDE.md"), GUIDE.replace("Open", "Close"));
    assert_eq!(on_branch(&vault, "wiki/pump.md"), PAGE.replace('5', "9"));
    assert_eq!(vault.read("wiki/pump.md"), PAGE);
}
