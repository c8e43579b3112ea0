//! Why a link is suggested, in facts that a person can check.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    PageId,
    corpus::Corpus,
    signals::Signal,
    survey::{Prospect, Survey},
    words,
};

const MOST_REASONS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LinkReason {
    /// The page uses one of the candidate's names, give or take case, accents and a plural.
    Mentioned {
        name: String,
        times: u32,
    },
    LinksBack,
    MentionsBack {
        times: u32,
    },
    /// Of the ten most similar pages that have links.
    SimilarPagesLink {
        pages: u32,
    },
    SharedTags {
        tags: Vec<String>,
    },
    SharedSources {
        sources: Vec<String>,
    },
    NextInSeries,
    SimilarText {
        percent: u32,
    },
    SimilarTitle,
    /// Pages that link to both.
    LinkedTogether {
        pages: u32,
    },
    FolderLinks {
        pages: u32,
    },
    SameType {
        name: String,
    },
    SameFolder,
    CloseInDate {
        days: u32,
    },
}

impl LinkReason {
    /// Whether it says something about these two pages, and not only about where they are filed.
    pub fn is_specific(&self) -> bool {
        match self {
            Self::SimilarText { percent } => *percent >= 15,
            Self::SameType { .. } | Self::SameFolder | Self::CloseInDate { .. } => false,
            _ => true,
        }
    }
}

impl fmt::Display for LinkReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = |times: &u32| if *times == 1 { "once".to_owned() } else { format!("{times} times") };
        let link = |pages: &u32| if *pages == 1 { "page links" } else { "pages link" };
        match self {
            Self::Mentioned { name, times: count } => write!(f, "mentioned {} as “{name}”", times(count)),
            Self::LinksBack => write!(f, "links to this page"),
            Self::MentionsBack { times: count } => write!(f, "mentions this page {}", times(count)),
            Self::SimilarPagesLink { pages } => write!(f, "{pages} similar {} here", link(pages)),
            Self::SharedTags { tags } => write!(f, "also tagged {}", tags.join(", ")),
            Self::SharedSources { sources } => write!(f, "also drawn from {}", sources.join(", ")),
            Self::NextInSeries => write!(f, "next in the same series"),
            Self::SimilarText { percent } => write!(f, "text {percent}% alike"),
            Self::SimilarTitle => write!(f, "similar title"),
            Self::LinkedTogether { pages } => write!(f, "{pages} {} to both", link(pages)),
            Self::FolderLinks { pages } => write!(f, "{pages} {} here from the same folder", link(pages)),
            Self::SameType { name } => write!(f, "also of type {name}"),
            Self::SameFolder => write!(f, "same folder"),
            Self::CloseInDate { days: 0 } => write!(f, "dated the same day"),
            Self::CloseInDate { days: 1 } => write!(f, "dated 1 day apart"),
            Self::CloseInDate { days } => write!(f, "dated {days} days apart"),
        }
    }
}

/// The most telling first.
pub fn explain(corpus: &Corpus, page: PageId, survey: &Survey, prospect: &Prospect) -> Vec<LinkReason> {
    use LinkReason::*;
    let (graph, other, signals) = (&corpus.graph, prospect.page, &prospect.signals);
    let (own, its) = (corpus.profile(page), corpus.profile(other));
    let shared = |own: &[String], its: &[String]| {
        let its: Vec<_> = if signals[Signal::Tags] > 0.0 { its } else { &[] }
            .iter()
            .map(|it| words::term_of_whole(it))
            .collect();
        let shared = own.iter().filter(|it| !its.is_empty() && its.contains(&words::term_of_whole(it)));
        Some(shared.take(MOST_REASONS).cloned().collect::<Vec<_>>()).filter(|shared| !shared.is_empty())
    };
    let at_least = |least: u32, count: u32| (count >= least).then_some(count);
    let similar = survey.nearest.iter().filter(|(voter, _)| graph.has_link(*voter, other)).count() as u32;
    let citing =
        || graph.backlinks(page).iter().filter(|citing| graph.teaches(**citing, other)).count() as u32;
    let days = own.day.zip(its.day).map(|(a, b)| a.abs_diff(b));
    let reasons = [
        prospect
            .mention
            .map(|(name, times)| Mentioned { name: corpus.names.get(name).written.clone(), times }),
        (signals[Signal::LinksBack] > 0.0).then_some(LinksBack),
        at_least(1, prospect.mentions_back).map(|times| MentionsBack { times }),
        at_least(1, similar).map(|pages| SimilarPagesLink { pages }),
        shared(&own.tags, &its.tags).map(|tags| SharedTags { tags }),
        shared(&own.sources, &its.sources).map(|sources| SharedSources { sources }),
        (signals[Signal::NextInSeries] == 1.0).then_some(NextInSeries),
        at_least(1, (signals[Signal::Text] * 100.0).round() as u32).map(|percent| SimilarText { percent }),
        (signals[Signal::Head] >= 0.4).then_some(SimilarTitle),
        (signals[Signal::LinkedTogether] > 0.0).then(|| LinkedTogether { pages: citing() }),
        at_least(2, graph.folder_links(page, other).0).map(|pages| FolderLinks { pages }),
        own.kind.clone().filter(|_| own.kind == its.kind).map(|name| SameType { name }),
        graph.share_folder(page, other).then_some(SameFolder),
        days.filter(|days| *days <= 7).map(|days| CloseInDate { days }),
    ];
    let mut reasons: Vec<_> = reasons.into_iter().flatten().collect();
    reasons.sort_by_key(|reason| !reason.is_specific());
    reasons.truncate(MOST_REASONS);
    reasons.shrink_to_fit();
    reasons
}
