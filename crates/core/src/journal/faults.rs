//! A failure, or the death of the process, at every step of a write.
#![expect(clippy::disallowed_methods, reason = "tests play the editor that changes a vault")]

use std::{cell::Cell, collections::BTreeMap, io, panic};

use bib_testkit::Scratch;
use bib_text::VaultPath;

use crate::{
    Home, Vault, history,
    review::{self, Write},
};

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// One step fails.
    Once,
    /// This step and every later one fail, as on a full disk.
    FromThenOn,
    Death,
}

thread_local!(static PLANNED: Cell<Option<(usize, Fault)>> = const { Cell::new(None) });

pub(super) fn strike() -> io::Result<()> {
    match PLANNED.take() {
        None => return Ok(()),
        Some((0, Fault::Once)) => {}
        Some((0, Fault::FromThenOn)) => PLANNED.set(Some((0, Fault::FromThenOn))),
        Some((0, Fault::Death)) => panic::resume_unwind(Box::new("killed")),
        Some((steps, fault)) => {
            PLANNED.set(Some((steps - 1, fault)));
            return Ok(());
        }
    }
    Err(io::ErrorKind::StorageFull.into())
}

const FILES: [(&str, Option<&str>, Option<&str>); 4] = [
    ("a.md", Some("a before\n"), Some("a after\n")),
    ("new/deep/b.md", None, Some("b after\n")),
    ("c.md", Some("c before\n"), None),
    ("d.md", Some("d before\n"), Some("d after\n")),
];

fn files(after: bool) -> BTreeMap<String, Vec<u8>> {
    FILES
        .iter()
        .filter_map(|(path, old, new)| Some((path.to_string(), (*if after { new } else { old })?.into())))
        .collect()
}

fn open(scratch: &Scratch) -> Vault {
    Vault::open(&Home::at(&scratch.home()), &scratch.root()).unwrap()
}

/// Runs `work` with a fault after so many steps. Returns whether it struck, and whether `work` claimed success.
fn with_fault(steps: usize, fault: Fault, work: impl FnOnce() -> bool) -> (bool, bool) {
    PLANNED.set(Some((steps + 1, fault)));
    strike().unwrap();
    let succeeded = panic::catch_unwind(panic::AssertUnwindSafe(work)).unwrap_or(false);
    (PLANNED.take().is_none() || !succeeded, succeeded)
}

/// Calls `check` on what a fault at each step in turn leaves behind.
fn at_every_step(fault: Fault, check: impl Fn(&Scratch, bool)) {
    for steps in 0.. {
        let scratch = Scratch::new("", &[]);
        files(false).iter().for_each(|(path, text)| scratch.write(path, text));
        let writes = FILES.map(|(path, before, after)| Write {
            path: VaultPath::new(path).unwrap(),
            before: before.map(Into::into),
            after: after.map(Into::into),
        });
        let vault = open(&scratch);
        let (struck, succeeded) =
            with_fault(steps, fault, || review::command(&vault, "Test", None, || Ok(writes.into())).is_ok());
        drop(vault);
        check(&scratch, succeeded);
        if !struck {
            return assert!(steps > 15, "only {steps} steps were tried");
        }
    }
}

fn is_recorded(vault: &Vault) -> bool {
    !history::list(vault, Default::default()).unwrap().runs.is_empty()
}

fn assert_whole(scratch: &Scratch, succeeded: bool) {
    let vault = open(scratch);
    let done = is_recorded(&vault);
    assert!(done || !succeeded);
    assert_eq!(scratch.snapshot(), files(done));
    if done {
        history::undo(&vault, Default::default()).unwrap();
        assert_eq!(scratch.snapshot(), files(false));
    }
    assert!(!scratch.root().join("new").exists());
}

#[test]
fn an_operation_is_whole_or_absent_after_any_fault() {
    for fault in [Fault::Once, Fault::FromThenOn, Fault::Death] {
        at_every_step(fault, assert_whole);
    }
}

#[test]
fn a_single_failure_is_cleaned_up_at_once() {
    at_every_step(Fault::Once, |scratch, succeeded| assert_eq!(scratch.snapshot(), files(succeeded)));
}

#[test]
fn recovery_itself_may_die_at_any_step() {
    at_every_step(Fault::Death, |scratch, succeeded| {
        let died = |steps: &usize| with_fault(*steps, Fault::Death, || open(scratch).has_db()).0;
        (0..).take_while(died).for_each(drop);
        assert_whole(scratch, succeeded);
    });
}

#[test]
fn recovery_leaves_a_file_edited_since_alone() {
    for edited in ["a.md", "d.md"] {
        at_every_step(Fault::Death, |scratch, _| {
            let was_written = scratch.read(edited).contains("after");
            let text = format!("{}and more\n", scratch.read(edited));
            scratch.write(edited, &text);
            assert_eq!(is_recorded(&open(scratch)), was_written);
            let mut expected = files(was_written);
            expected.insert(edited.to_owned(), text.into());
            assert_eq!(scratch.snapshot(), expected);
        });
    }
}

#[test]
fn a_file_that_changed_or_vanished_stops_the_whole_operation() {
    for meanwhile in [Some("edited\n"), None] {
        let scratch = Scratch::new("", &[("a.md", "a\n"), ("b.md", "b\n")]);
        let write = |path: &str| Write {
            path: VaultPath::new(path).unwrap(),
            before: Some(scratch.read(path)),
            after: Some("new\n".into()),
        };
        let writes = vec![write("a.md"), write("b.md")];
        match meanwhile {
            Some(text) => scratch.write("b.md", text),
            None => std::fs::remove_file(scratch.root().join("b.md")).unwrap(),
        }
        let expected = scratch.snapshot();
        let error = review::command(&open(&scratch), "Test", None, || Ok(writes)).unwrap_err();
        assert!(error.to_string().starts_with("b.md changed"), "{error}");
        assert_eq!(scratch.snapshot(), expected);
    }
}
