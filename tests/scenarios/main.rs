//! Scenarios that drive the real `bib` binary.
#![allow(clippy::disallowed_methods, reason = "tests play the editor that changes a vault")]

mod ingest;
mod journal;
mod links;
mod log;
mod manual;
mod mirror;
mod model;
mod pages;
mod review;
mod systems;
mod unattended;

use bib_testkit::Scratch;

fn vault(files: &[(&str, &str)]) -> Scratch {
    Scratch::new(env!("CARGO_BIN_EXE_bib"), files)
}
