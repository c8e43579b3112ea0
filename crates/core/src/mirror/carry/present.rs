//! Noticing that somebody has already made a change in the mirror.

use std::ops::Range;

use super::Carrier;
use crate::mirror::{
    OpenReason,
    changes::Hunk,
    doc::{self, Doc, Words},
};

impl Carrier<'_> {
    /// Whether the mirror reads as the source does after `hunk`, and no longer as it did before.
    pub(super) fn is_present(&self, hunk: &Hunk) -> bool {
        self.reads_as_new(hunk) || self.has_new_lines(hunk) || self.lacks_removed_lines(hunk)
    }

    /// The change stands there with the lines around it. Counting tells it from a passage that merely recurs.
    fn reads_as_new(&self, hunk: &Hunk) -> bool {
        let surplus = |doc: &Doc, range: &Range<usize>| {
            let (above, below) = doc.neighbours(range);
            let lines: Vec<usize> =
                above.into_iter().chain(doc.solid_in(range).iter().copied()).chain(below).collect();
            let keys: Vec<u64> = lines.iter().map(|at| doc.lines[*at].key).collect();
            let telling =
                above.is_some() && below.is_some() && lines.iter().any(|at| doc.lines[*at].has_words());
            telling.then(|| self.mirror.runs(&keys).count() as isize - doc.runs(&keys).count() as isize)
        };
        surplus(&self.new, &hunk.new).is_some_and(|surplus| surplus >= 0)
            && surplus(&self.old, &hunk.old).is_some_and(|surplus| surplus < 0)
    }

    /// The new lines stand in the mirror on their own account, and the old ones are gone.
    fn has_new_lines(&self, hunk: &Hunk) -> bool {
        const UNMISTAKABLE_WORDS: usize = 5;
        let new = self.new.solid_in(&hunk.new);
        let verbatim: Vec<u64> = new.iter().map(|at| self.new.lines[*at].key).collect();
        let remains = |at: &usize| {
            let line = &self.old.lines[*at];
            line.has_words()
                && self.twins[*at].is_some_and(|twin| twin.exact)
                && !verbatim.contains(&line.key)
        };
        if new.is_empty() || self.old.solid_in(&hunk.old).iter().any(remains) {
            return false;
        }
        let adapted: Vec<u64> =
            new.iter().map(|at| doc::key(&self.adapted(&self.new, *at, hunk.old.start, None))).collect();
        let (window, unmistakable) =
            (self.window(hunk), Words::of(self.new.slice(&hunk.new)).count() >= UNMISTAKABLE_WORDS);
        self.mirror.runs(&verbatim).chain(self.mirror.runs(&adapted)).any(|run| {
            let own = run.iter().any(|line| !self.owned[*line] && self.mirror.lines[*line].has_words());
            own && (window.contains(&run[0]) || (unmistakable && hunk.old.is_empty()))
        })
    }

    /// Nothing stands where the removed lines would.
    fn lacks_removed_lines(&self, hunk: &Hunk) -> bool {
        let (above, below) = self.old.neighbours(&hunk.old);
        let is_firm =
            |line: Option<usize>| line.is_none_or(|at| self.twins[at].is_some_and(|twin| twin.sure));
        self.new.solid_in(&hunk.new).is_empty()
            && !self.old.solid_in(&hunk.old).is_empty()
            && self.twins[hunk.old.clone()].iter().all(Option::is_none)
            && is_firm(above)
            && is_firm(below)
            && self.window(hunk).start <= self.window(hunk).end
            && self.mirror.solid_in(&self.window(hunk)).is_empty()
    }

    /// The mirror's lines between the nearest sure twins around `hunk`.
    fn window(&self, hunk: &Hunk) -> Range<usize> {
        let sure = |lines: Range<usize>| self.twins[lines].iter().flatten().filter(|twin| twin.sure);
        let start = sure(0..hunk.old.start).next_back().map_or(0, |twin| twin.line + 1);
        start..sure(hunk.old.end..self.twins.len()).next().map_or(self.mirror.lines.len(), |twin| twin.line)
    }

    /// Declines to add lines that the mirror may already have, in part or in other words. `gap` holds the
    /// mirror's own lines at the very place.
    pub(super) fn check_not_there(&self, hunk: &Hunk, gap: &Range<usize>) -> Result<(), OpenReason> {
        const LINES_COMPARED: usize = 200;
        let new = self.new.solid_in(&hunk.new).iter().map(|at| &self.new.lines[*at]);
        let own = self.mirror.solid_in(gap).iter().take(LINES_COMPARED);
        let own: Vec<Words> = own.map(|line| Words::of(self.mirror.lines[*line].text)).collect();
        let resembles = new.filter(|line| line.has_words()).take(LINES_COMPARED).any(|line| {
            let words = Words::of(line.text);
            let elsewhere =
                words.count() >= 5 && self.mirror.runs(&[line.key]).any(|run| !self.owned[run[0]]);
            elsewhere || own.iter().any(|own| own.likeness(&words) >= 0.25)
        });
        if resembles { Err(OpenReason::MayBeThere) } else { Ok(()) }
    }
}
