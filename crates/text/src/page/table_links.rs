//! Wikilinks with a label in the rows of a table.
//!
//! The bar should be written `\|` there, but people and models often leave it bare. Markdown then cuts the link into
//! two cells, and drops whatever no longer fits the row.

use std::borrow::Cow;

/// Stands for a bar, at the same length, so that every offset holds.
const BAR: &str = "\u{1f}";

/// `body` with those bars hidden from the Markdown parser.
pub(crate) fn hide_bars(body: &str) -> Cow<'_, str> {
    let mut hidden = Cow::Borrowed(body);
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', body.as_bytes()).chain([body.len()]) {
        let line = &body[start..end];
        if line.bytes().find(|byte| !matches!(byte, b' ' | b'\t' | b'>')) == Some(b'|') {
            let mut at = start;
            for (index, piece) in line.split("[[").enumerate() {
                let inside = piece.split_once("]]").filter(|_| index > 0).map_or("", |(inside, _)| inside);
                // A bar between spaces is a cell's edge.
                if let Some((target, _)) = inside.split_once('|').filter(|_| !inside.contains(" | "))
                    && !target.ends_with('\\')
                {
                    hidden.to_mut().replace_range(at + target.len()..=at + target.len(), BAR);
                }
                at += piece.len() + "[[".len();
            }
        }
        start = end + 1;
    }
    hidden
}

/// The target and the label of a wikilink whose bar was hidden.
pub(crate) fn split(inside: &str) -> Option<(&str, &str)> {
    inside.split_once(BAR)
}

pub(crate) fn show_bars(text: &str) -> String {
    text.replace(BAR, "|")
}
