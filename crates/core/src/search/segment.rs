//! An inverted index of some pages. It never changes once built.

use std::ops::Range;

use bib_text::{
    VaultPath,
    fold::{fold, fold_into, words},
    page::{FrontMatter, Page},
};
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Vault,
    wiki::{
        cache,
        listing::{Stamp, read_listed},
    },
};

const FILE: &str = "search.bin";
/// Longer runs are data, such as an inlined image. They are found by their start.
const LONGEST_WORD: usize = 64;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Segment {
    /// In the order of their paths.
    pub documents: Vec<Document>,
    /// All terms in order, one after the other.
    terms: String,
    /// Where each term ends, and where its postings do.
    ends: Vec<(u32, u32)>,
    /// For each page with the term: its distance from the page before, and a `Presence`. It starts at
    /// `postings_start`, so that a file's bytes serve without a copy.
    #[serde(skip)]
    postings: Vec<u8>,
    #[serde(skip)]
    postings_start: usize,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    pub path: String,
    pub stamp: Stamp,
    pub title: String,
    /// `None` if the page could not be read.
    pub words: Option<u32>,
}

/// How a term occurs in a page: a count in the low bits, and where.
#[derive(Clone, Copy, Default)]
pub(super) struct Presence(u8);

impl Presence {
    const COUNT: u8 = 0x1f;
    pub const TEXT: u8 = 0;
    pub const HEADING: u8 = 0x20;
    pub const TAG: u8 = 0x40;
    /// The title, the file's name or an alias.
    pub const NAME: u8 = 0x80;

    pub fn count(self) -> u8 {
        self.0 & Self::COUNT
    }

    pub fn is_in(self, place: u8) -> bool {
        self.0 & place != 0
    }

    fn add(&mut self, place: u8) {
        self.0 = (self.0 | place) + u8::from(place == Self::TEXT && self.count() < Self::COUNT);
    }
}

/// The term by which a filter such as `tag:x` finds its pages. No word starts like it.
pub(super) fn facet(key: &str, value: &str) -> String {
    format!(":{key}:{}", fold(value.trim_start_matches('#')))
}

/// Replaces `term` with the term for `word`.
pub(super) fn term_of(word: &str, term: &mut String) {
    term.clear();
    fold_into(&word[..word.floor_char_boundary(LONGEST_WORD)], term);
}

#[derive(Default)]
struct Postings(HashMap<String, Vec<(u32, Presence)>>);

impl Postings {
    fn add(&mut self, term: &str, document: u32, place: u8) {
        let list = match self.0.get_mut(term) {
            Some(list) => list,
            None => self.0.entry(term.to_owned()).or_default(),
        };
        match list.last_mut() {
            Some((last, presence)) if *last == document => presence.add(place),
            _ => list.push((document, Presence(place.max(1)))),
        }
    }

    /// Returns the page's title and its number of words.
    fn add_page(&mut self, document: u32, path: &VaultPath, text: &str) -> (String, u32) {
        let page = Page::parse(text);
        let mut term = String::new();
        let mut add = |text: &str, place| {
            let add_word = |word| {
                term_of(word, &mut term);
                self.add(&term, document, place);
            };
            words(text).map(add_word).count() as u32
        };
        let count = match &page.front_matter {
            FrontMatter::Valid(properties) => {
                let values = properties.entries.iter().map(|property| &text[property.value.range.clone()]);
                values.chain([&text[page.body_start..]]).map(|text| add(text, Presence::TEXT)).sum()
            }
            _ => add(text, Presence::TEXT),
        };
        let (title, tags) = (page.title().unwrap_or(path.stem()), page.tags());
        let names = [title, path.stem()].into_iter().chain(page.aliases()).map(|name| (name, Presence::NAME));
        let headings = page.headings.iter().map(|heading| (heading.text.as_str(), Presence::HEADING));
        for (text, place) in names.chain(headings).chain(tags.iter().map(|tag| (*tag, Presence::TAG))) {
            add(text, place);
        }
        let properties = [("type", page.kind()), ("status", page.status())];
        for (key, value) in tags.iter().map(|tag| ("tag", Some(*tag))).chain(properties) {
            value.into_iter().for_each(|value| self.add(&facet(key, value), document, Presence::TAG));
        }
        (title.to_owned(), count)
    }
}

