//! Which pages already cover some files or a subject, and which parts of a long page do.

use std::collections::{BTreeMap, BTreeSet};

use bib_text::{VaultPath, fold, page::Page};
use foldhash::{HashMap, HashSet};

use crate::ingest::{
    citation,
    digest::clip,
    filter::{among, name_of},
    sources::Source,
    store::Tracked,
};

const STOP_WORDS: &str = "the and for with from that not add adds fix feat use new when into src lib index mod main \
    del los las para con por una que anade incluye soluciona bug";

/// A sign that a page is about something.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::ingest) enum Clue {
    /// The file or folder is in its `sources`.
    Source(String),
    /// Its text has a file of this name.
    Mention(String),
    /// In its path, title, aliases or tags.
    Name(String),
    Heading(String),
}

impl Clue {
    fn weight(&self) -> f64 {
        match self {
            Self::Source(_) => 6.0,
            Self::Mention(_) => 2.5,
            Self::Name(_) => 1.5,
            Self::Heading(_) => 0.5,
        }
    }

    /// What the pages about these commits would show.
    pub fn sought(commits: &[Tracked]) -> BTreeSet<Self> {
        let mut clues = BTreeSet::new();
        for commit in commits {
            let mut words =
                format!("{} {}", commit.shown.subject, commit.topic.as_deref().unwrap_or_default());
            for file in &commit.files {
                let folders = file.match_indices('/').map(|(end, _)| &file[..end]);
                clues.extend(folders.chain([file.as_str()]).map(|path| Self::Source(path.to_owned())));
                clues.insert(Self::Mention(name_of(file).to_owned()));
                words += &format!(" {}", name_of(file).split('.').next().unwrap_or_default());
            }
            clues.extend(
                terms(&words).into_iter().flat_map(|term| [Self::Name(term.clone()), Self::Heading(term)]),
            );
        }
        clues
    }

    /// Those of `sought` that a page shows.
    pub fn found(
        path: &VaultPath,
        page: &Page,
        text: &str,
        source: &Source,
        sought: &HashSet<Self>,
    ) -> Vec<Self> {
        let names = [path.trim_end_matches(".md"), page.title().unwrap_or_default()];
        let names = [&names[..], &page.aliases(), &page.tags()].concat().join(" ");
        let headings: Vec<&str> = page.headings.iter().map(|heading| heading.text.as_str()).collect();
        let tokens = text
            .split(|c: char| !c.is_alphanumeric() && !"._-".contains(c))
            .map(|token| token.trim_end_matches('.'));
        let all = citation::paths_in(page.sources(), source)
            .map(Self::Source)
            .chain(tokens.filter(|token| token.contains('.')).map(|name| Self::Mention(name.to_owned())))
            .chain(terms(&names).into_iter().map(Self::Name))
            .chain(terms(&headings.join(" ")).into_iter().map(Self::Heading));
        all.filter(|clue| sought.contains(clue)).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// The pages that show each clue.
#[derive(Default)]
pub(in crate::ingest) struct Coverage<'a>(HashMap<Clue, Vec<&'a VaultPath>>);

impl<'a> Coverage<'a> {
    pub fn new(pages: impl IntoIterator<Item = (&'a VaultPath, Vec<Clue>)>) -> Self {
        let mut coverage = Self::default();
        for (path, clues) in pages {
            clues.into_iter().for_each(|clue| coverage.0.entry(clue).or_default().push(path));
        }
        coverage
    }

    /// The pages with any clue, best first. A clue counts the less, the more pages show it.
    pub fn rank(parts: &[&Self], clues: &BTreeSet<Clue>) -> Vec<&'a VaultPath> {
        let mut scores: BTreeMap<&VaultPath, f64> = BTreeMap::new();
        for clue in clues {
            let pages: Vec<_> = parts.iter().filter_map(|part| part.0.get(clue)).flatten().collect();
            let worth = clue.weight() / (pages.len() as f64).sqrt();
            pages.into_iter().for_each(|page| *scores.entry(page).or_default() += worth);
        }
        let mut ranked: Vec<_> = scores.into_iter().collect();
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        ranked.into_iter().map(|(page, _)| page).collect()
    }
}

/// The telling words of a text, with `camelCase` split, folded, and without a plural `s`.
pub(super) fn terms(text: &str) -> HashSet<String> {
    let mut spaced = String::with_capacity(text.len());
    for (previous, c) in std::iter::once(' ').chain(text.chars()).zip(text.chars()) {
        spaced.extend((previous.is_lowercase() && c.is_uppercase()).then_some(' ').into_iter().chain([c]));
    }
    let folded = fold::fold(&spaced);
    let words = fold::words(&folded).filter(|word| word.len() >= 3 && !among(STOP_WORDS, word));
    words
        .filter(|word| word.contains(char::is_alphabetic))
        .map(|word| word.trim_end_matches('s').to_owned())
        .collect()
}

/// `text` if it fits `budget`. Otherwise its outline, with the sections that have most of the `sought` terms.
pub(super) fn excerpt(text: &str, sought: &HashSet<String>, budget: usize) -> String {
    if text.len() <= budget {
        return text.to_owned();
    }
    let page = Page::parse(text);
    let starts = [0].into_iter().chain(page.headings.iter().map(|heading| heading.range.start));
    let mut bounds: Vec<usize> = starts.chain([text.len()]).collect();
    bounds.dedup();
    let sections: Vec<&str> = bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect();
    let mut order: Vec<usize> = (0..sections.len()).collect();
    order.sort_by_cached_key(|at| std::cmp::Reverse(terms(sections[*at]).intersection(sought).count()));

    // A quarter of the budget is kept for the headings of the sections that are left out.
    let (mut shown, mut room, mut outline_room) =
        (vec![String::new(); sections.len()], budget / 4 * 3, budget / 4);
    for at in order {
        let (section, heading) = (sections[at], sections[at].lines().next().unwrap_or_default());
        let whole_lines = section[..section.floor_char_boundary(room)].rfind('\n').map_or(0, |end| end + 1);
        if section.len() <= room {
            (shown[at], room) = (section.to_owned(), room - section.len());
        } else if room > budget / 4 {
            (shown[at], room) = (format!("{}[…]\n", &section[..whole_lines]), room - whole_lines);
        } else if let Some(left) = outline_room.checked_sub(heading.len() + 8) {
            (shown[at], outline_room) = (format!("{}\n[…]\n", clip(heading, 200)), left);
        }
    }
    shown.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_page_keeps_its_outline_and_the_section_that_fits() {
        let filler = "Other words.\n".repeat(40);
        let text = format!("# Guide\n{filler}## Proxies\nThe retry limit is 3.\n## Zones\n{filler}");
        let excerpt = excerpt(&text, &terms("Raise retryLimits"), 400);
        assert!(excerpt.len() <= 400 && excerpt.starts_with("# Guide\n"), "{excerpt}");
        assert!(excerpt.ends_with("[…]\n## Proxies\nThe retry limit is 3.\n## Zones\n[…]\n"), "{excerpt}");
    }
}
