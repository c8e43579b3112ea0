//! Carrying a change of the source into the mirror with no model, where that can be done with certainty.
//!
//! A wrong carry-over is worse than a declined one, so each rule gives up at the first doubt, and a change is
//! carried whole or not at all.

mod insert;
mod links;
mod present;
mod prose;
mod swaps;
mod terms;
#[cfg(test)]
mod tests;
mod words;

use std::ops::Range;

use bib_text::{edit, language, lines};

pub use self::prose::Tongues;
use self::{swaps::Swaps, terms::Retired};
use super::{
    OpenReason,
    align::{self, Twin},
    changes::{self, Hunk},
    doc::{Doc, Shape, Words},
};

/// Bytes of the mirror and what replaces them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub range: Range<usize>,
    pub text: String,
}

impl Patch {
    pub fn collides(&self, other: &Range<usize>) -> bool {
        self.range.start < other.end && other.start < self.range.end
    }
}

/// The patches that make a change; none if the mirror has it already.
pub type Carried = Result<Vec<Patch>, OpenReason>;

/// Lines of the mirror and those that replace them.
struct Region {
    lines: Range<usize>,
    new: Vec<String>,
}

type Regions = Result<Vec<Region>, OpenReason>;

/// The source as the mirror reflects it, the source as it is now, and the mirror.
pub struct Carrier<'a> {
    pub old: Doc<'a>,
    pub new: Doc<'a>,
    pub mirror: Doc<'a>,
    pub tongues: Tongues,
    /// For each line of `old`.
    pub twins: Vec<Option<Twin>>,
    /// For each line of the mirror, whether it repeats a line of `old`.
    owned: Vec<bool>,
    /// The mirror has the very text of the new source.
    is_level: bool,
    swaps: Swaps,
    retired: Retired<'a>,
}

impl<'a> Carrier<'a> {
    pub fn new(old: &'a str, new: &'a str, mirror: &'a str, hunks: &[Hunk], folders_differ: bool) -> Self {
        let is_level = changes::plain(mirror) == new;
        let tongues = Tongues::of(if old.is_empty() { new } else { old }, mirror);
        let (old, new, mirror) = (Doc::new(old), Doc::new(new), Doc::new(mirror));
        let twins = align::twins(&old, &mirror, tongues.translated);
        let mut owned = vec![false; mirror.lines.len()];
        twins.iter().flatten().for_each(|twin| owned[twin.line] |= twin.exact);
        // A changed line that the mirror already follows would pass for a substitution.
        let mut evidence = twins.clone();
        hunks.iter().for_each(|hunk| evidence[hunk.old.clone()].fill(None));
        let pairs = evidence.iter().enumerate().filter_map(|(at, twin)| {
            twin.filter(|twin| twin.sure).map(|twin| (old.lines[at].text, mirror.lines[twin.line].text, twin))
        });
        let swaps = Swaps::learn(&pairs.collect::<Vec<_>>(), tongues.translated, folders_differ);
        let retired = Retired::find([&old, &new, &mirror], &twins, hunks);
        Self { old, new, mirror, tongues, twins, owned, is_level, swaps, retired }
    }

    /// What becomes of each hunk. The patches of different hunks never collide.
    pub fn carry(&self, hunks: &[Hunk]) -> Vec<Carried> {
        let kept = edit::kept_ranges(self.mirror.text);
        let mut taken = std::collections::BTreeSet::<(usize, usize)>::new();
        let carry = |hunk: &Hunk| {
            let patches = self.patches(hunk, self.whole(hunk)?)?;
            if patches.iter().any(|patch| kept.iter().any(|kept| self.alters(patch, kept))) {
                return Err(OpenReason::Protected);
            }
            let stays =
                |line: &usize| !patches.iter().any(|patch| patch.collides(&self.mirror.lines[*line].bytes));
            if !patches.is_empty() && self.mentions(hunk).iter().any(stays) {
                return Err(OpenReason::ReachesFurther);
            }
            let collides = |patch: &Patch| {
                let before = taken.range(..(patch.range.end, 0)).next_back();
                before.is_some_and(|(start, end)| patch.collides(&(*start..*end)))
            };
            if patches.iter().any(collides) {
                return Err(OpenReason::Unsure);
            }
            taken.extend(patches.iter().map(|patch| (patch.range.start, patch.range.end)));
            Ok(patches)
        };
        hunks.iter().map(carry).collect()
    }

