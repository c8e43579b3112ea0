//! `bib`: Bibliotecario on the command line.

mod commands;
mod context;
mod diff;
mod github;
mod mcp;
mod terminal;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::context::Context;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Keeps a Markdown wiki in step with the code and documents around it.
///
/// Every change is a proposal that you approve, and can be undone.
#[derive(Parser)]
#[command(name = "bib", version, max_term_width = 100)]
struct Cli {
    /// The vault's folder
    #[arg(long, global = true, value_name = "DIR", default_value = ".", help_heading = "Global options")]
    vault: PathBuf,
    /// Print one JSON object
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let cx = Context::new(cli.vault, cli.json);
    if let Err(error) = cli.command.run(&cx) {
        cx.report(&error);
    }
    ExitCode::from(cx.status())
}
