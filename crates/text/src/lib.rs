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
