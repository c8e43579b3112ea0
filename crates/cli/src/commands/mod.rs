//! The subcommands. Each parses its arguments, calls the core and shows the answer.

mod completions;
mod history;
mod ingest;
mod links;
mod mirror;
mod pages;
pub mod review;
mod sample;
mod settings;
mod stats;
mod unattended;

use bib_core::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Review(review::Command),
    #[command(flatten)]
    History(history::Command),
    #[command(flatten)]
    Links(links::Command),
    #[command(flatten)]
    Mirror(mirror::Command),
    #[command(flatten)]
    Ingest(ingest::Command),
    #[command(flatten)]
    Pages(pages::Command),
    #[command(flatten)]
    Stats(stats::Command),
    #[command(flatten)]
    Unattended(unattended::Command),
    #[command(flatten)]
    Settings(settings::Command),
    #[command(flatten)]
    Sample(sample::Command),
    #[command(flatten)]
    Completions(completions::Command),
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Review(command) => command.run(cx),
            Self::History(command) => command.run(cx),
            Self::Links(command) => command.run(cx),
            Self::Mirror(command) => command.run(cx),
            Self::Ingest(command) => command.run(cx),
            Self::Pages(command) => command.run(cx),
            Self::Stats(command) => command.run(cx),
            Self::Unattended(command) => command.run(cx),
            Self::Settings(command) => command.run(cx),
            Self::Sample(command) => command.run(cx),
            Self::Completions(command) => command.run(cx),
        }
    }
}
