//! Short pieces of a page, with the words that matter marked.

use std::ops::Range;

use bib_text::lines;
use serde::Serialize;

/// Part of one line. The parts are sent as text because offsets differ between UTF-8 and UTF-16.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, specta::Type, schemars::JsonSchema)]
pub struct Excerpt {
    pub line: u32,
    pub parts: Vec<ExcerptPart>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type, schemars::JsonSchema)]
pub struct ExcerptPart {
    pub text: String,
    pub marked: bool,
}

const BEFORE: usize = 60;
const AFTER: usize = 160;

impl Excerpt {
    /// The text around `marks[0]`, with each of `marks` that falls in it marked. They come in order.
    /// `None` if `text` is no longer the one that they were found in.
    pub fn around(text: &str, marks: &[Range<usize>]) -> Option<Self> {
        let first = marks.first().filter(|first| text.get((*first).clone()).is_some())?.start;
        let line = lines::around(text, first..first);
        let line = line.start..line.start + text[line].trim_end().len();
        let mut start = text.floor_char_boundary(first.saturating_sub(BEFORE)).max(line.start);
        let end = text.floor_char_boundary(first + AFTER).min(line.end).max(first);
        let cut = start > line.start;
        if cut {
            start += text[start..first].find(' ').map_or(0, |space| space + 1);
        }
        start = first - text[start..first].trim_start_matches(['\u{feff}', ' ', '\t']).len();
        let mut excerpt = Self { line: lines::number_at(text, first), parts: Vec::new() };
        excerpt.push(if cut { "…" } else { "" }, false);
        for mark in marks.iter().take_while(|mark| mark.start < end) {
            excerpt.push(text.get(start..mark.start)?, false);
            start = mark.end.min(end);
            excerpt.push(text.get(mark.start..start)?, true);
        }
        excerpt.push(&text[start..end], false);
        excerpt.push(if end < line.end { "…" } else { "" }, false);
        Some(excerpt)
    }

    pub fn of(text: &str, mark: Range<usize>) -> Option<Self> {
        Self::around(text, &[mark])
    }

    /// The start of a line, with its indentation and with nothing marked.
    pub fn start_of(text: &str, line: u32) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let end = text.floor_char_boundary(AFTER);
        let mut excerpt = Self { line, parts: Vec::new() };
        excerpt.push(&text[..end], false);
        excerpt.push(if end < text.len() { "…" } else { "" }, false);
        excerpt
    }

    /// With the indentation of `line`, from which it was taken.
    pub fn indented(self, line: &str) -> Self {
        let depth = line.len() - line.trim_start_matches([' ', '\t']).len();
        let mut excerpt = Self { line: self.line, parts: Vec::new() };
        excerpt.push(&line[..depth.min(BEFORE)], false);
        self.parts.iter().for_each(|part| excerpt.push(&part.text, part.marked));
        excerpt
    }

    pub fn text(&self) -> String {
        self.parts.iter().map(|part| part.text.as_str()).collect()
    }

    fn push(&mut self, text: &str, marked: bool) {
        match self.parts.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.marked == marked => last.text.push_str(text),
            _ => self.parts.push(ExcerptPart { text: text.to_owned(), marked }),
        }
    }
}
