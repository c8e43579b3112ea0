//! Files that another program holds, and names that only Windows reads as another's.

use std::{fs::File, os::windows::fs::OpenOptionsExt, thread, time::Duration};

use bib_testkit::Scratch;
use serde_json::json;

use crate::{
    review::{PAGE, propose, waiting},
    vault,
};

/// Opens a page as a virus scanner does: others may read it, but not replace it.
fn hold(vault: &Scratch, page: &str) -> File {
    const FILE_SHARE_READ: u32 = 1;
    File::options().read(true).share_mode(FILE_SHARE_READ).open(vault.root().join(page)).unwrap()
}

#[test]
fn a_page_that_is_held_for_a_moment_is_written() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("three", "four")]);
    let held = hold(&vault, "beds.md");
    thread::scope(|scope| {
        let approval = scope.spawn(|| vault.bib(&["review", "approve", &id]));
        let is_staged = || vault.root().read_dir().unwrap().count() > 1;
        while !is_staged() && !approval.is_finished() {
            thread::sleep(Duration::from_millis(5));
        }
        thread::sleep(Duration::from_millis(100));
        drop(held);
    });
    assert_eq!(vault.snapshot(), [("beds.md".into(), PAGE.replace("three", "four").into())].into());
}

#[test]
fn a_page_that_stays_held_is_left_as_it_was_and_its_proposal_waits() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("three", "four")]);
    let (before, held) = (vault.snapshot(), hold(&vault, "beds.md"));
    let refusal = vault.error(&["review", "approve", &id]);
    assert_eq!((&refusal["error"]["code"], &refusal["error"]["path"]), (&json!("io"), &json!("beds.md")));
    assert_eq!((vault.snapshot(), waiting(&vault, "id")), (before, json!([1])));
    drop(held);
    vault.bib(&["review", "approve", &id]);
    assert_eq!(vault.read("beds.md"), PAGE.replace("three", "four"));
}

#[test]
fn a_page_keeps_a_change_of_case_made_after_the_proposal() {
    let vault = vault(&[("beds.md", PAGE)]);
    let id = propose(&vault, "beds.md", &[("three", "four")]);
    vault.remove("beds.md");
    vault.write("Beds.md", PAGE);
    vault.bib(&["review", "approve", &id]);
    assert_eq!(vault.snapshot(), [("Beds.md".into(), PAGE.replace("three", "four").into())].into());
}

#[test]
fn no_other_name_reaches_an_excluded_page_or_a_stream() {
    let vault = vault(&[
        ("private/beds.md", PAGE),
        ("beds.md", PAGE),
        ("bibliotecario.toml", "exclude = ['private']"),
    ]);
    let edits = vault.write_outside("edits.json", "[]");
    for alias in ["private./beds.md", "beds.md:stream.md", "C:beds.md"] {
        let ran = vault.run(&["propose", alias, "--edits", &edits]);
        assert!(
            ran.status == Some(2) && ran.stderr.contains("not a path inside the vault"),
            "{alias}: {ran:?}"
        );
    }
}