    /// The mirror's lines where `hunk` most likely belongs, as one or more stretches.
    pub fn places(&self, hunk: &Hunk) -> Vec<Range<usize>> {
        let twins = |lines: Range<usize>| self.twins[lines].iter().flatten();
        let above = twins(0..hunk.old.start).next_back();
        let below = twins(hunk.old.end..self.twins.len()).next();
        let inside: Vec<&Twin> = twins(hunk.old.clone()).collect();
        let beside = [above, below].into_iter().flatten().filter(|_| !inside.iter().any(|twin| twin.sure));
        let mut places: Vec<_> =
            beside.chain(inside.iter().copied()).map(|it| it.line..it.line + 1).collect();
        if places.is_empty() && !self.mirror.lines.is_empty() {
            let line = hunk.old.start * (self.mirror.lines.len() - 1) / self.old.lines.len().max(1);
            places.push(line..line + 1);
        }
        places
    }

    /// The mirror's own lines that use a name which `hunk` retires.
    pub fn mentions(&self, hunk: &Hunk) -> Vec<usize> {
        self.retired.mentions(&self.old.lines[hunk.old.clone()])
    }

    fn alters(&self, patch: &Patch, kept: &Range<usize>) -> bool {
        let covers = patch.range.start <= kept.start && kept.end <= patch.range.end;
        patch.collides(kept) && !(covers && patch.text.contains(&self.mirror.text[kept.clone()]))
    }

    fn whole(&self, hunk: &Hunk) -> Regions {
        if self.is_level || self.is_within_updated_stretch(hunk) || self.is_present(hunk) {
            return Ok(Vec::new());
        }
        let regions = self.piece(hunk).or_else(|reason| {
            let pairs = self.paired_lines(hunk);
            if pairs.is_empty() { Err(reason) } else { self.line_by_line(hunk, pairs) }
        });
        regions.or_else(|reason| if self.only_wraps(hunk) { Ok(Vec::new()) } else { Err(reason) })
    }

    /// Whether `hunk` breaks a paragraph into other lines, which means nothing to a mirror that words it differently.
    fn only_wraps(&self, hunk: &Hunk) -> bool {
        let [before, after] = [(&self.old, &hunk.old), (&self.new, &hunk.new)].map(|(doc, lines)| {
            let is_paragraph = doc.lines[lines.clone()]
                .iter()
                .all(|it| it.shape == Shape::Text && indent(it.text).is_empty());
            is_paragraph.then(|| doc.slice(lines).split_whitespace().collect::<Vec<_>>())
        });
        before.is_some() && before == after
    }

    /// The lines of `hunk` that were altered, each with what it became.
    fn paired_lines(&self, hunk: &Hunk) -> Vec<(usize, usize)> {
        let (old, new) = (self.old.solid_in(&hunk.old), self.new.solid_in(&hunk.new));
        if let ([old], [new]) = (old, new) {
            return vec![(*old, *new)];
        }
        let [before, after] = [(&self.old, old), (&self.new, new)]
            .map(|(doc, lines)| lines.iter().map(|at| Words::of(doc.lines[*at].text)).collect::<Vec<_>>());
        let score = |a: usize, b: usize| {
            let same = self.old.lines[old[a]].key == self.new.lines[new[b]].key;
            let likeness = if same { 1.0 } else { before[a].likeness(&after[b]) };
            if likeness >= 0.4 { likeness } else { 0.0 }
        };
        align::best_path(old.len(), new.len(), score).into_iter().map(|(a, b)| (old[a], new[b])).collect()
    }

    fn line_by_line(&self, hunk: &Hunk, pairs: Vec<(usize, usize)>) -> Regions {
        let mut regions = Vec::new();
        let mut from = (hunk.old.start, hunk.new.start);
        for (old, new) in pairs.into_iter().chain([(hunk.old.end, hunk.new.end)]) {
            let between = Hunk { old: from.0..old, new: from.1..new };
            if self.old.slice(&between.old) != self.new.slice(&between.new) && !self.is_present(&between) {
                regions.extend(self.piece(&between)?);
            }
            if old < hunk.old.end && self.old.lines[old].text != self.new.lines[new].text {
                let line = Hunk { old: old..old + 1, new: new..new + 1 };
                regions.extend(self.piece(&line).or_else(|_| self.reword(old, new))?);
            }
            from = (old + 1, new + 1);
        }
        Ok(regions)
    }