impl Segment {
    pub fn build(vault: &Vault, pages: &[(&VaultPath, Stamp)]) -> Self {
        let share = pages.len().div_ceil(rayon::current_num_threads() * 4).max(1);
        let index_share = |(number, pages): (usize, &[(&VaultPath, Stamp)])| {
            let mut postings = Postings::default();
            let documents = pages.iter().zip((number * share) as u32..).map(|(&(path, stamp), document)| {
                let (stamp, title, words) = match read_listed(vault, path, &stamp) {
                    Ok(text) => {
                        let (title, words) = postings.add_page(document, path, &text);
                        (stamp, title, Some(words))
                    }
                    Err(fault) => (stamp.after(&fault), String::new(), None),
                };
                Document { path: path.to_string(), stamp, title, words }
            });
            (documents.collect::<Vec<_>>(), postings)
        };
        let (documents, shares): (Vec<_>, Vec<_>) =
            pages.par_chunks(share).enumerate().map(index_share).unzip();
        let mut lists: Vec<_> = shares.into_iter().flat_map(|postings| postings.0).collect();
        // Stable, so that a term's lists stay in the order of their pages.
        lists.par_sort_by(|a, b| a.0.cmp(&b.0));
        let mut segment = Self { documents: documents.into_iter().flatten().collect(), ..Self::default() };
        for lists in lists.chunk_by(|a, b| a.0 == b.0) {
            let mut previous = 0;
            for &(document, Presence(presence)) in lists.iter().flat_map(|(_, list)| list) {
                let mut buffer = [0; 6];
                let encoded = postcard::to_slice(&(document - previous, presence), &mut buffer);
                segment.postings.extend_from_slice(encoded.expect("five bytes hold any u32"));
                previous = document;
            }
            segment.terms.push_str(&lists[0].0);
            segment.ends.push((segment.terms.len() as u32, segment.postings.len() as u32));
        }
        segment
    }

    pub fn read(vault: &Vault) -> Option<Self> {
        let bytes = cache::read(vault, FILE)?;
        let (segment, postings): (Self, _) = postcard::take_from_bytes(&bytes).ok()?;
        Some(Self { postings_start: bytes.len() - postings.len(), postings: bytes, ..segment })
    }

    pub fn save(&self, vault: &Vault) {
        cache::write(vault, FILE, [&cache::encode(self), &self.postings[self.postings_start..]].concat());
    }

    /// Calls `visit` for each page and each term that starts with `prefix`, with the rest of that term.
    pub fn find(&self, prefix: &str, mut visit: impl FnMut(usize, Presence, &str)) {
        let term = |at: usize| &self.terms[self.spans(at).0];
        let (mut low, mut high) = (0, self.ends.len());
        while low < high {
            let middle = low.midpoint(high);
            if term(middle) < prefix { low = middle + 1 } else { high = middle }
        }
        for (at, rest) in (low..self.ends.len()).map_while(|at| Some((at, term(at).strip_prefix(prefix)?))) {
            let mut bytes = &self.postings[self.postings_start..][self.spans(at).1];
            let mut document = 0;
            while let Ok(((distance, presence), more)) = postcard::take_from_bytes::<(u32, u8)>(bytes) {
                document += distance as usize;
                visit(document, Presence(presence), rest);
                bytes = more;
            }
        }
    }

    fn spans(&self, at: usize) -> (Range<usize>, Range<usize>) {
        let (start, end) = (at.checked_sub(1).map_or((0, 0), |before| self.ends[before]), self.ends[at]);
        (start.0 as usize..end.0 as usize, start.1 as usize..end.1 as usize)
    }
}
