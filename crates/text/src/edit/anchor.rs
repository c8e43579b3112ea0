//! Finding an anchor: exactly, or else after folding differences that a reader cannot see.

use std::{borrow::Cow, cell::OnceCell, ops::Range};

use memchr::memmem::Finder;
use similar::{Algorithm, DiffTag};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::lines;

pub(super) enum Found {
    Nowhere,
    Once(Range<usize>),
    Many(usize),
}

pub(super) struct Haystack<'a> {
    pub text: Cow<'a, str>,
    folded: OnceCell<Folded>,
}

impl<'a> Haystack<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), folded: OnceCell::new() }
    }

    pub fn find(&self, anchor: &str) -> Found {
        // An anchor that ends before an accent would move that accent onto the new text.
        let fit = |range: Range<usize>| {
            (!self.text[range.end..].starts_with(is_combining_mark)).then(|| self.whole_endings(range))
        };
        match only(&self.text, anchor, fit) {
            Found::Nowhere => self.find_folded(anchor),
            found => found,
        }
    }

    fn find_folded(&self, anchor: &str) -> Found {
        let folded = self.folded.get_or_init(|| Folded::new(&self.text));
        let find = |anchor: &str, ends_a_line: bool| {
            let anchor = Folded::new(anchor).text;
            only(&folded.text, &anchor, |range| {
                let fits =
                    !ends_a_line || matches!(folded.text.as_bytes().get(range.end), None | Some(b'\n'));
                fits.then(|| folded.source_of(range))?
            })
        };
        let trimmed = anchor.trim_end_matches(is_space);
        match find(anchor, false) {
            Found::Nowhere if trimmed.len() < anchor.len() && !trimmed.is_empty() => find(trimmed, true),
            found => found,
        }
    }

    /// Widens a match that starts or ends between a CR and its LF.
    fn whole_endings(&self, range: Range<usize>) -> Range<usize> {
        let splits = |at: usize| self.text[..at].ends_with('\r') && self.text[at..].starts_with('\n');
        range.start - usize::from(splits(range.start))
            ..range.end - usize::from(splits(range.end) && range.len() > 1)
    }
}

/// Every occurrence, overlapping ones too.
pub(super) fn occurrences<'a>(text: &'a str, anchor: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let finder = Finder::new(anchor);
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + finder.find(text.as_bytes().get(from..)?)?;
        from = start + 1;
        Some(start..start + anchor.len())
    })
}

