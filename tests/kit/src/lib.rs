//! What the tests share: scratch vaults that `bib` runs on, and a fake model server.
#![expect(clippy::disallowed_methods, reason = "tests play the editor that changes a vault")]

pub mod fake_model;
mod scratch;

pub use scratch::{Ran, Scratch};
