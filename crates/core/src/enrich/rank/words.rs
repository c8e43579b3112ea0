//! Words as the ranker compares them: hashed, without case, accents, a plural `s` or leading zeros.

use std::ops::Range;

use bib_text::fold;

use super::sparse::Term;

/// So many letters tell a word's family, in most languages and often across them.
const ROOT_LETTERS: usize = 6;
/// Before a number, so many do: `iter-148` is "Iteration 148".
const LEAD_LETTERS: usize = 4;
const START: u64 = 0xcbf2_9ce4_8422_2325;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Letter,
    Number(u32),
    /// A character of a script without spaces.
    Sign,
}

#[derive(Clone, Copy)]
pub struct Word {
    whole: Term,
    root: Term,
    lead: Term,
    class: Class,
    /// It is part of a link's text.
    pub in_link: bool,
}

/// FNV-1a, which is the same on every machine, and so is the order of all that is sorted by it.
fn mix(hash: u64, value: impl Into<u64>) -> u64 {
    (hash ^ value.into()).wrapping_mul(0x0100_0000_01b3)
}

fn term(hash: u64) -> Term {
    (hash ^ (hash >> 32)) as Term
}

impl Word {
    fn new(folded: &str, in_link: bool) -> Self {
        let is_number = folded.starts_with(|c: char| c.is_ascii_digit());
        let text = match folded.strip_suffix('s') {
            Some(singular) if singular.len() > 2 => singular,
            _ if is_number => folded.trim_start_matches('0'),
            _ => folded,
        };
        let (mut whole, mut root, mut lead, mut length) = (START, START, START, 0);
        for letter in text.chars() {
            (whole, length) = (mix(whole, letter), length + 1);
            root = if length <= ROOT_LETTERS || is_number { whole } else { root };
            lead = if length <= LEAD_LETTERS { whole } else { lead };
        }
        let class = match length {
            _ if is_number => Class::Number(folded.parse().unwrap_or(u32::MAX)),
            1 if text >= "\u{3040}" => Class::Sign,
            1 => Class::Letter,
            _ => Class::Word,
        };
        Self { whole: term(whole), root: term(root), lead: term(lead), class, in_link }
    }
}

/// Adds the words of `text`. Digits are a word of their own, so `tema02` is "Tema 2".
pub fn read(text: &str, in_link: bool, words: &mut Vec<Word>) {
    let mut folded = String::new();
    for word in fold::words(text) {
        folded.clear();
        fold::fold_into(word, &mut folded);
        let mut start = 0;
        for part in folded.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            words.push(Word::new(&folded[start..start + part.len()], in_link));
            start += part.len();
        }
    }
}

pub fn of(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    read(text, false, &mut words);
    words
}

/// Where `text` first has the words of `name`.
pub fn find(text: &str, name: &str) -> Option<Range<usize>> {
    let (wanted, mut words, mut places) = (of(name), Vec::new(), Vec::new());
    let are_same = |a: &Word, b: &Word| a.whole == b.whole;
    for (at, word) in fold::words_at(text) {
        let known = words.len();
        read(word, false, &mut words);
        places.resize(words.len(), at..at + word.len());
        for end in (known + 1).max(wanted.len())..=words.len() {
            let start = end - wanted.len();
            if start < end && words[start..end].iter().zip(&wanted).all(|(a, b)| are_same(a, b)) {
                return Some(places[start].start..places[end - 1].end);
            }
        }
    }
    None
}

/// A hash of the first word, of the first two, and so on.
pub fn runs(words: &[Word]) -> impl Iterator<Item = u64> {
    words.iter().scan(START, |hash, word| {
        *hash = mix(hash.rotate_left(23), word.whole);
        Some(*hash)
    })
}

/// One hash for a whole name.
pub fn key(text: &str) -> u64 {
    runs(&of(text)).last().unwrap_or(START)
}

pub fn term_of_whole(text: &str) -> Term {
    term(key(text))
}

/// The roots of the words, and the pairs that mean more together: a word with its number, or two signs.
pub fn terms(words: &[Word]) -> impl Iterator<Item = Term> {
    let alone = words.iter().filter(|word| !matches!(word.class, Class::Letter | Class::Number(0..10)));
    let pairs = words.windows(2).filter(|pair| {
        matches!(
            (pair[0].class, pair[1].class),
            (Class::Word | Class::Letter, Class::Number(_)) | (Class::Sign, Class::Sign)
        )
    });
    alone
        .map(|word| word.root)
        .chain(pairs.map(|pair| term(mix(mix(START, pair[0].lead).rotate_left(23), pair[1].whole))))
}

/// Each number in a name, with a hash of the words before it, which name its series.
pub fn numbers(name: &str) -> Vec<(u64, i64)> {
    let words = of(name);
    let number = |(series, word): (u64, &Word)| match word.class {
        Class::Number(number) => Some((series, number.into())),
        _ => None,
    };
    [START].into_iter().chain(runs(&words)).zip(&words).filter_map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_is_typed() {
        for typed in ["jardin-norte2", "JARDI\u{301}N Norte 02", "jardín_nortes-2"] {
            assert_eq!(key(typed), key("Jardín norte 2"), "{typed}");
        }
        assert_ne!(key("norte jardín 2"), key("Jardín norte 2"));
    }

    #[test]
    fn a_name_is_found_as_the_text_spells_it() {
        let text = "El jardín sur y los JARDÍN-nortes02, ambos.";
        assert_eq!(find(text, "Jardin norte 2").map(|at| &text[at]), Some("JARDÍN-nortes02"));
        assert_eq!((find(text, "norte sur"), find(text, "—")), (None, None));
    }
}
