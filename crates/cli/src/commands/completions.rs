//! `bib completions`.

use bib_core::Result;
use clap::CommandFactory;

use crate::{Cli, context::Context};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the completions for a shell
    #[command(after_help = "Examples:
  bib completions bash > ~/.local/share/bash-completion/completions/bib
  bib completions fish > ~/.config/fish/completions/bib.fish")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, _cx: &Context) -> Result<()> {
        let Self::Completions { shell } = self;
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "bib", &mut script);
        crate::context::print(&script);
        Ok(())
    }
}