/// The one occurrence that `fit` accepts.
fn only(text: &str, anchor: &str, fit: impl Fn(Range<usize>) -> Option<Range<usize>>) -> Found {
    // Counting on would take quadratic time in a page of repeated rows, and tell the reader nothing more.
    let most = (1_000_000 / anchor.len().max(1)).clamp(2, 1000);
    let mut all = occurrences(text, anchor);
    let matches: Vec<_> = all.by_ref().take(most).filter_map(fit).collect();
    match (&matches[..], all.next()) {
        ([], None) => Found::Nowhere,
        ([range], None) => Found::Once(range.clone()),
        (_, None) => Found::Many(matches.len()),
        (_, Some(_)) => Found::Many(most),
    }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// A text with line endings, NFC/NFD, no-break spaces, typographic quotes and trailing spaces folded.
struct Folded {
    text: String,
    units: Vec<Unit>,
}

/// A character with its accents, a line ending or a run of ASCII: its bytes when folded, and in the source.
struct Unit {
    folded: Range<u32>,
    source: Range<u32>,
    /// Only a run may be split.
    is_run: bool,
}

impl Folded {
    fn new(source: &str) -> Self {
        let mut folded = Self { text: String::with_capacity(source.len()), units: Vec::new() };
        let mut offset = 0;
        for line in source.split_inclusive('\n') {
            let content = lines::content(line);
            let ended = content.len() < line.len();
            let visible = if ended { content.trim_end_matches(is_space) } else { content };
            let mut start = 0;
            while start < visible.len() {
                let end = start + unit_length(&visible[start..]);
                folded.push(&visible[start..end], offset + start..offset + end);
                start = end;
            }
            if ended {
                folded.push("\n", offset + content.len()..offset + line.len());
            }
            offset += line.len();
        }
        folded
    }

    fn push(&mut self, unit: &str, source: Range<usize>) {
        let (start, is_run) = (self.text.len() as u32, unit.is_ascii());
        if is_run {
            self.text.push_str(unit);
        } else {
            self.text.extend(unit.nfd().map(|c| match c {
                '‘' | '’' | '‚' | '‛' => '\'',
                '“' | '”' | '„' | '‟' => '"',
                c if is_space(c) => ' ',
                c => c,
            }));
        }
        let (folded, source) = (start..self.text.len() as u32, source.start as u32..source.end as u32);
        self.units.push(Unit { folded, source, is_run });
    }

    /// The source bytes of a folded range, unless it splits a letter.
    fn source_of(&self, range: Range<usize>) -> Option<Range<usize>> {
        let (start, end) = (range.start as u32, range.end as u32);
        let holding = |at: u32| self.units.get(self.units.partition_point(|unit| unit.folded.end <= at));
        let (first, last) = (holding(start)?, holding(end.checked_sub(1)?)?);
        let (skipped, spared) = (start - first.folded.start, last.folded.end - end);
        ((first.is_run || skipped == 0) && (last.is_run || spared == 0))
            .then(|| (first.source.start + skipped) as usize..(last.source.end - spared) as usize)
    }
}

/// The bytes of the unit with which `text` starts.
fn unit_length(text: &str) -> usize {
    let run = text.bytes().position(|byte| !byte.is_ascii()).unwrap_or(text.len());
    let run = run.saturating_sub(usize::from(text[run..].starts_with(joins_previous)));
    let next_letter = || text.char_indices().skip(1).find(|(_, c)| !joins_previous(*c));
    if run > 0 { run } else { next_letter().map_or(text.len(), |(at, _)| at) }
}

fn joins_previous(c: char) -> bool {
    // Hangul's vowels and final consonants compose with the letter before them, as accents do.
    !c.is_ascii() && (is_combining_mark(c) || ('\u{1160}'..='\u{11ff}').contains(&c))
}

/// What to write in place of `matched`, the document's spelling of `old`, to make it read as `new`.
/// Words and line ends that `new` repeats from `old` are copied from the document.
pub(super) fn carry_spelling(matched: &str, old: &str, new: &str, ending: &str) -> String {
    if matched == old && matched == lines::with_ending(matched, ending) {
        return lines::with_ending(new, ending);
    }
    let [spelled, old, new_pieces] = [matched, old, new].map(pieces);
    // An anchor that ends in spaces which the document lacks has one piece more.
    if !(spelled.len()..=spelled.len() + 1).contains(&old.len()) {
        return lines::with_ending(new, ending);
    }
    let [old_keys, new_keys] = [&old, &new_pieces].map(|pieces| {
        pieces.iter().map(|piece| (lines::content(piece), piece.ends_with('\n'))).collect::<Vec<_>>()
    });
    let mut text = String::with_capacity(new.len());
    for op in similar::capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
        match op.as_tag_tuple() {
            (DiffTag::Equal, kept, _) => text.extend(kept.filter_map(|at| spelled.get(at).copied())),
            (_, _, written) => text.push_str(&lines::with_ending(&new_pieces[written].concat(), ending)),
        }
    }
    text
}

/// Cuts a text into words, runs of spaces and line ends (with the spaces before them). Texts that fold
/// alike are cut alike.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for line in text.split_inclusive('\n') {
        let content = lines::content(line);
        let mut rest = if content.len() < line.len() { content.trim_end_matches(is_space) } else { content };
        let end = &line[rest.len()..];
        while let Some(first) = rest.chars().next() {
            let (piece, after) =
                rest.split_at(rest.find(|c| is_space(c) != is_space(first)).unwrap_or(rest.len()));
            pieces.push(piece);
            rest = after;
        }
        pieces.extend((!end.is_empty()).then_some(end));
    }
    pieces
}
