use bib_core::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _cx: &Context) -> Result<()> {
        match self {}
    }
}
