//! What a person typed. Any text is a query: whatever is not a filter or a closed quotation is just words.

use std::ops::Range;

use bib_text::{
    fold::{fold, words, words_at},
    lines,
    page::FrontMatter,
};

use super::segment::{facet, term_of};
use crate::wiki::Excerpt;

/// A pasted page is cut to this many different words.
const MOST_WORDS: usize = 64;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Query {
    /// Each matches any word that starts with it.
    pub terms: Vec<String>,
    /// Runs of words, as `spaced` writes them.
    pub phrases: Vec<String>,
    pub facets: Vec<String>,
    /// Folded parts of a path.
    pub paths: Vec<String>,
}

impl Query {
    pub fn parse(typed: &str) -> Self {
        let typed = typed[..typed.floor_char_boundary(4000)].replace(['“', '”', '«', '»'], "\"");
        let mut query = Self::default();
        let mut rest = typed.trim_start();
        while !rest.is_empty() {
            let filter =
                rest.split_once(':').filter(|(key, _)| matches!(*key, "tag" | "type" | "status" | "path"));
            let token = filter.map_or(rest, |(_, value)| value);
            let quoted = token.strip_prefix('"').and_then(|open| open.split_once('"'));
            let (value, after) =
                quoted.or_else(|| token.split_once(char::is_whitespace)).unwrap_or((token, ""));
            match filter {
                Some((key, _)) if value.is_empty() => query.add_words(key),
                Some(("path", _)) => query.paths.push(fold(value).replace('\\', "/")),
                Some((key, _)) => query.facets.push(facet(key, value)),
                None => {
                    query.add_words(value);
                    query.phrases.extend(quoted.map(|_| spaced(value)).filter(|phrase| phrase.len() > 1));
                }
            }
            rest = after.trim_start();
        }
        query
    }

    fn add_words(&mut self, text: &str) {
        for word in words(text) {
            let mut term = String::new();
            term_of(word, &mut term);
            if self.terms.len() < MOST_WORDS && !term.is_empty() && !self.terms.contains(&term) {
                self.terms.push(term);
            }
        }
    }

    pub fn has_phrases_in(&self, text: &str) -> bool {
        let text = spaced(text);
        self.phrases.iter().all(|phrase| text.contains(phrase))
    }

    /// The line of a page that holds most of the terms, or else its first line of prose.
    pub fn excerpt(&self, text: &str) -> Excerpt {
        let body = FrontMatter::parse(text).1;
        let mut best: Option<(_, Vec<Range<usize>>)> = None;
        let (mut start, mut term, mut has_begun) = (0, String::new(), false);
        for line in text.split_inclusive('\n') {
            let (mut marks, mut seen) = (Vec::new(), 0u64);
            // The title is shown anyway.
            let is_title =
                if start < body { line.starts_with("title:") } else { !has_begun && line.starts_with("# ") };
            has_begun |= start >= body && !line.trim().is_empty();
            for (at, word) in words_at(if is_title { "" } else { line }) {
                term_of(word, &mut term);
                if let Some(number) = self.terms.iter().position(|typed| term.starts_with(typed)) {
                    seen |= 1 << number;
                    marks.push(start + at..start + at + word.len());
                }
            }
            // A sentence says more than a heading or a property.
            let opening = line.trim_start_matches(['-', '*', '>', ' ']);
            let is_prose =
                start >= body && opening.starts_with(char::is_alphanumeric) && !opening.contains("://");
            let merit = (seen.count_ones(), is_prose, start >= body && !lines::content(line).is_empty());
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                marks.extend(marks.is_empty().then_some(start..start));
                best = Some((merit, marks));
            }
            if is_prose && seen.count_ones() as usize == self.terms.len() {
                break;
            }
            start += line.len();
        }
        best.and_then(|(_, marks)| Excerpt::around(text, &marks)).unwrap_or_default()
    }
}

/// The folded words of `text`, with one space around each.
pub(super) fn spaced(text: &str) -> String {
    let mut spaced = String::from(" ");
    for word in words(text) {
        bib_text::fold::fold_into(word, &mut spaced);
        spaced.push(' ');
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_and_closed_quotations_are_the_only_syntax() {
        let query = Query::parse("tag:#Agua path:\"El Huerto\" «Riego  diario» -NOT (a* \"open type: x");
        assert_eq!(query.terms, ["riego", "diario", "not", "a", "open", "type", "x"]);
        assert_eq!(query.phrases, [" riego diario "]);
        assert_eq!(query.facets, [":tag:agua"]);
        assert_eq!(query.paths, ["el huerto"]);
    }

    #[test]
    fn any_text_gives_an_excerpt_of_any_page() {
        let pieces = [
            "ñ",
            "a",
            "東",
            " ",
            "\n",
            "\r\n",
            "\"",
            "tag:",
            "---\n",
            "\u{feff}",
            "\u{301}",
            "\u{a0}",
            &"é".repeat(50),
        ];
        let mut random = fastrand::Rng::with_seed(3);
        let mut noise = |most| {
            (0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
        };
        for _ in 0..2000 {
            let (typed, text) = (noise(5), noise(16));
            let excerpt = Query::parse(&typed).excerpt(&text).text();
            assert!(
                text.contains(excerpt.trim_matches('…')) && !excerpt.contains('\n'),
                "{typed:?} in {text:?}"
            );
        }
    }
}
