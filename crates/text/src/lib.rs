//! Everything that Bibliotecario knows about text, with no I/O.

pub mod diff;
pub mod edit;
pub mod flags;
pub mod fold;
pub mod language;
pub mod lines;
pub mod page;
pub mod path;
pub mod related;
pub mod render;
pub mod resolve;
pub mod revert;

pub use edit::Edit;
pub use path::VaultPath;

/// How often a random test runs. `BIB_TEST_ROUNDS` multiplies it.
#[cfg(test)]
fn test_rounds(usual: u64) -> u64 {
    std::env::var("BIB_TEST_ROUNDS").map_or(1, |times| times.parse().unwrap()) * usual
}
