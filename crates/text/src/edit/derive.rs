//! Turning known replacements into edits, for features that compute a change rather than receive one.

use std::ops::Range;

use super::{Edit, anchor::occurrences};
use crate::{diff, lines};

/// Edits that make the given replacements, which must not overlap. Each anchor is the lines around its
/// replacement, widened until unique. Replacements whose anchors would collide share one edit.
/// An empty text has no anchor, so the edit for it fails with `empty_anchor`.
pub fn replacing(text: &str, mut replacements: Vec<(Range<usize>, String)>) -> Vec<Edit> {
    replacements.sort_by_key(|(range, _)| (range.start, range.end));
    let mut groups: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    for (index, (range, _)) in replacements.iter().enumerate() {
        let floor = groups.last().map_or(0, |(anchor, _)| anchor.end);
        let ceiling = replacements.get(index + 1).map_or(text.len(), |(next, _)| next.start);
        let (mut anchor, mut members) =
            (unique_around(text, range.clone(), floor..ceiling), index..index + 1);
        while let Some((earlier, its)) = groups.pop_if(|(earlier, _)| anchor.start < earlier.end) {
            anchor = anchor.start.min(earlier.start)..anchor.end.max(earlier.end);
            members.start = its.start;
        }
        groups.push((anchor, members));
    }
    let edit = |(anchor, members): (Range<usize>, Range<usize>)| {
        let mut new = text[anchor.clone()].to_owned();
        for (range, replacement) in replacements[members].iter().rev() {
            new.replace_range(range.start - anchor.start..range.end - anchor.start, replacement);
        }
        Edit::new(&text[anchor], new)
    };
    groups.into_iter().map(edit).collect()
}

/// Edits that turn `before` into `after`, one for each run of changed lines.
pub fn between(before: &str, after: &str) -> Vec<Edit> {
    let hunks = diff::hunks(before, after).into_iter();
    replacing(before, hunks.map(|hunk| (hunk.old, after[hunk.new].to_owned())).collect())
}

/// Widens by lines, first within `room`, where it meets no other replacement.
fn unique_around(text: &str, range: Range<usize>, room: Range<usize>) -> Range<usize> {
    let between_lines = range.is_empty() && text[..range.start].ends_with('\n');
    let mut anchor = if between_lines { range } else { lines::around(text, range) };
    let mut upwards = true;
    while anchor.len() < text.len() {
        // The engine looks an anchor up without its BOM, so a BOM makes none unique.
        let quoted = text[anchor.clone()].trim_start_matches('\u{feff}');
        if !quoted.trim().is_empty() && occurrences(text, quoted).nth(1).is_none() {
            break;
        }
        let (up, down) = match (anchor.start > room.start, anchor.end < room.end) {
            (false, false) => (anchor.start > 0, anchor.end < text.len()),
            free => free,
        };
        // Steps grow with the anchor, so a page of identical lines takes a few dozen of them.
        let step = anchor.len() / 8 + 1;
        let wider = if up && (upwards || !down) {
            text.floor_char_boundary(anchor.start.saturating_sub(step))..anchor.end
        } else {
            anchor.start..text.ceil_char_boundary((anchor.end + step).min(text.len()))
        };
        anchor = lines::around(text, wider);
        upwards = !upwards;
    }
    anchor
}
