//! Noticing that somebody has already made a change in the mirror.

use std::ops::Range;

use super::Carrier;
use crate::mirror::{
    OpenReason,
    align::ALIKE,
    changes::Hunk,
    doc::{self, Doc, Words},
};

impl Carrier<'_> {
    /// Whether the mirror reads as the source does after `hunk`, and no longer as it did before.
    pub(super) fn is_present(&self, hunk: &Hunk) -> bool {
        !self.keeps_removed_line(hunk)
            && (self.reads_as_new(hunk) || self.has_new_lines(hunk) || self.lacks_removed_lines(hunk))
    }

    /// Whether the whole stretch around `hunk`, between lines that each text has once, reads as the new source and not
    /// as the old. Among lines that recur or were moved, the change's own lines cannot tell.
    pub(super) fn is_within_updated_stretch(&self, hunk: &Hunk) -> bool {
        const REACH: usize = 50;
        let docs = [&self.old, &self.new, &self.mirror];
        let landmark = |at: usize| {
            let line = Some(&self.new.lines[at]).filter(|line| line.has_words())?;
            Some([self.old.only(line.key)?, self.new.only(line.key)?, self.mirror.only(line.key)?])
        };
        let (above, below) = (0..hunk.new.start, hunk.new.end..self.new.lines.len());
        let from_top = (above.len() <= REACH).then_some([0; 3]);
        let to_end = (below.len() <= REACH).then(|| docs.map(|doc| doc.lines.len()));
        let starts =
            above.rev().take(REACH).find_map(landmark).map(|lines| lines.map(|at| at + 1)).or(from_top);
        let Some((starts, ends)) = starts.zip(below.take(REACH).find_map(landmark).or(to_end)) else {
            return false;
        };
        let [old, new, mirror] = [0_usize, 1, 2].map(|side| {
            let lines = docs[side].lines.get(starts[side]..ends[side]);
            lines.map(|lines| lines.iter().map(|line| line.text).collect::<Vec<_>>())
        });
        mirror == new && mirror != old
    }

    /// A line that the source had once, and has no more, still stands in the mirror: word for word or, where nothing
    /// took its place, in the mirror's own words.
    fn keeps_removed_line(&self, hunk: &Hunk) -> bool {
        let only_removes = self.new.solid_in(&hunk.new).is_empty();
        self.old.solid_in(&hunk.old).iter().any(|at| {
            let line = &self.old.lines[*at];
            self.twins[*at].is_some_and(|twin| twin.sure && (twin.exact || only_removes))
                && line.has_words()
                && self.old.only(line.key).is_some()
                && self.new.runs(&[line.key]).next().is_none()
        })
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

    /// Whether a line of the mirror's own, within reach of `edge`, is much like one that `hunk` adds.
    pub(super) fn has_like_line_near(&self, hunk: &Hunk, edge: usize) -> bool {
        let added = self.new.solid_in(&hunk.new);
        let reach = added.len().min(20) + 1;
        let added: Vec<Words> =
            added.iter().take(reach).map(|at| Words::of(self.new.lines[*at].text)).collect();
        let near = self.mirror.solid_in(&(edge.saturating_sub(reach)..edge + reach));
        let is_twin = |line: usize| self.twins.iter().flatten().any(|twin| twin.sure && twin.line == line);
        near.iter().any(|line| {
            let own = Words::of(self.mirror.lines[*line].text);
            added.iter().any(|words| words.likeness(&own) >= ALIKE) && !is_twin(*line)
        })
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
