//! The cheap signals that say whether one page should link to another.

use std::ops::{Index, IndexMut};

/// "The page" is the one that would hold the link, and "it" is the candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    Mentioned,
    MentionCount,
    MentionRarity,
    /// Rarity again, by the length of the name.
    MentionLength,
    /// Its title and file name's words, by rarity, that the page holds.
    HeadCovered,
    MentionsBack,
    LinksBack,
    Text,
    /// Against the most similar page.
    TextRelative,
    TextRank,
    Head,
    HeadRelative,
    Tags,
    SameFolder,
    SameType,
    CloseInDate,
    NextInSeries,
    MentionOfFileName,
    MentionOfLabel,
    /// How often other pages that mention the name link to it.
    MentionLinkRate,
    FolderAffinity,
    FolderLinks,
    NearestLink,
    NearLink,
    /// Pages of like title and tags link to it.
    NamesakesLink,
    MentionedPagesLink,
    /// Pages that link to the page link to it too.
    LinkedTogether,
    LinksBackReturned,
    /// How much the page mentions at all, which says what a missing mention means.
    PageMentions,
    PageHasBacklinks,
}

pub const SIGNALS: usize = Signal::PageHasBacklinks as usize + 1;

impl Signal {
    /// Those that need no habits of linking to be learnt from.
    pub const FIXED: [Self; 17] = [
        Self::Mentioned,
        Self::MentionCount,
        Self::MentionRarity,
        Self::MentionLength,
        Self::HeadCovered,
        Self::MentionsBack,
        Self::LinksBack,
        Self::Text,
        Self::TextRelative,
        Self::TextRank,
        Self::Head,
        Self::HeadRelative,
        Self::Tags,
        Self::SameFolder,
        Self::SameType,
        Self::CloseInDate,
        Self::NextInSeries,
    ];
}

#[derive(Clone, Copy, Default)]
pub struct Signals(pub [f32; SIGNALS]);

impl Signals {
    pub fn raise(&mut self, signal: Signal, value: f32) {
        self[signal] = self[signal].max(value);
    }
}

impl Index<Signal> for Signals {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.0[signal as usize]
    }
}

impl IndexMut<Signal> for Signals {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.0[signal as usize]
    }
}
