//! The state of a vault's links. Nothing here ranks or proposes.

use std::collections::HashMap;

use bib_text::VaultPath;
use serde::Serialize;

use super::{
    EnrichScope, LinkHold, LinkStatus, LinksCause, QUEUE_LIMIT,
    eligible::{Ineligible, Rules},
    live,
    memory::{self, Written},
    run, statuses,
};
use crate::{
    Result, Vault,
    review::Proposal,
    settings::Settings,
    wiki::{self, PageId, Wiki},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LinksOverview {
    pub live: bool,
    /// The model that chooses links; null if the ranker alone does.
    pub model: Option<String>,
    /// The pages whose `related` is empty: those with links waiting, then the rest in the order of a run.
    pub pages: Vec<LinkPage>,
    /// Pages that could get more links on request, in the same order.
    pub linked: Vec<LinkPage>,
    /// Pages that nothing links to, and that could be suggested.
    pub orphans: Vec<LinkPage>,
    /// Pages left out only for their `status`.
    pub other_status: usize,
    pub statuses: Vec<LinkStatus>,
    pub waiting: usize,
    /// A dry run stops at this many waiting proposals. It is also the limit for "Suggest more".
    pub queue_limit: usize,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LinkPage {
    pub page: VaultPath,
    pub title: String,
    pub links: usize,
    pub waiting: Option<WaitingLinks>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct WaitingLinks {
    /// Those of the pages that it would link to or, for an orphan, that would link to it. There are none if a model's reply was cut off.
    pub titles: Vec<String>,
    /// Why a live run would not write it.
    pub hold: Option<LinkHold>,
}

pub fn overview(vault: &Vault) -> Result<LinksOverview> {
    let (wiki, rules) = (wiki::load(vault)?, Rules::of(vault)?);
    let (waiting, written) = (memory::waiting(vault)?, Written::of(vault)?);
    let describe = |id: PageId| {
        let entry = &wiki.pages()[id];
        let links = |(cause, proposal): &(LinksCause, Proposal)| WaitingLinks {
            titles: cause.links.iter().map(|link| link.title.clone()).collect(),
            hold: written.hold(cause, proposal),
        };
        LinkPage {
            page: entry.path.clone(),
            title: entry.title().to_owned(),
            links: run::link_count(&wiki, id),
            waiting: waiting.get(&entry.path).map(links),
        }
    };
    let in_scope = |scope| {
        let waits = |id: &PageId| waiting.contains_key(&wiki.pages()[*id].path);
        let belongs = |id: &PageId| wiki.pages()[*id].page.has_related() == (scope == EnrichScope::Linked);
        let others =
            run::eligible(&wiki, &rules, scope).into_iter().map(|(_, id)| id).filter(|id| !waits(id));
        all(&wiki).filter(waits).filter(belongs).chain(others).map(describe).collect()
    };
    let bar = |id: &PageId| rules.bars(&wiki.pages()[*id].path, &wiki.pages()[*id].page);
    let is_orphan = |id: &PageId| wiki.is_orphan(*id, &rules.config) && rules.may_suggest(&wiki, *id);
    let mut adopters: HashMap<&VaultPath, Vec<String>> = HashMap::new();
    for entry in wiki.pages() {
        for link in waiting.get(&entry.path).iter().flat_map(|(cause, _)| &cause.links) {
            adopters.entry(&link.page).or_default().push(entry.title().to_owned());
        }
    }
    let describe_orphan = |id: PageId| {
        let titles = adopters.remove(&wiki.pages()[id].path);
        LinkPage { waiting: titles.map(|titles| WaitingLinks { titles, hold: None }), ..describe(id) }
    };
    let settings = Settings::load(vault.home())?;
    Ok(LinksOverview {
        live: settings.vault(vault.root()).live,
        model: live::chosen_model(&settings),
        pages: in_scope(EnrichScope::Unlinked),
        linked: in_scope(EnrichScope::Linked),
        orphans: all(&wiki).filter(is_orphan).map(describe_orphan).collect(),
        other_status: all(&wiki).filter(|id| bar(id) == Some(Ineligible::Status)).count(),
        statuses: statuses::in_use(&wiki, &rules),
        waiting: waiting.len(),
        queue_limit: QUEUE_LIMIT,
    })
}

fn all(wiki: &Wiki) -> std::ops::Range<PageId> {
    0..wiki.pages().len()
}
