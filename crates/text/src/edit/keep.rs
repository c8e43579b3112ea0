//! Text between `<!-- bib:keep -->` and `<!-- /bib:keep -->`, which no edit may change.

use std::ops::Range;

use super::Splice;

/// The protected stretches, markers included. A marker that is never closed protects the rest of the text.
/// One that is quoted in backticks only talks about markers.
pub fn kept_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut open = None;
    for at in memchr::memmem::find_iter(text.as_bytes(), "bib:keep") {
        let before = text[..at].trim_end_matches([' ', '/']);
        let after = text[at + "bib:keep".len()..].trim_start_matches(' ');
        let (Some(outside), Some(rest)) = (before.strip_suffix("<!--"), after.strip_prefix("-->")) else {
            continue;
        };
        if outside.ends_with('`') && rest.starts_with('`') {
            continue;
        }
        if !text[before.len()..at].contains('/') {
            open.get_or_insert(outside.len());
        } else if let Some(start) = open.take() {
            ranges.push(start..text.len() - rest.len());
        }
    }
    ranges.extend(open.map(|start| start..text.len()));
    ranges
}

/// Protected text may serve as an anchor, as long as it comes out as it went in.
pub(super) fn is_violated(original: &str, kept: &[Range<usize>], splice: &Splice) -> bool {
    kept.iter().any(|kept| {
        let shared = kept.start.max(splice.range.start)..kept.end.min(splice.range.end);
        if shared.is_empty() {
            return false;
        }
        let text = &original[shared];
        let unclosed = kept.end == original.len() && !original.ends_with("-->");
        match (kept.start < splice.range.start, splice.range.end < kept.end || unclosed) {
            (true, true) => splice.text != text,
            (true, false) => !splice.text.starts_with(text),
            (false, true) => !splice.text.ends_with(text),
            (false, false) => !splice.text.contains(text),
        }
    })
}