    /// Inserts, removes or replaces whole lines.
    fn piece(&self, hunk: &Hunk) -> Regions {
        let old = self.old.solid_in(&hunk.old);
        let (Some(&first), Some(&last)) = (old.first(), old.last()) else { return self.insert(hunk) };
        let twins: Option<Vec<Twin>> = old.iter().map(|at| self.twins[*at]).collect();
        let twins =
            twins.filter(|twins| twins.iter().any(|twin| twin.sure)).ok_or_else(|| self.why_not(hunk))?;
        let mut lines = twins[0].line..twins[twins.len() - 1].line + 1;
        if !self.mirror.solid_in(&lines).iter().copied().eq(twins.iter().map(|twin| twin.line)) {
            return Err(OpenReason::Diverged);
        }
        let theirs = || twins.iter().map(|twin| self.mirror.lines[twin.line].text);
        if theirs().eq(self.new.lines[hunk.new.clone()].iter().map(|line| line.text))
            && !theirs().eq(self.old.lines[hunk.old.clone()].iter().map(|line| line.text))
        {
            return Ok(Vec::new());
        }
        let same = |(at, theirs): (&usize, &str)| {
            let ours = self.adapted(&self.old, *at, *at, Some(first));
            language::composed(ours.trim_end()) == language::composed(theirs.trim_end())
        };
        if !old.iter().zip(theirs()).all(same) && !self.drops_translated(hunk, &lines) {
            return Err(self.why_not(hunk));
        }
        self.check_new_text(hunk)?;
        self.check_not_there(hunk, &(0..0))?;
        let blank = |line: &usize| self.mirror.lines[*line].is_blank();
        lines.start -= (0..lines.start).rev().take(first - hunk.old.start).take_while(blank).count();
        lines.end +=
            (lines.end..self.mirror.lines.len()).take(hunk.old.end - last - 1).take_while(blank).count();
        Ok(vec![Region { lines, new: self.new_lines(hunk, Some(first)) }])
    }

    /// Whether `hunk` only removes text, and the mirror's `lines`, which match it one for one, are surely its
    /// translation. Text that was moved stays until it has its new place.
    fn drops_translated(&self, hunk: &Hunk, lines: &Range<usize>) -> bool {
        let (ours, theirs) = (self.old.neighbours(&hunk.old), self.mirror.neighbours(lines));
        let borders = |(ours, theirs): (Option<usize>, Option<usize>)| match ours {
            Some(ours) => self.twins[ours].is_some_and(|twin| twin.sure && Some(twin.line) == theirs),
            None => theirs.is_none(),
        };
        let goes = |(at, theirs): (&usize, &usize)| {
            let line = &self.old.lines[*at];
            let is_moved =
                line.shape != Shape::Code && line.has_words() && self.new.runs(&[line.key]).next().is_some();
            line.shape == self.mirror.lines[*theirs].shape && !is_moved
        };
        self.tongues.translated
            && self.new.solid_in(&hunk.new).is_empty()
            && [(ours.0, theirs.0), (ours.1, theirs.1)].into_iter().all(borders)
            && self.old.solid_in(&hunk.old).iter().zip(self.mirror.solid_in(lines)).all(goes)
    }

    /// Changes words within a line that the mirror has in its own way.
    fn reword(&self, old: usize, new: usize) -> Regions {
        const RETOLD: f32 = 0.8;
        const LONGEST_PHRASE: usize = 12;
        let hunk = Hunk { old: old..old + 1, new: new..new + 1 };
        let (before, after) = (self.old.lines[old].text.trim_end(), self.new.lines[new].text.trim_end());
        if before == after {
            return Ok(Vec::new());
        }
        let twin = self.twins[old].ok_or(OpenReason::NoSuchPart)?;
        let theirs = self.mirror.lines[twin.line].text;
        let trust = words::Trust {
            wording: twin.sure && (twin.likeness >= align::ALIKE || self.tongues.translated),
            numbers: twin.sure || (self.tongues.translated && !twin.exact),
        };
        let [swapped_before, swapped_after] = [before, after].map(|line| self.swaps.apply(line));
        let line = words::reword(&swapped_before, &swapped_after, theirs, trust)
            .or_else(|| words::reword(before, after, theirs, trust).filter(|_| swapped_before != before))
            .ok_or_else(|| self.why_not(&hunk))?;
        if line == theirs {
            return Ok(Vec::new());
        }
        self.check_new_text(&hunk)?;
        // A line that the mirror tells in its own words would tell new sentences in its own words too.
        let (had, has) = (Words::of(before), Words::of(after));
        if twin.likeness < RETOLD && has.count() - has.shared(&had) > LONGEST_PHRASE {
            return Err(self.why_not(&hunk));
        }
        // Chinese and Japanese have commas of their own.
        if theirs.contains(['、', '，']) && line.matches(", ").count() > theirs.matches(", ").count() {
            return Err(OpenReason::NeedsTranslation);
        }
        Ok(vec![Region { lines: twin.line..twin.line + 1, new: vec![line] }])
    }

    fn why_not(&self, hunk: &Hunk) -> OpenReason {
        let mut twins = self.twins[hunk.old.clone()].iter().flatten();
        match self.tongues.translated {
            true if twins.next().is_some() => OpenReason::NeedsTranslation,
            false if twins.any(|twin| twin.sure) => OpenReason::Diverged,
            _ => OpenReason::NoSuchPart,
        }
    }

