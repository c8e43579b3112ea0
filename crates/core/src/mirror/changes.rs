//! The changes between two versions of a source: the units that are carried over, answered or dismissed.

use std::ops::Range;

use bib_text::{diff, lines};

use super::doc::{Doc, Shape, Words};
use crate::db::texts;

/// A source as it is compared. What git or an editor converts by itself is not a change.
pub fn plain(text: &str) -> String {
    lines::with_ending(text.trim_start_matches('\u{feff}'), "\n")
}

/// Lines of the older version, and those of the newer one that took their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct SourceChange {
    /// The same whatever else changes in the source.
    pub id: String,
    pub hunk: Hunk,
}

pub fn between(old: &Doc, new: &Doc) -> Vec<SourceChange> {
    let mut hunks: Vec<Hunk> = Vec::new();
    for (removed, added) in diff::changed_runs(&lines::split(old.text), &lines::split(new.text)) {
        let next = Hunk { old: removed, new: added };
        match hunks.last_mut() {
            Some(last) if belong_together(old, new, last, &next) => {
                (last.old.end, last.new.end) = (next.old.end, next.new.end);
            }
            _ => hunks.push(next),
        }
    }
    let identified = |hunk: Hunk| {
        let content = format!("{}\0{}\0{}", hunk.old.start, old.slice(&hunk.old), new.slice(&hunk.new));
        SourceChange { id: texts::hash(content)[..10].to_owned(), hunk }
    };
    hunks.into_iter().map(identified).collect()
}

/// A diff cuts one rewritten passage wherever a blank line or a fence happens to match. Half of it makes no sense.
fn belong_together(old: &Doc, new: &Doc, first: &Hunk, second: &Hunk) -> bool {
    const LONGEST_BLOCK: usize = 60;
    let between = &old.lines[first.old.end..second.old.start];
    let fences = |doc: &Doc, range: &Range<usize>| {
        doc.lines[range.clone()].iter().filter(|line| line.shape == Shape::Fence).count()
    };
    let is_touch_up = |hunk: &Hunk| {
        hunk.old.len() == hunk.new.len()
            && Words::of(old.slice(&hunk.old)).likeness(&Words::of(new.slice(&hunk.new))) >= 0.4
    };
    if between.iter().any(|line| line.has_words()) {
        return between.len() <= LONGEST_BLOCK
            && (fences(old, &first.old) + fences(new, &first.new)) % 2 == 1;
    }
    !is_touch_up(second) && !is_touch_up(first)
}

/// `old` with some of the changes made, given in order as its lines and the text that replaces them.
pub fn made<'a>(old: &Doc, changes: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for (lines, replacement) in changes {
        text.push_str(old.slice(&(copied..lines.start.max(copied))));
        text.push_str(replacement);
        copied = lines.end.max(copied);
    }
    text + old.slice(&(copied..old.lines.len()))
}
