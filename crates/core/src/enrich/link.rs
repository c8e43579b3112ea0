//! Links that are asked for by name.

use bib_text::{VaultPath, related::LinkSpelling};
use serde::Deserialize;

use super::{
    LINK_LIMIT, LinksError, ProposedLink, eligible::Rules, memory, proposal::Proposer, rank::Ranker,
};
use crate::{
    Result, Vault,
    cause::ProposalKind,
    review::{self, Author, Outcome, Standing, Submitted},
    wiki::{self, PageId, Wiki},
};

#[derive(Clone, Debug, Deserialize, specta::Type, schemars::JsonSchema)]
pub struct LinkRequest {
    /// The path or name of the page that gets the links.
    pub page: String,
    /// The pages to add to its `related`, in this order.
    pub targets: Vec<String>,
}

/// Proposes exactly these links, in place of any that wait for the page.
pub fn link(vault: &Vault, request: LinkRequest, author: Author) -> Result<Outcome> {
    let (wiki, rules) = (wiki::load(vault)?, Rules::of(vault)?);
    let (page, mut links) = (wiki.named(&request.page)?, Vec::new());
    add(&wiki, page, &request.targets, &mut links)?;
    let proposer = Proposer::new(vault, &wiki, &rules);
    Ok(proposer.submit(proposer.cause(&wiki.pages()[page], links, false), author)?.outcome)
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct AmendLinksRequest {
    pub page: String,
    /// Pages from the ranking or from a search.
    #[serde(default)]
    pub add: Vec<String>,
    /// These are not suggested for the page again, unless they are added back.
    #[serde(default)]
    pub untick: Vec<String>,
}

/// A person's changes to the links that wait for a page. If none wait, a proposal begins; if none are left, it
/// is withdrawn.
pub fn amend_links(vault: &Vault, request: AmendLinksRequest) -> Result<Outcome> {
    let (wiki, rules) = (wiki::load(vault)?, Rules::of(vault)?);
    let id = wiki.named(&request.page)?;
    let paths = |names: &[String]| -> Result<Vec<VaultPath>> {
        names.iter().map(|name| Ok(wiki.pages()[wiki.named(name)?].path.clone())).collect()
    };
    let (page, added, unticked) = (&wiki.pages()[id], paths(&request.add)?, paths(&request.untick)?);
    let proposer = Proposer::new(vault, &wiki, &rules);
    let (mut cause, author) = match memory::waiting(vault)?.remove(&page.path) {
        Some((cause, proposal)) => (cause, proposal.draft.author),
        None => (proposer.cause(page, Vec::new(), false), Author::Person),
    };
    let known = cause.links.len();
    add(&wiki, id, &request.add, &mut cause.links)?;
    // The window has ranked the page to offer these, so their reasons cost nothing. A command does not wait for them.
    for ranked in
        Ranker::remembered(vault, &wiki).iter().flat_map(|it| it.rank(&[id], usize::MAX, |_| true)).flatten()
    {
        if let Some(link) =
            cause.links[known..].iter_mut().find(|link| link.page == wiki.pages()[ranked.page].path)
        {
            link.reasons = ranked.reasons;
        }
    }
    cause.links.retain(|link| !unticked.contains(&link.page));
    let Submitted { standing, mut outcome, .. } = proposer.submit(cause.clone(), author.clone())?;
    // The person has just ticked these very links, which overrules their earlier rejection.
    if let (Standing::RejectedBefore, Some(rejected)) = (standing, outcome.proposal_id) {
        review::withdraw(vault, ProposalKind::Links, &page.path)?;
        review::reopen(vault, rejected)?;
        outcome = proposer.submit(cause, author)?.outcome;
    }
    memory::set_ticks(vault, &page.path, &added, &unticked)?;
    Ok(outcome)
}

/// Adds each of the `named` pages that `links` lacks.
fn add(wiki: &Wiki, page: PageId, named: &[String], links: &mut Vec<ProposedLink>) -> Result<()> {
    let (from, count) = (&wiki.pages()[page].path, links.len() + named.len());
    if count > LINK_LIMIT {
        return Err(LinksError::TooManyLinks { count, limit: LINK_LIMIT }.into());
    }
    for name in named {
        let target = &wiki.pages()[wiki.named(name)?];
        if target.path == *from {
            return Err(LinksError::LinkToItself { page: from.clone() }.into());
        }
        if LinkSpelling::default().write(from, &target.path, target.title(), wiki.resolver()).is_none() {
            return Err(LinksError::LinkUnwritable { target: target.path.clone() }.into());
        }
        if links.iter().all(|link| link.page != target.path) {
            links.push(ProposedLink {
                page: target.path.clone(),
                title: target.title().to_owned(),
                reasons: Vec::new(),
                named: true,
            });
        }
    }
    Ok(())
}