    fn check_new_text(&self, hunk: &Hunk) -> Result<(), OpenReason> {
        if self.adds_prose(hunk) {
            return Err(OpenReason::NeedsTranslation);
        }
        let known = self.swaps.doubts(self.old.slice(&hunk.old));
        let doubts = self.swaps.doubts(self.new.slice(&hunk.new));
        if doubts.iter().all(|doubt| known.contains(doubt)) { Ok(()) } else { Err(OpenReason::Unsure) }
    }

    fn new_lines(&self, hunk: &Hunk, model: Option<usize>) -> Vec<String> {
        hunk.new.clone().map(|at| self.adapted(&self.new, at, hunk.old.start, model)).collect()
    }

    /// A line of the source as the mirror would write it near the old line `near`: with the pair's substitutions,
    /// its level of headings, and indented as the old line `model` is there.
    fn adapted(&self, doc: &Doc, at: usize, near: usize, model: Option<usize>) -> String {
        let line = &doc.lines[at];
        let text = self.swaps.apply(line.text);
        if let (Shape::Heading(level), true) = (line.shape, text.starts_with('#')) {
            return "#".repeat(self.level_for(level, near).into()) + text.trim_start_matches('#');
        }
        let indents = model.filter(|_| !line.is_blank()).and_then(|model| {
            // The best guide is a line of the same list at the same depth. One that strays is no habit.
            let list = (0..=model).rev().take(20).take_while(|at| !self.old.lines[*at].is_blank());
            let siblings = list.filter(|at| indent(self.old.lines[*at].text) == indent(line.text));
            let is_unshifted = |at: &usize| {
                self.twins[*at].is_some_and(|twin| {
                    twin.sure && indent(self.mirror.lines[twin.line].text) == indent(line.text)
                })
            };
            let model = siblings.clone().find(is_unshifted).or(siblings.into_iter().next()).unwrap_or(model);
            Some((
                indent(self.old.lines[model].text),
                indent(self.mirror.lines[self.twins[model]?.line].text),
            ))
        });
        let shifted =
            indents.and_then(|(ours, theirs)| Some(format!("{theirs}{}", text.strip_prefix(ours)?)));
        shifted.unwrap_or(text)
    }

    fn level_for(&self, level: u8, near: usize) -> u8 {
        let theirs = |at: usize| {
            let twin = self.twins[at]
                .filter(|twin| twin.sure && self.old.lines[at].shape == Shape::Heading(level))?;
            if let Shape::Heading(level) = self.mirror.lines[twin.line].shape { Some(level) } else { None }
        };
        let split = self.twins.len().min(near + 1);
        (0..split).rev().chain(split..self.twins.len()).find_map(theirs).unwrap_or(level)
    }

    fn patches(&self, hunk: &Hunk, mut regions: Vec<Region>) -> Carried {
        regions.sort_by_key(|region| (region.lines.start, region.lines.end));
        let mut joined: Vec<Region> = Vec::new();
        for region in regions {
            match joined.last_mut() {
                Some(last) if last.lines.end > region.lines.start => return Err(OpenReason::Unsure),
                Some(last) if last.lines.end == region.lines.start => {
                    last.lines.end = region.lines.end;
                    last.new.extend(region.new);
                }
                _ => joined.push(region),
            }
        }
        let patches = joined.into_iter().map(|region| self.patch(hunk, region));
        Ok(patches.filter(|patch| self.mirror.text[patch.range.clone()] != patch.text).collect())
    }

    /// The mirror keeps its final newline or its lack of one, unless this very change altered the source's.
    fn patch(&self, hunk: &Hunk, region: Region) -> Patch {
        let (whole, ending) = (self.mirror.text, lines::ending(self.mirror.text));
        let mut range = self.mirror.bytes(&region.lines);
        let mut text: String = region.new.iter().flat_map(|line| [line, ending]).collect();
        if range.end == whole.len() {
            let [old_ends, new_ends, ends] =
                [self.old.text, self.new.text, whole].map(|it| it.ends_with('\n'));
            let follows = old_ends != new_ends && hunk.new.end == self.new.lines.len();
            if range.is_empty() && !ends && !whole.is_empty() {
                text.insert_str(0, ending);
            }
            // A blank last line is nothing but its ending.
            let ends_blank = region.new.last().is_some_and(String::is_empty);
            if !(ends_blank || if follows { new_ends } else { ends }) {
                if text.is_empty() {
                    range.start = lines::content(&whole[..range.start]).len();
                }
                text.truncate(lines::content(&text).len());
            }
        }
        Patch { range, text }
    }
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}
