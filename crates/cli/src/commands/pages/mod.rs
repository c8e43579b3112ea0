//! `lint`, `search` and `page`.

mod lint;
mod page;

use bib_core::{
    Result,
    search::{self, SearchRequest},
    wiki::Excerpt,
};

use crate::{
    context::Context,
    terminal::{FAINT, PLAIN, STRONG, Screen, WARN},
};

#[derive(clap::Subcommand)]
pub enum Command {
    Lint(lint::Lint),
    Search(Search),
    Page(page::Page),
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Lint(command) => command.run(cx),
            Self::Search(command) => command.run(cx),
            Self::Page(command) => command.run(cx),
        }
    }
}

/// Find pages by their titles, tags and text
///
/// Case and accents are ignored, and a word also finds longer ones that start with it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bib search riego goteo
  bib search '\"drip line\" tag:water path:garden/'
  bib search --any how is the pump primed
  bib search -- --force")]
pub struct Search {
    /// Words, "exact phrases", and the filters tag:, type:, status: and path:
    #[arg(required = true)]
    query: Vec<String>,
    /// Also find pages that have only some of the words
    #[arg(long)]
    any: bool,
    /// Show at most this many pages
    #[arg(long, value_name = "N", default_value_t = SearchRequest::default().limit)]
    limit: usize,
    /// Skip this many pages
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: usize,
}

impl Search {
    fn run(self, cx: &Context) -> Result<()> {
        let Self { query, any, limit, offset } = self;
        let request = SearchRequest { query: query.join(" "), any_word: any, limit, offset, log_as: None };
        cx.show(&search::search(&cx.vault()?, request)?, |screen, results| {
            for hit in &results.hits {
                screen.styled(STRONG, &hit.title).line_in(FAINT, format!("  {}", hit.page));
                show_excerpt(screen, &hit.excerpt);
            }
            if results.total == 0 {
                screen.line("No page matches. Try fewer words, or --any.");
            }
            show_rest(screen, offset + results.hits.len(), results.total);
        })
    }
}

fn show_excerpt(screen: &mut Screen, excerpt: &Excerpt) {
    if !excerpt.parts.is_empty() {
        screen.styled(FAINT, format!("{:>6} │ ", excerpt.line));
        for part in &excerpt.parts {
            screen.styled(if part.marked { WARN } else { PLAIN }, &part.text);
        }
        screen.line("");
    }
}

fn show_rest(screen: &mut Screen, shown: usize, total: usize) {
    if shown < total {
        screen.line_in(
            FAINT,
            format!("{} more. See them with --offset {shown}, or a higher --limit.", total - shown),
        );
    }
}
