//! `bib page`.

use bib_core::{
    Result,
    pages::{
        self, Backlinks, BacklinksRequest, Neighbourhood, NeighbourhoodRequest, PageRequest, PageTextRequest,
        PageView,
    },
};
use bib_text::lines;

use super::{show_excerpt, show_rest};
use crate::{
    context::Context,
    terminal::{BAD, FAINT, PLAIN, STRONG, Screen, count},
};

/// Read a page, or see what links to it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bib page agua/pozo.md
  bib page pozo --section Bomba
  bib page pozo --backlinks
  bib page pozo --graph --depth 2")]
pub struct Page {
    /// Its path, or its name as in a link
    page: String,
    /// Only the text under this heading
    #[arg(long, value_name = "HEADING", group = "part")]
    section: Option<String>,
    /// Its properties, outline and location
    #[arg(long, group = "part")]
    info: bool,
    /// Its body as HTML
    #[arg(long, group = "part")]
    html: bool,
    /// The pages that link to it, with the lines that do
    #[arg(long, group = "part")]
    backlinks: bool,
    /// The links around it, proposed ones too
    #[arg(long, group = "part")]
    graph: bool,
    /// How many links away the graph looks
    #[arg(long, value_name = "N", requires = "graph", default_value_t = NeighbourhoodRequest::default().depth)]
    depth: u8,
    /// The most pages among the backlinks or in the graph
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Skip this many backlinks
    #[arg(long, value_name = "N", requires = "backlinks", default_value_t = 0)]
    offset: usize,
}

impl Page {
    pub fn run(self, cx: &Context) -> Result<()> {
        let Self { page, section, depth, limit, offset, .. } = self;
        let vault = &cx.vault()?;
        if self.backlinks {
            let request =
                BacklinksRequest { page, offset, limit: limit.unwrap_or(BacklinksRequest::default().limit) };
            cx.show(&pages::backlinks(vault, request)?, |screen, found| show_backlinks(screen, found, offset))
        } else if self.graph {
            let limit = limit.unwrap_or(NeighbourhoodRequest::default().limit);
            cx.show(&pages::neighbourhood(vault, NeighbourhoodRequest { page, depth, limit })?, show_graph)
        } else if self.info {
            cx.show(&pages::view(vault, PageRequest { page })?, show_info)
        } else if self.html {
            cx.show(&pages::view(vault, PageRequest { page })?, |screen, view| show_text(screen, &view.html))
        } else {
            cx.show(&pages::text(vault, PageTextRequest { page, section })?, |screen, page| {
                show_text(screen, &page.text)
            })
        }
    }
}

fn show_text(screen: &mut Screen, text: &str) {
    screen.line(lines::with_ending(text.trim_start_matches('\u{feff}').trim_end(), "\n"));
}

fn show_info(screen: &mut Screen, view: &PageView) {
    screen.line_in(STRONG, &view.title).line(&view.location.file).line_in(FAINT, &view.location.obsidian_url);
    screen.line(format!(
        "Links to {}, and is linked from {}.",
        count(view.links.len(), "page"),
        view.backlinks
    ));
    if let Some(fault) = &view.fault {
        screen.line_in(BAD, format!("The front matter is ignored: {fault}."));
    }
    for property in &view.properties {
        screen.styled(FAINT, format!("{}:", property.key));
        for (at, value) in property.values.iter().enumerate() {
            screen.styled(PLAIN, if at == 0 { " " } else { ", " }).styled(PLAIN, &value.text);
            screen.styled(BAD, if value.broken { " (broken)" } else { "" });
        }
        screen.line("");
    }
    for heading in &view.headings {
        screen
            .styled(FAINT, format!("{:>6} {} ", heading.line, "#".repeat(heading.level.into())))
            .line(&heading.text);
    }
}

fn show_backlinks(screen: &mut Screen, found: &Backlinks, offset: usize) {
    for backlink in &found.backlinks {
        screen.styled(STRONG, &backlink.title).line_in(FAINT, format!("  {}", backlink.page));
        backlink.excerpts.iter().for_each(|excerpt| show_excerpt(screen, excerpt));
    }
    if found.total == 0 {
        screen.line(format!("No page links to {}.", found.page));
    }
    show_rest(screen, offset + found.backlinks.len(), found.total);
}

fn show_graph(screen: &mut Screen, graph: &Neighbourhood) {
    let rows = graph.links.iter().map(|link| {
        let place = if link.in_related { "related" } else { "text" };
        [
            link.from.to_string(),
            link.to.to_string(),
            link.proposal.map_or(place.to_owned(), |id| format!("proposal {id}")),
        ]
    });
    screen.table(["From", "To", "In"], rows);
    if graph.left_out > 0 {
        screen.line_in(
            FAINT,
            format!("{} did not fit. Raise --limit to see them.", count(graph.left_out, "page")),
        );
    }
}
