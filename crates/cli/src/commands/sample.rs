//! `bib sample`.

use bib_core::{Home, Result, sample};
use serde_json::json;

use crate::{context::Context, terminal::FAINT};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a copy of the sample wiki to play with, and print its folder
    #[command(after_help = "Example:\n  bib sample\n  bib --vault FOLDER review list")]
    Sample,
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let vault = cx.job(|job| sample::create(&Home::from_env()?, job))?;
        cx.show(&json!({ "vault": vault.root() }), |screen, _| {
            screen.line(vault.root().display());
            screen.line_in(FAINT, "Change to that folder, and see what waits: bib review list");
        })
    }
}
