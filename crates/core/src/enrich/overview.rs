//! The state of a vault's links, and its switch between dry run and live. Nothing here ranks or proposes.

use bib_text::{VaultPath, flags::FlagKind};
use serde::{Deserialize, Serialize};

use super::{
    EnrichScope, LinksCause, ProposedLink, QUEUE_LIMIT, choose,
    eligible::Rules,
    memory::{self, Written},
    run,
};
use crate::{
    Result, Vault,
    model::{CostEstimate, Endpoint},
    review::{Author, Proposal, ProposalId},
    settings::Settings,
    wiki::{self, PageId, Wiki},
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LinksOverview {
    pub live: bool,
    /// The model that chooses links; null if the ranker alone does.
    pub model: Option<String>,
    /// The pages whose `related` is empty, in the order of a run, after any other page that has links waiting.
    pub pages: Vec<LinkPage>,
    /// Pages that could get more links, on request.
    pub linked: Vec<LinkPage>,
    /// Pages that nothing links to, and that could be suggested.
    pub orphans: Vec<LinkPage>,
    /// Pages left out only for their `status`, and the values that would let them in.
    pub other_status: usize,
    pub statuses: Vec<String>,
    pub waiting: usize,
    /// A dry run stops at this many waiting proposals. It is also the limit for "Suggest more".
    pub queue_limit: usize,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LinkPage {
    pub page: VaultPath,
    pub title: String,
    pub links: usize,
    pub backlinks: usize,
    pub waiting: Option<WaitingLinks>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct WaitingLinks {
    pub proposal_id: ProposalId,
    pub links: Vec<ProposedLink>,
    /// Whether a model, the ranker or a person chose them.
    pub author: Author,
    pub flags: Vec<FlagKind>,
    /// A live run would write it without asking.
    pub written_if_live: bool,
}

pub fn overview(vault: &Vault) -> Result<LinksOverview> {
    let (wiki, rules) = (wiki::load(vault)?, Rules::of(vault)?);
    let (waiting, written) = (memory::waiting(vault)?, Written::of(vault)?);
    let describe = |id: PageId| {
        let entry = &wiki.pages()[id];
        let links = |(cause, proposal): &(LinksCause, Proposal)| WaitingLinks {
            proposal_id: proposal.id,
            links: cause.links.clone(),
            author: proposal.draft.author.clone(),
            flags: proposal.flags().iter().map(|flag| flag.kind).collect(),
            written_if_live: cause.first_links
                && written.allows(cause)
                && proposal.flags().is_empty()
                && !proposal.undone,
        };
        LinkPage {
            page: entry.path.clone(),
            title: entry.title().to_owned(),
            links: run::link_count(&wiki, id),
            backlinks: wiki.backlinks(id).len(),
            waiting: waiting.get(&entry.path).map(links),
        }
    };
    let in_scope = |scope| run::eligible(&wiki, &rules, scope).into_iter().map(|(_, id)| id);
    let bar = |id: &PageId| rules.bars(&wiki.pages()[*id].path, &wiki.pages()[*id].page);
    let others = all(&wiki).filter(|id| waiting.contains_key(&wiki.pages()[*id].path));
    let others = others.filter(|id| wiki.pages()[*id].page.has_related() || bar(id).is_some());
    let is_orphan = |id: &PageId| wiki.backlinks(*id).is_empty() && rules.may_suggest(&wiki, *id);
    let settings = Settings::load(vault.home())?;
    Ok(LinksOverview {
        live: settings.vault(vault.root()).live,
        model: Endpoint::chosen(&settings).ok().flatten().map(|endpoint| endpoint.model),
        pages: others.chain(in_scope(EnrichScope::Unlinked)).map(describe).collect(),
        linked: in_scope(EnrichScope::Linked).map(describe).collect(),
        orphans: all(&wiki).filter(is_orphan).map(describe).collect(),
        other_status: all(&wiki).filter(|id| bar(id) == Some(super::eligible::Ineligible::Status)).count(),
        statuses: rules.config.links.statuses.written().to_vec(),
        waiting: waiting.len(),
        queue_limit: QUEUE_LIMIT,
    })
}

fn all(wiki: &Wiki) -> std::ops::Range<PageId> {
    0..wiki.pages().len()
}

/// What a switch to live would lead to.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct LivePreview {
    pub live: bool,
    /// The proposals that the next live run writes, as they stand.
    pub written: Vec<LinkPage>,
    /// Those that go on waiting for a person: flagged, once undone, or asked for by name.
    pub held: Vec<LinkPage>,
    /// Eligible pages with no proposal. A live run writes what it finds for them without showing it first.
    pub unseen: usize,
    /// The model that would choose for those, with about what it would cost; null if the ranker alone would.
    pub model: Option<CostEstimate>,
}

pub fn live_preview(vault: &Vault) -> Result<LivePreview> {
    let LinksOverview { live, model, pages, .. } = overview(vault)?;
    let unseen = pages.iter().filter(|page| page.waiting.is_none()).count();
    let waiting = pages.into_iter().filter(|page| page.waiting.is_some());
    let (written, held) =
        waiting.partition(|page| page.waiting.as_ref().is_some_and(|it| it.written_if_live));
    Ok(LivePreview {
        live,
        written,
        held,
        unseen,
        model: model.map(|_| choose::estimate(vault, unseen)).transpose()?,
    })
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, specta::Type)]
pub struct LiveSwitch {
    pub live: bool,
}

pub fn is_live(vault: &Vault) -> Result<bool> {
    Ok(Settings::load(vault.home())?.vault(vault.root()).live)
}

/// Sets the switch, among the user's own settings. It writes no link itself.
pub fn set_live(vault: &Vault, switch: LiveSwitch) -> Result<LiveSwitch> {
    Settings::update(vault.home(), |settings| {
        settings.vault_mut(vault.root()).live = switch.live;
        Ok(switch)
    })
}
